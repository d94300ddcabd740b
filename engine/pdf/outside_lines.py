"""Read the lines outside a page's cells, and mark the kinds that later stages look for.

A line has its marks, as bits, in place of an `owner`. Only the margins become the relation `lines`,
so a new mark cannot change what is taken for a caption, a running header or the rest of a row.
"""

from collections.abc import Sequence

import numpy as np

from tablemill.engine.arrays import Array, Box
from tablemill.engine.extracted import HAS_FIGURE, IS_MARGIN, IS_PARTED, IS_ROW, Lines
from tablemill.engine.kernel import count_below, kernel
from tablemill.engine.pdf.figure_rows import find_figure_rows, find_figures
from tablemill.engine.pdf.page import Page
from tablemill.engine.pdf.tables.fragment import Fragment, outside, outside_boxes
from tablemill.engine.pdf.tables.grid import CELL
from tablemill.engine.pdf.text.lines import LINE, NO_OWNER, find_lines
from tablemill.engine.pdf.text.spelling import spell
from tablemill.engine.pdf.text_columns import find_gutter, narrow, place_of_gutter

MARGIN_LINES = 4  # at each end of the page and on each side of a fragment
WIDEST_MARGIN = 0.16  # of the page's width
FREE, LEFT_OUT = 0, 1  # the owners of text outside the fragments, and within one but in no cell


def outside_lines(
    page: Page, pieces: Array, found: list[Fragment], denied: Sequence[Box]
) -> tuple[Lines, float]:
    """Read the lines, and find the gutter. A person has said that `denied` areas hold no table."""
    # A lone box may be only a frame, so its text also counts as the page's.
    grids = [part for part in found if len(part.grid.cells) > 1]
    owners = outside(pieces, grids)
    for part in grids:
        if len(part.left_out):
            is_own = outside(pieces, [other for other in grids if other is not part]) == FREE
            owners[is_own & (owners != FREE) & is_among(pieces, part.left_out)] = LEFT_OUT
    edges = np.array([part.grid.ys[end] for part in found for end in (0, -1)])
    is_denied = outside_boxes(pieces, np.array(denied).reshape(-1, 4), True) == NO_OWNER
    spelled, utf8, runs, gutter = read_marked(
        page.glyphs, pieces, owners, is_denied, edges, page.width, page.height
    )
    return Lines(spelled, utf8, runs), gutter


def is_among(pieces: Array, others: Array) -> Array:
    """Compare the pieces' ends, since the `others` may have lost the leaders that opened them."""
    ends, other_ends = (each["right"] + 1j * each["baseline"] for each in (pieces, others))
    return np.isin(ends, other_ends)


@kernel
def read_marked(
    glyphs: Array,
    pieces: Array,
    owners: Array,
    is_denied: Array,
    edges: Array,
    width: float,
    height: float,
) -> tuple[Array, Array, Array, float]:
    lines, order = find_lines(glyphs, pieces, owners)
    figures = find_figures(glyphs, pieces, lines, order)
    marks = np.zeros(len(lines), np.int32)
    is_margin, is_row = find_margins(lines, edges, width), find_figure_rows(figures, lines)
    for figure in figures:
        if not is_denied[order[lines[figure.line].stop - 1]]:
            marks[figure.line] = HAS_FIGURE | IS_ROW * is_row[figure.line]
    for i in range(len(lines)):
        marks[i] |= IS_MARGIN * is_margin[i]
    gutter = find_gutter(pieces, lines, order, width)
    if gutter:
        lines, marks = part_at_gutter(pieces, lines, order, marks, gutter)
    frame = np.zeros(1, CELL)
    frame[0].x1, frame[0].y1 = width, height
    spelled, utf8, runs = spell(glyphs, pieces, lines, order, frame)
    for i, mark in enumerate(marks):
        spelled[i].owner = mark
    return spelled, utf8, runs, gutter


@kernel
def part_at_gutter(
    pieces: Array, lines: Array, order: Array, marks: Array, gutter: float
) -> tuple[Array, Array]:
    """Halve each line of prose that runs through both columns. A margin is also kept whole."""
    parted, parted_marks, n = np.empty(3 * len(lines), LINE), np.zeros(3 * len(lines), np.int32), 0
    for i, line in enumerate(lines):
        cut = 0 if marks[i] & HAS_FIGURE else place_of_gutter(pieces, order, line, gutter)
        if not cut or marks[i] & IS_MARGIN:
            parted[n], parted_marks[n] = line, marks[i] | IS_PARTED * (cut > 0)
            n += 1
        if cut:
            parted[n], parted[n + 1] = line, line
            narrow(parted[n], pieces, order, line.start, cut)
            narrow(parted[n + 1], pieces, order, cut, line.stop)
            n += 2
    return parted[:n], parted_marks[:n]


@kernel
def find_margins(lines: Array, edges: Array, width: float) -> Array:
    """Mark the free lines near the top and bottom of the page, or near any of `edges`."""
    baselines = np.array([np.float64(line.baseline) for line in lines if line.owner == FREE])
    is_margin, n_free = np.zeros(len(lines), np.bool_), len(baselines)  # the free ones come first
    for place in [0, n_free] + [count_below(baselines, edge) for edge in edges]:
        for i in range(max(place - MARGIN_LINES, 0), min(place + MARGIN_LINES, n_free)):
            is_margin[i] = True
    for i in range(count_column_lines(lines[:n_free], width)):
        is_margin[i] = True
    return is_margin


@kernel
def count_column_lines(lines: Array, width: float) -> int:
    """Count the lines that may end a cell of the page before: down to the first of body text."""
    for i in range(MARGIN_LINES - 1, len(lines)):
        line = lines[i]
        if line.left < max(WIDEST_MARGIN * width, min(width - line.right + line.size, width / 4)):
            return i + 1
    return len(lines)
