"""From a page to its fragments, and the text around them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.extracted import Lines, Mark
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.marks import area_of, is_centred_in, obey, turned_box
from tablemill.engine.pdf.outside_lines import outside_lines
from tablemill.engine.pdf.page import Page, turned
from tablemill.engine.pdf.tables.drawing import Drawing, drawing_of
from tablemill.engine.pdf.tables.exhibits import table_in_exhibit
from tablemill.engine.pdf.tables.finder import complete_tables
from tablemill.engine.pdf.tables.fragment import Fragment, prevailing_turn, read_fragment
from tablemill.engine.pdf.tables.grid import Grid
from tablemill.engine.pdf.tables.reading import Networks
from tablemill.engine.pdf.tables.ruled import ruled_grids
from tablemill.engine.pdf.text.pieces import find_pieces
from tablemill.engine.pdf.text.right_to_left import in_visual_order
from tablemill.engine.pdf.text.text_rules import mark_text_rules, without_strokes
from tablemill.engine.pdf.text.ticks import with_ticks

FRAME_HEIGHT = 0.92  # of the page's: taller than any text area
FRAME_AREA = 0.55  # of the page's, in one cell
MAX_BOXES = 200  # on a page; among more, as in a plan or a diagram, no lone box is a table's part


class PageTables(NamedTuple):
    page: Page  # turned so that its text is upright
    turn: int
    fragments: list[Fragment]  # each measured on the page turned further by its own `turn`
    outside: Lines  # the lines that no cell holds
    heeded: list[Mark]
    gutter: float  # between two columns of text; 0 on a page with one
    n_skipped: int = 0  # lines of a scan's prose that were not read


def find_page_tables(
    page: Page, networks: Networks | None, marks: Sequence[Mark] = ()
) -> PageTables:
    """With no networks, only ruled tables are found."""
    turn = main_turn(page.glyphs)
    page = with_ticks(in_visual_order(turned(page, turn)))
    pieces, drawing = find_pieces(page.glyphs), drawing_of(page)
    strikes = mark_text_rules(page.glyphs, drawing.strokes)
    found = ruled = ruled_fragments(page, pieces, drawing, strikes)
    if networks:
        found = complete_tables(page, pieces, drawing, found, networks)
    found, heeded = obey(marks, page, turn, found, ruled)
    denied = [area_of(mark, page, turn) for mark in marks if not mark.is_table]
    lines, gutter = outside_lines(page, pieces, found, denied)
    fragments = [part for part in found if not part.turn]
    for quarters in sorted({part.turn for part in found} - {0}):
        fragments += sideways_fragments(page, quarters, found)
    return PageTables(page, turn, fragments, lines, heeded, gutter)


def ruled_fragments(page: Page, pieces: Array, drawing: Drawing, strikes: Array) -> list[Fragment]:
    if len(strikes):  # one that reaches its cell's sides would cut it in two
        drawing = drawing_of(without_strokes(page, strikes))
    grids = ruled_grids(drawing.across, drawing.down, pieces)
    if len(grids) > MAX_BOXES:
        grids = [grid for grid in grids if len(grid.cells) > 1]
    found = [
        read_fragment(grid, page, pieces, drawing)
        for grid in grids
        if not is_page_frame(grid, page)
    ]
    return [
        read_fragment(inner, page, pieces, drawing) if (inner := table_in_exhibit(part)) else part
        for part in found
    ]


def sideways_fragments(page: Page, quarters: int, standing: list[Fragment]) -> list[Fragment]:
    """Those of the `standing` fragments whose text is so turned, read again upright."""
    view = turned(page, quarters)
    places = [turned_box(part.box, view, quarters) for part in standing if part.turn == quarters]
    drawing = drawing_of(view)
    strikes = mark_text_rules(view.glyphs, drawing.strokes)
    found = ruled_fragments(view, find_pieces(view.glyphs), drawing, strikes)
    return [
        part._replace(turn=quarters)
        for part in found
        if not part.turn
        and len(part.text.lines)
        and any(is_centred_in(part.box, place) for place in places)
    ]


def is_page_frame(grid: Grid, page: Page) -> bool:
    """A border around the whole page, perhaps with a title block at its foot."""
    if grid.ys[-1] - grid.ys[0] < FRAME_HEIGHT * page.height:
        return False
    widths, heights = grid.cells["x1"] - grid.cells["x0"], grid.cells["y1"] - grid.cells["y0"]
    return bool(np.any(widths * heights > FRAME_AREA * page.width * page.height))


@kernel
def main_turn(glyphs: Array) -> int:
    counts = np.zeros(360, np.int64)
    for glyph in glyphs:
        if glyph.angle:
            counts[glyph.angle] += 1
    return prevailing_turn(counts, len(glyphs))
