"""Give a table's lines their indents, and its rows their depth and their part in its sections."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.tables.drawing import NONE
from tablemill.engine.pdf.tables.grid import Grid
from tablemill.engine.pdf.text.spelling import PARTS_PER_FRAME

# In ems.
MIN_STEP = 0.25  # by which a label stands further in than its parent
SAME_PLACE = 0.15


@kernel
def add_roles(grid: Grid, lines: Array, header_rows: int) -> None:
    """Fill in each line's `indent`, and the `depth` and `is_section` of each row's first cell."""
    is_flush, margins = column_margins(grid, lines, header_rows)
    n_filled = np.zeros(len(grid.ys), np.int64)  # cells with text, in each row
    for i, line in enumerate(lines):
        cell = grid.cells[line.owner // PARTS_PER_FRAME]
        if is_flush[cell.col] and cell.row >= header_rows and not line.angle:
            line.indent = max(cell.x0 + line.x0 - margins[cell.col], 0.0)
        for row in range(cell.row, cell.row + cell.row_span * opens_cell(lines, i)):
            n_filled[row] += 1
    parents, depth = np.empty(len(grid.ys)), 0  # the indents of the rows that hold this one
    before = NONE  # the label of the row above
    for i, line in enumerate(lines):
        cell, em = grid.cells[line.owner // PARTS_PER_FRAME], line.y1 - line.y0
        if cell.col or cell.row < header_rows or not opens_cell(lines, i):
            continue
        is_centred = cell.col_span > 1 and abs(line.x0 + line.x1 - line.frame_width) < em
        indent = 0.0 if is_centred else line.indent
        while depth and indent < parents[depth - 1] + MIN_STEP * em:
            depth -= 1
        # A label that stands alone may be an item with no figures, unless it holds the next row.
        if before != NONE and depth > grid.cells[before].depth and len(grid.xs) > 2:
            grid.cells[before].is_section = n_filled[grid.cells[before].row] == 1
        cell.depth, parents[depth] = depth, indent
        before, depth = line.owner // PARTS_PER_FRAME, depth + 1


@kernel
def opens_cell(lines: Array, i: int) -> bool:
    return bool(
        i == 0 or lines[i].owner // PARTS_PER_FRAME != lines[i - 1].owner // PARTS_PER_FRAME
    )


@kernel
def column_margins(grid: Grid, lines: Array, header_rows: int) -> tuple[Array, Array]:
    """Whether each column's body is set flush left, and where its leftmost text begins.

    In a centred column, or one of figures, the starts of lines vary and mean nothing.
    """
    votes, ends = np.zeros(len(grid.xs), np.int64), np.full((len(grid.xs), 3), np.inf)
    for line in lines:
        cell, slack = grid.cells[line.owner // PARTS_PER_FRAME], SAME_PLACE * (line.y1 - line.y0)
        if cell.row >= header_rows and cell.col_span == 1 and not line.angle:
            left, right, last = cell.x0 + line.x0, cell.x0 + line.x1, ends[cell.col]
            moves_left, moves_right = left - last[1], right - last[2]
            if abs(moves_left) < slack:
                votes[cell.col] += abs(moves_right) > slack
            else:
                votes[cell.col] -= (
                    abs(moves_right) < slack or abs(moves_left + moves_right) < 2 * slack
                )
            last[0], last[1], last[2] = min(last[0], left), left, right
    is_flush, margins = np.empty(len(votes), np.bool_), np.empty(len(votes))
    for col in range(len(votes)):
        is_flush[col], margins[col] = votes[col] >= 0, ends[col, 0]
    return is_flush, margins
