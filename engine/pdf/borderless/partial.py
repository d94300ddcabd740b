"""Which ruled grids show only part of their table's structure."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.tables.fragment import Fragment
from tablemill.engine.pdf.tables.grid import Grid
from tablemill.engine.pdf.text.spelling import PARTS_PER_FRAME

COLUMN_GAP = 1.2  # ems


def is_frame(part: Fragment) -> bool:
    """A box, or a stack of them, around text that need not be a table."""
    return len(part.grid.xs) == 2 and not hides_columns(part.grid, part.text.lines)


def is_partial(part: Fragment) -> bool:
    if part.turn or part.n_strays:
        return False
    return len(part.grid.xs) == 2 or hides_cells(part.grid, part.text.lines)


@kernel
def hides_columns(grid: Grid, lines: Array) -> bool:
    """Whether most rows of a grid with one column have a wide gap in them."""
    has_gap = np.zeros(len(grid.cells), np.bool_)
    for line in lines:
        has_gap[line.owner // PARTS_PER_FRAME] |= line.widest_gap > COLUMN_GAP * (line.y1 - line.y0)
    return bool(has_gap.sum() >= max(2, 0.7 * len(has_gap)))


@kernel
def hides_cells(grid: Grid, lines: Array) -> bool:
    """Whether many cells hold figures side by side, or one above another with room to spare."""
    n_figures = n_gapped = 0
    stacked = np.zeros(len(grid.xs) - 1, np.int64)
    for i, line in enumerate(lines):
        em, before = line.y1 - line.y0, lines[i - 1]
        is_merged = grid.cells[line.owner // PARTS_PER_FRAME].col_span > 1
        is_labelled = (
            line.first_word < 2 * em and not line.is_figures
        )  # a list's number, then a tab
        n_gapped += (
            not is_labelled
            and line.widest_gap > COLUMN_GAP * em
            and (line.is_figures or (is_merged and line.has_digits))
        )
        n_figures += line.is_figures
        if i and before.owner == line.owner and line.is_figures and before.is_figures:
            has_room = before.frame_width - (before.x1 - before.x0) > 1.8 * em
            stacked[grid.cells[line.owner // PARTS_PER_FRAME].col] += has_room
    # Figures stacked in one column of several are a list within a cell.
    hides_rows = np.count_nonzero(stacked) >= min(2, len(stacked) - 1) and stacked.sum() >= max(
        3, 0.3 * n_figures
    )
    return bool(n_gapped >= max(3, len(grid.ys) / 2) or hides_rows)


@kernel
def is_wordy(lines: Array) -> bool:
    """Has text, and few enough figures to be a header."""
    n_figures = 0
    for line in lines:
        n_figures += line.is_figures
    return 2 * n_figures < len(lines)
