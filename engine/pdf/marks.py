"""Obey what a person has said about areas of a page: this is a table, and that is not."""

from collections.abc import Iterable

import numpy as np

from tablemill.engine.arrays import Array, Box
from tablemill.engine.extracted import NAMED, UNDECIDED, Mark
from tablemill.engine.pdf.page import Page
from tablemill.engine.pdf.skew import levelled_box
from tablemill.engine.pdf.tables.closed import is_closed
from tablemill.engine.pdf.tables.drawing import Drawing, drawing_of
from tablemill.engine.pdf.tables.finder import overlaps
from tablemill.engine.pdf.tables.fragment import Fragment, outside, outside_boxes, read_fragment
from tablemill.engine.pdf.tables.grid import (
    DRAWN,
    OPEN,
    UNDRAWN,
    Grid,
    slot_owners,
    tile,
    without_idle_edges,
)
from tablemill.engine.pdf.tables.reading import judge, read_region, shipped_networks
from tablemill.engine.pdf.tables.typed_marks import without_typed_marks
from tablemill.engine.pdf.text.lines import NO_OWNER
from tablemill.engine.pdf.text.pieces import find_pieces

Edges = list[float] | None

SAME_EDGE = 2.0  # points between a boundary that a person gave and the one that was found


def obey(
    marks: Iterable[Mark], page: Page, turn: int, found: list[Fragment], ruled: list[Fragment]
) -> tuple[list[Fragment], list[Mark]]:
    """The fragments that stand, and the marks that were heeded. `page` is turned by `turn`."""
    heeded = []
    # Drops come first, so that they spare the named tables.
    for mark in sorted(marks, key=lambda mark: mark[:3]):
        area = area_of(mark, page, turn)
        if not mark.is_table and any(is_centred_in(part.box, area) for part in found):
            found = [part for part in found if not is_centred_in(part.box, area)]
            heeded.append(mark)
        elif mark.is_table and (
            named := read_area(page, area, ruled, *boundaries(mark, page, turn))
        ):
            found = [part for part in found if part.is_table == NAMED or not overlaps(part, named)]
            found.append(named)
            heeded.append(mark)
    return found, heeded


def area_of(mark: Mark, page: Page, turn: int) -> Box:
    """Where a mark lies on the turned and levelled page."""
    middle = page.width / 2, page.height / 2
    return levelled_box(turned_box(mark.area, page, turn), page.skew, middle)


def boundaries(mark: Mark, page: Page, turn: int) -> tuple[Edges, Edges]:
    """The inner edges of the columns and of the rows on the turned page, where they are given.

    On a skewed scan, each is taken where it crosses the middle of the area.
    """

    def placed(x: float, y: float) -> Box:
        return area_of(mark._replace(area=(x, y, x, y)), page, turn)

    left, top, right, bottom = mark.area
    corners = (
        [placed(x, (top + bottom) / 2)[turn % 2] for x in mark.columns or ()],
        [placed((left + right) / 2, y)[1 - turn % 2] for y in mark.rows or ()],
    )
    across = None if mark.columns is None else sorted(corners[0])
    down = None if mark.rows is None else sorted(corners[1])
    return (down, across) if turn % 2 else (across, down)


def read_area(
    page: Page, area: Box, ruled: list[Fragment], columns: Edges, rows: Edges
) -> Fragment | None:
    """One table of all the text in an area, by its rules or else by the networks."""
    plain = without_typed_marks(page)
    pieces, drawing = find_pieces(plain.glyphs), drawing_of(plain)
    is_inside = outside_boxes(pieces, np.array([area], np.float64), True) == NO_OWNER
    if table := ruled_around(pieces[is_inside], ruled, pieces):
        xs, ys = within(table.grid.xs, *area[::2]), within(table.grid.ys, *area[1::2])
    elif table := read_unruled(plain, pieces, is_inside, drawing):
        if columns is None and rows is None:
            return table._replace(is_table=NAMED, is_right=1.0)
        xs = [area[0], *table.grid.xs[1:-1], area[2]]
        ys = [area[1], *table.grid.ys[1:-1], area[3]]
    else:
        return None
    xs, ys = with_inner(xs, columns, *area[::2]), with_inner(ys, rows, *area[1::2])
    grid = redrawn(table, np.array(xs, np.float64), np.array(ys, np.float64))
    header_rows = table.header_rows if rows is None else UNDECIDED
    named = read_fragment(grid, plain, pieces, drawing, header_rows=header_rows)
    return named._replace(turn=0, is_ruled=table.is_ruled, is_table=NAMED)


def ruled_around(text: Array, ruled: list[Fragment], pieces: Array) -> Fragment | None:
    """The closed grid that holds all of an area's text, if there is one."""
    around = (
        part
        for part in ruled
        if not part.turn
        and (outside(text, [part], with_turned=True) == NO_OWNER).all()
        and is_closed(part, ruled, pieces)
    )
    # Of nested ones, the narrower.
    return min(around, key=lambda part: np.ptp(part.grid.xs), default=None) if len(text) else None


def read_unruled(page: Page, pieces: Array, is_inside: Array, drawing: Drawing) -> Fragment | None:
    networks = shipped_networks()
    judged = judge(page, pieces, np.where(is_inside, 0, NO_OWNER), drawing, networks)
    found = judged and read_region(judged, np.arange(len(judged.phrases)), networks, min_columns=1)
    return found.fragment if found else None


def within(edges: Array, low: float, high: float) -> list[float]:
    """The edges of the columns or rows whose middles lie in a range, or else the range's own."""
    middles = (edges[:-1] + edges[1:]) / 2
    kept = np.flatnonzero((low <= middles) & (middles <= high))
    return edges[kept[0] : kept[-1] + 2].tolist() if len(kept) else [low, high]


def with_inner(edges: list[float], inner: Edges, low: float, high: float) -> list[float]:
    """Replace the inner edges. An outer one that they pass gives way to the area's side."""
    if inner is None:
        return edges
    first = edges[0] if all(edges[0] < edge for edge in inner) else low
    last = edges[-1] if all(edge < edges[-1] for edge in inner) else high
    return [first, *inner, last]


def redrawn(table: Fragment, xs: Array, ys: Array) -> Grid:
    """A table's grid on other edges. Its merged cells stay, but a new edge parts all it crosses."""
    old, slots = table.grid, slot_owners(table.grid)
    owners = slots[np.ix_(holders(old.ys, ys), holders(old.xs, xs))]
    cells, line = old.cells[owners], DRAWN if table.is_ruled else UNDRAWN
    floors = np.full((len(ys), len(xs) - 1), line, np.int8)
    walls = np.full((len(xs), len(ys) - 1), line, np.int8)
    is_merged = (owners[1:] == owners[:-1]) & (cells["row_span"][1:] > 1)
    floors[1:-1][is_merged & is_old(ys, old.ys)[:, None]] = OPEN
    is_merged = (owners[:, 1:] == owners[:, :-1]) & (cells["col_span"][:, 1:] > 1)
    walls[1:-1][is_merged.T & is_old(xs, old.xs)[:, None]] = OPEN
    return without_idle_edges(tile(xs, ys, floors, walls))


def holders(old: Array, new: Array) -> Array:
    """For each new column or row, the old one that holds its middle."""
    return np.asarray(np.searchsorted(old[1:-1], (new[:-1] + new[1:]) / 2))


def is_old(new: Array, old: Array) -> Array:
    return np.asarray((np.abs(new[1:-1, None] - old) <= SAME_EDGE).any(axis=1))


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
