"""The little that a page break leaves of a table: its last lines overleaf, its first at a foot."""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate
from math import inf
from typing import NamedTuple

from tablemill.jobs.training.pages import prose, spans
from tablemill.jobs.training.pages.draft import Draft
from tablemill.jobs.training.pages.flow import Flow
from tablemill.jobs.training.pages.grid import TableGeometry, fit, row_heights, spacer
from tablemill.jobs.training.pages.look import TableDesign
from tablemill.jobs.training.pages.tables import DRAFTERS, paint

KINDS = {"passages": 10, "clauses": 2, "register": 3, "statement": 2, "statistics": 2.5}
ROWS = 6  # of the whole table, which sets the widths of the columns
MOST_COLUMNS = 9
ATTEMPTS = 6


class TablePart(NamedTuple):
    draft: Draft
    look: TableDesign
    grid: TableGeometry

    @property
    def height(self) -> float:
        return self.grid.ys[-1] - self.grid.ys[0]


def add_ending(flow: Flow) -> None:
    """Open the page with a table's last row or two, or the last lines of their cells."""
    if part := invent(flow, ending):
        draw(flow, part)
        flow.skip(flow.dice.pick(0, 0, flow.dice.uniform(0.3, 2)))
        flow.dice.pick(prose.paragraphs, prose.paragraphs, prose.heading, prose.caption)(flow)


def add_beginning(flow: Flow, fill_above: Callable[[Flow], None]) -> None:
    """Close the page with a table's header, alone or over the start of its first row."""
    dice, part = flow.dice, invent(flow, beginning)
    if not part:
        fill_above(flow)
        return
    top = flow.bottom - part.height - flow.em * dice.uniform(0, 2)
    lead = replace(flow, spacing=1.15, y=top - flow.em * dice.uniform(1.3, 2.6), bottom=top)
    fill_above(replace(flow, bottom=lead.y - flow.em / 2))
    dice.pick(prose.caption, prose.caption, prose.heading, prose.paragraphs)(lead)
    draw(replace(flow, y=top), part)


def invent(flow: Flow, cut: Callable[[Flow, TablePart], TablePart]) -> TablePart | None:
    for _ in range(ATTEMPTS):
        kind = flow.dice.weighted(KINDS)
        look = TableDesign(flow, kind)
        if look.dash:
            continue
        draft = DRAFTERS[kind](flow.writer, MOST_COLUMNS, ROWS)
        draft.cells = [
            c if draft.roles[c.row] == "header" else c._replace(row_span=1) for c in draft.cells
        ]
        if grid := fit(replace(flow, bottom=inf), draft, look, starts_mid_row=False):
            part = cut(flow, TablePart(draft, look, spans.without_unseen(draft, look, grid)))
            if is_recognisable(part) and part.height < (flow.bottom - flow.y) / 2:
                return part
    return None


def ending(flow: Flow, whole: TablePart) -> TablePart:
    dice, roles, lines = flow.dice, whole.draft.roles, whole.grid.lines
    first = len(roles) - dice.pick(1, 1, 1, 2)
    if dice.chance(0.55):
        cells = [cell for cell in lines if cell.row == first]
        tallest = max([1, *(len(lines[cell]) for cell in cells)])
        gone = max(tallest - dice.count(1, 6), min(1, tallest - 1))
        lines |= {cell: lines[cell][gone:] for cell in cells}
    repeated = roles.count("header") * dice.chance(0.25)
    if not repeated and "rows" not in whole.look.rules and dice.chance(0.6):
        whole.look.rules -= {"top"}
    return excerpt(flow, whole, [*range(repeated), *range(first, len(roles))])


def beginning(flow: Flow, whole: TablePart) -> TablePart:
    dice, head, lines = flow.dice, whole.draft.roles.count("header"), whole.grid.lines
    kept, rules = dice.count(1, 8), whole.look.rules
    lines |= {cell: found[:kept] for cell, found in lines.items() if cell.row == head}
    has_row = dice.chance(0.6)
    if ("rows" if has_row else "header") in rules:
        rules.add("bottom")
    elif dice.chance(0.6):
        rules.discard("bottom")
    return excerpt(flow, whole, list(range(head + has_row)))


def excerpt(flow: Flow, whole: TablePart, rows: list[int]) -> TablePart:
    draft, look, grid = whole
    lines = {
        cell._replace(row=rows.index(cell.row)): found
        for cell, found in grid.lines.items()
        if found and cell.row in rows
    }
    draft = Draft(draft.kind, draft.columns, list(lines), [draft.roles[row] for row in rows])
    spacers = [spacer(draft, look, row) for row in range(len(rows))]
    ys = list(accumulate(row_heights(flow, draft, look, lines, spacers), initial=0.0))
    return TablePart(draft, look, grid._replace(ys=ys, spacers=spacers, lines=lines))


def is_recognisable(part: TablePart) -> bool:
    """Whether a reader could tell it from a list's item or an indented paragraph."""
    draft, look, grid = part
    cols = {cell.col for cell in grid.lines}
    if "bottom" in look.rules or look.has_verticals:
        return bool(cols - {0})
    is_item = cols == {0, 1} and draft.columns[0].kind == "token" and draft.roles[0] != "header"
    return len(cols) > 1 and not is_item


def draw(flow: Flow, part: TablePart) -> None:
    grid = part.grid._replace(ys=[flow.y + y for y in part.grid.ys])
    paint(flow, part.draft, part.look, grid)
    flow.y = grid.ys[-1]
