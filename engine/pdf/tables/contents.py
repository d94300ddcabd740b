"""What lies in each cell of a grid: text, shading, a diagonal, or parts of a drawing."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, count_below, kernel
from tablemill.engine.pdf.areas import AreaIndex, top_area
from tablemill.engine.pdf.page import FALLING, FIGURE, FILL, RISING, TINT, VERTICAL
from tablemill.engine.pdf.tables.grid import Grid, slot_owners
from tablemill.engine.pdf.text.lines import NO_OWNER
from tablemill.engine.pdf.text.spelling import PARTS_PER_FRAME
from tablemill.engine.style import FALLING_DIAGONAL, LEFT, NO_COLOR, RIGHT, RISING_DIAGONAL, WHITE

ON_EDGE = 3.0  # points from a cell's edge within which a shape still ends on it
MIN_DIAGONAL = 0.7  # share of the cell's width and height that a diagonal crosses


@kernel
def cell_at(grid: Grid, slots: Array, x: float, y: float) -> int:
    if not (grid.xs[0] < x <= grid.xs[-1] and grid.ys[0] < y <= grid.ys[-1]):
        return NO_OWNER
    return int(slots[count_below(grid.ys, y) - 1, count_below(grid.xs, x) - 1])


@kernel
def decorate(grid: Grid, shapes: Array, areas: AreaIndex) -> int:
    """Give cells their shading and diagonals, and count the shapes that ignore the grid."""
    slots = slot_owners(grid)
    for cell in grid.cells:
        top = top_area(shapes, areas, cell.x0 + ON_EDGE, (cell.y0 + cell.y1) / 2)
        if top >= 0 and shapes[top].kind in (FILL, TINT) and shapes[top].color != WHITE:
            cell.fill = shapes[top].color
    n_strays = 0
    for shape in shapes:
        if not FALLING <= shape.kind <= FIGURE or shape.color == WHITE:
            continue
        home = cell_at(grid, slots, (shape.x0 + shape.x1) / 2, (shape.y0 + shape.y1) / 2)
        if home == NO_OWNER:
            continue
        cell = grid.cells[home]
        if overhang(shape, cell) > ON_EDGE:
            n_strays += shape.kind not in (FILL, TINT) or not follows_edges(grid, shape)
        elif shape.kind in (FALLING, RISING) and is_diagonal(shape, cell):
            cell.borders |= FALLING_DIAGONAL if shape.kind == FALLING else RISING_DIAGONAL
    return n_strays


@kernel
def clear_unseen_borders(grid: Grid, shapes: Array) -> None:
    """Take from shaded cells the left and right borders that have the shading's own colour.

    A shaded row is often painted cell by cell, and its narrowest cells are as thin as rules.
    """
    for cell in grid.cells:
        if cell.fill == NO_COLOR:
            continue
        for side, x in ((LEFT, cell.x0), (RIGHT, cell.x1)):
            if cell.borders & side and not has_seen_rule(cell, x, shapes):
                cell.borders &= ~side


@kernel
def has_seen_rule(cell: Record, x: float, shapes: Array) -> bool:
    for shape in shapes:
        is_at_side = shape.kind == VERTICAL and abs(shape.x0 - x) <= ON_EDGE
        is_level = shape.y0 < cell.y1 - ON_EDGE and shape.y1 > cell.y0 + ON_EDGE
        if is_at_side and is_level and shape.color != cell.fill:
            return True
    return False


@kernel
def overhang(shape: Record, cell: Record) -> float:
    return float(
        max(cell.x0 - shape.x0, cell.y0 - shape.y0, shape.x1 - cell.x1, shape.y1 - cell.y1)
    )


@kernel
def is_diagonal(shape: Record, cell: Record) -> bool:
    across = (shape.x1 - shape.x0) / (cell.x1 - cell.x0)
    return bool(min(across, (shape.y1 - shape.y0) / (cell.y1 - cell.y0)) >= MIN_DIAGONAL)


@kernel
def follows_edges(grid: Grid, shape: Record) -> bool:
    sides = ((grid.xs, shape.x0), (grid.xs, shape.x1), (grid.ys, shape.y0), (grid.ys, shape.y1))
    on_edges = 0
    for edges, at in sides:
        is_outside = not edges[0] < at < edges[-1]
        on_edges += is_outside or count_below(edges, at - ON_EDGE) < count_below(
            edges, at + ON_EDGE
        )
    return on_edges == len(sides)


@kernel
def own_pieces(grid: Grid, pieces: Array) -> Array:
    """The owner of each piece: its cell, and its side of that cell's diagonal."""
    slots, owners = slot_owners(grid), np.full(len(pieces), NO_OWNER, np.int64)
    for i, piece in enumerate(pieces):
        if grid.ys[0] < piece.y <= grid.ys[-1]:  # spares most of the page's pieces the call
            home = cell_at(grid, slots, np.float64(piece.x), np.float64(piece.y))
            if home != NO_OWNER:
                owners[i] = PARTS_PER_FRAME * home + is_under_diagonal(piece, grid.cells[home])
    return owners


@kernel
def is_under_diagonal(piece: Record, cell: Record) -> bool:
    across = (piece.x - cell.x0) / (cell.x1 - cell.x0)
    down = (piece.y - cell.y0) / (cell.y1 - cell.y0)
    if cell.borders & FALLING_DIAGONAL:
        return bool(down > across)
    return bool(cell.borders & RISING_DIAGONAL and down > 1 - across)
