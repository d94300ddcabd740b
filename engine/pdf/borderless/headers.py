"""Headers of several levels: which columns a group's heading spans, and where its rows part."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.borderless.evidence import Paper, nearest_rule
from tablemill.engine.pdf.borderless.layout import EMPTY, Layout, column_centre, column_extent
from tablemill.engine.pdf.borderless.members import misalignment

MAX_HEADER_LINES = 10
MAX_OFF_CENTRE = 1.3  # ems between a heading's centre and that of the columns it spans
YEAR_DIGITS = 4


@kernel
def count_header_lines(layout: Layout) -> int:
    """The lines above the first that has data in it, or above the rule that closes the header."""
    n_lines, n_cols = layout.slots.shape
    n_found, covered = 0, np.zeros(n_cols, np.bool_)
    for line in range(min(n_lines, MAX_HEADER_LINES)):
        is_ruled = sum([rule >= 0 for rule in layout.ruled[line]]) == n_cols
        n_covered = sum([covered[col] for col in range(1, n_cols)])
        is_stub_only = (
            layout.starts[line + 1] - layout.starts[line] == 1 and layout.slots[line, 0] != EMPTY
        )
        if n_covered == n_cols - 1 and (is_ruled or (is_stub_only and covered[0])):
            return line
        if holds_data(layout, line) and not has_rule_under(layout, line):
            return n_found
        n_found = n_found if is_stub_only else line + 1
        for i in range(layout.starts[line], layout.starts[line + 1]):
            covered[layout.ranges[i, 0]] |= layout.ranges[i, 0] == layout.ranges[i, 1]
    return 0


@kernel
def holds_data(layout: Layout, line: int) -> bool:
    """A stub with amounts beside it. Years and ranges head columns as often as they fill them."""
    n_amounts = 0
    for phrase in layout.phrases[layout.starts[line] + 1 : layout.starts[line + 1]]:
        is_year = phrase.n_digits == phrase.n_chars == YEAR_DIGITS
        n_amounts += phrase.n_digits > 0 and not phrase.n_letters and not is_year
    return n_amounts > 0 and layout.slots[line, 0] != EMPTY


@kernel
def has_rule_under(layout: Layout, line: int) -> bool:
    """True only for the first rule across the table, in a table that does not rule every row."""
    ruled = [sum([rule >= 0 for rule in boundary]) == len(boundary) for boundary in layout.ruled]
    return line > 0 and ruled[line + 1] and sum(ruled[1 : line + 1]) == 0 and line + 2 < len(ruled)


@kernel
def spread_headings(layout: Layout, n_header: int, paper: Paper) -> None:
    """Widen each heading over the columns that its underline, its box or its centring gives it."""
    for line in range(n_header - 1):
        for i in range(layout.starts[line], layout.starts[line + 1]):
            first, last = free_reach(layout, line, i)
            if first < last and heads_others(layout, line, n_header, i):
                first, last = span_within(layout, i, first, last, paper)
                layout.ranges[i, 0], layout.ranges[i, 1] = first, last
                for col in range(first, last + 1):
                    layout.slots[line, col] = i


@kernel
def free_reach(layout: Layout, line: int, i: int) -> tuple[int, int]:
    first, last, slots = layout.ranges[i, 0], layout.ranges[i, 1], layout.slots[line]
    while first > 0 and slots[first - 1] == EMPTY:
        first -= 1
    while last + 1 < len(slots) and slots[last + 1] == EMPTY:
        last += 1
    return first, last


@kernel
def heads_others(layout: Layout, line: int, n_header: int, i: int) -> bool:
    """False for the first line of a heading that goes on underneath, in its own column."""
    phrase, col = layout.phrases[i], layout.ranges[i, 0]
    if layout.ranges[i, 1] > col or layout.ruled[line + 1, col] >= 0:
        return True
    for below in range(line + 1, n_header):
        if layout.slots[below, col] != EMPTY:
            other = layout.phrases[layout.slots[below, col]]
            return bool(misalignment(phrase, other) > 0.3 or layout.ruled[below, col] >= 0)
    return False


@kernel
def span_within(layout: Layout, i: int, low: int, high: int, paper: Paper) -> tuple[int, int]:
    phrases, ranges, xs, phrase = layout.phrases, layout.ranges, layout.xs, layout.phrases[i]
    middle, own_first, own_last = (phrase.x0 + phrase.x1) / 2, ranges[i, 0], ranges[i, 1]
    left, right = bounds_drawn(layout, i, paper)
    if left < right:
        inside = [
            col
            for col in range(low, high + 1)
            if left < column_centre(phrases, ranges, xs, col) < right
        ]
        return (
            (min(own_first, inside[0]), max(own_last, inside[-1]))
            if inside
            else (own_first, own_last)
        )
    # A neighbour keeps the columns that are nearer to it.
    if i + 1 < layout.starts[phrase.line + 1]:
        while (
            high > own_last
            and column_centre(phrases, ranges, xs, high)
            > (middle + (phrases[i + 1].x0 + phrases[i + 1].x1) / 2) / 2 + phrase.size
        ):
            high -= 1
    best, best_cost = (own_first, own_last), np.inf
    for first in range(max(low, min(own_first, 1)), own_first + 1):
        for last in range(own_last, high + 1):
            reach = (
                column_extent(phrases, ranges, xs, first)[0]
                + column_extent(phrases, ranges, xs, last)[1]
            )
            off = abs(reach / 2 - middle) / phrase.size
            cost = off - 0.6 * (last - first)
            if off <= MAX_OFF_CENTRE + 0.15 * (last - first) and cost < best_cost:
                best, best_cost = (first, last), cost
    return best


@kernel
def bounds_drawn(layout: Layout, i: int, paper: Paper) -> tuple[float, float]:
    """The sides of a heading's own underline or box; inside out if it has neither."""
    phrase, line = layout.phrases[i], layout.phrases[i].line
    x = (phrase.x0 + phrase.x1) / 2
    wall_left = nearest_rule(paper.down, x, phrase.y, -1)
    wall_right = nearest_rule(paper.down, x, phrase.y, 1)
    left = paper.down[wall_left].at if wall_left >= 0 else -np.inf
    right = paper.down[wall_right].at if wall_right >= 0 else np.inf
    under = nearest_rule(paper.across, phrase.y, x, 1)
    if under >= 0 and paper.across[under].at < layout.phrases[layout.starts[line + 1]].y:
        left, right = max(left, paper.across[under].low), min(right, paper.across[under].high)
    n_inside = sum(
        [
            left < other.x0 < right
            for other in layout.phrases[layout.starts[line] : layout.starts[line + 1]]
        ]
    )
    is_own = n_inside <= 1 and (left > layout.xs[1] - phrase.size or right < layout.xs[-2])
    return (left, right) if is_own else (1.0, 0.0)


@kernel
def header_breaks(layout: Layout, n_header: int, opens_row: Array) -> bool:
    """Part a grouped header's rows under its headings, and nowhere else. False if it has none."""
    breaks = np.zeros(n_header + 1, np.bool_)
    for i in range(layout.starts[max(n_header - 1, 0)]):
        first, last, below = layout.ranges[i, 0], layout.ranges[i, 1], layout.phrases[i].line + 1
        while first < last and below < n_header:
            under = [j for j in layout.slots[below, first : last + 1] if j != EMPTY]
            if under:
                goes_on = (
                    min(under) == max(under)
                    and layout.ranges[under[0], 1] > layout.ranges[under[0], 0]
                )
                if not goes_on or layout.ruled[below, first] >= 0:
                    breaks[layout.phrases[i].line + 1] = True
                break
            below += 1
    if not breaks.any():
        return False
    for line in range(1, n_header):
        opens_row[line] = breaks[line]
    opens_row[n_header] = True
    return True
