"""Where a region holds more than one table, or runs on past its last row."""

from tablemill.engine.borderless.characters import CAPTION
from tablemill.engine.borderless.layout import Layout
from tablemill.engine.borderless.rows import NEW_TABLE, SAME_ROW, likeness
from tablemill.engine.kernel import Array, kernel

SURE = 1.01  # stands for the chance of a phrase inside a ruled grid, which no model reaches
PAGE_FOOT = 0.8  # of the page's height; lower down, a table may go on overleaf


@kernel
def find_ending(layout: Layout, members: Array, chances: Array, page_height: float) -> int:
    """The line before which the table ends, or 0 if it takes the whole region."""
    starts, best = layout.starts, 0
    first = layout.phrases[0]
    if first.keyword == CAPTION and first.n_digits and members[0] != SURE and len(starts) > 3:
        return 1
    for line in range(first_body_line(layout), len(starts) - 1):
        is_in_grid = members[starts[line - 1]] == members[starts[line]] == SURE
        if not is_in_grid and chances[line - 1, NEW_TABLE] >= (
            chances[best - 1, NEW_TABLE] if best else 0.5
        ):
            best = line
    if best or members[-1] == SURE:
        return best
    for line in range(3, len(starts) - 2):
        is_as_full = starts[line + 1] - starts[line] == starts[1]
        is_heading = starts[1] > 2 or layout.ranges[starts[line], 0] > 0
        if is_as_full and is_heading and likeness(layout, line, 0) == 1:
            return line
    return (
        trailing_headings(layout, chances) if layout.phrases[-1].y < PAGE_FOOT * page_height else 0
    )


@kernel
def first_body_line(layout: Layout) -> int:
    """A header is not cut from its figures for the sake of a lone line or two between them."""
    starts, n_cols, line = layout.starts, len(layout.xs) - 1, 1
    while line < min(3, len(starts) - 2) and starts[line + 1] - starts[line] == 1:
        line += 1
    if starts[1] < max(n_cols, 3) or line == 1 or count_amounts(layout, 0):
        return 1
    return line + 1 if count_amounts(layout, line) else 1


@kernel
def count_amounts(layout: Layout, line: int) -> int:
    count = 0
    for phrase in layout.phrases[layout.starts[line] : layout.starts[line + 1]]:
        count += phrase.n_digits > phrase.n_letters
    return count


@kernel
def trailing_headings(layout: Layout, chances: Array) -> int:
    """A section row with no rows under it heads whatever follows the table."""
    first, line = 0, len(layout.starts) - 2
    while line > 1 and layout.starts[line + 1] - layout.starts[line] == 1:
        if layout.ranges[layout.starts[line], 0] or layout.ruled[line + 1, -1] >= 0:
            break
        first = line if chances[line - 1, SAME_ROW] < 0.5 else first
        line -= 1
    return first
