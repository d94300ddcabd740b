"""Tell running prose from its ink alone, so that a page without tables need not have it read.

Whatever may be a row, a cell, a heading or the end of a page is not prose.
"""

from itertools import pairwise

import numpy as np

from tablemill.engine.pdf.scans.bitmap import Bitmap, PixelBox, runs
from tablemill.engine.pdf.scans.cleaning import SOLID
from tablemill.engine.pdf.scans.strips import Strip

END_LINES = 2  # at each end of the page, where a lead-in or a note may stand apart from its table
MIN_ROWS = 3  # that one gap runs through, for it to part columns
MIN_FULL = 0.8  # of the text's width
SAME_TYPE = 0.15  # a line whose height differs by a larger share may be a heading or a note

# In heights of the page's tall letters.
MIN_WIDTH = 25
MAX_INDENT = 7  # which also holds a clause's number
MAX_LEADING = 1.5  # between two lines of a paragraph
MAX_LEADER_HEIGHT = 0.25
MAX_BLANK = 2.5  # a longer stretch of paper, dots or dashes leads to another cell
MIN_CHANNEL = 0.6


def find_prose(strips: list[Strip], letter: float) -> set[PixelBox]:
    """The places of the lines that fill the text's width or end a paragraph of such lines.

    Those near the page's ends are left out.
    """
    strips = sorted(strips, key=lambda strip: strip.area.y)
    wide = [strip.area for strip in strips if strip.area.width >= MIN_WIDTH * letter]
    if not wide:
        return set()
    margin = min(area.x for area in wide) + MAX_INDENT * letter
    least = max(MIN_FULL * np.percentile([area.width for area in wide], 90), MIN_WIDTH * letter)
    usual = np.median([area.height for area in wide])
    plain = [
        strip
        for strip in strips
        if strip.area.x <= margin
        and abs(strip.area.height / usual - 1) <= SAME_TYPE
        and is_alone(strip, strips)
        and not has_blank(strip, letter)
    ]
    full = [strip for strip in plain if strip.area.width >= least]
    short = {strip.area for strip in plain if strip.area.width < least}
    prose = {strip.area for strip in full} - in_columns(full, int(margin), letter)
    areas = [strip.area for strip in strips]
    last_lines = {
        strip.area
        for over, strip in pairwise(strips)
        if over.area in prose
        and distance(over.area, strip.area) <= MAX_LEADING * letter
        and strip.area.x <= over.area.x + letter / 2
        and strip.area in short
        and ends_in_stop(strip)
    }
    return (prose | last_lines) - at_end(areas, prose, letter) - at_end(areas[::-1], prose, letter)


def ends_in_stop(strip: Strip) -> bool:
    """Whether its last mark lies in its lower half, as a heading's or a row's does not."""
    ink = strip.darkness > SOLID
    start, _ = runs(ink.max(axis=0))[-1]
    return not ink[: len(ink) // 2, start:].any()


def is_alone(strip: Strip, strips: list[Strip]) -> bool:
    return sum(distance(strip.area, other.area) < 0 for other in strips) == 1


def distance(a: PixelBox, b: PixelBox) -> int:
    """Down the page. It is negative for lines side by side."""
    return max(a.y - b.y - b.height, b.y - a.y - a.height)


def has_blank(strip: Strip, letter: float) -> bool:
    is_blank = np.count_nonzero(strip.darkness > SOLID, axis=0) <= MAX_LEADER_HEIGHT * letter
    return longest(is_blank) > MAX_BLANK * letter


def longest(profile: Bitmap) -> int:
    return max((stop - start for start, stop in runs(profile)), default=0)


def in_columns(strips: list[Strip], margin: int, letter: float) -> set[PixelBox]:
    """The lines of a table so tight that its rows were not cut into cells."""
    width = max((strip.area.x + strip.area.width for strip in strips), default=0)
    is_gap = np.zeros((len(strips), width), np.bool_)
    for gaps, (area, darkness) in zip(is_gap, strips, strict=True):
        gaps[area.window[1]] = darkness.max(axis=0) <= SOLID
    return {
        strip.area
        for top in range(len(strips) - MIN_ROWS + 1)
        if longest(is_gap[top : top + MIN_ROWS, margin:].min(axis=0)) >= MIN_CHANNEL * letter
        for strip in strips[top : top + MIN_ROWS]
    }


def at_end(inwards: list[PixelBox], prose: set[PixelBox], letter: float) -> set[PixelBox]:
    """The outermost lines, and the rest of the paragraph that they reach into."""
    found = set(inwards[:END_LINES])
    for outer, inner in pairwise(inwards[END_LINES - 1 :]):
        upper = min(outer, inner, key=lambda area: area.y)
        if upper not in prose or distance(outer, inner) > MAX_LEADING * letter:
            break
        found.add(inner)
    return found
