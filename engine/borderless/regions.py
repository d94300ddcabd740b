"""Gather the phrases that belong to tables into regions, one for each table."""

import numpy as np

from tablemill.engine.kernel import Array, kernel

# In ems.
MAX_HOLE = 9.0  # of empty height inside a table
MAX_DOUBTFUL_LINES = 3
DOUBTFUL = 0.08  # a line less likely than this ends a table even if more rows follow it


@kernel
def find_regions(phrases: Array, starts: Array, chances: Array) -> list[Array]:
    """Each region's phrases, as indices. A region takes all that lies inside its box."""
    regions, n_lines, line = [], len(starts) - 1, 0
    while line < n_lines:
        left, right = member_extent(phrases, starts, chances, line)
        last = line
        for below in range(line + 1, n_lines if left < right else 0):
            first = phrases[starts[below]]
            if first.y - phrases[starts[below - 1]].y > MAX_HOLE * first.size:
                break
            low, high = member_extent(phrases, starts, chances, below)
            if low < high:
                if is_interrupted(phrases, starts, chances, last, below, min(left, low), max(right, high)):
                    break
                last, left, right = below, min(left, low), max(right, high)
        inside = [i for i in range(starts[line], starts[last + 1]) if overlaps(phrases, i, left, right)]
        if len(inside) > 1:
            regions.append(np.array(inside))
        line = last + 1
    return regions


@kernel
def member_extent(phrases: Array, starts: Array, chances: Array, line: int) -> tuple[float, float]:
    """From the first to the last member of a line."""
    left, right = np.inf, -np.inf
    for i in range(starts[line], starts[line + 1]):
        if chances[i] >= 0.5:
            left, right = min(left, phrases[i].x0), max(right, phrases[i].x1)
    return left, right


@kernel
def overlaps(phrases: Array, i: int, left: float, right: float) -> bool:
    return bool(left < (phrases[i].x0 + phrases[i].x1) / 2 < right)


@kernel
def is_interrupted(
    phrases: Array, starts: Array, chances: Array, above: int, below: int, left: float, right: float
) -> bool:
    between = [i for i in range(starts[above + 1], starts[below]) if overlaps(phrases, i, left, right)]
    return len(between) > MAX_DOUBTFUL_LINES or sum([chances[i] < DOUBTFUL for i in between]) > 0
