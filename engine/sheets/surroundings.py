"""Describe each cell and each row among its neighbours, as features for the link model.

Every feature is local and coarse. So a table of any length looks alike all the way down, and its
millions of links come to a few thousand distinct rows of features.
"""

from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.sheets.contents import (
    AMOUNT,
    BLANK,
    CODE,
    KEYWORDS,
    LAST_FIGURE,
    OPENS_KEYWORD,
    Contents,
    describe_contents,
)
from tablemill.engine.sheets.sheet import Sheet
from tablemill.engine.style import NO_COLOR

LEFT, RIGHT, UP, DOWN = range(4)
NONE = -1
WINDOW = 10  # slots or rows on each side
# 0 to 4 stand for themselves, and larger counts for ever wider ranges.
COARSE = np.digitize(np.arange(130), [1, 2, 3, 4, 5, 8, 16, 40, 100]).astype(np.uint8)
NO_DISTANCE = len(COARSE)  # the distance to a neighbour that is not there

# What the link model is told about a cell. Each of the first five is four facts, one for each side.
NEIGHBOUR_KIND, DISTANCE, RUN, FILLED, NEAR_FIGURES = range(0, 20, 4)
KIND, LENGTH, MERGED_COLS, MERGED_ROWS, N_CELL_FACTS = range(20, 25)

WINDOW_BITS = (1 << WINDOW) - 1
BITS = np.array([mask.bit_count() for mask in range(1 << WINDOW)], np.uint8)

# What it is told about a row. Rows are counted without the blank ones, and are then called lines.
COUNT, FIGURES, AMOUNTS, OPENING, UNDER, OVER, ALIKE, LONGEST = range(8)
GAP_ABOVE, GAP_BELOW, LAST_MET = range(8, 11)
# Each of these is two facts: for the rows above, and for those below.
WINDOW_ROWS, WINDOW_AMOUNTS, WINDOW_WIDE_ROWS, RELATIVE_WIDTH = range(11, 19, 2)
COPIES, NEXT_COUNT, NEXT_AMOUNTS = 19, 20, 22
# What the workbook states. The last two are again for the row above and the row below.
BOLD, SHADED, FROZEN, FILL_AS_ABOVE, NEXT_BOLD, NEXT_SHADED, N_ROW_FACTS = *range(24, 29), 30, 32
HEADING_CELLS = 5


class Surroundings(NamedTuple):
    kinds: Array
    lengths: Array
    hashes: Array
    neighbours: Array  # the nearest cell in each direction, however far, or NONE
    starts: Array  # where each row that is not blank begins among the cells
    lines: Array  # which of those rows each cell is in
    cell_facts: Array
    row_facts: Array
    headings: Array  # for each row of words, a hash of them; otherwise 0


def survey(sheet: Sheet) -> Surroundings:
    """Describe every cell and row of a sheet."""
    kinds, lengths, hashes = contents = describe_contents(sheet, KEYWORDS, OPENS_KEYWORD)
    neighbours, starts, lines = find_neighbours(sheet.rows, sheet.cols)
    cell_facts = describe_cells(sheet, kinds, lengths, neighbours)
    headings = hash_headings(contents, starts)
    row_facts = describe_rows(sheet.rows, contents, neighbours, starts, headings)
    describe_styles(row_facts, sheet, starts, np.isin(sheet.rows[starts[:-1]], sheet.frozen_rows))
    return Surroundings(
        kinds, lengths, hashes, neighbours, starts, lines, cell_facts, row_facts, headings
    )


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
    """Grade a share: 0 for none, 5 for all, 1 to 4 between, and 6 if the whole is empty."""
    return 6 if not whole else 0 if not part else 1 + 4 * min(part, whole) // whole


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
    """Describe the slots on one side of each cell, by shifting its neighbour's window of bits."""
    n = len(kinds)
    runs, filled, figures = np.zeros(n, np.uint8), np.zeros(n, np.uint16), np.zeros(n, np.uint16)
    for i in range(n) if side in (LEFT, UP) else range(n - 1, -1, -1):
        j = neighbours[i, side]
        if j == NONE:
            facts[i, DISTANCE + side] = NO_DISTANCE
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
        facts[i, NEAR_FIGURES + side] = share(BITS[figures[i]], BITS[filled[i]])


@kernel
def hash_headings(contents: Contents, starts: Array) -> Array:
    """Hash the last cells of each row of words. Stacked headers often differ in their corner."""
    headings = np.zeros(len(starts) - 1, np.int64)
    for line in range(len(headings)):
        start, stop = starts[line], starts[line + 1]
        mixed, is_wordy = 0, stop - start > 1
        for i in range(max(start + (stop - start > 2), stop - HEADING_CELLS), stop):
            mixed = (mixed * 1_000_003 + int(contents.hashes[i])) % (1 << 40)
            is_wordy &= contents.kinds[i] > AMOUNT
        headings[line] = mixed * is_wordy
    return headings


@kernel
def describe_rows(
    rows: Array, contents: Contents, neighbours: Array, starts: Array, headings: Array
) -> Array:
    n_lines = len(starts) - 1
    facts = np.zeros((n_lines, N_ROW_FACTS), np.uint8)
    n_amounts, n_wide = np.zeros(n_lines + 1, np.int64), np.zeros(n_lines + 1, np.int64)  # so far
    last_met = {0: 0}
    for line, own in enumerate(facts):
        start, stop, heading = starts[line], starts[line + 1], headings[line]
        n_amounts[line + 1] = n_amounts[line] + describe_row(own, contents, start, stop)
        n_wide[line + 1] = n_wide[line] + (stop - start > 1)
        describe_fit(own, contents.kinds, neighbours, starts, line)
        own[GAP_ABOVE] = coarse(rows[start] - rows[start - 1]) if line else NO_DISTANCE
        own[GAP_BELOW] = coarse(rows[stop] - rows[start]) if line + 1 < n_lines else NO_DISTANCE
        if heading:
            own[LAST_MET] = 1 + coarse(line - last_met.get(heading, line))
            last_met[heading] = line
    for line in range(n_lines):
        describe_windows(facts, n_amounts, n_wide, starts, line)
    return facts


@kernel
def describe_row(own: Array, contents: Contents, start: int, stop: int) -> int:
    """Fill in the facts of a row's own cells, and return its number of amounts."""
    kinds, lengths, hashes = contents
    n_figures = n_amounts = n_copies = longest = 0
    for i in range(start, stop):
        n_figures += kinds[i] <= LAST_FIGURE
        n_amounts += kinds[i] <= AMOUNT
        n_copies += i > start and kinds[i] >= CODE and hashes[i] == hashes[i - 1]
        longest = max(longest, lengths[i] if kinds[i] > LAST_FIGURE else 0)
    count = stop - start
    own[COUNT], own[OPENING], own[LONGEST] = coarse(count), kinds[start], coarse(longest // 6)
    own[FIGURES], own[AMOUNTS] = share(n_figures, count), share(n_amounts, count)
    own[COPIES] = share(n_copies, count - 1)
    return n_amounts


@kernel
def describe_fit(own: Array, kinds: Array, neighbours: Array, starts: Array, line: int) -> None:
    """Count a row's cells that have one in the next line up or down, and one of a like kind."""
    count, end_of_next = starts[line + 1] - starts[line], starts[min(line + 2, len(starts) - 1)]
    n_under = n_over = n_alike = 0
    for i in range(starts[line], starts[line + 1]):
        up, down = neighbours[i, UP], neighbours[i, DOWN]
        is_under = line > 0 and up >= starts[line - 1]
        n_under += is_under
        n_over += NONE < down < end_of_next
        n_alike += is_under and (kinds[up] <= AMOUNT) == (kinds[i] <= AMOUNT)
    own[UNDER], own[OVER] = share(n_under, count), share(n_over, count)
    own[ALIKE] = share(n_alike, n_under)


@kernel
def describe_windows(
    facts: Array, n_amounts: Array, n_wide: Array, starts: Array, line: int
) -> None:
    """Describe how wide and how numeric the rows above and below a row are."""
    own, count = facts[line], starts[line + 1] - starts[line]
    above, below = (max(line - WINDOW, 0), line), (line + 1, min(line + 1 + WINDOW, len(facts)))
    for k, (low, high) in enumerate((above, below)):
        n_cells = starts[high] - starts[low]
        own[WINDOW_ROWS + k] = coarse(high - low)
        own[WINDOW_AMOUNTS + k] = share(n_amounts[high] - n_amounts[low], n_cells)
        own[WINDOW_WIDE_ROWS + k] = share(n_wide[high] - n_wide[low], high - low)
        own[RELATIVE_WIDTH + k] = min(3 * count * (high - low) // max(n_cells, 1), 5)
    for k, other in enumerate((line - 1, line + 1)):
        if 0 <= other < len(facts):
            own[NEXT_COUNT + k] = facts[other, COUNT]
            own[NEXT_AMOUNTS + k] = 1 + facts[other, AMOUNTS]


@kernel
def describe_styles(facts: Array, sheet: Sheet, starts: Array, is_frozen: Array) -> None:
    """Describe how much of each row, and of the rows beside it, is bold or has a fill."""
    for line, own in enumerate(facts):
        start, stop = starts[line], starts[line + 1]
        n_bold = n_shaded = 0
        for i in range(start, stop):
            n_bold += sheet.is_bold[i]
            n_shaded += sheet.fills[i] != NO_COLOR
        own[BOLD], own[SHADED] = share(n_bold, stop - start), share(n_shaded, stop - start)
        own[FROZEN] = is_frozen[line]
        if line:
            above = facts[line - 1]
            own[FILL_AS_ABOVE] = sheet.fills[start] == sheet.fills[starts[line - 1]] != NO_COLOR
            own[NEXT_BOLD], above[NEXT_BOLD + 1] = above[BOLD], own[BOLD]
            own[NEXT_SHADED], above[NEXT_SHADED + 1] = above[SHADED], own[SHADED]
