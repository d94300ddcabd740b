"""A fragment: the part of a table that lies on one page."""

from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array, Box
from tablemill.engine.extracted import UNDECIDED, Lines
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.page import Page
from tablemill.engine.pdf.tables.contents import decorate, own_pieces
from tablemill.engine.pdf.tables.drawing import Drawing
from tablemill.engine.pdf.tables.grid import Grid
from tablemill.engine.pdf.tables.overprints import part_overprints
from tablemill.engine.pdf.tables.roles import add_roles
from tablemill.engine.pdf.text.lines import NO_OWNER, find_lines
from tablemill.engine.pdf.text.pieces import PIECE
from tablemill.engine.pdf.text.spelling import spell
from tablemill.engine.pdf.text.vertical import read_stacks_downward

SIDEWAYS_SHARE = 0.75  # of a page's glyphs, or of a table's cells, that must be turned one way


class Fragment(NamedTuple):
    grid: Grid
    text: Lines
    n_strays: int  # shapes that cross its cells, as a chart's bars and curves do
    turn: int  # quarter turns that set its text upright
    is_ruled: bool = True
    is_table: float = 1.0  # the chances that the models give one that they found
    is_whole: float = 1.0
    is_right: float = 1.0
    header_rows: int = UNDECIDED
    legibility: float = 1.0  # the chance that a scan's text was recognised rightly
    left_out: Array = np.empty(0, PIECE)  # pieces in its box that no cell holds

    @property
    def box(self) -> Box:
        xs, ys, _ = self.grid
        return xs[0], ys[0], xs[-1], ys[-1]


def read_fragment(
    grid: Grid,
    page: Page,
    pieces: Array,
    drawing: Drawing,
    owners: Array | None = None,
    header_rows: int = UNDECIDED,
) -> Fragment:
    """Without `owners`, each piece goes to the cell that holds its centre."""
    n_strays = decorate(grid, drawing.shapes, drawing.areas)
    owners = own_pieces(grid, pieces) if owners is None else owners
    lines, utf8, runs, turn = read_cells(grid, page.glyphs, pieces, owners)
    add_roles(grid, lines, 1 if header_rows == UNDECIDED else header_rows)
    return Fragment(grid, Lines(lines, utf8, runs), n_strays, turn, header_rows=header_rows)


@kernel
def read_cells(
    grid: Grid, glyphs: Array, pieces: Array, owners: Array
) -> tuple[Array, Array, Array, int]:
    """The cells' text, and the turn that most of it has."""
    counts, total = np.zeros(360, np.int64), 0
    for i, owner in enumerate(owners):
        if owner != NO_OWNER and (i == 0 or owner != owners[i - 1]):
            counts[pieces[i].angle] += 1
            total += 1
    read_stacks_downward(glyphs, pieces, owners)
    lines, order = find_lines(glyphs, pieces, owners)
    lines = part_overprints(glyphs, pieces, lines, order)
    spelled, utf8, runs = spell(glyphs, pieces, lines, order, grid.cells)
    return spelled, utf8, runs, prevailing_turn(counts, total)


@kernel
def prevailing_turn(counts_by_angle: Array, total: int) -> int:
    for quarters in range(1, 4):
        if counts_by_angle[90 * quarters] > SIDEWAYS_SHARE * total:
            return quarters
    return 0


def left_out_pieces(grid: Grid, pieces: Array, owners: Array) -> Array:
    box = np.array([[grid.xs[0], grid.ys[0], grid.xs[-1], grid.ys[-1]]])
    is_inside = outside_boxes(pieces, box, True) == NO_OWNER
    left_out: Array = pieces[is_inside & (owners == NO_OWNER) & (pieces["angle"] == 0)]
    return left_out


def outside(pieces: Array, fragments: list[Fragment], with_turned: bool = False) -> Array:
    """Owners that give the page each upright piece that is in none of the fragments."""
    return outside_boxes(
        pieces, np.array([found.box for found in fragments]).reshape(-1, 4), with_turned
    )


@kernel
def outside_boxes(pieces: Array, boxes: Array, with_turned: bool) -> Array:
    owners = np.zeros(len(pieces), np.int64)
    for i, piece in enumerate(pieces):
        is_taken = piece.angle != 0 and not with_turned
        for k in range(len(boxes)):
            is_taken |= (
                boxes[k, 0] < piece.x <= boxes[k, 2] and boxes[k, 1] < piece.y <= boxes[k, 3]
            )
        owners[i] = NO_OWNER if is_taken else 0
    return owners
