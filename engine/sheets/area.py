"""What the rules of layout know of a range."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.sheets.ranges import profile
from tablemill.engine.sheets.sheet import Sheet
from tablemill.engine.sheets.surroundings import Surroundings

MAX_HEADER_ROWS = 4


class Area(NamedTuple):
    """A range, shrunk to its cells."""

    top: int
    left: int
    bottom: int
    right: int
    rows: Array  # see ranges.profile
    columns: Array


Measure = Callable[[int, int, int, int], Area]


def measured(
    sheet: Sheet, around: Surroundings, top: int, left: int, bottom: int, right: int
) -> Area:
    rows, columns = profile(sheet, around, np.array([top, left, bottom, right], np.int32))
    first, last = np.flatnonzero(columns[:, 0])[[0, -1]].tolist()
    ends = rows["row"][[0, -1]].tolist()
    return Area(ends[0], left + first, ends[1], left + last, rows, columns[first : last + 1])
