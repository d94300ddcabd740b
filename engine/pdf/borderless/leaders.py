"""Dots and dashes that were typed as decoration, not as text."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.page import HORIZONTAL, MIDLINE, SHAPE, SPACE, Page

LEADER = -1  # the style of a space that was a leader dot
MIN_DOTS = 5  # fewer are an ellipsis, or mark a missing value
MIN_DASHES = 8
MAX_STEP = 1.5  # ems from one mark to the next
DOTS, DASHES = 1, 2


def without_leaders(page: Page) -> Page:
    """The page with leaders as spaces and typed lines as rules; itself if it has none."""
    runs = find_runs(page.glyphs)
    if not len(runs):
        return page
    glyphs = page.glyphs.copy()
    return page._replace(glyphs=glyphs, shapes=blank(glyphs, runs, page.shapes))


@kernel
def mark_kind(code: int) -> int:
    if code in (0x2E, 0xB7, 0x2026):
        return DOTS
    return DASHES if code in (0x2D, 0x3D, 0x5F, 0x2500, 0x2501) else 0


@kernel
def find_runs(glyphs: Array) -> Array:
    """The first and last glyph of each run of marks."""
    runs, n, first = np.empty((len(glyphs) // 3 + 1, 2), np.int64), 0, 0
    while first < len(glyphs):
        kind, last, count = mark_kind(glyphs[first].code), first, 0
        for i in range(first, len(glyphs) if kind else 0):
            glyph, before = glyphs[i], glyphs[last]
            if glyph.code == SPACE and kind == DOTS:
                continue
            step = abs(glyph.x - before.x) + abs(glyph.y - before.y)
            if glyph.code != before.code or glyph.angle or step > MAX_STEP * glyph.size:
                break
            last, count = i, count + 1 + (glyph.code == 0x2026)
        if count >= (MIN_DOTS if kind == DOTS else MIN_DASHES):
            runs[n, 0], runs[n, 1] = first, last
            n += 1
        first = last + 1
    return runs[:n]


@kernel
def blank(glyphs: Array, runs: Array, shapes: Array) -> Array:
    """Blank the runs, and return the shapes with a rule for each run of dashes."""
    more, n = np.zeros(len(shapes) + len(runs), SHAPE), len(shapes)
    for i, shape in enumerate(shapes):
        more[i] = shape
    for k in range(len(runs)):
        first, last = glyphs[runs[k, 0]], glyphs[runs[k, 1]]
        if mark_kind(first.code) == DASHES:
            rule = more[n]
            rule.kind, rule.x0, rule.x1 = HORIZONTAL, first.x, last.x + last.advance
            rule.y0 = rule.y1 = first.y - MIDLINE * first.size * (first.code != ord("_"))
            n += 1
        for glyph in glyphs[runs[k, 0] : runs[k, 1] + 1]:
            glyph.code, glyph.style = SPACE, LEADER
    return more[:n]
