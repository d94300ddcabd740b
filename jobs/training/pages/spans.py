"""Keep a table's merged cells to those that its rules, bands and alignment let a reader see."""

from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.draft import Draft, DraftCell
from tablemill.jobs.training.pages.flow import START
from tablemill.jobs.training.pages.grid import TableGeometry
from tablemill.jobs.training.pages.look import TableDesign


def match_to_look(dice: Dice, draft: Draft, look: TableDesign) -> None:
    roles, count = draft.roles, len(draft.columns)
    # A rule or a band that runs on under a label shows that it belongs to its first row alone.
    is_banded = look.shading == "zebra" and look.span_valign == START
    if is_banded or ("rows" in look.rules and dice.chance(0.2)):
        draft.cells = [
            c if roles[c.row] == "header" else c._replace(row_span=1) for c in draft.cells
        ]
    if dice.chance(0.6) if look.has_verticals else look.shading == "sections":
        draft.cells = [
            c._replace(col_span=count) if roles[c.row] == "section" else c for c in draft.cells
        ]
    is_closed = look.has_verticals and "rows" in look.rules and "bare_stub" not in look.rules
    if is_closed and dice.chance(0.3):
        for _ in range(dice.count(1, 6)):
            merge_at_random(dice, draft)


def merge_at_random(dice: Dice, draft: Draft) -> None:
    plain = {
        (c.row, c.col): c
        for c in draft.cells
        if draft.roles[c.row] == "data" and c.row_span == c.col_span == 1
    }
    if not plain:
        return
    row, col = dice.choice(list(plain))
    down, across = dice.pick((2, 1), (2, 1), (3, 1), (5, 1), (1, 2), (1, 2), (1, 3), (2, 2))
    places = {(row + i, col + j) for i in range(down) for j in range(across)}
    if places <= plain.keys() and across < len(draft.columns):
        draft.cells = [c for c in draft.cells if (c.row, c.col) not in places]
        draft.cells.append(plain[row, col]._replace(row_span=down, col_span=across))


def without_unseen(draft: Draft, look: TableDesign, grid: TableGeometry) -> TableGeometry:
    """Narrow each left-aligned cell to its first column if nothing shows that it covers more."""
    if look.has_verticals:
        return grid

    def seen(cell: DraftCell) -> DraftCell:
        role = draft.roles[cell.row]
        if cell.col_span == 1 or role == "header":
            return cell
        if role == "section" and (look.section_align != START or look.shading == "sections"):
            return cell
        font, column = look.font_of(draft, cell.row, cell.col), draft.columns[cell.col]
        room = grid.xs[cell.col + 1] - grid.xs[cell.col] - look.gap - cell.depth * look.indent
        fits = all(
            line.indent + font.width(line.text.rstrip()) <= room + 0.01 for line in grid.lines[cell]
        )
        return cell._replace(col_span=1) if fits and column.kind != "figure" else cell

    return grid._replace(lines={seen(cell): lines for cell, lines in grid.lines.items()})
