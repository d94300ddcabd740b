"""Each cell and each row among its neighbours, in a few small numbers.

Every number is local and coarse. So a table of any length looks alike all the way down, and its
millions of links come to a few thousand distinct rows of features.
"""

from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.sheets.contents import AMOUNT, BLANK, CODE, LAST_FIGURE, describe_contents
from tablemill.engine.sheets.sheet import Sheet

LEFT, RIGHT, UP, DOWN = range(4)
NONE = -1
WINDOW = 10  # rows on each side
N_CELL_FACTS = 24
N_ROW_FACTS = 24
# 0 to 4 stand for themselves, and larger counts for ever wider ranges.
COARSE = np.digitize(np.arange(130), [1, 2, 3, 4, 5, 8, 16, 40, 100]).astype(np.uint8)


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


@kernel
def survey(sheet: Sheet) -> Surroundings:
    kinds, lengths, hashes = describe_contents(sheet)
    neighbours, starts, lines = find_neighbours(sheet.rows, sheet.cols)
    cell_facts = describe_cells(sheet, kinds, lengths, neighbours)
    headings = hash_headings(kinds, hashes, starts)
    row_facts = describe_rows(sheet, kinds, lengths, hashes, neighbours, starts, headings)
    return Surroundings(
        kinds, lengths, hashes, neighbours, starts, lines, cell_facts, row_facts, headings
    )


@kernel
def coarse(count: int) -> int:
    return int(COARSE[min(count, len(COARSE) - 1)])


@kernel
def share(part: int, whole: int) -> int:
    """0 for none, 5 for all, 1 to 4 between, and 6 where there is nothing to share."""
    return 6 if not whole else 0 if not part else 1 + 4 * min(part, whole) // whole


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
def describe_cells(sheet: Sheet, kinds: Array, lengths: Array, neighbours: Array) -> Array:
    rows, cols, facts = sheet.rows, sheet.cols, np.zeros((len(kinds), N_CELL_FACTS), np.uint8)
    for side in range(4):
        step, along = (1 if side in (LEFT, UP) else -1), (cols if side <= RIGHT else rows)
        # A run's length, and which slots of the window are filled and are figures, as bits.
        runs, filled = np.zeros(len(kinds), np.uint8), np.zeros((len(kinds), 2), np.uint16)
        for i in range(0 if step > 0 else len(kinds) - 1, len(kinds) if step > 0 else -1, step):
            j = neighbours[i, side]
            if j == NONE:
                facts[i, 4 + side] = len(COARSE)
                continue
            distance = abs(along[i] - along[j])
            runs[i] = min(runs[j] + 1, 8) if distance == 1 else 0
            shift = min(distance, WINDOW + 1) - 1
            filled[i, 0] = (filled[j, 0] << 1 | 1) << shift & (1 << WINDOW) - 1
            filled[i, 1] = (filled[j, 1] << 1 | (kinds[j] <= LAST_FIGURE)) << shift & (
                1 << WINDOW
            ) - 1
            facts[i, side] = kinds[j] if distance <= 4 else BLANK
            facts[i, 4 + side], facts[i, 8 + side] = coarse(distance), coarse(runs[i])
            facts[i, 12 + side] = share(BITS[filled[i, 0]], WINDOW)
            facts[i, 16 + side] = share(BITS[filled[i, 1]], BITS[filled[i, 0]])
    for i, kind in enumerate(kinds):
        facts[i, 20], facts[i, 21] = kind, coarse(lengths[i] // 3) if kind > LAST_FIGURE else 0
    for k in range(len(sheet.merges)):
        top, left, bottom, right = sheet.merges[k]
        i = cell_at(rows, cols, top, left)
        if i != NONE:
            facts[i, 22], facts[i, 23] = coarse(right - left), coarse(bottom - top)
    return facts


BITS = np.array([mask.bit_count() for mask in range(1 << WINDOW)], np.uint8)


@kernel
def cell_at(rows: Array, cols: Array, row: int, col: int) -> int:
    low, high = 0, len(rows)
    while low < high:
        middle = (low + high) // 2
        is_before = rows[middle] < row or (rows[middle] == row and cols[middle] < col)
        low, high = (middle + 1, high) if is_before else (low, middle)
    return low if low < len(rows) and rows[low] == row and cols[low] == col else NONE


@kernel
def hash_headings(kinds: Array, hashes: Array, starts: Array) -> Array:
    """Only the last cells count: stacked tables often differ in the corner of their header."""
    headings = np.zeros(len(starts) - 1, np.int64)
    for line in range(len(headings)):
        start, stop, mixed = starts[line], starts[line + 1], 0
        for i in range(max(start + (stop - start > 2), stop - 5), stop):
            mixed = (
                -1
                if kinds[i] <= AMOUNT or mixed < 0
                else (mixed * 1_000_003 + hashes[i]) % (1 << 40)
            )
        headings[line] = mixed if stop - start > 1 and mixed > 0 else 0
    return headings


@kernel
def describe_rows(
    sheet: Sheet,
    kinds: Array,
    lengths: Array,
    hashes: Array,
    neighbours: Array,
    starts: Array,
    headings: Array,
) -> Array:
    n_lines = len(starts) - 1
    facts, totals = np.zeros((n_lines, N_ROW_FACTS), np.uint8), np.zeros((n_lines + 1, 3), np.int64)
    last_seen = {0: 0}
    for line in range(n_lines):
        start, stop, own = starts[line], starts[line + 1], facts[line]
        n_figures = n_amounts = n_under = n_alike = n_over = n_copies = longest = 0
        for i in range(start, stop):
            up, down = neighbours[i, UP], neighbours[i, DOWN]
            is_under = line > 0 and up >= starts[line - 1]
            n_figures, n_amounts = (
                n_figures + (kinds[i] <= LAST_FIGURE),
                n_amounts + (kinds[i] <= AMOUNT),
            )
            n_under, n_over = (
                n_under + is_under,
                n_over + (down != NONE and down < starts[min(line + 2, n_lines)]),
            )
            n_alike += is_under and (kinds[up] <= AMOUNT) == (kinds[i] <= AMOUNT)
            n_copies += i > start and kinds[i] >= CODE and hashes[i] == hashes[i - 1]
            longest = max(longest, lengths[i] if kinds[i] > LAST_FIGURE else 0)
        count = stop - start
        totals[line + 1, 0], totals[line + 1, 1] = (
            totals[line, 0] + count,
            totals[line, 1] + n_amounts,
        )
        totals[line + 1, 2] = totals[line, 2] + (count > 1)
        own[0], own[1], own[2], own[3] = (
            coarse(count),
            share(n_figures, count),
            share(n_amounts, count),
            kinds[start],
        )
        own[4], own[5], own[6] = (
            share(n_under, count),
            share(n_over, count),
            share(n_alike, n_under),
        )
        own[7] = coarse(longest // 6)
        own[19] = share(n_copies, count - 1)
        own[8] = coarse(sheet.rows[start] - sheet.rows[start - 1]) if line else len(COARSE)
        own[9] = coarse(sheet.rows[stop] - sheet.rows[start]) if line + 1 < n_lines else len(COARSE)
        if headings[line]:
            own[10] = 1 + (
                coarse(line - last_seen[headings[line]]) if headings[line] in last_seen else 0
            )
            last_seen[headings[line]] = line
    for line in range(n_lines):
        describe_windows(facts, totals, starts, line)
    return facts


@kernel
def describe_windows(facts: Array, totals: Array, starts: Array, line: int) -> None:
    """The rows above and below a row: how wide and how numeric they are."""
    n_lines, own, count = len(facts), facts[line], starts[line + 1] - starts[line]
    for k, (low, high) in enumerate(
        ((max(line - WINDOW, 0), line), (line + 1, min(line + 1 + WINDOW, n_lines)))
    ):
        n_cells = totals[high, 0] - totals[low, 0]
        own[11 + k] = coarse(high - low)
        own[13 + k] = share(totals[high, 1] - totals[low, 1], n_cells)
        own[15 + k] = share(totals[high, 2] - totals[low, 2], high - low)
        own[17 + k] = min(3 * count * (high - low) // max(n_cells, 1), 5)
    for k, other in enumerate((line - 1, line + 1)):
        if 0 <= other < n_lines:
            own[20 + k], own[22 + k] = facts[other, 0], 1 + facts[other, 2]
