"""Lay a table's cells on a grid, without the rows and columns in which no cell starts."""

from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.limits import MAX_SHEET_SLOTS, check_limit
from tablemill.engine.sheets.sheet import Sheet

BLANK, COVERED = -1, -2


class Tiles(NamedTuple):
    """Cells in row-major order. `rows` and `cols` index `sheet_rows` and `sheet_cols`."""

    sheet_rows: Array
    sheet_cols: Array
    members: Array  # each one's index among the sheet's cells, or BLANK
    rows: Array
    cols: Array
    row_spans: Array
    col_spans: Array


def scatter(sheet: Sheet, members: Array) -> Tiles:
    """The cells alone, with no blanks between them."""
    sheet_rows, rows = _ranked(sheet.rows[members])
    sheet_cols, cols = _ranked(sheet.cols[members])
    ones = np.ones(len(members), np.int32)
    return Tiles(sheet_rows, sheet_cols, members, rows, cols, ones, ones)


def tile(sheet: Sheet, members: Array) -> Tiles:
    """The cells and the blanks, which together cover each slot once. Merges must be sorted."""
    sheet_rows, sheet_cols, _, rows, cols, *_ = scatter(sheet, members)
    n_rows, n_cols = len(sheet_rows), len(sheet_cols)
    check_limit(n_rows * n_cols, MAX_SHEET_SLOTS, "slots in a table", "split the sheet")
    grid = np.full((n_rows, n_cols), BLANK, np.int32)
    grid[rows, cols] = members
    spans = _merge(grid, _merges_on_grid(sheet.merges, sheet_rows, sheet_cols))
    is_cell = grid != COVERED
    places = [index[is_cell] for index in np.indices(grid.shape, np.int32)]
    return Tiles(sheet_rows, sheet_cols, grid[is_cell], *places, *(s[is_cell] for s in spans))


def _ranked(lines: Array) -> tuple[Array, Array]:
    """As np.unique with its inverse, but without a sort."""
    first = lines.min()
    is_used = np.bincount(lines - first) > 0
    return np.flatnonzero(is_used) + first, (np.cumsum(is_used, dtype=np.int32) - 1)[lines - first]


def _merges_on_grid(merges: Array, sheet_rows: Array, sheet_cols: Array) -> Array:
    """Top, left and the ends of those that start in the table and cover several of its slots."""
    first, end = np.searchsorted(merges[:, 0], np.array([sheet_rows[0], sheet_rows[-1] + 1], "i4"))
    own = merges[first:end][merges[first:end, 1] >= sheet_cols[0]]
    top, left = np.searchsorted(sheet_rows, own[:, 0]), np.searchsorted(sheet_cols, own[:, 1])
    row_end = np.searchsorted(sheet_rows, own[:, 2], side="right")
    col_end = np.searchsorted(sheet_cols, own[:, 3], side="right")
    is_merge = (row_end > top) & ((row_end - top) * (col_end - left) > 1)
    return np.column_stack([top, left, row_end, col_end]).compress(is_merge, axis=0)


def _merge(grid: Array, merges: Array) -> Array:
    """Each slot's spans. A merge that would hide a value, or cross another merge, is ignored."""
    spans = np.ones((2, *grid.shape), np.int32)
    is_merged = np.zeros(grid.shape, bool)
    for top, left, row_end, col_end in merges.tolist():
        area, anchor = np.s_[top:row_end, left:col_end], grid[top, left]
        if not is_merged[area].any() and grid[area].ravel()[1:].max() == BLANK:
            grid[area], is_merged[area] = COVERED, True
            grid[top, left], spans[:, top, left] = anchor, grid[area].shape
    return spans
