"""Turn pages of a PDF into a scan of them: 200 dpi, askew, grainy and JPEG-compressed."""

import io
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

SCALE = 200 / 72
GRAIN = 4  # levels of grey
QUALITY = 60


def scan(source: Path, target: Path, skews: dict[int, float]) -> Path:
    """`skews` holds the pages to scan, each with its anticlockwise turn in degrees."""
    with closing(pypdfium2.PdfDocument(source)) as pdf:
        bind((scanned(pdf[number - 1], skew) for number, skew in skews.items()), target)
    return target


def scanned(page: pypdfium2.PdfPage, skew: float) -> Image.Image:
    quarters = round(skew / 90)
    image = page.render(scale=SCALE).to_pil().convert("RGB").rotate(90 * quarters, expand=True)
    image = image.rotate(skew - 90 * quarters, Image.Resampling.BILINEAR, fillcolor="white")
    grain = np.random.default_rng(0).standard_normal((image.height, image.width, 1), np.float32)
    shades = 0.96 * np.asarray(image, np.float32) + GRAIN * grain
    return Image.fromarray(shades.clip(0, 255).astype(np.uint8))


def bind(images: Iterable[Image.Image], target: Path) -> None:
    canvas = Canvas(str(target), invariant=True)
    for image in images:
        paste(canvas, image)
        canvas.showPage()
    canvas.save()


def paste(canvas: Canvas, image: Image.Image) -> None:
    content, size = io.BytesIO(), (image.width / SCALE, image.height / SCALE)
    image.save(content, "JPEG", quality=QUALITY)
    content.seek(0)
    canvas.setPageSize(size)
    canvas.drawImage(ImageReader(content), 0, 0, *size)
