"""Join and split groups of cells by rules, where the link model's local view is not enough.

One table may lie in several groups. One group may hold several tables, or a table and its title.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.sheets.contents import CAPTION, NOTE, WORDS
from tablemill.engine.sheets.lists import count_key_lines
from tablemill.engine.sheets.ranges import BOTTOM, LEFT, RIGHT, TOP, profile, without_overlaps
from tablemill.engine.sheets.sheet import Sheet
from tablemill.engine.sheets.surroundings import Surroundings

MAX_HEADER_ROWS = 4

MAX_BLANK_ROWS = 8  # between a table and more of its rows
MIN_SHARED_WIDTH = 0.75

MIN_STUB_WORDS = 0.7  # share of words in a column that labels the rows


class RangeProfile(NamedTuple):
    """A range shrunk to its cells, with counts for each of its rows and columns."""

    top: int
    left: int
    bottom: int
    right: int
    rows: Array  # see ranges.profile
    columns: Array


Measure = Callable[[int, int, int, int], RangeProfile]


def measure_range(
    sheet: Sheet, around: Surroundings, top: int, left: int, bottom: int, right: int
) -> RangeProfile:
    rows, columns = profile(sheet, around, np.array([top, left, bottom, right], np.int32))
    first, last = np.flatnonzero(columns[:, 0])[[0, -1]].tolist()
    ends = rows["row"][[0, -1]].tolist()
    return RangeProfile(
        ends[0], left + first, ends[1], left + last, rows, columns[first : last + 1]
    )


def arrange_tables(sheet: Sheet, around: Surroundings, groups: Array) -> Array:
    measure = partial(measure_range, sheet, around)
    whole = measure(sheet.rows[0], 0, sheet.rows[-1], sheet.cols.max())
    ranges = (
        np.array([whole[:4]], np.int32) if is_plain_list(whole) else table_shaped_ranges(groups)
    )
    grown_ranges = [grow(measure(*own), whole) for own in without_overlaps(ranges).tolist()]
    grown_ranges = without_overlaps(np.array(grown_ranges, np.int32).reshape(-1, 4)).tolist()
    areas = [measure(*own) for own in sorted(grown_ranges)]
    trimmed = [
        trim(part, measure)
        for area in join_stacked(areas, measure)
        for side in split_side_by_side(area, measure)
        for part in split_stacked(side, measure)
    ]
    found = [
        (rows["row"][count_key_lines(sheet, around, rows["row"], left, right)], left, bottom, right)
        for _, left, bottom, right, rows, _ in trimmed
    ]
    return without_overlaps(np.array(sorted(found), np.int32).reshape(-1, 4))


def table_shaped_ranges(ranges: Array) -> Array:
    """Keep the ranges of several rows and columns. Join a lone column to a range beside it."""
    tall = ranges[ranges[:, BOTTOM] > ranges[:, TOP]]
    is_column = tall[:, LEFT] == tall[:, RIGHT]
    is_long = tall[:, BOTTOM] - tall[:, TOP] >= MAX_HEADER_ROWS
    is_level = tall[:-1, TOP] == tall[1:, TOP]
    firsts = np.flatnonzero((is_column & is_long)[:-1] & is_long[1:] & is_level)
    pairs = np.maximum(tall[firsts], tall[firsts + 1])
    pairs[:, LEFT] = np.minimum(tall[firsts, LEFT], tall[firsts + 1, LEFT])
    return np.concatenate([tall[~is_column], pairs])


def is_plain_list(whole: RangeProfile) -> bool:
    """Test for a header over every column and rows with no gap, as programs export them."""
    first = whole.rows[0]
    is_headed = first["count"] == len(whole.columns) > 2 and first["heading"] > 0
    return bool(is_headed and len(whole.rows) == whole.bottom - whole.top + 1 > 1)


def grow(area: RangeProfile, whole: RangeProfile) -> tuple[int, int, int, int]:
    """Take in the rows that touch a range and are nearly as wide."""
    ends = []
    for end, step in ((area.top, -1), (area.bottom, 1)):
        line = int(np.searchsorted(whole.rows["row"], end)) + step
        while 0 <= line < len(whole.rows) and whole.rows["row"][line] == end + step:
            row, width = whole.rows[line], np.count_nonzero(area.columns[:, 0])
            last_start = area.left + 1 if step < 0 else area.right  # a title starts further in
            # Two cells are mostly a key and its value, unless they open a two-column list.
            opens_list = line == 0 and len(whole.columns) == 2 and not row["n_amounts"]
            fewest = 2 if opens_list and row["opening"] == WORDS else 3
            # The headings of groups stand over the figures, with several columns for each.
            heads_groups = (
                step < 0
                and end == area.top
                and 2 <= row["count"] <= (width - 1) / 2
                and area.left < row["first_col"] < area.right
                and not row["n_amounts"]
            )
            if not heads_groups and not (
                max(fewest, MIN_SHARED_WIDTH * width) <= row["count"] <= width
                and area.left <= row["first_col"] <= last_start
            ):
                break
            end, line = end + step, line + step
        ends.append(end)
    return ends[0], area.left, ends[1], area.right


def join_stacked(areas: list[RangeProfile], measure: Measure) -> list[RangeProfile]:
    """Give a body the header that stands over it, and a table the rows that go on after a gap."""
    whole: list[RangeProfile] = []
    for lower in areas:
        uppers = [
            upper
            for upper in whole[-8:]
            if is_header_of(upper, lower) or is_continued_by(upper, lower)
        ]
        if uppers:
            whole = [area for area in whole if not any(area is upper for upper in uppers)]
            tops, lefts, bottoms, rights = zip(
                *(area[:4] for area in (*uppers, lower)), strict=True
            )
            lower = measure(min(tops), min(lefts), max(bottoms), max(rights))
        whole.append(lower)
    return whole


def shared_width(upper: RangeProfile, lower: RangeProfile) -> int:
    return min(upper.right, lower.right) - max(upper.left, lower.left) + 1


def is_header_of(upper: RangeProfile, lower: RangeProfile) -> bool:
    is_header = len(upper.rows) <= MAX_HEADER_ROWS and not upper.rows["n_amounts"].any()
    is_over = (
        0 < lower.top - upper.bottom <= 3 and shared_width(upper, lower) >= len(upper.columns) - 1
    )
    return is_header and is_over and len(upper.columns) > 2 and not has_header(lower)


def is_continued_by(upper: RangeProfile, lower: RangeProfile) -> bool:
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


def has_header(area: RangeProfile) -> bool:
    """Test whether a row of several words comes before the first row of amounts."""
    first = area.rows[area.rows["count"] > 1][:1]
    return bool(len(first) and 2 * first["n_amounts"][0] < first["count"][0] - 1)


def split_side_by_side(area: RangeProfile, measure: Measure) -> Iterator[RangeProfile]:
    """Split a range at each empty column that has row labels and figures on both sides."""
    counts, words = area.columns.T
    is_stub = (words >= MIN_STUB_WORDS * counts) & (counts >= len(area.rows) / 2)
    is_figures = (words < counts / 2) & (counts >= len(area.rows) / 3)
    cuts = [0]
    for col in np.flatnonzero((counts[:-1] == 0) & is_stub[1:]).tolist():
        if (
            is_stub[cuts[-1] : col].any()
            and is_figures[cuts[-1] : col].any()
            and is_figures[col:].any()
        ):
            cuts.append(col + 1)
    if len(cuts) == 1:
        yield area
        return
    for start, stop in pairwise([*cuts, len(counts)]):
        yield measure(area.top, area.left + start, area.bottom, area.left + stop - 1)


def split_stacked(area: RangeProfile, measure: Measure) -> Iterator[RangeProfile]:
    rows = area.rows
    cuts = [*repeated_headers(rows)] or other_headers(area)
    if not cuts:
        yield area
        return
    for start, stop in pairwise([0, *cuts, len(rows)]):
        yield measure(rows["row"][start], area.left, rows["row"][stop - 1], area.right)


def repeated_headers(rows: Array) -> Iterator[int]:
    """Find where the header comes again after figures or a blank row, and starts a new table."""
    headings = rows["heading"][:MAX_HEADER_ROWS]
    if not headings.any():
        return
    repeats = np.flatnonzero(rows["heading"] == headings[headings > 0][0]).tolist()
    for before, line in pairwise(repeats):
        start = line
        while start - 1 > before and line - start < repeats[0] + 2 and is_heading(rows, start):
            start -= 1
        is_apart = rows["row"][start] - rows["row"][start - 1] > 1 and start > before + 1
        if (is_apart or rows["n_amounts"][before:start].any()) and line + 1 < len(rows):
            yield start


def other_headers(area: RangeProfile) -> list[int]:
    """Find other headers: rows with an empty corner, set apart between two runs of amounts."""
    rows, has_amounts = area.rows, area.rows["n_amounts"] > 0
    is_header = (rows["first_col"] > area.left) & (rows["count"] >= 3) & ~has_amounts
    is_apart = np.diff(rows["row"], prepend=area.top) > 1
    is_between = np.logical_or.accumulate(has_amounts) & np.append(has_amounts[1:], False)
    return list(np.flatnonzero(is_header & is_apart & is_between))


def is_heading(rows: Array, line: int) -> bool:
    """Test whether the row over this one goes with it, and not with the table above."""
    above = rows[line - 1]
    return bool(
        not above["n_amounts"] and (above["count"] == 1 or rows["row"][line] - above["row"] == 1)
    )


def count_preamble(area: RangeProfile) -> int:
    """Count the rows of a label and a value that a blank row parts from a much wider table."""
    rows = area.rows
    first_wide = int(np.argmax((rows["count"] > 2) | (rows["first_col"] > area.left)))
    gaps = np.flatnonzero(np.diff(rows["row"][: first_wide + 1]) > 1)
    return int(gaps[-1]) + 1 if len(gaps) and len(area.columns) > 4 else 0


def trim(area: RangeProfile, measure: Measure) -> RangeProfile:
    """Drop the title lines over a table, and the notes under it."""
    rows = area.rows
    is_aside = (rows["count"] == 1) & (rows["n_amounts"] == 0) & (rows["first_col"] == area.left)
    is_aside |= (
        (rows["count"] <= 2) & np.isin(rows["opening"], (NOTE, CAPTION)) & (rows["n_amounts"] == 0)
    )
    is_aside[: count_preamble(area)] = True
    own = np.flatnonzero(~is_aside)
    if len(own) < 2 or len(area.columns) < 3 or own[-1] - own[0] + 1 == len(rows):
        return area
    return measure(rows["row"][own[0]], area.left, rows["row"][own[-1]], area.right)
