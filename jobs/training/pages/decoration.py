"""The rules and shading of a table."""

from collections.abc import Iterator
from itertools import pairwise

from tablemill.engine.pdf.page import FILL, HORIZONTAL, VERTICAL
from tablemill.engine.style import BLACK, WHITE
from tablemill.jobs.training.pages.canvas import Shape
from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.draft import Draft
from tablemill.jobs.training.pages.grid import Grid
from tablemill.jobs.training.pages.look import Look


def rules(dice: Dice, draft: Draft, look: Look, grid: Grid) -> list[Shape]:
    color = dice.pick(
        BLACK, BLACK, BLACK, 0x808080, 0xC8C8C8, 0x3B78B8, WHITE if look.shading == "all" else BLACK
    )
    is_cut, slit = dice.chance(0.45), dice.pick(0, 0, 0.25)  # in one piece for each cell
    shapes = []
    for start, stop, y in horizontals(dice, draft, look, grid):
        xs = [start, *(x for x in grid.xs if is_cut and start < x < stop), stop]
        shapes += [Shape(HORIZONTAL, a + slit, y, b - slit, y, color) for a, b in pairwise(xs)]
    for x, start, stop in verticals(draft, look, grid):
        ys = [start, *(y for y in grid.ys if is_cut and start < y < stop), stop]
        shapes += [Shape(VERTICAL, x, a + slit, x, b - slit, color) for a, b in pairwise(ys)]
    return shapes


def horizontals(
    dice: Dice, draft: Draft, look: Look, grid: Grid
) -> Iterator[tuple[float, float, float]]:
    xs, ys, roles, drawn = grid.xs, grid.ys, draft.roles, look.rules
    head, last, trim = roles.count("header"), len(ys) - 1, dice.pick(0, look.gap / 2, look.gap / 3)
    drop, is_doubled = look.leading / 2 * bool(look.dash), dice.chance(0.12)
    group = dice.randint(3, 6)
    figures = [col for col, column in enumerate(draft.columns) if column.kind == "figure"]
    pieces = [(xs[col] + trim, xs[col + 1] - trim) for col in figures]
    total_rule = pieces if draft.kind == "accounts" or dice.chance(0.3) else [(xs[0], xs[-1])]
    for row, y in enumerate(ys):
        if row in (0, last):
            if ("bottom" if row else "top") in drawn:
                yield xs[0], xs[-1], y + (drop if row else -drop)
                if is_doubled and not look.dash:
                    yield xs[0], xs[-1], y + (1.5 if row else -1.5)
            elif row and roles[row - 1] == "total" and look.rules_totals and not look.dash:
                yield from ((a, b, y + shift) for a, b in total_rule for shift in (0, 1.5))
        elif row == head and "header" in drawn:
            yield xs[0], xs[-1], y + drop
        elif row > head and not look.dash:
            opens = roles[row] == "section" if "section" in roles else (row - head) % group == 0
            if "rows" in drawn or ("groups" in drawn and opens):
                yield xs[0], xs[-1], y
            elif look.rules_totals and "total" in (roles[row], roles[row - is_doubled]):
                yield from ((a, b, y) for a, b in total_rule)
    for cell in grid.lines:
        below = cell.row + cell.row_span
        is_group = below < head and cell.col_span > 1 and look.underlines_groups
        if is_group or (below == head and look.underlines_titles):
            yield xs[cell.col] + trim, xs[cell.col + cell.col_span] - trim, ys[below] + drop


def verticals(draft: Draft, look: Look, grid: Grid) -> Iterator[tuple[float, float, float]]:
    xs, ys, head = grid.xs, grid.ys, draft.roles.count("header")
    if look.dash:
        return
    if "sides" in look.rules:
        yield from ((x, ys[0], ys[-1]) for x in (xs[0], xs[-1]))
    spanning = [cell for cell in grid.lines if cell.col_span > 1]
    for col in range(1, len(xs) - 1):
        is_whole = "columns" in look.rules or ("stub" in look.rules and col == 1)
        stop = len(ys) - 1 if is_whole else head * ("header_columns" in look.rules)
        crossed = [c.row for c in spanning if c.col < col < c.col + c.col_span and c.row < stop]
        for above, below in pairwise([-1, *sorted(crossed), stop]):
            if above + 1 < below:
                yield xs[col], ys[above + 1], ys[below]


def fills(dice: Dice, draft: Draft, look: Look, grid: Grid) -> Iterator[Shape]:
    unit, parity = dice.pick("row", "cell", "line"), dice.pick(0, 1)
    other, slit = dice.pick(None, None, None, WHITE, 0xEDF2F9), dice.pick(0, 0, 0, 0.25, 0.75)
    edges = list(pairwise(grid.xs))
    marked = dice.pick(edges[0], dice.pick(*edges))
    for row, (top, bottom) in enumerate(pairwise(grid.ys)):
        role, spans = draft.roles[row], [(grid.xs[0], grid.xs[-1])] if unit == "row" else edges
        if role == "header":
            color = look.header_shade
        elif look.shading == "zebra":
            color = look.shade if row % 2 == parity else other
        elif look.shading == "column":
            color, spans = look.shade, [marked]
        else:
            is_shaded = look.shading == "all" or (look.shading and role != "data")
            color = look.shade if is_shaded else None
        if color is None:
            continue
        lines = int((bottom - top) / look.leading + 0.01) if unit == "line" else 0
        for x0, x1 in spans:
            yield Shape(FILL, x0 + slit, top + slit, x1 - slit, bottom - slit, color)
            inset, y = min(look.gap / 2, 5.4), (top + bottom - lines * look.leading) / 2
            for _ in range(lines):
                yield Shape(FILL, x0 + inset, y, x1 - inset, y := y + look.leading, color)
