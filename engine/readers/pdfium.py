"""The default reader. PDFium is not thread-safe: use one thread in each process."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
import pypdfium2
from pypdfium2 import raw

from tablemill.engine.arrays import Array
from tablemill.engine.errors import DamagedError, PasswordError
from tablemill.engine.extracted import Picture, Placement
from tablemill.engine.limits import MAX_OBJECTS_PER_PAGE, check_objects
from tablemill.engine.page import Page
from tablemill.engine.picture import picture_of
from tablemill.engine.readers.geometry import Matrix, display_frame
from tablemill.engine.readers.pdfium_api import address
from tablemill.engine.readers.pdfium_glyphs import read_glyphs
from tablemill.engine.readers.pdfium_images import placed_images
from tablemill.engine.readers.pdfium_objects import list_objects, read_paints
from tablemill.engine.readers.visible import visible_page

PAGES_PER_OPENING = 500  # PDFium keeps every stream that it has parsed until the file is closed


class Reader:
    def __init__(self, path: Path, password: str) -> None:
        self._path, self._password = path, password
        self._open()
        self.n_pages = len(self._document)

    def read(self, number: int) -> Page:
        if self._pages_read == PAGES_PER_OPENING:
            self.close()
            self._open()
        self._pages_read += 1
        # Raw handles, since pypdfium2's wrappers would cost a tenth of the page's time.
        page = raw.FPDF_LoadPage(self._document.raw, number - 1)
        if page and self._has_form and raw.FPDFPage_GetAnnotCount(page):
            # Make the values typed into a form's fields part of the page, in memory only.
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
            raw.FPDF_ClosePage(page)
            page = raw.FPDF_LoadPage(self._document.raw, number - 1)
        if not page:
            raise DamagedError("the page cannot be loaded")
        try:
            return read_page(page, number)
        finally:
            raw.FPDF_ClosePage(page)

    def draw(self, number: int) -> Picture:
        self._document.init_forms()  # or the values of a form's fields are left out
        with closing(self._document[number - 1]) as page:
            return picture_of(page)

    def images(
        self, number: int, wanted: Sequence[Placement]
    ) -> Iterator[tuple[Placement, pypdfium2.PdfImage]]:
        """Each is good only until the next is asked for."""
        with closing(self._document[number - 1]) as page:
            yield from placed_images(page, page_objects(page.raw)[0], wanted)

    def render(self, number: int, scale: float) -> Array:
        """Red, green and blue, at `scale` pixels to a point."""
        self._document.init_forms()
        with closing(self._document[number - 1]) as page:
            return np.array(page.render(scale=scale, rev_byteorder=True).to_numpy()[..., :3])

    def close(self) -> None:
        self._document.close()

    def _open(self) -> None:
        try:
            self._document = pypdfium2.PdfDocument(self._path, self._password or None)
        except pypdfium2.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_PASSWORD:
                raise PasswordError from None
            raise DamagedError("its structure cannot be parsed") from error
        self._has_form = self._document.get_formtype() != raw.FORMTYPE_NONE
        self._pages_read = 0


def page_objects(page: raw.FPDF_PAGE) -> tuple[Array, Matrix, float, float]:
    """The objects, and the frame in which the page is displayed."""
    crop = raw.FS_RECTF()
    raw.FPDF_GetPageBoundingBox(page, crop)
    corners = (crop.left, crop.bottom, crop.right, crop.top)
    display, width, height = display_frame(corners, raw.FPDFPage_GetRotation(page))
    objects = list_objects(address(page), display, (0.0, 0.0, width, height), MAX_OBJECTS_PER_PAGE)
    check_objects(len(objects))
    return objects, display, width, height


def read_page(page: raw.FPDF_PAGE, number: int) -> Page:
    objects, display, width, height = page_objects(page)
    text_page = raw.FPDFText_LoadPage(page)
    try:
        glyphs = read_glyphs(address(text_page), objects, display)
    finally:
        raw.FPDFText_ClosePage(text_page)
    return visible_page(number, width, height, glyphs, *read_paints(objects))
