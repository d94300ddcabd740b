"""Rules for tables that the links left in pieces."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.sheets.area import MAX_HEADER_ROWS, Area, Measure
from tablemill.engine.sheets.ranges import BOTTOM, LEFT, RIGHT, TOP

MAX_BLANK_ROWS = 8  # between a table and more of its rows
MIN_SHARED_WIDTH = 0.75


def table_shaped(ranges: Array) -> Array:
    """Those of several rows and columns. A lone column labels the range that starts level."""
    tall = ranges[ranges[:, BOTTOM] > ranges[:, TOP]]
    is_column = tall[:, LEFT] == tall[:, RIGHT]
    is_long = tall[:, BOTTOM] - tall[:, TOP] >= MAX_HEADER_ROWS
    is_level = tall[:-1, TOP] == tall[1:, TOP]
    firsts = np.flatnonzero((is_column & is_long)[:-1] & is_long[1:] & is_level)
    pairs = np.maximum(tall[firsts], tall[firsts + 1])
    pairs[:, LEFT] = np.minimum(tall[firsts, LEFT], tall[firsts + 1, LEFT])
    return np.concatenate([tall[~is_column], pairs])


def is_plain_list(whole: Area) -> bool:
    """A header over every column, and rows under it with no gap, as programs export them."""
    first = whole.rows[0]
    is_headed = first["count"] == len(whole.columns) > 2 and first["heading"] > 0
    return bool(is_headed and len(whole.rows) == whole.bottom - whole.top + 1 > 1)


def grown(area: Area, whole: Area) -> tuple[int, int, int, int]:
    """Take in the rows that touch a range and are nearly as wide."""
    ends = []
    for end, step in ((area.top, -1), (area.bottom, 1)):
        line = int(np.searchsorted(whole.rows["row"], end)) + step
        while 0 <= line < len(whole.rows) and whole.rows["row"][line] == end + step:
            row, width = whole.rows[line], np.count_nonzero(area.columns[:, 0])
            last_start = area.left + 1 if step < 0 else area.right  # a title starts further in
            if not (
                max(3, MIN_SHARED_WIDTH * width) <= row["count"] <= width
                and area.left <= row["first_col"] <= last_start
            ):
                break
            end, line = end + step, line + step
        ends.append(end)
    return ends[0], area.left, ends[1], area.right


def rejoined(areas: list[Area], measure: Measure) -> list[Area]:
    """Give a body the header that stands over it, and a table the rows that go on after a gap."""
    whole: list[Area] = []
    for lower in areas:
        uppers = [upper for upper in whole[-8:] if heads(upper, lower) or goes_on(upper, lower)]
        if uppers:
            whole = [area for area in whole if not any(area is upper for upper in uppers)]
            tops, lefts, bottoms, rights = zip(
                *(area[:4] for area in (*uppers, lower)), strict=True
            )
            lower = measure(min(tops), min(lefts), max(bottoms), max(rights))
        whole.append(lower)
    return whole


def shared_width(upper: Area, lower: Area) -> int:
    return min(upper.right, lower.right) - max(upper.left, lower.left) + 1


def heads(upper: Area, lower: Area) -> bool:
    is_header = len(upper.rows) <= MAX_HEADER_ROWS and not upper.rows["n_amounts"].any()
    is_over = (
        0 < lower.top - upper.bottom <= 3 and shared_width(upper, lower) >= len(upper.columns) - 1
    )
    return is_header and is_over and len(upper.columns) > 2 and not has_header(lower)


def goes_on(upper: Area, lower: Area) -> bool:
    is_aligned = shared_width(upper, lower) >= MIN_SHARED_WIDTH * max(
        len(upper.columns), len(lower.columns)
    )
    is_near = 0 < lower.top - upper.bottom <= MAX_BLANK_ROWS + 1
    return bool(
        is_aligned
        and is_near
        and len(lower.columns) > 2
        and upper.rows["n_amounts"].any()
        and not has_header(lower)
    )


def has_header(area: Area) -> bool:
    """Whether a row of several words comes before the first row of amounts."""
    first = area.rows[area.rows["count"] > 1][:1]
    return bool(len(first) and 2 * first["n_amounts"][0] < first["count"][0] - 1)
