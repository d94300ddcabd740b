"""What the link model is told about a cell."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.sheets.contents import BLANK, LAST_FIGURE
from tablemill.engine.sheets.neighbours import (
    ENDLESS,
    LEFT,
    NONE,
    RIGHT,
    UP,
    WINDOW,
    cell_at,
    coarse,
    share,
)
from tablemill.engine.sheets.sheet import Sheet

# Each of these is four facts, one for each side.
NEIGHBOUR_KIND, DISTANCE, RUN, FILLED, FIGURES = range(0, 20, 4)
KIND, LENGTH, MERGED_COLS, MERGED_ROWS, N_CELL_FACTS = range(20, 25)

WINDOW_BITS = (1 << WINDOW) - 1
BITS = np.array([mask.bit_count() for mask in range(1 << WINDOW)], np.uint8)


@kernel
def describe_cells(sheet: Sheet, kinds: Array, lengths: Array, neighbours: Array) -> Array:
    facts = np.zeros((len(kinds), N_CELL_FACTS), np.uint8)
    for side in range(4):
        describe_side(facts, sheet.cols if side <= RIGHT else sheet.rows, kinds, neighbours, side)
    for i, kind in enumerate(kinds):
        facts[i, KIND] = kind
        facts[i, LENGTH] = coarse(lengths[i] // 3) if kind > LAST_FIGURE else 0
    for k in range(len(sheet.merges)):
        top, left, bottom, right = sheet.merges[k]
        i = cell_at(sheet.rows, sheet.cols, top, left)
        if i != NONE:
            facts[i, MERGED_COLS] = coarse(right - left)
            facts[i, MERGED_ROWS] = coarse(bottom - top)
    return facts


@kernel
def describe_side(facts: Array, places: Array, kinds: Array, neighbours: Array, side: int) -> None:
    """Each cell takes over its neighbour's window, whose slots are bits, and shifts it."""
    n = len(kinds)
    runs, filled, figures = np.zeros(n, np.uint8), np.zeros(n, np.uint16), np.zeros(n, np.uint16)
    for i in range(n) if side in (LEFT, UP) else range(n - 1, -1, -1):
        j = neighbours[i, side]
        if j == NONE:
            facts[i, DISTANCE + side] = ENDLESS
            continue
        distance = abs(places[i] - places[j])
        shift = min(distance, WINDOW + 1) - 1
        runs[i] = min(runs[j] + 1, 8) if distance == 1 else 0
        filled[i] = (filled[j] << 1 | 1) << shift & WINDOW_BITS
        figures[i] = (figures[j] << 1 | (kinds[j] <= LAST_FIGURE)) << shift & WINDOW_BITS
        facts[i, NEIGHBOUR_KIND + side] = kinds[j] if distance <= 4 else BLANK
        facts[i, DISTANCE + side] = coarse(distance)
        facts[i, RUN + side] = coarse(runs[i])
        facts[i, FILLED + side] = share(BITS[filled[i]], WINDOW)
        facts[i, FIGURES + side] = share(BITS[figures[i]], BITS[filled[i]])
