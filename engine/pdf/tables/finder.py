"""Find a page's tables, whatever their ruling.

    rules ─→ grids ─→ closed ones stand as they are
    words ─→ phrases ─→ regions ─→ columns ─→ rows, spans and headers ─→ fragments

The networks see the rules and shading of every grid that is not closed, as evidence.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.limits import MAX_GRID_SLOTS
from tablemill.engine.pdf.page import Page
from tablemill.engine.pdf.tables.closed import is_closed, is_touched
from tablemill.engine.pdf.tables.columns import find_columns
from tablemill.engine.pdf.tables.drawing import NONE, Drawing, drawing_of
from tablemill.engine.pdf.tables.fragment import Fragment, outside, read_fragment
from tablemill.engine.pdf.tables.phrase_features import phrase_graph
from tablemill.engine.pdf.tables.phrases import find_phrases
from tablemill.engine.pdf.tables.regions import IN_TABLE, add_tail, find_regions
from tablemill.engine.pdf.tables.slot_features import slot_graph
from tablemill.engine.pdf.tables.slots import lay_out
from tablemill.engine.pdf.tables.structure import build_grid, own_phrases
from tablemill.engine.pdf.tables.typed_marks import without_typed_marks
from tablemill.engine.pdf.text.lines import find_lines
from tablemill.engine.pdf.text.pieces import find_pieces
from tablemill.models.runtime import Graph, shipped_network

MAX_PHRASES = 10_000  # on a page; more is a map or a drawing
MIN_COVER = 0.9  # of a closed grid's text, that a region must hold to take its place
MIN_GRID_CHANCE = 0.1  # that a grid which may be a chart is a table
MIN_CHART_LABELS = 8

# In ems.
LOOKS_LIKE_COLUMNS = 0.75
SURELY_COLUMNS = 1.6
MAX_LABEL = 2.6  # width of a bullet or a clause number
MAX_ROW_HEIGHT = 25.0


class Networks(NamedTuple):
    regions: Callable[[Graph], Array]
    cells: Callable[[Graph], Array]


def shipped_networks() -> Networks:
    return Networks(*(shipped_network(f"tables/{name}") for name in Networks._fields))


class JudgedPage(NamedTuple):
    """A page's phrases, with the region model's answers."""

    page: Page  # without its typed marks
    pieces: Array
    order: Array
    drawing: Drawing
    phrases: Array
    texts: Array
    neighbours: Array
    odds: Array


def complete_tables(
    page: Page, pieces: Array, drawing: Drawing, ruled: list[Fragment], networks: Networks
) -> list[Fragment]:
    """The ruled fragments that stand, and those that the networks find."""
    closed = [part for part in ruled if is_closed(part, pieces)]
    lines, order = find_lines(page.glyphs, pieces, outside(pieces, closed))
    settled = [part for part in closed if not is_touched(part, ruled, pieces, lines, order)]
    doubtful = [
        part
        for part in without(ruled, settled)
        if len(part.grid.cells) > 1 and len(part.text.lines)
    ]
    if not (doubtful or may_hold_table(pieces, lines, order)):
        return ruled
    plain = without_typed_marks(page)
    if plain is not page:
        pieces, drawing = find_pieces(plain.glyphs), drawing_of(plain)
    judged = judge(plain, pieces, outside(pieces, settled, with_turned=True), drawing, networks)
    if not judged:
        return ruled
    regions = find_regions(judged.phrases, judged.neighbours, judged.odds)
    add_tail(regions, judged.phrases, judged.odds)
    insides = [phrases_in(part, judged.phrases) for part in ruled]
    found, is_replaced = [], np.zeros(len(ruled), bool)
    for head in np.unique(regions[regions != NONE]):
        is_member = regions == head
        for part, is_inside in zip(ruled, insides, strict=True):
            if has(closed, part) and not extends(is_member, is_inside):
                is_member = is_member & ~is_inside
        fragment = read_region(judged, np.flatnonzero(is_member), networks)
        if fragment and not any(cuts(fragment, part) for part in settled):
            found.append(fragment)
            is_replaced |= [(is_member & is_inside).any() for is_inside in insides] or is_replaced
    return [
        part
        for part, is_inside, is_gone in zip(ruled, insides, is_replaced, strict=True)
        if has(settled, part) or not (is_gone or is_drawing(part, judged.odds[is_inside, IN_TABLE]))
    ] + found


def judge(
    page: Page, pieces: Array, owners: Array, drawing: Drawing, networks: Networks
) -> JudgedPage | None:
    """Ask the region model about the pieces that have an owner."""
    lines, order = find_lines(page.glyphs, pieces, owners)
    phrases = find_phrases(page.glyphs, pieces, lines, order, drawing)
    if not 0 < len(phrases) <= MAX_PHRASES:
        return None
    graph, texts = phrase_graph(phrases, page.glyphs, drawing)
    return JudgedPage(
        page, pieces, order, drawing, phrases, texts, graph.neighbours, networks.regions(graph)
    )


def read_region(
    judged: JudgedPage, members: Array, networks: Networks, min_columns: int = 2
) -> Fragment | None:
    page, pieces, order, drawing, phrases, texts, neighbours, odds = judged
    if len(members) < min_columns:
        return None
    xs = find_columns(phrases, members, neighbours, odds, drawing.down)
    if len(xs) <= min_columns:
        return None
    slots = lay_out(phrases, members, xs, drawing)
    if slots.first.size > MAX_GRID_SLOTS:
        raise OverflowError("a table has over a million cells")
    answers = networks.cells(slot_graph(slots, texts, drawing)).reshape(*slots.first.shape, -1)
    grid, tops, header_rows, log_chance = build_grid(slots, answers, drawing)
    owners = own_phrases(grid, tops, slots, order, pieces)
    chance = mean_chance(odds[members, IN_TABLE])
    return read_fragment(grid, page, pieces, drawing, owners, header_rows)._replace(
        turn=0, is_ruled=False, is_table=chance, is_right=chance * np.exp(log_chance)
    )


def phrases_in(part: Fragment, phrases: Array) -> Array:
    left, top, right, bottom = part.box
    x, y = (phrases["x0"] + phrases["x1"]) / 2, phrases["y"]
    return np.asarray((left < x) & (x <= right) & (top < y) & (y <= bottom))


def extends(is_member: Array, is_inside: Array) -> bool:
    """Whether a region holds a closed grid's text, and more."""
    n_shared = np.count_nonzero(is_member & is_inside)
    return bool(
        n_shared >= MIN_COVER * np.count_nonzero(is_inside)
        and np.count_nonzero(is_member) > n_shared + 1
    )


def cuts(found: Fragment, part: Fragment) -> bool:
    """Whether a region was drawn around a closed grid's text, which it was not shown."""
    return len(part.text.lines) > 0 and overlaps(found, part)


def is_drawing(part: Fragment, odds: Array) -> bool:
    """Whether a grid with blanks, or with shapes across it, is a chart's or a diagram's."""
    is_full = len(np.unique(part.text.lines["owner"])) >= len(part.grid.cells)
    may_be = part.n_strays or not (is_full or len(odds) < MIN_CHART_LABELS)
    return bool(may_be and len(odds) and mean_chance(odds) < MIN_GRID_CHANCE)


def mean_chance(odds: Array) -> float:
    return float(np.mean(1 / (1 + np.exp(-odds))))


def overlaps(a: Fragment, b: Fragment) -> bool:
    (ax0, ay0, ax1, ay1), (bx0, by0, bx1, by1) = a.box, b.box
    return min(ax1, bx1) - max(ax0, bx0) > 4 and min(ay1, by1) - max(ay0, by0) > 4


def has(parts: list[Fragment], part: Fragment) -> bool:
    return any(other is part for other in parts)


def without(parts: list[Fragment], others: list[Fragment]) -> list[Fragment]:
    return [part for part in parts if not has(others, part)]


@kernel
def may_hold_table(pieces: Array, lines: Array, order: Array) -> bool:
    """The cheap test that clears prose: two nearby lines must have wide gaps that overlap."""
    gaps = [(0.0, 0.0, -1e9)]  # left, right, baseline
    for number, line in enumerate(lines):
        narrowest, n_known = np.inf, len(gaps)
        for k in range(line.start + 1, line.stop):
            gap = pieces[order[k]].left - pieces[order[k - 1]].right
            narrowest = min(narrowest, gap) if gap > 0.1 * line.size else narrowest
        least = max(
            LOOKS_LIKE_COLUMNS * line.size, min(1.5 * narrowest, SURELY_COLUMNS * line.size)
        )
        for k in range(line.start + 1, line.stop):
            left, right = np.float64(pieces[order[k - 1]].right), np.float64(pieces[order[k]].left)
            if right - left < least or left - line.left < MAX_LABEL * line.size:
                continue
            for other_left, other_right, baseline in gaps[max(n_known - 12, 0) : n_known]:
                is_near = line.baseline - baseline < MAX_ROW_HEIGHT * line.size
                if is_near and left < other_right and other_left < right:
                    return True
            gaps.append((left, right, np.float64(line.baseline)))
        if number < 3 and len(gaps) - n_known >= 2:  # the last row of the page before's table
            return True
    return False
