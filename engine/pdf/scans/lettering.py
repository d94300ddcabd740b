"""Recognise strips, and set their characters where they are printed."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablemill.engine.pdf.page import GLYPH, UNREADABLE
from tablemill.engine.pdf.scans.bitmap import PixelBox, runs
from tablemill.engine.pdf.scans.cleaning import SOLID
from tablemill.engine.pdf.scans.strips import Strip
from tablemill.models.recognition import Recogniser, Recognition

MAX_DASH_HEIGHT = 0.25  # of a tall letter's height
MIN_NUMERAL = 0.8  # of that height too: a shorter stroke is not the Chinese for one
SAME_SIZE = 0.2  # sizes that differ by a smaller share are one, measured roughly
# In ems.
MIN_SPACE = 0.2
MIN_UNSAID_SPACE = 0.7  # a gap that parts words even if the model names no space
WIDE_RISE, WIDE_DROP = 0.8, 0.12  # the ink of a Chinese character, from the baseline
TALL_RISE, LOW_RISE, TAIL_DROP = 0.72, 0.5, 0.2
LOW_LETTERS, TAILED = set("acegmnopqrsuvwxyz.,:;-"), set("gjpqy()[]{}@|Qруф")
SIGN_AFTER_FIGURE = re.compile(r"[\d)%—]\$")  # it opens the next column's figure


class RecognisedLine(NamedTuple):
    strip: Strip
    text: str
    middles: NDArray[np.float64]  # of its characters, from the strip's left edge
    chances: NDArray[np.float32]
    quarters: int = 0  # by which its strip was turned, about the corner of the page


def recognise(
    strips: Sequence[Strip], letter: float, recogniser: Recogniser
) -> list[RecognisedLine]:
    found = recogniser([strip.darkness for strip in strips], letter)
    return [tidied(strip, read, letter) for strip, read in zip(strips, found, strict=True)]


def tidied(strip: Strip, read: Recognition, letter: float) -> RecognisedLine:
    (text, middles, chances), width = read, strip.area.width
    is_numeral = text.strip() == "一" and width > MIN_NUMERAL * letter
    if is_dash(strip.area, letter) and not (is_numeral or text.strip() in ("--", "——")):
        dash = "—" if width > letter else "-"
        return RecognisedLine(strip, dash, np.array([width / 2]), np.ones(1, np.float32))
    if not text.strip():
        return RecognisedLine(
            strip, chr(UNREADABLE), np.array([width / 2]), np.zeros(1, np.float32)
        )
    kept = slice(len(text) - len(text.lstrip()), len(text.rstrip()))
    return RecognisedLine(strip, text[kept], middles[kept], chances[kept])


def is_dash(area: PixelBox, letter: float) -> bool:
    return area.height <= MAX_DASH_HEIGHT * letter and area.width > 1.5 * area.height


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def reach_of(text: str) -> tuple[float, float]:
    """How far this text's ink goes above and below its baseline, in ems."""
    if any(map(is_wide, text)):
        return WIDE_RISE, WIDE_DROP
    return LOW_RISE if set(text) <= LOW_LETTERS else TALL_RISE, TAIL_DROP * bool(TAILED & set(text))


def size_of(line: RecognisedLine) -> float:
    return line.strip.area.height / sum(reach_of(line.text))


def usual_size(lines: list[RecognisedLine]) -> float:
    sizes = np.repeat([size_of(line) for line in lines], [len(line.text) for line in lines])
    return float(np.median(sizes))


def glyphs_of(line: RecognisedLine, usual: float) -> NDArray[np.void]:
    """In pixels. Marks such as a dash say nothing of their size, so they take the usual one."""
    area, size = line.strip.area, size_of(line)
    if abs(size / usual - 1) < SAME_SIZE or size < usual / 2:
        size = usual
    rise, drop = reach_of(line.text)
    inner = ((line.middles[:-1] + line.middles[1:]) / 2).clip(0, area.width)
    edges = np.array([0, *inner, line_end(line, size)])
    glyphs = np.zeros(len(line.text), GLYPH)
    glyphs["x"], glyphs["advance"] = area.x + edges[:-1], np.diff(edges)
    glyphs["y"] = area.y + area.height / 2 + (rise - drop) / 2 * size
    glyphs["size"], glyphs["code"] = size, list(map(ord, line.text))
    part_words(glyphs, line, size)
    return glyphs


def line_end(line: RecognisedLine, size: float) -> float:
    """A Chinese comma or full stop takes a whole em, and inks only the start of it."""
    return line.strip.area.width + 0.6 * size * (line.text[-1] in "，。、；：）！？")


def part_words(glyphs: NDArray[np.void], line: RecognisedLine, size: float) -> None:
    """The model places characters roughly, so the ends of words are taken from the ink."""
    gaps = runs(line.strip.darkness.max(axis=0) <= SOLID)
    centres = [sum(gap) / 2 for gap in gaps]
    shown = [i for i, character in enumerate(line.text) if character != " "]
    origin = line.strip.area.x
    for before, after in pairwise(shown):
        low, high = line.middles[before], line.middles[after]
        between = gaps[bisect_left(centres, low) : bisect_right(centres, high)]
        start, stop = max(between, key=lambda gap: gap[1] - gap[0], default=((low + high) / 2,) * 2)
        is_sign = SIGN_AFTER_FIGURE.fullmatch(line.text, before, after + 1)
        if after == before + 1 and stop - start < MIN_UNSAID_SPACE * size and not is_sign:
            continue
        start, stop = origin + min(start, stop - MIN_SPACE * size), origin + stop
        end = glyphs["x"][after] + glyphs["advance"][after]
        glyphs["advance"][before] = max(start - glyphs["x"][before], 1)
        glyphs["x"][before + 1 : after], glyphs["advance"][before + 1 : after] = start, stop - start
        glyphs["x"][after], glyphs["advance"][after] = stop, max(end - stop, 1)
