"""Where rows begin. The model proposes, but a record never holds two amounts in one column."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.borderless.characters import DASH, LOWER
from tablemill.engine.pdf.borderless.layout import EMPTY, Layout
from tablemill.engine.pdf.borderless.rows import SAME_ROW
from tablemill.engine.pdf.borderless.words import is_figure

MIN_FIGURE_SHARE = 0.7  # of a column's lines, for it to be a column of amounts


@kernel
def row_openings(layout: Layout, chances: Array, n_header: int) -> Array:
    """For each line, and for the end, whether a row begins there."""
    n_lines, n_cols = layout.slots.shape
    opens = np.ones(n_lines + 1, np.bool_)
    for line in range(1, n_lines):
        first = layout.phrases[layout.starts[line]]
        count = layout.starts[line + 1] - layout.starts[line]
        is_scrap = count == 1 and first.opening == LOWER and first.n_chars <= 2  # of a broken word
        opens[line] = chances[line - 1, SAME_ROW] < 0.5 and not is_scrap
    amounts, n_amount_cols = find_amounts(layout, max(n_header, 1))
    last_amount, last_anchor, top = np.full(n_cols, -1), -1, 0
    for line in range(n_lines):
        top = line if opens[line] else top
        n_clashes = previous = 0
        for col in range(n_cols):
            if amounts[line, col] and last_amount[col] >= top:
                n_clashes, previous = n_clashes + 1, max(previous, last_amount[col])
            last_amount[col] = line if amounts[line, col] else last_amount[col]
        if is_anchor(layout, line, last_anchor):
            n_clashes += n_cols * (last_anchor >= top)
            previous = max(previous, last_anchor)
        last_anchor = line if is_anchor(layout, line, line) else last_anchor
        if n_clashes and n_clashes >= min(2, n_amount_cols):
            top = line
            for other in range(previous + 1, line):
                top = other if chances[other - 1, SAME_ROW] < chances[top - 1, SAME_ROW] else top
            opens[top] = True
    return opens


@kernel
def is_anchor(layout: Layout, line: int, like: int) -> bool:
    """Whether a line of several cells opens with a number or a date, shaped like another line's."""
    if (
        like < 0
        or layout.slots[line, 0] == EMPTY
        or layout.starts[line + 1] - layout.starts[line] < 3
    ):
        return False
    own, other = layout.phrases[layout.starts[line]], layout.phrases[layout.starts[like]]
    is_alike = own.n_chars - own.n_digits == other.n_chars - other.n_digits
    return bool(
        own.n_digits > 0
        and not own.n_letters
        and is_alike
        and abs(own.n_digits - other.n_digits) < 2
    )


@kernel
def find_amounts(layout: Layout, first_line: int) -> tuple[Array, int]:
    """Which slots hold an amount, or its dash, in a column of them; and how many columns do.
    The first column is left out, since a date there often has its time under it."""
    n_lines, n_cols = layout.slots.shape
    amounts, n_amount_cols = np.zeros((n_lines, n_cols), np.bool_), 0
    for col in range(1, n_cols):
        n_filled = n_figures = 0
        for line in range(first_line, n_lines):
            i = layout.slots[line, col]
            n_filled += i != EMPTY
            n_figures += i != EMPTY and is_figure(layout.phrases[i])
        if n_figures and n_figures >= MIN_FIGURE_SHARE * n_filled:
            n_amount_cols += 1
            for line in range(first_line, n_lines):
                phrase = layout.phrases[layout.slots[line, col]]
                is_amount = is_figure(phrase) and (phrase.n_digits > 0 or phrase.opening == DASH)
                amounts[line, col] = (
                    layout.slots[line, col] != EMPTY
                    and is_amount
                    and not runs_on(layout, line, col)
                )
    return amounts, n_amount_cols


@kernel
def runs_on(layout: Layout, line: int, col: int) -> bool:
    """A long figure that fills its column, with a stub of digits under it, is one that wrapped."""
    above = layout.phrases[layout.slots[line - 1, col]]
    own = layout.phrases[layout.slots[line, col]]
    is_full = above.x1 - above.x0 > layout.xs[col + 1] - layout.xs[col] - 2 * above.size
    is_long = layout.slots[line - 1, col] != EMPTY and above.n_digits >= 7
    return bool(is_long and is_full and 2 * own.n_chars <= above.n_chars)
