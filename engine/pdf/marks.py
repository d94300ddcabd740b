"""Obey what a person has said about areas of a page: this is a table, and that is not."""

from collections.abc import Iterable

import numpy as np

from tablemill.engine.arrays import Box
from tablemill.engine.extracted import NAMED, Mark
from tablemill.engine.pdf.page import Page
from tablemill.engine.pdf.tables.drawing import drawing_of
from tablemill.engine.pdf.tables.finder import overlaps
from tablemill.engine.pdf.tables.fragment import Fragment, outside_boxes
from tablemill.engine.pdf.tables.reading import judge, read_region, shipped_networks
from tablemill.engine.pdf.tables.typed_marks import without_typed_marks
from tablemill.engine.pdf.text.lines import NO_OWNER
from tablemill.engine.pdf.text.pieces import find_pieces


def obey(
    marks: Iterable[Mark], page: Page, turn: int, found: list[Fragment]
) -> tuple[list[Fragment], list[Mark]]:
    """The fragments that stand, and the marks that were heeded. `page` is turned by `turn`."""
    heeded = []
    # Drops come first, so that they spare the named tables.
    for mark in sorted(marks, key=lambda mark: mark[:3]):
        area = turned_box(mark.area, page, turn)
        if not mark.is_table and any(is_centred_in(part.box, area) for part in found):
            found = [part for part in found if not is_centred_in(part.box, area)]
            heeded.append(mark)
        elif mark.is_table and (named := read_area(page, area)):
            found = [part for part in found if part.is_table == NAMED or not overlaps(part, named)]
            found.append(named)
            heeded.append(mark)
    return found, heeded


def read_area(page: Page, area: Box) -> Fragment | None:
    """One table of all the text in an area. The networks are asked only for its cells."""
    plain, networks = without_typed_marks(page), shipped_networks()
    pieces = find_pieces(plain.glyphs)
    is_inside = outside_boxes(pieces, np.array([area], np.float64), True) == NO_OWNER
    judged = judge(plain, pieces, np.where(is_inside, 0, NO_OWNER), drawing_of(plain), networks)
    found = judged and read_region(judged, np.arange(len(judged.phrases)), networks, min_columns=1)
    return found.fragment._replace(is_table=NAMED, is_right=1.0) if found else None


def is_centred_in(box: Box, area: Box) -> bool:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return area[0] <= x <= area[2] and area[1] <= y <= area[3]


def turned_box(box: Box, view: Page, quarters: int) -> Box:
    """Where a box lies in `view`, which is its page turned anticlockwise by `quarters`."""
    width, height = (view.height, view.width) if quarters % 2 else (view.width, view.height)
    for _ in range(quarters):
        box = box[1], width - box[2], box[3], width - box[0]
        width, height = height, width
    return box
