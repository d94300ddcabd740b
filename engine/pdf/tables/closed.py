"""Tell the ruled grids that show the whole of their table, and so need no model."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import count_below, kernel
from tablemill.engine.pdf.tables.fragment import Fragment
from tablemill.engine.pdf.tables.grid import Grid
from tablemill.engine.pdf.text.spelling import PARTS_PER_FRAME

# In ems.
COLUMN_GAP = 1.2
SPARE_ROOM = 0.8  # beside a figure that did not wrap for want of room
CLEARANCE = 0.15  # between a cell's text and its edge
ADJACENT = 2.2  # from a grid to the middle of a line that may be one of its rows
BESIDE = 20.0  # from a grid to labels that may be its rows'
HEADER_APART = 12.0  # points between a header's own box and the body's
MIN_UNWALLED_COLUMNS = 3  # two texts in one cell are often a signature and a date
MIN_FILLED = 0.3  # share of the cells


def is_closed(part: Fragment, pieces: Array) -> bool:
    """Whether each cell of a grid holds one entry."""
    if part.turn:
        return True
    n_filled = len(np.unique(part.text.lines["owner"]))
    if len(part.grid.xs) == 2 or (part.n_strays and n_filled < MIN_FILLED * len(part.grid.cells)):
        return False
    return not (hides_cells(part.grid, part.text.lines) or lacks_walls(part.grid, pieces))


@kernel
def lacks_walls(grid: Grid, pieces: Array) -> bool:
    """Whether a cell across several columns has a text of its own in each of them."""
    for cell in grid.cells:
        if cell.col_span < MIN_UNWALLED_COLUMNS:
            continue
        has_text, is_crossed = np.zeros(len(grid.xs), np.bool_), False
        for piece in pieces:
            if cell.x0 < piece.x <= cell.x1 and cell.y0 < piece.y <= cell.y1:
                col, room = count_below(grid.xs, np.float64(piece.x)) - 1, CLEARANCE * piece.size
                is_crossed |= col > cell.col and piece.left - room < grid.xs[col]
                is_crossed |= grid.xs[col + 1] < min(piece.right + room, cell.x1 - 1)
                has_text[col] = True
        if not is_crossed and np.count_nonzero(has_text) >= max(MIN_UNWALLED_COLUMNS, cell.col_span - 1):
            return True
    return False


@kernel
def hides_cells(grid: Grid, lines: Array) -> bool:
    """Whether cells hold figures side by side, or the figures of several records."""
    n_figures = n_gapped = 0
    stacked = np.zeros((len(grid.ys) - 1, len(grid.xs) - 1), np.int64)
    for i, line in enumerate(lines):
        em, before, cell = (
            line.y1 - line.y0,
            lines[i - 1],
            grid.cells[line.owner // PARTS_PER_FRAME],
        )
        is_list_item = line.first_word < 2 * em and not line.is_figures
        has_figures = line.is_figures or (cell.col_span > 1 and line.has_digits)
        n_gapped += has_figures and not is_list_item and line.widest_gap > COLUMN_GAP * em
        n_figures += line.is_figures
        if i and before.owner == line.owner and line.is_figures and before.is_figures:
            room = before.frame_width - (before.x1 - before.x0)
            is_alike = (
                abs(before.x1 - line.x1) < 0.1 * em
                or line.x1 - line.x0 > before.x1 - before.x0 - em
            )
            stacked[cell.row, cell.col] += room > 1.8 * em or (is_alike and room > SPARE_ROOM * em)
    n_stacked = 0
    for row in range(len(stacked)):
        n_columns = total = 0
        for count in stacked[row]:
            n_columns, total = n_columns + (count > 0), total + count
        # Figures stacked in one column of several are a list within a cell.
        n_stacked += total * (n_columns >= min(2, stacked.shape[1] - 1))
    return n_gapped >= max(2, len(grid.ys) / 2) or n_stacked >= max(2, 0.2 * n_figures)


def is_touched(
    part: Fragment, ruled: list[Fragment], pieces: Array, lines: Array, order: Array
) -> bool:
    """Whether text or another grid stands so near a grid that it may be more of its table."""
    left, top, right, bottom = part.box
    for other in ruled:
        x0, y0, x1, y1 = other.box
        is_next = 0 < max(y0 - bottom, top - y1) < HEADER_APART and x0 < right and left < x1
        if is_next and min(len(part.grid.ys), len(other.grid.ys)) <= 3 and len(other.grid.xs) > 2:
            return not part.turn
    return not part.turn and has_text_against(part.grid, pieces, lines, order)


@kernel
def has_text_against(grid: Grid, pieces: Array, lines: Array, order: Array) -> bool:
    """Whether a line with a gap lies on or under a grid, or text lies beside most of its rows."""
    left, right, top, bottom, n_beside = grid.xs[0], grid.xs[-1], grid.ys[0], grid.ys[-1], 0
    for line in lines:
        em, y = line.size, line.baseline - 0.3 * line.size
        if top < y < bottom:
            n_beside += left - BESIDE * em < line.right and line.left < right + BESIDE * em
        elif top - ADJACENT * em < y < bottom + ADJACENT * em:
            for k in range(line.start + 1, line.stop):
                before, after = pieces[order[k - 1]], pieces[order[k]]
                if after.left - before.right > COLUMN_GAP * em and left < after.x < right:
                    return True
    return 2 * n_beside >= len(grid.ys) - 1
