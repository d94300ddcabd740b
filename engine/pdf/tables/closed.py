"""Tell the ruled grids that show the whole of their table, and so need no model."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import count_below, kernel, ranking
from tablemill.engine.pdf.tables.fragment import Fragment
from tablemill.engine.pdf.tables.grid import Grid
from tablemill.engine.pdf.text.spelling import PARTS_PER_FRAME
from tablemill.engine.style import LEFT

# In ems.
COLUMN_GAP = 1.0
SPARE_ROOM = 1.5  # more than a cell's padding and a space, so the line did not wrap
CLEARANCE = 0.15  # between a cell's text and its edge
ADJACENT = 2.2  # from a grid to the middle of a line that may be one of its rows
BESIDE = 20.0  # from a grid to labels that may be its rows'
SAME_HEIGHT = 1.0  # points
HEADER_APART = 12.0  # points between a header's own box and the body's
MIN_UNWALLED_COLUMNS = 3  # two texts in one cell are often a signature and a date
MIN_FILLED = 0.3  # share of the cells


def is_closed(part: Fragment, ruled: list[Fragment], pieces: Array) -> bool:
    """Whether each cell of a grid holds one entry."""
    if part.turn or (len(part.grid.xs) > 2 and any(is_nested(other, part) for other in ruled)):
        return True
    grid, lines = part.grid, part.text.lines
    if len(grid.xs) == 2 or not parts_lines(grid, lines, part.n_strays):
        return False
    return not lacks_walls(grid, pieces)


@kernel
def parts_lines(grid: Grid, lines: Array, n_strays: int) -> bool:
    """Whether a grid's rules part its text into rows and columns, as a chart's do not."""
    n_filled, has_gap = 0, False
    for i, line in enumerate(lines):
        n_filled += i == 0 or line.owner != lines[i - 1].owner
        has_gap |= line.widest_gap > COLUMN_GAP * (line.y1 - line.y0)
    if n_strays and n_filled < MIN_FILLED * len(grid.cells):
        return False
    if has_open_side(grid) and (n_filled < len(lines) or has_gap):
        return False
    return not (hides_rows(grid, lines) or hides_columns(grid, lines))


def is_nested(inner: Fragment, outer: Fragment) -> bool:
    """A table in a cell is a table of its own, and explains the gaps in that cell's text."""
    (x0, y0, x1, y1), (left, top, right, bottom) = inner.box, outer.box
    is_inside = left < x0 and x1 < right and top <= y0 and y1 <= bottom
    return bool(is_inside and len(inner.grid.xs) > 2 and len(inner.text.lines) > 1)


@kernel
def lacks_walls(grid: Grid, pieces: Array) -> bool:
    """Whether a cell across several columns has a text of its own in each, or in each pair."""
    for cell in grid.cells:
        if cell.col_span < MIN_UNWALLED_COLUMNS:
            continue
        has_text, is_crossed = np.zeros(len(grid.xs), np.bool_), np.zeros(len(grid.xs), np.bool_)
        for piece in pieces:
            if cell.x0 < piece.x <= cell.x1 and cell.y0 < piece.y <= cell.y1:
                room = CLEARANCE * piece.size
                first = count_below(grid.xs, max(piece.left - room, cell.x0 + 1.0)) - 1
                last = count_below(grid.xs, min(piece.right + room, cell.x1 - 1.0)) - 1
                for col in range(first, last + 1):
                    has_text[col], is_crossed[col] = True, is_crossed[col] or col > first
        n_crossed = np.count_nonzero(is_crossed)
        n_texts = np.count_nonzero(has_text) - n_crossed
        is_in_each = not n_crossed and n_texts >= cell.col_span - 1
        if n_texts >= MIN_UNWALLED_COLUMNS and (is_in_each or cell.col_span == 2 * n_texts):
            return True
    return False


@kernel
def hides_columns(grid: Grid, lines: Array) -> bool:
    """Whether many lines have a gap that no justified text or list label explains."""
    n_gapped = 0
    for i, line in enumerate(lines):
        em, fills_cell = (
            line.y1 - line.y0,
            line.frame_width - (line.x1 - line.x0) < 2 * (line.y1 - line.y0),
        )
        is_justified = (
            fills_cell
            and i + 1 < len(lines)
            and lines[i + 1].owner == line.owner
            and not line.has_digits
        )
        is_list_item = line.first_word < 2 * em and not line.is_figures and line.widest_gap < 3 * em
        n_gapped += line.widest_gap > COLUMN_GAP * em and not (is_list_item or is_justified)
    return n_gapped >= max(2, len(grid.ys) / 3, len(lines) / 15)


@kernel
def hides_rows(grid: Grid, lines: Array) -> bool:
    """Whether, inside the rows, several cells often start a new line at the same height.

    Either the lines above had room to go on, or every column breaks there. Records
    have labels or figures, so lists and paragraphs side by side in later columns are none.
    """
    has_records = False
    heights, is_fresh, n = np.empty(len(lines)), np.empty(len(lines), np.bool_), 0
    for i in range(1, len(lines)):
        line, before, cell = lines[i], lines[i - 1], grid.cells[lines[i].owner // PARTS_PER_FRAME]
        em, width = line.y1 - line.y0, before.x1 - before.x0
        are_figures = line.is_figures and before.is_figures and line.x1 - line.x0 > width - em
        has_room = before.frame_width - width > line.first_word + SPARE_ROOM * em
        heights[n], is_fresh[n] = cell.y0 + line.y1, are_figures or has_room
        has_records |= before.owner == line.owner and (cell.col == 0 or line.is_figures)
        n += before.owner == line.owner and not line.angle and (cell.row > 0 or is_fresh[n])
    order, n_cols = ranking(heights[:n]), len(grid.xs) - 1
    n_hidden = n_heights = n_level = n_fresh = 0
    for k, i in enumerate(order):
        n_level, n_fresh = n_level + 1, n_fresh + is_fresh[i]
        if k + 1 == n or heights[order[k + 1]] - heights[i] > SAME_HEIGHT:
            n_hidden += n_fresh >= max(2, n_cols // 3) or (
                n_fresh and n_level >= max(2, n_cols - 1)
            )
            n_heights, n_level, n_fresh = n_heights + 1, 0, 0
    return has_records and n_hidden >= max(len(grid.ys) / 6, n_heights / 8)


@kernel
def has_open_side(grid: Grid) -> bool:
    n_walled = 0
    for cell in grid.cells:
        n_walled += cell.col == 0 and cell.borders & LEFT > 0
    return not n_walled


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
    return not part.turn and (
        has_open_side(part.grid) or has_text_against(part.grid, pieces, lines, order)
    )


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
                is_parted = count_below(grid.xs, np.float64(before.x)) < count_below(
                    grid.xs, np.float64(after.x)
                )
                if (
                    is_parted
                    and after.left - before.right > COLUMN_GAP * em
                    and left < after.x < right
                ):
                    return True
    return 2 * n_beside >= len(grid.ys) - 1
