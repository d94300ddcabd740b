"""What the link model is told about a row. Rows are counted without the blank ones, as lines."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.sheets.contents import AMOUNT, CODE, LAST_FIGURE, Contents
from tablemill.engine.sheets.neighbours import DOWN, ENDLESS, NONE, UP, WINDOW, coarse, share

COUNT, FIGURES, AMOUNTS, OPENING, UNDER, OVER, ALIKE, LONGEST = range(8)
GAP_ABOVE, GAP_BELOW, LAST_MET = range(8, 11)
# Each of these is two facts: for the rows above, and for those below.
WINDOW_ROWS, WINDOW_AMOUNTS, WINDOW_WIDE_ROWS, RELATIVE_WIDTH = range(11, 19, 2)
COPIES, NEXT_COUNT, NEXT_AMOUNTS, N_ROW_FACTS = 19, 20, 22, 24
HEADING_CELLS = 5


@kernel
def hash_headings(contents: Contents, starts: Array) -> Array:
    """Only the last cells count: stacked tables often differ in the corner of their header."""
    headings = np.zeros(len(starts) - 1, np.int64)
    for line in range(len(headings)):
        start, stop = starts[line], starts[line + 1]
        mixed, is_wordy = 0, stop - start > 1
        for i in range(max(start + (stop - start > 2), stop - HEADING_CELLS), stop):
            mixed = (mixed * 1_000_003 + contents.hashes[i]) % (1 << 40)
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
        own[GAP_ABOVE] = coarse(rows[start] - rows[start - 1]) if line else ENDLESS
        own[GAP_BELOW] = coarse(rows[stop] - rows[start]) if line + 1 < n_lines else ENDLESS
        if heading:
            own[LAST_MET] = 1 + coarse(line - last_met.get(heading, line))
            last_met[heading] = line
    for line in range(n_lines):
        describe_windows(facts, n_amounts, n_wide, starts, line)
    return facts


@kernel
def describe_row(own: Array, contents: Contents, start: int, stop: int) -> int:
    """Returns its number of amounts."""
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
    """How many of its cells have one in the next line, up or down, and one of a like kind."""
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
    """The rows above and below a row: how wide and how numeric they are."""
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
