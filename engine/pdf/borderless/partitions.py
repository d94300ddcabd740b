"""From a region's columns and rows to its grid."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.borderless.evidence import Paper, rule_between
from tablemill.engine.pdf.borderless.headers import (
    count_header_lines,
    header_breaks,
    spread_headings,
)
from tablemill.engine.pdf.borderless.layout import EMPTY, Layout
from tablemill.engine.pdf.borderless.records import row_openings
from tablemill.engine.pdf.tables.grid import DRAWN, OPEN, UNDRAWN, Grid, tile

HALF_LINE = 0.65  # ems from the middle of the first or last line to the table's edge
MAX_MARGIN = 6.0  # ems from the text to a rule that is still the table's side


@kernel
def build_grid(layout: Layout, chances: Array, paper: Paper, may_have_header: bool) -> Grid:
    """`chances` are the row model's, for each boundary between two lines."""
    n_header = count_header_lines(layout) if may_have_header else 0
    opens_row = row_openings(layout, chances, n_header)
    spread_headings(layout, n_header, paper)
    is_grouped = header_breaks(layout, n_header, opens_row)
    tops = np.array([line for line, opens in enumerate(opens_row) if opens])
    xs, ys = outer_edges(layout, paper), np.array([row_edge(layout, line, paper) for line in tops])
    walls = find_walls(layout, tops, xs, ys, paper)
    floors = find_floors(layout, tops, walls, n_header * is_grouped)
    return tile(xs, ys, floors, walls)


@kernel
def outer_edges(layout: Layout, paper: Paper) -> Array:
    """Take the table's sides out to the ends of its rules, or of its shading."""
    xs, first = layout.xs.copy(), layout.phrases[0]
    reach = MAX_MARGIN * first.size
    for boundary in layout.ruled:
        if boundary[0] >= 0 and xs[0] - reach < paper.across[boundary[0]].low < xs[0]:
            xs[0] = paper.across[boundary[0]].low
        if (
            boundary[-1] >= 0
            and xs[-1] < paper.across[boundary[-1]].high < layout.xs[-1] + 3 * reach
        ):
            xs[-1] = paper.across[boundary[-1]].high
    return xs


@kernel
def row_edge(layout: Layout, line: int, paper: Paper) -> float:
    if max(layout.ruled[line]) >= 0:
        return float(paper.across[max(layout.ruled[line])].at)
    above = layout.phrases[layout.starts[line] - 1]
    below = layout.phrases[layout.starts[line] % len(layout.phrases)]
    if line == 0:
        return float(below.y - HALF_LINE * below.size)
    if line == len(layout.starts) - 1:
        return float(above.y + HALF_LINE * above.size)
    return float(above.y + below.y) / 2


@kernel
def find_walls(layout: Layout, tops: Array, xs: Array, ys: Array, paper: Paper) -> Array:
    """Open where a phrase runs across a column edge, unless other lines of the row stop at it."""
    walls = np.full((len(xs), len(ys) - 1), UNDRAWN, np.int8)
    for row in range(len(ys) - 1):
        y = layout.phrases[layout.starts[tops[row]]].y
        for edge, x in enumerate(xs):
            if rule_between(paper.down, x - 2, x + 2, y) >= 0:
                walls[edge, row] = DRAWN
            elif 0 < edge < len(xs) - 1:
                balance = 0
                for slots in layout.slots[tops[row] : tops[row + 1]]:
                    if slots[edge - 1] != EMPTY and slots[edge] != EMPTY:
                        balance += 1 if slots[edge - 1] == slots[edge] else -1
                walls[edge, row] = OPEN if balance > 0 else UNDRAWN
    return walls


@kernel
def find_floors(layout: Layout, tops: Array, walls: Array, n_grouped: int) -> Array:
    """Open in a grouped header under all but the headings, and where a rule skips a merged cell."""
    n_cols = layout.slots.shape[1]
    floors = np.full((len(tops), n_cols), UNDRAWN, np.int8)
    for row, line in enumerate(tops):
        n_ruled = sum([rule >= 0 for rule in layout.ruled[line]])
        for col in range(n_cols):
            if layout.ruled[line, col] >= 0:
                floors[row, col] = DRAWN
            elif 0 < line < n_grouped:
                spans = walls[col, row - 1] == OPEN or walls[col + 1, row - 1] == OPEN
                is_spanned = walls[col, row] == OPEN or walls[col + 1, row] == OPEN
                floors[row, col] = UNDRAWN if spans or is_spanned else OPEN
            elif 0 < row < len(tops) - 1 and n_ruled and is_merged_stub(layout, tops, row, col):
                floors[row, col] = OPEN
    return floors


@kernel
def is_merged_stub(layout: Layout, tops: Array, row: int, col: int) -> bool:
    """In a table that rules its rows, a leading column that the rule leaves out, with one label."""
    if max(layout.ruled[tops[row], : col + 1]) >= 0 or min(layout.ruled[tops[row], -1:]) < 0:
        return False
    top, bottom = tops[row], tops[row]
    while top > 0 and layout.ruled[top, col] < 0:
        top -= 1
    while bottom < tops[-1] and layout.ruled[bottom, col] < 0:
        bottom += 1
    n_labels = 0
    for k in range(len(tops) - 1):
        if top <= tops[k] < bottom:
            n_labels += max(layout.slots[tops[k] : tops[k + 1], col]) != EMPTY
    return n_labels == 1
