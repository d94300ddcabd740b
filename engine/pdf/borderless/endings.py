"""Where a region holds more than one table, or runs on past its last row."""

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.borderless.characters import CAPTION
from tablemill.engine.pdf.borderless.layout import Layout
from tablemill.engine.pdf.borderless.rows import NEW_TABLE, SAME_ROW, likeness

SURE = 1.01  # stands for the chance of a phrase inside a ruled grid, which no model reaches
MAX_LINES_TO_FIGURES = 10
MIN_BREAK = 1.6  # ems from one line to the next
PAGE_FOOT = 0.8  # of the page's height; lower down, a table may go on overleaf


@kernel
def find_ending(layout: Layout, members: Array, chances: Array, page_height: float) -> int:
    """The line before which the table ends, or 0 if it takes the whole region."""
    starts, best = layout.starts, 0
    first = layout.phrases[0]
    if first.keyword == CAPTION and first.n_digits and members[0] != SURE and len(starts) > 3:
        return 1
    header, first_figures = header_hold(layout)
    for line in range(1, len(starts) - 1):
        if header < line <= first_figures:
            continue
        is_in_grid = members[starts[line - 1]] == members[starts[line]] == SURE
        is_likelier = chances[line - 1, NEW_TABLE] >= (
            chances[best - 1, NEW_TABLE] if best else 0.5
        )
        if is_likelier and not is_in_grid and shows_break(layout, line):
            best = line
    if best or members[-1] == SURE:
        return best
    for line in range(3, len(starts) - 2):
        is_as_full = starts[line + 1] - starts[line] == starts[1]
        is_heading = starts[1] > 2 or (
            layout.ranges[starts[line], 0] > 0 and shows_break(layout, line)
        )
        if is_as_full and is_heading and likeness(layout, line, 0) == 1:
            return line
    return (
        trailing_headings(layout, chances) if layout.phrases[-1].y < PAGE_FOOT * page_height else 0
    )


@kernel
def header_hold(layout: Layout) -> tuple[int, int]:
    """From a header over most columns to the first of its figures, which are not to be parted."""
    starts, n_cols, header = layout.starts, len(layout.xs) - 1, -1
    for line in range(min(len(starts) - 1, MAX_LINES_TO_FIGURES)):
        count = starts[line + 1] - starts[line]
        if count > 1 and count_amounts(layout, line):
            return (header, line) if header >= 0 else (0, 0)
        if count >= max(0.75 * n_cols, 3):
            if header >= 0:
                break
            header = line
    return 0, 0


@kernel
def shows_break(layout: Layout, line: int) -> bool:
    """Whether a reader could see a table end here: by space, a rule, a heading or a new header."""
    phrases, starts = layout.phrases, layout.starts
    above, below = phrases[starts[line - 1]], phrases[starts[line]]
    for near in (line - 1, line):
        if starts[near + 1] - starts[near] == 1 and not layout.ranges[starts[near], 0]:
            return True
    if max(layout.ruled[line]) >= 0 or above.is_bold != below.is_bold or above.size != below.size:
        return True
    return is_spaced(above, below) or likeness(layout, line, 0) > 0.5


@kernel
def is_spaced(above: Record, below: Record) -> bool:
    return bool(below.y - above.y > MIN_BREAK * below.size)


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
