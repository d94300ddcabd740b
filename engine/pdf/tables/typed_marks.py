"""Dots, dashes and bars that were typed as leaders or borders, not as text."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.page import HORIZONTAL, MIDLINE, SHAPE, SPACE, VERTICAL, Page

LEADER = -1  # the style of a space that was a typed mark
MIN_DOTS = 5  # fewer are an ellipsis, or mark a missing value
MIN_DASHES = 8
MAX_STEP = 1.5  # ems from one mark to the next
MAX_BARS = 5000  # on a page; each is compared with every other
STAR, HASH = ord("*"), ord("#")  # borders of these run both ways
DOTS, DASHES, BAR = 1, 2, 3


def without_typed_marks(page: Page) -> Page:
    """The page with leaders as spaces and typed borders as rules; itself if it has none."""
    runs = find_runs(page.glyphs)
    if not len(runs):
        return page
    glyphs = page.glyphs.copy()
    return page._replace(glyphs=glyphs, shapes=blank(glyphs, runs, page.shapes))


@kernel
def mark_kind(code: int) -> int:
    if code in (0x2E, 0xB7, 0x2026):
        return DOTS
    if code in (0x21, 0x7C, 0xA6, 0x2502, 0x2503, 0x2551):
        return BAR
    return DASHES if code in (0x2D, 0x3D, 0x5F) or is_junction(code) else 0


@kernel
def is_junction(code: int) -> bool:
    """A plus sign, a star or a box-drawing character, which may stand anywhere in a typed rule."""
    return code in (0x2B, STAR, HASH) or 0x2500 <= code <= 0x256C


@kernel
def find_runs(glyphs: Array) -> Array:
    """The first and last glyph of each run of marks. A bar of a typed border is a run of one."""
    runs, n, first = np.empty((len(glyphs) + 1, 2), np.int64), 0, 0
    bars, n_bars = np.empty(MAX_BARS, np.int64), 0
    while first < len(glyphs):
        kind, last, count = mark_kind(glyphs[first].code), first, 0
        for i in range(first, len(glyphs) if kind in (DOTS, DASHES) else 0):
            if glyphs[i].code != SPACE or kind != DOTS:
                if not continues_run(glyphs[last], glyphs[i], kind):
                    break
                last, count = i, count + 1 + (glyphs[i].code == 0x2026)
        if count >= (MIN_DOTS if kind == DOTS else MIN_DASHES):
            runs[n, 0], runs[n, 1] = first, last
            n += 1
        elif (
            kind == BAR or (glyphs[first].code in (STAR, HASH) and count == 1)
        ) and n_bars < MAX_BARS:
            bars[n_bars] = first
            n_bars += 1
        first = last + 1
    for i in bars[:n_bars]:
        if is_border(glyphs, i, bars[:n_bars], runs[:n]):
            runs[n, 0] = runs[n, 1] = i
            n += 1
    return runs[:n]


@kernel
def continues_run(before: Record, glyph: Record, kind: int) -> bool:
    is_alike = glyph.code == before.code or is_junction(glyph.code) or is_junction(before.code)
    is_next = abs(glyph.x - before.x) + abs(glyph.y - before.y) <= MAX_STEP * glyph.size
    return bool(mark_kind(glyph.code) == kind and is_alike and is_next and not glyph.angle)


@kernel
def is_border(glyphs: Array, i: int, bars: Array, runs: Array) -> bool:
    """Whether a bar stands in a column of bars, on a page that has typed rules across too."""
    bar, n_aligned, has_rules = glyphs[i], 0, False
    for k in range(len(runs)):
        code = glyphs[runs[k, 0]].code
        has_rules |= code == bar.code or (mark_kind(code) == DASHES and mark_kind(bar.code) == BAR)
    for j in bars[: len(bars) * has_rules]:
        is_near = abs(glyphs[j].y - bar.y) < 4 * bar.size
        n_aligned += is_near and abs(glyphs[j].x - bar.x) < 0.05 * bar.size
    return n_aligned > 1


@kernel
def blank(glyphs: Array, runs: Array, shapes: Array) -> Array:
    """Blank the runs, and return the shapes with a rule for each run of dashes and each bar."""
    more, n = np.zeros(len(shapes) + len(runs), SHAPE), len(shapes)
    for i, shape in enumerate(shapes):
        more[i] = shape
    for k in range(len(runs)):
        first, last, rule = glyphs[runs[k, 0]], glyphs[runs[k, 1]], more[n]
        kind, middle = mark_kind(first.code), first.y - MIDLINE * first.size
        if kind == DASHES and runs[k, 0] < runs[k, 1]:
            rule.kind, rule.x0, rule.x1 = HORIZONTAL, first.x, last.x + last.advance
            rule.y0 = rule.y1 = first.y if first.code == ord("_") else middle
        elif kind != DOTS:
            rule.kind, rule.y0, rule.y1 = VERTICAL, middle - first.size, middle + first.size
            rule.x0 = rule.x1 = first.x + first.advance / 2
        n += kind != DOTS
        for glyph in glyphs[runs[k, 0] : runs[k, 1] + 1]:
            glyph.code, glyph.style = SPACE, LEADER * (kind == DOTS)
    return more[:n]
