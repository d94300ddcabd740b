"""Rules for tables that the links tied to each other, or to their titles and notes."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.sheets.area import MAX_HEADER_ROWS, Area, Measure
from tablemill.engine.sheets.contents import CAPTION, NOTE

MIN_STUB_WORDS = 0.7  # share of words in a column that labels the rows


def side_by_side(area: Area, measure: Measure) -> Iterator[Area]:
    """An empty column parts two tables if the one on its right has a stub of its own."""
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


def stacked(area: Area, measure: Measure) -> Iterator[Area]:
    rows = area.rows
    cuts = [*repeated_headers(rows)] or fresh_headers(area)
    if not cuts:
        yield area
        return
    for start, stop in pairwise([0, *cuts, len(rows)]):
        yield measure(rows["row"][start], area.left, rows["row"][stop - 1], area.right)


def repeated_headers(rows: Array) -> Iterator[int]:
    """A table's header, met again after its figures or a blank row, begins another table."""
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


def fresh_headers(area: Area) -> list[int]:
    """So do other headings with an empty corner, set apart between two runs of amounts."""
    rows, has_amounts = area.rows, area.rows["n_amounts"] > 0
    is_header = (rows["first_col"] > area.left) & (rows["count"] >= 3) & ~has_amounts
    is_apart = np.diff(rows["row"], prepend=area.top) > 1
    is_between = np.logical_or.accumulate(has_amounts) & np.append(has_amounts[1:], False)
    return list(np.flatnonzero(is_header & is_apart & is_between))


def is_heading(rows: Array, line: int) -> bool:
    """Whether the row over this one goes with it, and not with the table above."""
    above = rows[line - 1]
    return bool(
        not above["n_amounts"] and (above["count"] == 1 or rows["row"][line] - above["row"] == 1)
    )


def count_preamble(area: Area) -> int:
    """Rows of a label and its value, that a blank row parts from a much wider table."""
    rows = area.rows
    first_wide = int(np.argmax((rows["count"] > 2) | (rows["first_col"] > area.left)))
    gaps = np.flatnonzero(np.diff(rows["row"][: first_wide + 1]) > 1)
    return int(gaps[-1]) + 1 if len(gaps) and len(area.columns) > 4 else 0


def trimmed(area: Area, measure: Measure) -> Area:
    """Without the title lines over a table, or the notes under it."""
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
