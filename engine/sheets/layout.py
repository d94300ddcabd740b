"""Rules of layout, for what local links cannot see: tables that touch, or that lie in pieces."""

from functools import partial

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.sheets.area import measured
from tablemill.engine.sheets.joining import grown, is_plain_list, rejoined, table_shaped
from tablemill.engine.sheets.parting import side_by_side, stacked, trimmed
from tablemill.engine.sheets.ranges import without_overlaps
from tablemill.engine.sheets.sheet import Sheet
from tablemill.engine.sheets.surroundings import Surroundings


def arrange_tables(sheet: Sheet, around: Surroundings, groups: Array) -> Array:
    measure = partial(measured, sheet, around)
    whole = measure(sheet.rows[0], 0, sheet.rows[-1], sheet.cols.max())
    ranges = np.array([whole[:4]], np.int32) if is_plain_list(whole) else table_shaped(groups)
    grown_ranges = [grown(measure(*own), whole) for own in without_overlaps(ranges).tolist()]
    grown_ranges = without_overlaps(np.array(grown_ranges, np.int32).reshape(-1, 4)).tolist()
    areas = [measure(*own) for own in sorted(grown_ranges)]
    found = [
        trimmed(part, measure)[:4]
        for area in rejoined(areas, measure)
        for side in side_by_side(area, measure)
        for part in stacked(side, measure)
    ]
    return without_overlaps(np.array(sorted(found), np.int32).reshape(-1, 4))
