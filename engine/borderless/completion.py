"""Add borderless tables to a page's ruled ones, and rebuild those whose rules tell only part."""

import numpy as np

from tablemill.engine.borderless.finder import Judge, find_borderless
from tablemill.engine.borderless.leaders import without_leaders
from tablemill.engine.kernel import Array, kernel
from tablemill.engine.page import Page
from tablemill.engine.tables.contents import own_pieces
from tablemill.engine.tables.fragment import Fragment, outside, read_fragment
from tablemill.engine.tables.grid import Grid
from tablemill.engine.text.lines import NO_OWNER
from tablemill.engine.text.pieces import find_pieces
from tablemill.engine.text.spelling import PARTS_PER_FRAME

MIN_CHANCE = 0.1  # that a candidate is a table; the link stage asks more of one that joins nothing
MIN_SURE_CHANCE = 0.5
MIN_RIGHT_CHANCE = 0.1
COLUMN_GAP = 1.2  # ems
MAX_HEADER_ROWS = 4
HEADER_REACH = 4.0  # ems under a ruled header in which its body must begin


def add_borderless(page: Page, pieces: Array, ruled: list[Fragment], judge: Judge) -> list[Fragment]:
    plain = without_leaders(page)
    pieces = pieces if plain is page else find_pieces(plain.glyphs)
    grids = [part for part in ruled if len(part.grid.xs) > 2 or hides_columns(part.grid, part.text.lines)]
    frames = without(ruled, grids)
    partial = [part for part in grids if is_partial(part, plain, pieces, grids)]
    whole = without(grids, partial)
    sure = glyphs_inside(plain.glyphs, pieces, outside(pieces, partial))
    found = [
        read_fragment(grid, plain, pieces)._replace(is_ruled=False, is_table=is_table, is_right=is_right)
        for grid, is_table, is_right in find_borderless(plain, pieces, outside(pieces, whole), sure, judge)
        if is_table >= MIN_CHANCE
    ]
    found = [part for part in found if not any(overlaps(part, other) for other in whole)]
    for part in partial + frames if found else ():
        rivals = [other for other in found if overlaps(part, other)]
        if rivals and improves(rivals, part, pieces):
            ruled = without(ruled, [part])
        elif len(part.grid.xs) > 2 or len(part.grid.ys) > 2:
            found = [other for other in found if not overlaps(part, other)]
    return ruled + found


def without(parts: list[Fragment], others: list[Fragment]) -> list[Fragment]:
    return [part for part in parts if not any(part is other for other in others)]


def is_partial(part: Fragment, page: Page, pieces: Array, grids: list[Fragment]) -> bool:
    if part.turn or part.n_strays:
        return False
    if len(part.grid.xs) == 2 or hides_cells(part.grid, part.text.lines):
        return True
    is_short = len(part.grid.ys) <= MAX_HEADER_ROWS + 1
    return is_short and heads_figures(part.grid, page.glyphs, pieces, outside(pieces, grids))


def overlaps(a: Fragment, b: Fragment) -> bool:
    (ax0, ay0, ax1, ay1), (bx0, by0, bx1, by1) = a.box, b.box
    return min(ax1, bx1) - max(ax0, bx0) > 4 and min(ay1, by1) - max(ay0, by0) > 4


def improves(rivals: list[Fragment], part: Fragment, pieces: Array) -> bool:
    """Whether borderless tables find more cells in a grid. Only a frame's text may be left out."""
    is_inside = outside(pieces, [part]) < outside(pieces, [])
    n_lost = np.count_nonzero(is_inside & (outside(pieces, rivals) != NO_OWNER))
    is_frame = len(part.grid.xs) == 2 and not hides_columns(part.grid, part.text.lines)
    may_lose = np.count_nonzero(is_inside) / 2 if is_frame else 0
    is_sure = min(rival.is_table for rival in rivals) >= MIN_SURE_CHANCE
    if len(part.grid.xs) > 2:
        is_sure &= min(rival.is_right for rival in rivals) >= MIN_RIGHT_CHANCE
        is_sure &= all(keeps_apart(rival.grid, part.grid, pieces) for rival in rivals)
    return is_sure and n_lost <= may_lose and sum(map(count_filled, rivals)) > count_filled(part)


def keeps_apart(new: Grid, ruled: Grid, pieces: Array) -> bool:
    """Whether the new grid mixes the text of no two ruled cells."""
    pairs = set(zip(own_pieces(new, pieces), own_pieces(ruled, pieces), strict=True))
    shared = [cell for cell, ruled_cell in pairs if NO_OWNER not in (cell, ruled_cell)]
    return len(shared) == len(set(shared))


def count_filled(part: Fragment) -> int:
    return len(set(part.text.lines["owner"].tolist()))


@kernel
def glyphs_inside(glyphs: Array, pieces: Array, owners: Array) -> Array:
    inside = np.zeros(len(glyphs), np.bool_)
    for i, piece in enumerate(pieces):
        inside[piece.start] = owners[i] == NO_OWNER
        inside[piece.start] &= piece.angle == 0
    return inside


@kernel
def hides_columns(grid: Grid, lines: Array) -> bool:
    """Whether most rows of a grid with one column have a wide gap in them."""
    has_gap = np.zeros(len(grid.cells), np.bool_)
    for line in lines:
        has_gap[line.owner // PARTS_PER_FRAME] |= line.widest_gap > COLUMN_GAP * (line.y1 - line.y0)
    return bool(has_gap.sum() >= max(2, 0.7 * len(has_gap)))


@kernel
def hides_cells(grid: Grid, lines: Array) -> bool:
    """Whether many cells hold figures side by side, or one above another with room to spare."""
    n_figures = n_gapped = n_stacked = 0
    for i, line in enumerate(lines):
        em, before = line.y1 - line.y0, lines[i - 1]
        is_merged = grid.cells[line.owner // PARTS_PER_FRAME].col_span > 1
        is_labelled = line.first_word < 2 * em and not line.is_figures  # a list's number, then a tab
        n_gapped += not is_labelled and line.widest_gap > COLUMN_GAP * em and (line.is_figures or is_merged and line.has_digits)
        n_figures += line.is_figures
        if i and before.owner == line.owner and line.is_figures and before.is_figures:
            n_stacked += before.frame_width - (before.x1 - before.x0) > 1.8 * em
    return n_gapped >= max(3, len(grid.ys) / 2) or n_stacked >= max(3, 0.3 * n_figures)


@kernel
def heads_figures(grid: Grid, glyphs: Array, pieces: Array, owners: Array) -> bool:
    """Whether loose figures stand right under most of a grid's columns, as under a ruled header."""
    has_figure = np.zeros(len(grid.xs), np.bool_)
    for i, piece in enumerate(pieces):
        is_under = 0 < piece.y - grid.ys[-1] < HEADER_REACH * piece.size and owners[i] != NO_OWNER
        if is_under and ord("0") <= glyphs[piece.stop - 1].code <= ord("9"):
            for col in range(len(grid.xs) - 1):
                has_figure[col] |= grid.xs[col] < piece.x < grid.xs[col + 1]
    return bool(has_figure.sum() >= max(2, 0.6 * (len(grid.xs) - 1)))
