"""From a page to its fragments: the parts of tables that lie on it, with the text around them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tablemill.engine.extracted import Lines
from tablemill.engine.kernel import Array, count_below, kernel
from tablemill.engine.page import Page, turned
from tablemill.engine.tables.contents import decorate, own_pieces, read_stacks_downward
from tablemill.engine.tables.grid import CELL, Grid
from tablemill.engine.tables.ruled import ruled_grids
from tablemill.engine.text.legibility import reason_for_ocr
from tablemill.engine.text.lines import NO_OWNER, find_lines
from tablemill.engine.text.pieces import find_pieces
from tablemill.engine.text.spelling import spell

SIDEWAYS_SHARE = 0.75  # of a page's glyphs, or of a table's cells, that must be turned one way
FRAME_HEIGHT = 0.92  # of the page's: taller than any text area
FRAME_WIDTH = 0.8
LINES_KEPT = 4  # at each end of the page and on each side of a fragment


class Fragment(NamedTuple):
    grid: Grid
    text: Lines
    turn: int  # quarter turns of the page that set it upright; its coordinates are on that view
    n_strays: int  # shapes that cross its cells, as a chart's bars and curves do


class PageTables(NamedTuple):
    page: Page  # turned so that its text is upright
    turn: int
    ocr_reason: str | None
    fragments: list[Fragment]
    margins: Lines  # lines outside the fragments: captions, running headers, body text beside them


def find_fragments(page: Page) -> PageTables:
    turn = main_turn(page.glyphs)
    page = turned(page, turn)
    pieces = find_pieces(page.glyphs)
    outside = np.zeros(len(pieces), np.int64)
    fragments, sideways = [], set()
    for fragment, quarters in fragments_on(page, turn, pieces, outside):
        if quarters:
            sideways.add(quarters)
        else:
            fragments.append(fragment)
    for quarters in sorted(sideways):
        fragments += sideways_fragments(page, turn, quarters)
    edges = np.array([found.grid.ys[end] for found in fragments for end in (0, -1)])
    margins = read_margins(page.glyphs, pieces, outside, edges, page.width, page.height)
    reason = reason_for_ocr(page, has_tables=bool(fragments))
    return PageTables(page, turn, reason, fragments, Lines(*margins))


def sideways_fragments(page: Page, turn: int, quarters: int) -> list[Fragment]:
    view = turned(page, quarters)
    pieces = find_pieces(view.glyphs)
    found = fragments_on(view, (turn + quarters) % 4, pieces, np.zeros(len(pieces), np.int64))
    return [part for part, further in found if not further and len(part.text.lines)]


def fragments_on(
    page: Page, turn: int, pieces: Array, outside: Array
) -> Iterator[tuple[Fragment, int]]:
    """Each grid as a fragment, with the further quarter turns that its text asks for."""
    for grid in ruled_grids(page.shapes, pieces):
        if is_page_frame(grid, page):
            continue
        n_strays = decorate(grid, page.shapes)
        *text, quarters = read_cells(grid, page.glyphs, pieces, outside)
        yield Fragment(grid, Lines(*text), turn, n_strays), quarters


def is_page_frame(grid: Grid, page: Page) -> bool:
    """A border around the whole page, perhaps with a title block at its foot."""
    if grid.ys[-1] - grid.ys[0] < FRAME_HEIGHT * page.height:
        return False
    widths, heights = grid.cells["x1"] - grid.cells["x0"], grid.cells["y1"] - grid.cells["y0"]
    return bool(np.any((widths > FRAME_WIDTH * page.width) & (heights > page.height / 2)))


@kernel
def main_turn(glyphs: Array) -> int:
    counts = np.zeros(360, np.int64)
    for glyph in glyphs:
        counts[glyph.angle] += 1
    return prevailing_turn(counts, len(glyphs))


@kernel
def prevailing_turn(counts_by_angle: Array, total: int) -> int:
    for quarters in range(1, 4):
        if counts_by_angle[90 * quarters] > SIDEWAYS_SHARE * total:
            return quarters
    return 0


@kernel
def read_cells(
    grid: Grid, glyphs: Array, pieces: Array, outside: Array
) -> tuple[Array, Array, Array, int]:
    """The cells' text and the turn that most of it has. Strikes its pieces from `outside`."""
    owners = own_pieces(grid, pieces)
    counts, total = np.zeros(360, np.int64), 0
    for i, owner in enumerate(owners):
        if owner != NO_OWNER and (i == 0 or owner != owners[i - 1]):
            counts[pieces[i].angle] += 1
            total += 1
        if owner != NO_OWNER and len(grid.cells) > 1:  # a lone box may be only a frame
            outside[i] = NO_OWNER
    read_stacks_downward(glyphs, pieces, owners)
    lines, order = find_lines(glyphs, pieces, owners)
    spelled, utf8, runs = spell(glyphs, pieces, lines, order, grid.cells)
    return spelled, utf8, runs, prevailing_turn(counts, total)


@kernel
def read_margins(
    glyphs: Array, pieces: Array, outside: Array, edges: Array, width: float, height: float
) -> tuple[Array, Array, Array]:
    """The upright lines near the top and bottom of the page, or near any of `edges`."""
    for i, piece in enumerate(pieces):
        if piece.angle:
            outside[i] = NO_OWNER
    lines, order = find_lines(glyphs, pieces, outside)
    baselines = np.array([np.float64(line.baseline) for line in lines])
    places = [0, len(lines)] + [count_below(baselines, edge) for edge in edges]
    is_kept = np.zeros(len(lines), np.bool_)
    for place in places:
        for i in range(max(place - LINES_KEPT, 0), min(place + LINES_KEPT, len(lines))):
            is_kept[i] = True
    frame = np.zeros(1, CELL)
    frame[0].x1, frame[0].y1 = width, height
    return spell(glyphs, pieces, lines[is_kept], order, frame)
