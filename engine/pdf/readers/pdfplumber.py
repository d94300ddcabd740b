"""The second reader: pdfplumber's parser, painting onto a device that records what it draws."""

import io
import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pdfplumber
from pdfminer.pdfdocument import PDFPasswordIncorrect
from pdfminer.pdffont import PDFFont, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFGraphicState, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import LITERALS_FLATE_DECODE, dict_value, list_value, num_value, stream_value
from pdfminer.psparser import literal_name
from pdfminer.utils import mult_matrix
from pdfplumber.utils.exceptions import PdfminerException

from tablemill.engine.arrays import Array, Box
from tablemill.engine.errors import DamagedError, PasswordError
from tablemill.engine.limits import check_objects
from tablemill.engine.pdf.page import GLYPH, UNREADABLE, Page
from tablemill.engine.pdf.readers import geometry, ink
from tablemill.engine.pdf.readers.geometry import Matrix
from tablemill.engine.pdf.readers.pdfminer_state import ClippingDevice, Interpreter, Visibility
from tablemill.engine.pdf.readers.structure import NoStructureError, Structure, inflated
from tablemill.engine.pdf.readers.visible import keep_visible
from tablemill.engine.style import BOLD, ITALIC, NO_COLOR

IDENTITY = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
NO_MARK = -1
UNIT_SQUARE = (0.0, 0.0, 1.0, 1.0)
VERBS = {"m": geometry.MOVE_TO, "l": geometry.LINE_TO, "h": geometry.LINE_TO}


class Reader:
    outline = ()  # headings are then found by their type and numbering alone

    def __init__(self, path: Path, password: str) -> None:
        try:
            self._pdf = pdfplumber.open(path, password=password)
            self._pages = [page.page_obj for page in self._pdf.pages]
        except PdfminerException as error:
            if isinstance(error.args[0], PDFPasswordIncorrect):
                raise PasswordError from None
            raise DamagedError("its structure cannot be parsed") from error
        self._pdf.doc.caching = False  # or every page's decoded content stays in memory
        self.n_pages = len(self._pages)
        self._structure = None
        with suppress(NoStructureError):  # pdfminer alone finds pages without a page tree
            self._structure = Structure(path, password, self.n_pages)

    def read(self, number: int) -> Page:
        if not self._structure:
            check_plain(self._pages[number - 1])
        elif redrawn := self._structure.redrawn(number):
            with pdfplumber.open(io.BytesIO(redrawn)) as pdf:
                return self._read(pdf.pages[0].page_obj, pdf.rsrcmgr, number)
        return self._read(self._pages[number - 1], self._pdf.rsrcmgr, number)

    def _read(self, source: PDFPage, resources: PDFResourceManager, number: int) -> Page:
        page, marks = read_page(source, resources, number)
        if not self._structure:
            return page
        return page._replace(tags_of=partial(self._structure.tags, number, marks))

    def close(self) -> None:
        if self._structure:
            self._structure.close()
        self._pdf.close()


def check_plain(page: PDFPage) -> None:
    """Refuse a page that is corrupt, or that would have to be redrawn and cannot be."""
    kinds = {literal_name(dict_value(one).get("Subtype")) for one in list_value(page.annots)}
    has_patterns = dict_value(dict_value(page.resources).get("Pattern"))
    has_layers = "OCProperties" in page.doc.catalog
    if kinds & {"Widget", "FreeText", "StrikeOut"} or has_patterns or has_layers:
        raise DamagedError("the page's fields, strike-outs, layers or patterns cannot be read")
    for stream in map(stream_value, page.contents):
        filters = [name for name, _ in stream.get_filters()]
        if stream.rawdata and not stream.decipher and filters == [LITERALS_FLATE_DECODE[0]]:
            inflated(stream.rawdata)


def read_page(page: PDFPage, resources: PDFResourceManager, number: int) -> tuple[Page, Array]:
    """The page, and the marked content id of each layer."""
    display, width, height = geometry.display_frame(crop_box(page), page.rotate // 90)
    recorder = Recorder(resources, (0.0, 0.0, width, height))
    Interpreter(resources, recorder).render_contents(page.resources, page.contents, ctm=display)
    glyphs = np.array(recorder.glyphs, GLYPH)
    paints = np.array(recorder.paints, geometry.PAINT)
    points = np.array(recorder.points, geometry.POINT)
    clips = np.array(recorder.clips, np.float64)
    contents = keep_visible(glyphs, clips, paints, points)
    return Page(number, width, height, *contents), np.array(recorder.marks)


def crop_box(page: PDFPage) -> Box:
    media, crop = (geometry.apply_to_box(IDENTITY, box) for box in (page.mediabox, page.cropbox))
    return geometry.intersect(media, crop)


def seen_color(color: Any, alpha: float) -> int:
    red, green, blue = geometry.packed_color(color).to_bytes(3)
    return ink.on_paper(red, green, blue, round(255 * min(max(alpha, 0), 1)))


class Recorder(ClippingDevice):
    """Collects rows for the raw arrays."""

    ctm: Matrix

    def __init__(self, resources: PDFResourceManager, page_box: Box) -> None:
        super().__init__(resources, page_box)
        self.glyphs: list[tuple[Any, ...]] = []
        self.paints: list[tuple[Any, ...]] = []
        self.points: list[tuple[float, float, int]] = []
        self.outer_states: list[tuple[Matrix, Visibility]] = []
        self.clips: list[Box] = [page_box]  # of each layer
        self.marks, self.open_marks = [NO_MARK], [NO_MARK]  # of each layer; of each open tag
        self.layer = self.render_mode = 0

    def next_layer(self) -> int:
        self.layer += 1
        check_objects(self.layer)
        self.clips.append(self.visibility.clip)
        self.marks.append(NO_MARK if self.outer_states else self.open_marks[-1])
        return self.layer

    def begin_tag(self, tag: Any, props: Any = None) -> None:
        mark = props.get("MCID") if isinstance(props, dict) else None
        self.open_marks.append(mark if isinstance(mark, int) else self.open_marks[-1])

    def end_tag(self) -> None:
        self.open_marks = self.open_marks[:-1] or [NO_MARK]

    def begin_figure(self, name: str, bbox: Box, matrix: Matrix) -> None:
        self.outer_states.append((self.ctm, self.visibility))
        left, bottom, right, top = (float(num_value(edge)) for edge in bbox)
        box = geometry.apply_to_box(mult_matrix(matrix, self.ctm), (left, bottom, right, top))
        clip = geometry.intersect(self.visibility.clip, box)
        self.visibility = self.visibility._replace(clip=clip)

    def end_figure(self, name: str) -> None:
        self.ctm, self.visibility = self.outer_states.pop()

    def render_image(self, name: str, stream: Any) -> None:
        box = geometry.intersect(self.visibility.clip, geometry.apply_to_box(self.ctm, UNIT_SQUARE))
        self.paints.append((*box, 0, 0, NO_COLOR, NO_COLOR, self.next_layer(), False, False))

    def paint_path(
        self, state: PDFGraphicState, stroke: bool, fill: bool, evenodd: bool, path: Sequence[Any]
    ) -> None:
        start, opening = len(self.points), [0.0, 0.0]
        for operator, *operands in path:
            opening = operands if operator == "m" else opening
            x, y = map(float, (operands or opening)[-2:])
            verb = VERBS.get(operator, geometry.CURVE_TO)
            self.points.append((*geometry.apply(self.ctm, x, y), verb))
        if path:
            clip, stroke_alpha, fill_alpha, blends = self.visibility
            colors = (
                seen_color(state.scolor, stroke_alpha) if stroke else NO_COLOR,
                seen_color(state.ncolor, fill_alpha) if fill else NO_COLOR,
            )
            span, opaque = (start, len(self.points)), fill_alpha >= 1 and not blends
            self.paints.append((*clip, *span, *colors, self.next_layer(), opaque, evenodd))

    def render_string(self, textstate: Any, *rest: Any) -> None:
        self.render_mode = textstate.render
        self.next_layer()
        if self.render_mode == geometry.CLIP_ONLY:
            self.clips[-1] = geometry.NOWHERE
        super().render_string(textstate, *rest)

    def render_char(
        self,
        matrix: Matrix,
        font: PDFFont,
        fontsize: float,
        scaling: float,
        rise: float,
        cid: int,
        ncs: Any,
        graphicstate: PDFGraphicState,
    ) -> float:
        width = glyph_width(font, cid) * fontsize * scaling
        angle, size, leans = geometry.text_pose(matrix, float(fontsize))
        x, y = geometry.apply(matrix, *glyph_origin(font, cid, fontsize, rise))
        advance = abs(width) * math.hypot(*matrix[:2])
        color = seen_color(graphicstate.ncolor, self.visibility.fill_alpha)
        if self.render_mode == ink.STROKED:
            color = seen_color(graphicstate.scolor, self.visibility.stroke_alpha)
        style = max(color, 0) | ITALIC * leans
        style |= ink.font_flags(np.frombuffer(str(font.fontname).encode(), np.uint8))
        style |= BOLD * (self.render_mode == ink.FILLED_AND_STROKED)
        hidden = self.render_mode == ink.INKLESS or color == NO_COLOR
        for code in characters(font, cid):
            self.glyphs.append((x, y, advance, size, code, style, self.layer, angle, hidden))
        return width


def glyph_width(font: PDFFont, cid: int) -> float:
    """pdfminer finds a standard font's widths by text, and so has none for a ligature."""
    if width := font.char_width(cid):
        return width
    widths: dict[Any, float] = font.widths
    return sum(widths.get(chr(code), 0) for code in characters(font, cid)) * font.hscale


def glyph_origin(font: PDFFont, cid: int, size: float, rise: float) -> tuple[float, float]:
    """In vertical writing, the pen stands at the middle of a glyph's top."""
    match font.char_disp(cid):
        case (left, down):
            return -size * (500 if left is None else left) / 1000, rise - size * down / 1000
    return 0.0, float(rise)


def characters(font: PDFFont, cid: int) -> list[int]:
    try:
        return [ord(character) for character in font.to_unichr(cid)]
    except PDFUnicodeNotDefined:
        return [UNREADABLE]
