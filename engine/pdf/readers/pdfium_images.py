"""Copy the pictures out of a PDFium page, as files."""

import ctypes
import hashlib
import io
from collections.abc import Iterator, Sequence

import numpy as np
import pypdfium2
from PIL import Image
from pypdfium2 import raw

from tablemill.engine.arrays import Array
from tablemill.engine.extracted import ImageFile, Placement
from tablemill.engine.pdf.readers.pdfium_objects import read_paints

KEPT_AS_THEY_ARE = {"DCTDecode": "jpg", "DCT": "jpg", "JPXDecode": "jp2"}
SAME_PLACE = 1.0  # points by which two readers may differ about an edge
FAST_COMPRESSION = 1
OPAQUE = 255


def placed_images(
    page: pypdfium2.PdfPage, objects: Array, wanted: Sequence[Placement]
) -> Iterator[tuple[Placement, pypdfium2.PdfImage]]:
    """A placement that is only a gradient has no image."""
    paints, _ = read_paints(objects)
    paints = paints[objects["kind"][paints["layer"]] == raw.FPDF_PAGEOBJ_IMAGE]
    boxes = np.stack([paints[edge] for edge in ("x0", "y0", "x1", "y1")], axis=1)
    for placement in wanted:
        for index in np.flatnonzero(np.abs(boxes - placement.box).max(axis=1) <= SAME_PLACE)[:1]:
            boxes[index] = np.inf  # pictures may lie one upon another
            handle = int(objects["handle"][paints["layer"][index]])
            yield (
                placement,
                pypdfium2.PdfObject(ctypes.cast(handle, raw.FPDF_PAGEOBJECT), page=page),
            )


def digest_of(image: pypdfium2.PdfImage) -> bytes:
    return hashlib.sha256(image.get_data()).digest()


def file_of(image: pypdfium2.PdfImage) -> ImageFile:
    for name in image.get_filters():
        if name in KEPT_AS_THEY_ARE:
            return ImageFile(KEPT_AS_THEY_ARE[name], bytes(image.get_data(decode_simple=True)))
    content = io.BytesIO()
    pixels_of(image).save(content, "PNG", compress_level=FAST_COMPRESSION)
    return ImageFile("png", content.getvalue())


def pixels_of(image: pypdfium2.PdfImage) -> Image.Image:
    """PDFium applies a mask only in rendering, so the image is also rendered at its own size."""
    pixels: Image.Image = image.get_bitmap().to_pil()
    image.set_matrix(pypdfium2.PdfMatrix().scale(*pixels.size))
    alpha = image.get_bitmap(render=True).to_pil().convert("RGBA").getchannel("A")
    if alpha.size == pixels.size and alpha.getextrema()[0] != OPAQUE:
        pixels = pixels.convert("RGBA")
        pixels.putalpha(alpha)
    return pixels
