"""A grid: column and row edges, and the rectangular cells that tile them."""

from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array, record_type
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.page import BOX
from tablemill.engine.style import BOTTOM, LEFT, NO_COLOR, RIGHT, TOP

CELL = record_type(
    [
        *BOX,
        ("row", "i4"),
        ("col", "i4"),
        ("row_span", "i4"),
        ("col_span", "i4"),
        ("fill", "i4"),
        ("borders", "i4"),
        ("depth", "i4"),  # these two are set in the first column only
        ("is_section", "?"),
    ],
    align=True,
)
# What parts two neighbouring slots of a grid.
OPEN, UNDRAWN, DRAWN = range(3)


class Grid(NamedTuple):
    xs: Array
    ys: Array
    cells: Array  # in row-major order


@kernel
def tile(xs: Array, ys: Array, floors: Array, walls: Array) -> Grid:
    """Grow each cell as far as the partitions allow, in row-major order.

    `floors[r, c]` is the partition above a slot, and `walls[c, r]` the one on its left. A cell
    takes no slot that an earlier one holds, so cells are rectangles even where the rules leave
    an L or a T open.
    """
    n_rows, n_cols = len(ys) - 1, len(xs) - 1
    cells, n = np.zeros(n_rows * n_cols, CELL), 0
    held_to = np.zeros(n_cols, np.int64)  # the row at which each column is free again
    for row in range(n_rows):
        for col in range(n_cols):
            if held_to[col] > row:
                continue
            right, bottom = col + 1, row + 1
            while right < n_cols and walls[right, row] == OPEN and held_to[right] <= row:
                right += 1
            while bottom < n_rows and opens_down(floors, walls, bottom, col, right):
                bottom += 1
            for covered in range(col, right):
                held_to[covered] = bottom
            cell = cells[n]
            cell.row, cell.col, cell.row_span, cell.col_span = row, col, bottom - row, right - col
            cell.x0, cell.y0, cell.x1, cell.y1 = xs[col], ys[row], xs[right], ys[bottom]
            cell.borders = TOP * (floors[row, col] == DRAWN) | LEFT * (walls[col, row] == DRAWN)
            cell.borders |= BOTTOM * (floors[bottom, col] == DRAWN)
            cell.borders |= RIGHT * (walls[right, row] == DRAWN)
            cell.fill = NO_COLOR
            n += 1
    return Grid(xs, ys, cells[:n])


@kernel
def opens_down(floors: Array, walls: Array, row: int, left: int, right: int) -> bool:
    for col in range(left, right):
        if floors[row, col] != OPEN or (col > left and walls[col, row] != OPEN):
            return False
    return True


@kernel
def without_idle_edges(grid: Grid) -> Grid:
    """Drop the edges at which no cell starts."""
    xs, ys, cells = grid
    col_used, row_used = np.zeros(len(xs), np.bool_), np.zeros(len(ys), np.bool_)
    for cell in cells:
        col_used[cell.col] = row_used[cell.row] = True
    (xs, cols), (ys, rows) = renumber(xs, col_used), renumber(ys, row_used)
    for cell in cells:
        cell.col_span = cols[cell.col + cell.col_span] - cols[cell.col]
        cell.row_span = rows[cell.row + cell.row_span] - rows[cell.row]
        cell.row, cell.col = rows[cell.row], cols[cell.col]
    return Grid(xs, ys, cells)


@kernel
def renumber(edges: Array, used: Array) -> tuple[Array, Array]:
    kept, numbers, n = np.empty(len(edges)), np.empty(len(edges), np.int64), 0
    for i, edge in enumerate(edges):
        numbers[i], kept[n] = n, edge
        n += used[i] or i == len(edges) - 1
    return kept[:n], numbers


@kernel
def slot_owners(grid: Grid) -> Array:
    """The cell that covers each slot."""
    slots = np.empty((len(grid.ys) - 1, len(grid.xs) - 1), np.int64)
    for i, cell in enumerate(grid.cells):
        for row in range(cell.row, cell.row + cell.row_span):
            for col in range(cell.col, cell.col + cell.col_span):
                slots[row, col] = i
    return slots
