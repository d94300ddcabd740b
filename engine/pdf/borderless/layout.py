"""A region's phrases, set out in lines and columns among the page's rules."""

from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.borderless.columns import column_ranges
from tablemill.engine.pdf.borderless.evidence import Paper, rule_between

EMPTY = -1


class Layout(NamedTuple):
    phrases: Array
    starts: Array
    xs: Array
    ranges: Array  # each phrase's first and last column
    slots: Array  # the phrase in each line and column, or EMPTY
    ruled: Array  # for each boundary and column, the rule that runs there, or -1


@kernel
def lay_out(phrases: Array, starts: Array, xs: Array, paper: Paper) -> Layout:
    ranges, n_lines, n_cols = column_ranges(phrases, xs), len(starts) - 1, len(xs) - 1
    slots = np.full((n_lines, n_cols), EMPTY, np.int64)
    for i, phrase in enumerate(phrases):
        for col in range(ranges[i, 0], ranges[i, 1] + 1):
            slots[phrase.line, col] = i
    centres = [column_centre(phrases, ranges, xs, col) for col in range(n_cols)]
    ruled = np.empty((n_lines + 1, n_cols), np.int64)
    for line in range(n_lines + 1):
        above, below = phrases[starts[max(line - 1, 0)]], phrases[starts[min(line, n_lines - 1)]]
        low = above.y if line else below.y - 2 * below.size
        high = below.y if line < n_lines else above.y + 2 * above.size
        for col in range(n_cols):
            ruled[line, col] = rule_between(paper.across, low, high, centres[col])
    return Layout(phrases, starts, xs, ranges, slots, ruled)


@kernel
def column_extent(phrases: Array, ranges: Array, xs: Array, col: int) -> tuple[float, float]:
    """The reach of the text that lies in this column alone."""
    left, right = np.inf, -np.inf
    for i, phrase in enumerate(phrases):
        if ranges[i, 0] == ranges[i, 1] == col:
            left, right = min(left, phrase.x0), max(right, phrase.x1)
    return (left, right) if left < right else (xs[col], xs[col + 1])


@kernel
def column_centre(phrases: Array, ranges: Array, xs: Array, col: int) -> float:
    left, right = column_extent(phrases, ranges, xs, col)
    return (left + right) / 2
