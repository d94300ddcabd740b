"""Where a producer left rules out of some columns, a record's cells only look merged."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import count_below, kernel
from tablemill.engine.pdf.tables.grid import OPEN, UNDRAWN

PROVING_GAP = 3.0  # ems between the middles of two lines, with a row's edge between them
MIN_GAP = 1.0


@kernel
def unmerge_records(xs: Array, ys: Array, floors: Array, walls: Array, pieces: Array) -> None:
    """Close the floors of a merge that holds a separate text in each of its rows.

    Texts far apart prove that the rows are records. Other columns then part there too.
    """
    merges = tall_merges(floors, walls)
    if not merges:
        return
    tops, bottoms, em = text_extents(xs, ys, pieces)
    is_proved = np.zeros(len(ys), np.bool_)
    for is_proof in (True, False):
        for col, top, bottom in merges:
            holds = True
            for row in range(top + 1, bottom):
                gap = tops[row, col] - bottoms[row - 1, col]
                is_apart = gap >= PROVING_GAP * em if is_proof else is_proved[row]
                holds &= is_apart and MIN_GAP * em <= gap < np.inf
            for row in range(top + 1, bottom if holds else 0):
                floors[row, col], is_proved[row] = UNDRAWN, True


@kernel
def tall_merges(floors: Array, walls: Array) -> list[tuple[int, int, int]]:
    """The column, first row and end of each merge that is one column wide."""
    merges, (n_cols, n_rows) = [], (len(walls) - 1, len(floors) - 1)
    for col in range(n_cols):
        top = 0
        for row in range(1, n_rows + 1):
            if row == n_rows or floors[row, col] != OPEN:
                is_walled = (col == 0 or walls[col, top] != OPEN) and walls[col + 1, top] != OPEN
                if row - top > 1 and is_walled:
                    merges.append((col, top, row))
                top = row
    return merges


@kernel
def text_extents(xs: Array, ys: Array, pieces: Array) -> tuple[Array, Array, float]:
    """The middles of each slot's first and last lines, and the largest size of type."""
    shape, em = (len(ys) - 1, len(xs) - 1), 0.0
    tops, bottoms = np.full(shape, np.inf), np.full(shape, -np.inf)
    for piece in pieces:
        if xs[0] < piece.x < xs[-1] and ys[0] < piece.y < ys[-1]:
            row = count_below(ys, np.float64(piece.y)) - 1
            col = count_below(xs, np.float64(piece.x)) - 1
            tops[row, col] = min(tops[row, col], piece.y)
            bottoms[row, col] = max(bottoms[row, col], piece.y)
            em = max(em, piece.size)
    return tops, bottoms, em
