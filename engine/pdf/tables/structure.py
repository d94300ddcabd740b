"""Turn the cell model's answers for a region's slots into a grid."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.tables.characters import COLON, UPPER
from tablemill.engine.pdf.tables.contents import cell_at
from tablemill.engine.pdf.tables.drawing import NONE, Drawing, rule_between
from tablemill.engine.pdf.tables.grid import DRAWN, OPEN, UNDRAWN, Grid, slot_owners, tile
from tablemill.engine.pdf.tables.phrases import is_figure
from tablemill.engine.pdf.tables.regions import SURE_ODDS, log_chance_of
from tablemill.engine.pdf.tables.slots import Slots
from tablemill.engine.pdf.text.lines import NO_OWNER
from tablemill.engine.pdf.text.spelling import PARTS_PER_FRAME

# The cell model gives the log odds of each of these for each slot.
CELL_OUTPUTS = ("line_opens_row", "line_is_header", "above.is_same_cell", "right.is_same_cell")
OPENS_ROW, IS_HEADER, JOINS_ABOVE, JOINS_RIGHT = range(4)

SPAN_ODDS = 2.5  # for a label that needs no more than its own column

# In ems.
HALF_LINE = 0.65  # from the middle of the first or last line to the table's edge
MAX_SPACE = 0.5
MIN_OUTDENT = 0.3
BLANK_LINE = 2.0  # between the middles of the lines on both sides of one
MAX_MARGIN = 6.0  # from the text to the end of a rule that still gives the table's side


@kernel
def build_grid(slots: Slots, odds: Array, drawing: Drawing) -> tuple[Grid, Array, int, float]:
    """The grid, its rows' first lines, its header rows, and the log of the chance that it holds.

    `odds` has a row for each line, and in it one for each column.
    """
    opens, heads = line_means(odds, OPENS_ROW), line_means(odds, IS_HEADER)
    n_header_lines = count_header_lines(heads)
    tops = row_tops(slots, opens, n_header_lines)
    xs, ys = outer_edges(slots, drawing.across), np.empty(len(tops))
    n_header_rows, log_chance = 0, 0.0
    for row, line in enumerate(tops):
        ys[row] = row_edge(slots, line, drawing.across)
        n_header_rows += line < n_header_lines
    for line in range(1, len(opens)):
        log_chance += log_chance_of(opens[line]) + log_chance_of(heads[line])
    walls, log_walls = find_walls(slots, odds, tops, xs, drawing.down)
    floors = find_floors(slots, odds, tops, opens, n_header_rows)
    part_blanks(tile(xs, ys, floors, walls), slots, tops, floors, walls)
    return tile(xs, ys, floors, walls), tops, n_header_rows, log_chance + log_walls


@kernel
def line_means(odds: Array, output: int) -> Array:
    means = np.zeros(len(odds))
    for line in range(len(odds)):
        for col in range(odds.shape[1]):
            means[line] += odds[line, col, output] / odds.shape[1]
    return means


@kernel
def count_header_lines(odds: Array) -> int:
    best, best_total, total = 0, 0.0, 0.0
    for line in range(len(odds)):
        total += odds[line]
        if total > best_total:
            best, best_total = line + 1, total
    return best


@kernel
def row_tops(slots: Slots, opens: Array, n_header_lines: int) -> Array:
    """The first line of each row, and the end.

    The model proposes, but a row never holds two amounts of one column: stacked in a cell, they
    could be read as one number that was never printed.
    """
    n_lines, n_cols = slots.first.shape
    tops, n, last_amounts = np.zeros(n_lines + 1, np.int64), 1, np.full(n_cols, NONE, np.int64)
    for line in range(1, n_lines):
        if line > n_header_lines and is_set_off(slots, tops[n - 1], line, opens[line]):
            tops[n] = line
            n += 1
            continue
        stacked_on = NONE
        for col in range(1, n_cols if line > n_header_lines else 0):
            if is_amount(slots, line - 1, col):
                last_amounts[col] = line - 1
            if last_amounts[col] >= tops[n - 1] and is_stacked(slots, last_amounts[col], line, col):
                stacked_on = max(stacked_on, last_amounts[col])
        tops[n] = line
        for other in range(stacked_on + 1, line if stacked_on != NONE and opens[line] <= 0 else 0):
            tops[n] = other if opens[other] > opens[tops[n]] else tops[n]
        n += opens[line] > 0 or (stacked_on != NONE and opens[tops[n]] > -SURE_ODDS)
    tops[n] = n_lines
    return tops[: n + 1]


@kernel
def is_set_off(slots: Slots, top: int, line: int, odds: float) -> bool:
    """Whether a line's layout shows that it is no part of the row that opens at `top`."""
    if slots.first[line, 0] == NONE:
        return False
    label = slots.phrases[slots.first[line, 0]]
    if is_lone_label(slots, line - 1) and odds > -SURE_ODDS:
        over = slots.phrases[slots.first[line - 1, 0]]
        if over.is_bold and not label.is_bold and label.opening == UPPER:  # a section's first item
            return True
    if count_texts(slots, line) == slots.first.shape[1]:
        is_under_blank = slots.ys[line] - slots.ys[line - 1] > BLANK_LINE * label.size
        return bool(is_under_blank and odds > -SURE_ODDS)
    if not (is_lone_label(slots, line) and is_lone_label(slots, line - 1)):
        return False
    above = slots.phrases[slots.last[line - 1, 0]]
    if line - 1 == top:
        return bool(above.closing == COLON)  # a section, and the first section in it
    if slots.first[top, 0] == NONE or not is_amount(slots, top, 1):
        return False
    # A wrapped label never moves left, unless it is centred and so also reaches further right.
    start = min(above.x0, slots.phrases[slots.first[top, 0]].x0)
    return bool(label.x0 < start - MIN_OUTDENT * label.size and label.x1 < above.x1)


@kernel
def count_texts(slots: Slots, line: int) -> int:
    n = 0
    for first in slots.first[line]:
        n += first != NONE
    return n


@kernel
def is_lone_label(slots: Slots, line: int) -> bool:
    return bool(slots.first[line, 0] != NONE and count_texts(slots, line) == 1)


@kernel
def is_amount(slots: Slots, line: int, col: int) -> bool:
    if slots.last[line, col] == NONE:
        return False
    phrase = slots.phrases[slots.last[line, col]]
    return bool(phrase.n_digits and not phrase.n_letters)


@kernel
def is_stacked(slots: Slots, above: int, line: int, col: int) -> bool:
    """Whether two amounts are alike, as a value and its range in brackets are not."""
    if not is_amount(slots, line, col):
        return False
    upper, lower = slots.phrases[slots.last[above, col]], slots.phrases[slots.last[line, col]]
    return bool(upper.opening == lower.opening and upper.closing == lower.closing)


@kernel
def outer_edges(slots: Slots, rules: Array) -> Array:
    """Take the table's sides out to the ends of its rules."""
    xs, reach = slots.xs.copy(), MAX_MARGIN * slots.phrases[0].size
    for line in range(len(slots.floors)):
        left, right = slots.floors[line, 0], slots.floors[line, -1]
        if left != NONE and slots.xs[0] - reach < rules[left].low < xs[0]:
            xs[0] = rules[left].low
        if right != NONE and xs[-1] < rules[right].high < slots.xs[-1] + 3 * reach:
            xs[-1] = rules[right].high
    return xs


@kernel
def row_edge(slots: Slots, line: int, rules: Array) -> float:
    for rule in slots.floors[line]:
        if rule != NONE:
            return float(rules[rule].at)
    if 0 < line < len(slots.ys):
        return float(slots.ys[line - 1] + slots.ys[line]) / 2
    if line:
        return float(slots.ys[-1] + HALF_LINE * slots.phrases[-1].size)
    top = slots.ys[0] - HALF_LINE * slots.phrases[0].size
    for phrase in slots.phrases:
        top = min(top, phrase.y0)  # a turned heading stands high over its line
    return float(top)


@kernel
def find_walls(
    slots: Slots, odds: Array, tops: Array, xs: Array, rules: Array
) -> tuple[Array, float]:
    n_rows, log_chance = len(tops) - 1, 0.0
    walls, joins = np.full((len(xs), n_rows), UNDRAWN, np.int8), np.zeros((n_rows, len(xs)))
    for row in range(n_rows):
        first, stop = tops[row], tops[row + 1]
        for edge in range(1, len(xs) - 1):
            for line in range(first, stop):
                joins[row, edge] += odds[line, edge - 1, JOINS_RIGHT] / (stop - first)
            log_chance += log_chance_of(joins[row, edge])
        for line in range(first, stop):
            keep_texts_apart(slots, line, joins[row])
    treat_sections_alike(slots, tops, joins)
    for row in range(n_rows):
        y = (slots.ys[tops[row]] + slots.ys[tops[row + 1] - 1]) / 2
        for edge, x in enumerate(xs):
            if rule_between(rules, x - 2, x + 2, y) != NONE:
                walls[edge, row] = DRAWN
            elif joins[row, edge] > 0:
                walls[edge, row] = OPEN
    return walls, log_chance


@kernel
def treat_sections_alike(slots: Slots, tops: Array, joins: Array) -> None:
    """Let all the labels that stand alone in the first column span the table, or none of them.

    One that runs past its column has no say, and keeps its own span if the model is sure of it.
    """
    is_lone, total = np.ones(len(joins), np.bool_), 0.0
    for row in range(len(joins)):
        fits = True
        for line in range(tops[row], tops[row + 1]):
            is_lone[row] &= is_lone_label(slots, line)
            fits &= slots.phrases[slots.last[line, 0]].x1 <= slots.xs[1]
        is_lone[row] &= fits or joins[row, 1] < SURE_ODDS
        for edge in range(1, len(slots.xs) - 1):
            total += (joins[row, edge] - SPAN_ODDS) * (is_lone[row] and fits)
    for row in range(len(joins) if total else 0):
        for edge in range(1, len(slots.xs) - 1 if is_lone[row] else 0):
            joins[row, edge] = total


@kernel
def keep_texts_apart(slots: Slots, line: int, joins: Array) -> None:
    """Undo the weakest join between two texts that stand well apart, unless the model is sure."""
    before, weakest = NONE, 0
    for col in range(slots.first.shape[1]):
        if before != NONE and (weakest <= before or joins[col] < joins[weakest]):
            weakest = col
        if slots.first[line, col] == NONE:
            continue
        if before != NONE:
            left, right = (
                slots.phrases[slots.last[line, before]],
                slots.phrases[slots.first[line, col]],
            )
            are_amounts = is_amount(slots, line, before) and is_amount(slots, line, col)
            if right.x0 - left.x1 > MAX_SPACE * left.size and (
                are_amounts or joins[weakest] < SURE_ODDS
            ):
                joins[weakest] = min(joins[weakest], 0.0)
        before = col


@kernel
def find_floors(slots: Slots, odds: Array, tops: Array, opens: Array, n_header_rows: int) -> Array:
    n_cols = slots.first.shape[1]
    floors = np.full((len(tops), n_cols), UNDRAWN, np.int8)
    for col in range(n_cols):
        has_figure = False  # the cell above
        for row, line in enumerate(tops):
            is_inner = 0 < row < len(tops) - 1 and row != n_header_rows
            adds_figure = row < len(tops) - 1 and holds_figure(slots, line, tops[row + 1], col)
            if slots.floors[line, col] != NONE:
                floors[row, col] = DRAWN
            elif is_inner and odds[line, col, JOINS_ABOVE] > 0 and not (has_figure and adds_figure):
                is_parted = opens[line] <= 0 and is_set_off(slots, tops[row - 1], line, opens[line])
                floors[row, col] = UNDRAWN if is_parted else OPEN
            has_figure = adds_figure or (has_figure and floors[row, col] == OPEN)
    return floors


@kernel
def holds_figure(slots: Slots, start: int, stop: int, col: int) -> bool:
    for line in range(start, stop):
        if slots.last[line, col] != NONE and is_figure(slots.phrases[slots.last[line, col]]):
            return True
    return False


@kernel
def part_blanks(grid: Grid, slots: Slots, tops: Array, floors: Array, walls: Array) -> None:
    """Close the partitions inside each merged cell that has no text."""
    for cell in grid.cells:
        bottom, right, is_blank = cell.row + cell.row_span, cell.col + cell.col_span, True
        for line in range(tops[cell.row], tops[bottom]):
            for col in range(cell.col, right):
                is_blank &= slots.first[line, col] == NONE
        for row in range(cell.row, bottom if is_blank else 0):
            for col in range(cell.col, right):
                floors[row, col], walls[col, row] = (
                    max(floors[row, col], UNDRAWN),
                    max(walls[col, row], UNDRAWN),
                )


@kernel
def own_phrases(grid: Grid, tops: Array, slots: Slots, order: Array, pieces: Array) -> Array:
    """The owner of each piece. A phrase goes whole to its slot's cell, even if it overflows."""
    cells, owners, row = slot_owners(grid), np.full(len(pieces), NO_OWNER, np.int64), 0
    for i, piece in enumerate(pieces):
        if piece.angle % 90:  # slanted text is in no phrase
            home = cell_at(grid, cells, np.float64(piece.x), np.float64(piece.y))
            owners[i] = max(PARTS_PER_FRAME * home, NO_OWNER)
    for k, phrase in enumerate(slots.phrases):
        row += slots.places[k, 0] == tops[row + 1]
        for i in order[phrase.start : phrase.stop]:
            owners[i] = PARTS_PER_FRAME * cells[row, slots.places[k, 1]]
    return owners
