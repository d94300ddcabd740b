"""Each cell's nearest neighbours, and the coarse scales on which they are described."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel

LEFT, RIGHT, UP, DOWN = range(4)
NONE = -1
WINDOW = 10  # slots or rows on each side
# 0 to 4 stand for themselves, and larger counts for ever wider ranges.
COARSE = np.digitize(np.arange(130), [1, 2, 3, 4, 5, 8, 16, 40, 100]).astype(np.uint8)
ENDLESS = len(COARSE)  # the distance to a neighbour that is not there


@kernel
def find_neighbours(rows: Array, cols: Array) -> tuple[Array, Array, Array]:
    neighbours, lowest = np.full((len(rows), 4), NONE, np.int32), np.full(cols.max() + 1, NONE)
    starts, lines, n = np.empty(len(rows) + 1, np.int32), np.empty(len(rows), np.int32), 0
    for i, col in enumerate(cols):
        if i and rows[i] == rows[i - 1]:
            neighbours[i, LEFT], neighbours[i - 1, RIGHT] = i - 1, i
        else:
            starts[n], n = i, n + 1
        if lowest[col] != NONE:
            neighbours[i, UP], neighbours[lowest[col], DOWN] = lowest[col], i
        lowest[col], lines[i] = i, n - 1
    starts[n] = len(rows)
    return neighbours, starts[: n + 1].copy(), lines


@kernel
def cell_at(rows: Array, cols: Array, row: int, col: int) -> int:
    low, high = 0, len(rows)
    while low < high:
        middle = (low + high) // 2
        is_before = rows[middle] < row or (rows[middle] == row and cols[middle] < col)
        low, high = (middle + 1, high) if is_before else (low, middle)
    return low if low < len(rows) and rows[low] == row and cols[low] == col else NONE


@kernel
def coarse(count: int) -> int:
    return int(COARSE[min(count, len(COARSE) - 1)])


@kernel
def share(part: int, whole: int) -> int:
    """0 for none, 5 for all, 1 to 4 between, and 6 where there is nothing to share."""
    return 6 if not whole else 0 if not part else 1 + 4 * min(part, whole) // whole
