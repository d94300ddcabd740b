"""The default reader. PDFium is not thread-safe: use one thread in each process."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import pypdfium2
from pypdfium2 import raw

from tablemill.engine.arrays import Array
from tablemill.engine.errors import DamagedError, PasswordError
from tablemill.engine.extracted import Bookmark, Picture, Placement
from tablemill.engine.kernel import kernel
from tablemill.engine.limits import MAX_OBJECTS_PER_PAGE, check_objects
from tablemill.engine.pdf.page import GLYPH, SHAPE, Page
from tablemill.engine.pdf.picture import picture_of
from tablemill.engine.pdf.readers import pdfium_api as api
from tablemill.engine.pdf.readers.outline import read_outline
from tablemill.engine.pdf.readers.pdfium_api import address
from tablemill.engine.pdf.readers.pdfium_glyphs import expose_texts, read_glyphs
from tablemill.engine.pdf.readers.pdfium_images import placed_images
from tablemill.engine.pdf.readers.pdfium_objects import page_objects, read_paints
from tablemill.engine.pdf.readers.structure import Structure
from tablemill.engine.pdf.readers.visible import keep_visible

PAGES_PER_OPENING = 500  # PDFium keeps every stream that it has parsed until the file is closed


class Reader:
    def __init__(self, path: Path, password: str) -> None:
        self._path, self._password = path, password
        self._open()
        self.n_pages = len(self._document)
        self._structure = Structure(path, password, self.n_pages)

    @cached_property
    def outline(self) -> list[Bookmark]:
        return read_outline(self._document)

    def read(self, number: int) -> Page:
        if self._pages_read == PAGES_PER_OPENING:
            self._document.close()
            self._open()
        self._pages_read += 1
        if redrawn := self._structure.redrawn(number):
            with closing(pypdfium2.PdfDocument(redrawn)) as document:
                return self._read(document, 0, number)
        return self._read(self._document, number - 1, number)

    def draw(self, number: int) -> Picture:
        self._document.init_forms()  # or the values of a form's fields are left out
        with closing(self._document[number - 1]) as page:
            return picture_of(page)

    def images(
        self, number: int, wanted: Sequence[Placement]
    ) -> Iterator[tuple[Placement, pypdfium2.PdfImage]]:
        """Each is good only until the next is asked for."""
        with closing(self._document[number - 1]) as page:
            objects, *_ = page_objects(address(page.raw), MAX_OBJECTS_PER_PAGE)
            yield from placed_images(page, objects, wanted)

    def render(self, number: int, scale: float) -> Array:
        """Red, green and blue, at `scale` pixels to a point."""
        self._document.init_forms()
        with closing(self._document[number - 1]) as page:
            return np.array(page.render(scale=scale, rev_byteorder=True).to_numpy()[..., :3])

    def close(self) -> None:
        self._structure.close()
        self._document.close()

    def _read(self, document: pypdfium2.PdfDocument, index: int, number: int) -> Page:
        # Raw handles, since pypdfium2's wrappers would cost a tenth of the page's time.
        page = raw.FPDF_LoadPage(document.raw, index)
        if not page:
            raise DamagedError("the page cannot be loaded")
        try:
            contents = page_contents(address(page), MAX_OBJECTS_PER_PAGE)
        finally:
            raw.FPDF_ClosePage(page)
        objects = contents[0]
        check_objects(len(objects))
        tags_of = partial(self._structure.tags, number, objects["mark"])
        return Page(number, *contents[1:], tags_of)

    def _open(self) -> None:
        try:
            self._document = pypdfium2.PdfDocument(self._path, self._password or None)
        except pypdfium2.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_PASSWORD:
                raise PasswordError from None
            raise DamagedError("its structure cannot be parsed") from error
        self._pages_read = 0


@kernel
def page_contents(page: int, limit: int) -> tuple[Array, float, float, Array, Array, int]:
    """The objects, and the fields of a `Page`. Past the limit, nothing is read."""
    objects, display, width, height = page_objects(page, limit)
    if len(objects) > limit:
        return objects, width, height, np.empty(0, GLYPH), np.empty(0, SHAPE), 0
    clips = expose_texts(objects)
    text_page = api.load_text_page(page)
    glyphs = read_glyphs(text_page, objects, display)
    api.close_text_page(text_page)
    paints, points = read_paints(objects)
    glyphs, shapes, n_hidden = keep_visible(glyphs, clips, paints, points)
    return objects, width, height, glyphs, shapes, n_hidden
