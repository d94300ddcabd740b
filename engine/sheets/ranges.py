"""Find and describe rectangular ranges of a sheet, for the block model and the layout rules."""

import numpy as np

from tablemill.engine.arrays import Array, record_type
from tablemill.engine.kernel import count_below, kernel
from tablemill.engine.sheets.contents import AMOUNT, CAPTION, LABEL, LAST_FIGURE, NOTE, WORDS
from tablemill.engine.sheets.sheet import Sheet
from tablemill.engine.sheets.surroundings import FROZEN, Surroundings
from tablemill.engine.style import NO_COLOR

TOP, LEFT, BOTTOM, RIGHT = range(4)  # a range includes its last row and column
N_CELLS, N_ROWS, N_COLS, DENSITY, FIGURES, AMOUNTS, LABELS, NOTES, LENGTH = range(9)
TOP_FILLED, TOP_AMOUNTS, SIDE_AMOUNTS, SIDE_LABELS, LONE_ROWS, OF_SHEET, OF_LARGEST = range(9, 16)
MARKED, TOP_MARKED, FROZEN_ROWS, N_FEATURES = range(16, 20)  # marked: bold, or with a fill


@kernel
def group_ranges(sheet: Sheet, groups: Array, is_wanted: Array) -> Array:
    """Find the range of the wanted cells of each group, in reading order."""
    numbers, ranges, n = np.full(len(groups), -1, np.int32), np.empty((len(groups), 4), np.int32), 0
    for i, group in enumerate(groups):
        if not is_wanted[i]:
            continue
        if numbers[group] < 0:
            numbers[group], n = n, n + 1
            ranges[n - 1, TOP] = sheet.rows[i]
            ranges[n - 1, LEFT] = sheet.cols[i]
            ranges[n - 1, RIGHT] = 0
        own = ranges[numbers[group]]
        own[LEFT] = min(own[LEFT], sheet.cols[i])
        own[BOTTOM] = sheet.rows[i]
        own[RIGHT] = max(own[RIGHT], sheet.cols[i])
    return ranges[:n].copy()


@kernel
def cells_from(sheet: Sheet, row: int) -> int:
    return count_below(sheet.rows, row)


@kernel
def outside_ranges(sheet: Sheet, ranges: Array) -> Array:
    is_outside = np.ones(len(sheet.rows), np.bool_)
    for own in ranges:
        for i in range(cells_from(sheet, own[TOP]), cells_from(sheet, own[BOTTOM] + 1)):
            is_outside[i] &= not own[LEFT] <= sheet.cols[i] <= own[RIGHT]
    return is_outside


@kernel
def describe_ranges(sheet: Sheet, around: Surroundings, ranges: Array) -> Array:
    features = np.zeros((len(ranges), N_FEATURES), np.float32)
    for k, own in enumerate(ranges):
        describe_range(features[k], sheet, around, own)
    largest = max([row[N_CELLS] for row in features] + [np.float32(1)])
    for row in features:
        row[OF_SHEET], row[OF_LARGEST] = row[N_CELLS] / len(sheet.rows), row[N_CELLS] / largest
    return features


@kernel
def describe_range(row: Array, sheet: Sheet, around: Surroundings, own: Array) -> None:
    sums, in_row, last_row = np.zeros(len(row)), 0, -1
    is_used = np.zeros(own[RIGHT] - own[LEFT] + 1, np.bool_)
    for i in range(cells_from(sheet, own[TOP]), cells_from(sheet, own[BOTTOM] + 1)):
        if not own[LEFT] <= sheet.cols[i] <= own[RIGHT]:
            continue
        kind, is_first = around.kinds[i], sheet.rows[i] != last_row
        in_row = 1 if is_first else in_row + 1
        last_row = sheet.rows[i]
        is_used[sheet.cols[i] - own[LEFT]] = True
        sums[N_CELLS] += 1
        sums[N_ROWS] += is_first
        sums[LONE_ROWS] += (in_row == 1) - (in_row == 2)
        sums[FIGURES] += kind <= LAST_FIGURE
        sums[AMOUNTS] += kind <= AMOUNT
        sums[LABELS] += kind == LABEL
        sums[NOTES] += kind in (NOTE, CAPTION)
        sums[LENGTH] += around.lengths[i]
        sums[TOP_FILLED] += last_row == own[TOP]
        sums[TOP_AMOUNTS] += last_row == own[TOP] and kind <= AMOUNT
        sums[SIDE_AMOUNTS] += is_first and kind <= AMOUNT
        sums[SIDE_LABELS] += is_first and kind == LABEL
        is_marked = sheet.is_bold[i] or sheet.fills[i] != NO_COLOR
        sums[MARKED] += is_marked
        sums[TOP_MARKED] += last_row == own[TOP] and is_marked
        sums[FROZEN_ROWS] += is_first and around.row_facts[around.lines[i], FROZEN] > 0
    n_cells, n_rows, n_cols = sums[N_CELLS], sums[N_ROWS], is_used.sum()
    row[N_CELLS] = n_cells
    row[N_ROWS] = n_rows
    row[N_COLS] = n_cols
    row[DENSITY] = n_cells / (n_rows * n_cols)
    for fact in (FIGURES, AMOUNTS, LABELS, NOTES, LENGTH, MARKED):
        row[fact] = sums[fact] / n_cells
    for fact in (SIDE_AMOUNTS, SIDE_LABELS, LONE_ROWS, FROZEN_ROWS):
        row[fact] = sums[fact] / n_rows
    row[TOP_FILLED] = sums[TOP_FILLED] / n_cols
    for fact in (TOP_AMOUNTS, TOP_MARKED):
        row[fact] = sums[fact] / max(sums[TOP_FILLED], 1)


@kernel
def without_overlaps(ranges: Array) -> Array:
    """Merge the ranges that overlap."""
    kept, n = ranges.copy(), 0
    for own in ranges:
        top, left, bottom, right = own
        k = n - 1
        while k >= 0:
            other = kept[k]
            if (
                other[BOTTOM] >= top
                and other[TOP] <= bottom
                and other[LEFT] <= right
                and left <= other[RIGHT]
            ):
                top, left = min(top, other[TOP]), min(left, other[LEFT])
                bottom, right = max(bottom, other[BOTTOM]), max(right, other[RIGHT])
                for later in range(k, n - 1):
                    for side in range(4):
                        kept[later, side] = kept[later + 1, side]
                n, k = n - 1, n - 1
            k -= 1
        kept[n, TOP], kept[n, LEFT], kept[n, BOTTOM], kept[n, RIGHT] = top, left, bottom, right
        n += 1
    return kept[:n]


ROW = record_type(
    [(name, "i8") for name in ("row", "count", "n_amounts", "opening", "first_col", "heading")]
)


@kernel
def profile(sheet: Sheet, around: Surroundings, own: Array) -> tuple[Array, Array]:
    """Describe each filled row of a range, and count each column's cells and words."""
    start, stop = cells_from(sheet, own[TOP]), cells_from(sheet, own[BOTTOM] + 1)
    rows: Array = np.zeros(min(own[BOTTOM] - own[TOP] + 1, stop - start), ROW)
    columns, n = np.zeros((own[RIGHT] - own[LEFT] + 1, 2), np.int64), 0
    for i in range(start, stop):
        if own[LEFT] <= sheet.cols[i] <= own[RIGHT]:
            if not n or rows[n - 1].row != sheet.rows[i]:
                rows[n].row = sheet.rows[i]
                rows[n].opening = around.kinds[i]
                rows[n].first_col = sheet.cols[i]
                rows[n].heading, n = around.headings[around.lines[i]], n + 1
            # A merged title, saved as csv, repeats itself in every cell.
            is_copy = (
                rows[n - 1].count == 1
                and around.lengths[i] > 3
                and around.hashes[i] == around.hashes[i - 1] != 0
            )
            rows[n - 1].count += not is_copy
            rows[n - 1].n_amounts += around.kinds[i] <= AMOUNT
            columns[sheet.cols[i] - own[LEFT], 0] += 1
            columns[sheet.cols[i] - own[LEFT], 1] += around.kinds[i] >= WORDS
    return rows[:n], columns
