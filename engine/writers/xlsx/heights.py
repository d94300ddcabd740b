"""Give heights to the rows of merged cells, which no spreadsheet program fits to their text."""

import math
from collections.abc import Iterable, Sequence

from tablemill.engine.style import unpack_style
from tablemill.engine.writers.table import CellRecord, TableRecord, ems_of
from tablemill.engine.writers.xlsx.styles import USUAL_SIZE

LINE_HEIGHT = 1.35  # ems
# In points.
USUAL_ROW = 15.0
TALLEST_ROW = 409.0


def row_heights(table: TableRecord, merged: Iterable[CellRecord]) -> dict[int, float]:
    """Return the points for each row that a merged cell's text would not fit in."""
    heights = {
        row: 0.0
        for cell in merged
        if _share(cell, table.widths) > USUAL_ROW
        for row in range(cell.row, cell.row + cell.row_span)
    }
    # A row with a height no longer grows for its other cells either.
    for cell in table.cells if heights else ():
        for row in range(cell.row, cell.row + cell.row_span):
            if row in heights:
                heights[row] = min(max(heights[row], _share(cell, table.widths)), TALLEST_ROW)
    return heights


def _share(cell: CellRecord, widths: Sequence[float]) -> float:
    """Estimate the height that a cell needs from each of its rows."""
    em = unpack_style(cell.style).size or USUAL_SIZE
    lengths = [ems_of(line) * em for line in cell.text.split("\n")]
    if cell.angle in (90, 270):
        return (max(lengths) + em) / cell.row_span
    width = max(sum(widths[cell.col : cell.col + cell.col_span]) - (cell.indent or 0), em)
    n_lines = sum(math.ceil(length / width) or 1 for length in lengths)
    return n_lines * LINE_HEIGHT * em / cell.row_span
