"""Gather the phrases that belong to tables into regions, one for each table."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.borderless.characters import CAPTION
from tablemill.engine.pdf.borderless.evidence import Paper, rule_between
from tablemill.engine.pdf.borderless.members import misalignment

# In ems.
MAX_HOLE = 9.0  # of empty height inside a table
MAX_HOLE_OVER_ROW = 25.0  # a table that goes on sideways keeps the room of its tall stubs
INTERLEAVED = 0.85  # lines closer than this are cells of one row, centred on each other
FLUSH = 0.05

MAX_LINES_OVER_TAIL = 2  # a running header
MAX_DOUBTFUL_LINES = 3
DOUBTFUL = 0.08  # a line less likely than this ends a table even if more rows follow it


@kernel
def find_regions(phrases: Array, starts: Array, chances: Array, paper: Paper) -> list[Array]:
    """Each region's phrases, as indices. A region takes all that lies inside its box."""
    regions, n_lines = [], len(starts) - 1
    line = free = 0
    while line < n_lines:
        left, right = member_extent(phrases, starts, chances, line)
        last = line
        for below in range(line + 1, n_lines if left < right else 0):
            opening = phrases[starts[below]]
            hole = MAX_HOLE_OVER_ROW if starts[below + 1] - starts[below] > 3 else MAX_HOLE
            if opening.y - phrases[starts[below - 1]].y > hole * opening.size:
                break
            if has_grid_between(paper, phrases[starts[below - 1]], opening):
                break
            low, high = member_extent(phrases, starts, chances, below)
            if low < high:
                is_header = (
                    last == line and starts[line + 1] - starts[line] > 2 and below < line + 4
                )
                if not is_header and is_interrupted(
                    phrases, starts, chances, last, below, min(left, low), max(right, high)
                ):
                    break
                last, left, right = below, min(left, low), max(right, high)
        if left < right:
            first = grown(phrases, starts, paper, line, last, free, left, right)
            last = grown(phrases, starts, paper, last, first, n_lines - 1, left, right)
            regions.append(lying_between(phrases, starts[first], starts[last + 1], left, right))
            free = last + 1
        line = last + 1
    return regions


@kernel
def find_tail(phrases: Array, starts: Array) -> Array:
    """A line of amounts at the top of the page, which may be the last row of a table."""
    for line in range(min(len(starts) - 1, MAX_LINES_OVER_TAIL + 1)):
        own = phrases[starts[line] : starts[line + 1]]
        if len(own) > 2 and sum([phrase.n_digits > phrase.n_letters for phrase in own]) > 1:
            return np.arange(starts[line], starts[line + 1])
    return np.arange(0)


@kernel
def grown(
    phrases: Array,
    starts: Array,
    paper: Paper,
    edge: int,
    other_edge: int,
    limit: int,
    left: float,
    right: float,
) -> int:
    """Move an edge out over lines that plainly go on in the same columns, to lose no row."""
    step = 1 if limit > edge else -1
    while edge != limit and edge != other_edge:
        low, high = min(edge, edge - 6 * step), max(edge, edge - 6 * step)
        known = phrases[
            starts[max(low, min(edge, other_edge))] : starts[min(high, max(edge, other_edge)) + 1]
        ]
        own = phrases[starts[edge + step] : starts[edge + step + 1]]
        if not goes_on(own, phrases[starts[edge]], known, paper, left, right):
            break
        edge += step
    return edge


@kernel
def goes_on(
    line: Array, edge: Record, known: Array, paper: Paper, left: float, right: float
) -> bool:
    distance, first = abs(line[0].y - edge.y), line[0]
    if (
        first.x0 < left - edge.size
        or line[-1].x1 > right + 3 * edge.size
        or first.keyword == CAPTION
    ):
        return False
    if (
        rule_between(paper.across, min(first.y, edge.y), max(first.y, edge.y), (left + right) / 2)
        >= 0
    ):
        return False
    if distance < INTERLEAVED * edge.size:
        return True
    pitch = max([known[i].y - known[i - 1].y for i in range(1, len(known))])
    n_aligned = 0
    for phrase in line:
        n_aligned += min([misalignment(phrase, other) for other in known]) < FLUSH
    is_inner = len(line) > 1 or first.x0 > left + 2 * edge.size
    return bool(
        distance < 1.1 * pitch and n_aligned == len(line) and is_inner and first.size == edge.size
    )


@kernel
def has_grid_between(paper: Paper, above: Record, below: Record) -> bool:
    """A ruled table's own text is not among the lines, but its verticals show where it is."""
    n_walls = 0
    for rule in paper.down:
        n_walls += above.y < rule.low and rule.high < below.y and rule.high - rule.low > below.size
    return n_walls > 1


@kernel
def member_extent(phrases: Array, starts: Array, chances: Array, line: int) -> tuple[float, float]:
    """From the first to the last member of a line."""
    left, right = np.inf, -np.inf
    for i in range(starts[line], starts[line + 1]):
        if chances[i] >= 0.5:
            left, right = min(left, phrases[i].x0), max(right, phrases[i].x1)
    return left, right


@kernel
def lying_between(phrases: Array, start: int, stop: int, left: float, right: float) -> Array:
    found, n = np.empty(stop - start, np.int64), 0
    for i in range(start, stop):
        found[n] = i
        n += left < (phrases[i].x0 + phrases[i].x1) / 2 < right
    return found[:n]


@kernel
def is_interrupted(
    phrases: Array, starts: Array, chances: Array, above: int, below: int, left: float, right: float
) -> bool:
    between = lying_between(phrases, starts[above + 1], starts[below], left, right)
    for i in between:
        if chances[i] < DOUBTFUL:
            return True
    return len(between) > MAX_DOUBTFUL_LINES
