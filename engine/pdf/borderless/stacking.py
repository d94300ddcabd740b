"""A ruled header over an unruled body: the header gives the columns of the whole."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.pdf.tables.grid import CELL, Grid
from tablemill.engine.style import NO_COLOR

MAX_HEADER_ROWS = 8
# In ems.
REACH = 7.0  # under the header, in which its body must begin
MIN_STUB = 2.0  # by which the body must stick out, to have a column that the header lacks


def header_over(phrases: Array, xs: Array, grids: list[Grid]) -> Grid | None:
    """The short grid that stands right on top of a region and has about the same columns."""
    top, em = phrases[0]["y"], phrases[0]["size"]
    for grid in grids:
        if len(grid.ys) <= MAX_HEADER_ROWS + 1 and 0 < top - grid.ys[-1] < REACH * em:
            header = widened(grid, xs[0], xs[-1], em)
            inner = header.xs[1:-1, None]
            is_cut = (phrases["x0"] + em / 2 < inner) & (inner < phrases["x1"] - em / 2)
            if abs(len(header.xs) - len(xs)) <= 2 and is_cut.any(axis=0).mean() < 0.1:
                return header
    return None


def widened(grid: Grid, left: float, right: float, em: float) -> Grid:
    """The header out to the body's sides, with a blank cell over a stub that it leaves unruled."""
    xs, ys, cells = grid.xs.copy(), grid.ys, grid.cells.copy()
    xs[-1] = max(xs[-1], right)
    if left > xs[0] - MIN_STUB * em:
        xs[0] = min(xs[0], left)
        return Grid(xs, ys, cells)
    cells["col"] += 1
    blank = np.array([(left, ys[0], xs[0], ys[-1], 0, 0, len(ys) - 1, 1, NO_COLOR, 0)], CELL)
    return Grid(np.append(left, xs), ys, np.concatenate([blank, cells]))


def stacked(header: Grid, body: Grid) -> Grid:
    """Both have the header's columns, less any that the body merged away."""
    cells = body.cells.copy()
    cols = np.abs(body.xs[:, None] - header.xs).argmin(axis=1)
    cols[0], cols[-1] = 0, len(header.xs) - 1
    cells["col_span"] = cols[cells["col"] + cells["col_span"]] - cols[cells["col"]]
    cells["col"] = cols[cells["col"]]
    cells["y0"][cells["row"] == 0] = header.ys[-1]
    cells["row"] += len(header.ys) - 1
    return Grid(header.xs, np.append(header.ys, body.ys[1:]), np.concatenate([header.cells, cells]))
