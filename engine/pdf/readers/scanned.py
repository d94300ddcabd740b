"""The reader for scans: text from recognition or a hidden layer, and rules from the picture."""

import math
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.pdf.page import GLYPH, SHAPE, Page, no_tags, turned
from tablemill.engine.pdf.scans.bitmap import DPI, MAX_PIXELS, Bitmap, PixelBox
from tablemill.engine.pdf.scans.choice import choose_reading
from tablemill.engine.pdf.scans.cleaning import levelled, levelling, print_of, without_seals
from tablemill.engine.pdf.scans.lettering import RecognisedLine, glyphs_of, usual_size
from tablemill.engine.pdf.scans.prose import find_prose
from tablemill.engine.pdf.scans.reading import (
    Recognise,
    View,
    read_lines,
    remembering,
)
from tablemill.engine.pdf.scans.record import Scan
from tablemill.engine.pdf.scans.ruling import find_ruling
from tablemill.engine.pdf.text.legibility import reason_for_ocr
from tablemill.models.tesseract import has_russian

MIN_LAYER_GLYPHS = 20


class ScanReader:
    def __init__(self, render: Callable[[int, float], Bitmap], model: Path) -> None:
        self._render, self._model = render, model
        self._has_russian = cache(has_russian)  # not for the process, which outlives a run

    def read(self, page: Page) -> Scan:
        """`page` is what another reader made of it."""
        scale = min(DPI / 72, math.sqrt(MAX_PIXELS / max(page.width * page.height, 1)))
        grey, skew = levelled(without_seals(self._render(page.number, scale)))
        darkness = print_of(grey)
        shapes, rules = find_ruling(darkness)
        ruled = page._replace(shapes=in_points(shapes, scale), tags_of=no_tags, skew=skew)
        if not has_good_layer(page):
            return self._recognise(ruled, darkness, rules, scale)
        glyphs = levelled_glyphs(page.glyphs, levelling(grey.shape, skew), scale)
        return Scan(ruled._replace(glyphs=glyphs), np.ones(len(glyphs), np.float32))

    def _recognise(self, page: Page, darkness: Bitmap, rules: Bitmap, scale: float) -> Scan:
        view, read_strips = choose_reading(darkness, rules, self._model, self._has_russian)
        return without_prose(page, view, remembering(read_strips), scale)


def without_prose(page: Page, view: View, recognise: Recognise, scale: float) -> Scan:
    """Read first what tells whether the page has a table. The rest waits until it is asked for."""

    def read(skipped: set[PixelBox]) -> Scan:
        glyphs, chances = typeset(read_lines(view, recognise, skipped))
        upright = turned(page, view.quarters)._replace(glyphs=in_points(glyphs, scale))
        return Scan(page._replace(glyphs=turned(upright, -view.quarters).glyphs), chances)

    prose = find_prose(view.strips, view.letter)
    scan = read(prose)
    return scan._replace(n_skipped=len(prose), with_prose=lambda: read(set())) if prose else scan


def has_good_layer(page: Page) -> bool:
    """Of a page that needs OCR: whether only its rules are missing."""
    return len(page.glyphs) >= MIN_LAYER_GLYPHS and not reason_for_ocr(page, has_tables=True)


def typeset(lines: list[RecognisedLine]) -> tuple[Array, Array]:
    """The glyphs, and for each the chance of the weakest character in its line."""
    if not lines:
        return np.zeros(0, GLYPH), np.zeros(0, np.float32)
    usual, lengths = usual_size(lines), [len(line.text) for line in lines]
    glyphs = np.concatenate(
        [turned_back(glyphs_of(line, usual), line.quarters) for line in lines], dtype=GLYPH
    )
    glyphs["layer"] = np.repeat(np.arange(len(lines)), lengths)
    return glyphs, np.repeat([line.chances.min() for line in lines], lengths)


def turned_back(glyphs: Array, quarters: int) -> Array:
    """A page of no size turns about its corner."""
    return turned(Page(0, 0, 0, glyphs, np.zeros(0, SHAPE)), -quarters).glyphs


def levelled_glyphs(glyphs: Array, turn: Array, scale: float) -> Array:
    level = glyphs.copy()
    level["x"], level["y"] = turn[:, :2] @ [glyphs["x"], glyphs["y"]] + turn[:, 2:] / scale
    level["angle"] = (glyphs["angle"] + 45) // 90 % 4 * 90
    return level


def in_points(records: Array, scale: float) -> Array:
    """Every float of a glyph or a shape is a length."""
    scaled = records.copy()
    for name in records.dtype.names or ():
        if records.dtype[name].kind == "f":
            scaled[name] /= scale
    return scaled
