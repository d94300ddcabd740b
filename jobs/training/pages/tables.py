"""Paint a table, and record which cell each run of its text belongs to."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator

from tablemill.engine.style import BOLD
from tablemill.jobs.training.pages import decoration, numeric, scientific, spans, textual
from tablemill.jobs.training.pages.canvas import Canvas, Run
from tablemill.jobs.training.pages.draft import Draft, DraftCell
from tablemill.jobs.training.pages.flow import END, MIDDLE, START, Flow
from tablemill.jobs.training.pages.grid import TableGeometry, fit, height_of, lead
from tablemill.jobs.training.pages.look import TableDesign

DRAFTERS = {
    "statistics": numeric.statistics,
    "ranking": numeric.ranking,
    "accounts": numeric.accounts,
    "statement": textual.statement,
    "register": textual.register,
    "glossary": textual.glossary,
    "results": scientific.results,
    "ticks": scientific.ticks,
    "passages": textual.long_passages,
    "clauses": textual.clauses,
    "particulars": textual.particulars,
}
KINDS: dict[str, float] = {
    "statistics": 26,
    "results": 16,
    "accounts": 11,
    "ranking": 5,
    "statement": 8,
    "register": 19,
    "passages": 14,
    "clauses": 3,
    "glossary": 3,
    "ticks": 4,
    "particulars": 3,
}
MOST_COLUMNS = 14
ATTEMPTS = 6


def table(
    flow: Flow, kind: str, look: TableDesign, rows: int, is_continued: bool, has_header: bool
) -> TableGeometry | None:
    """Draws nothing if no table of this kind fits."""
    dice = flow.dice
    columns = min(MOST_COLUMNS, int(flow.width / (3 * look.font.size + look.gap)))
    rows = min(rows, int((flow.bottom - flow.y) / (look.leading + look.padding)))
    for _ in range(ATTEMPTS):
        draft = DRAFTERS[kind](flow.writer, max(columns, 2), rows)
        if {"top", "bottom"} <= look.rules and 2 * len(draft.columns) <= min(columns, 6):
            draft = (
                folded(draft) if kind in ("statistics", "results") and dice.chance(0.15) else draft
            )
        # Only rules tell a reader that a row or two, or a lone cell, are a table's end.
        is_tail = is_continued and ({"rows", "bottom"} <= look.rules or look.has_verticals)
        # With no header, rule or band, terms beside their meanings are a list.
        is_list = kind == "glossary" and not look.rules and not look.shading
        if (rows > 3 or is_tail) and not has_header and not is_list:
            behead(draft)
        if not draft.roles:
            return None
        spans.match_to_look(dice, draft, look)
        grid = fit(flow, draft, look, starts_mid_row=is_continued and dice.chance(0.6))
        if grid and len({cell.col for cell in grid.lines}) > (0 if is_tail else 1):
            grid = spans.without_unseen(draft, look, grid)
            paint(flow, draft, look, grid)
            flow.y = grid.ys[-1] + look.leading * bool(look.dash)
            return grid
        columns = min(columns, len(draft.columns) + 1) - 1
    return None


def folded(draft: Draft) -> Draft:
    """Move the lower half of the body beside the upper, under the same headings and rules."""
    head, count = draft.roles.count("header"), len(draft.columns)
    half = (len(draft.roles) - head + 1) // 2
    if half < 3 or set(draft.roles[head:]) != {"data"} or any(c.row_span > 1 for c in draft.cells):
        return draft
    cells = [c for c in draft.cells if c.row < head + half]
    cells += [c._replace(col=c.col + count) for c in draft.cells if c.row < head]
    cells += [
        c._replace(row=c.row - half, col=c.col + count) for c in draft.cells if c.row >= head + half
    ]
    return Draft(draft.kind, draft.columns * 2, cells, draft.roles[: head + half])


def behead(draft: Draft) -> None:
    head = draft.roles.count("header")
    draft.cells = [cell._replace(row=cell.row - head) for cell in draft.cells if cell.row >= head]
    del draft.roles[:head]


def paint(flow: Flow, draft: Draft, look: TableDesign, grid: TableGeometry) -> None:
    canvas, dice = flow.canvas, flow.dice
    order = canvas.order
    cells = sorted(
        grid.lines, key=lambda c: (c.col, c.row) if order == "column" else (c.row, c.col)
    )
    if order == "cell" and dice.chance(0.15):  # a report writer's boxes, drawn in no useful order
        cells.sort(key=lambda cell: cell.row + dice.gauss(0, 1.5))
    first = record(canvas, draft, cells)
    runs = [
        run for i, cell in enumerate(cells) for run in set_cell(cell, first + i, draft, look, grid)
    ]
    if look.bold_share:
        runs = [emphasised(run) if dice.chance(look.bold_share) else run for run in runs]
    if canvas.marks_ends and order == "cell":
        runs = with_empty_cells(runs, cells, first, look, grid)
    fills, rules = (
        list(decoration.fills(dice, draft, look, grid)),
        decoration.rules(dice, draft, look, grid),
    )
    if look.dash:
        runs, rules = runs + decoration.typed(rules, look), []
    if order == "line":
        runs.sort(key=lambda run: (round(run.y), run.x))
    timing = dice.pick("before", "after", "by row", "by row")
    canvas.draw(*{"before": fills + rules, "after": fills}.get(timing, []))
    waiting = deque(sorted(fills + rules, key=lambda shape: shape.y0) if timing == "by row" else [])
    for run in runs:
        while waiting and waiting[0].y0 < run.y:
            canvas.draw(waiting.popleft())
        canvas.write(run)
    canvas.draw(*(rules if timing == "after" else waiting))


def emphasised(run: Run) -> Run:
    """Set a plain figure in bold, which leaves its width as it is."""
    is_plain = run.text.replace(".", "").isdigit()
    return run._replace(font=run.font.styled(BOLD)) if is_plain else run


def record(canvas: Canvas, draft: Draft, cells: list[DraftCell]) -> int:
    """Note the answers, leaving out rows and columns in which nothing starts."""
    first, number = len(canvas.cells), canvas.cells[-1][0] + 1 if canvas.cells else 0
    rows, cols = sorted({c.row for c in cells}), sorted({c.col for c in cells})
    for cell in cells:
        row, col = bisect_left(rows, cell.row), bisect_left(cols, cell.col)
        row_span = bisect_left(rows, cell.row + cell.row_span) - row
        col_span = bisect_left(cols, cell.col + cell.col_span) - col
        canvas.cells.append(
            (number, row, col, row_span, col_span, draft.roles[cell.row] == "header")
        )
    return first


def set_cell(
    cell: DraftCell, index: int, draft: Draft, look: TableDesign, grid: TableGeometry
) -> Iterator[Run]:
    role, column, lines = draft.roles[cell.row], draft.columns[cell.col], grid.lines[cell]
    font, extent = look.font_of(draft, cell.row, cell.col), grid.extents[cell.col]
    align, valign = alignment(cell, draft, look)
    left = grid.xs[cell.col] + look.gap / 2 + cell.depth * look.indent * (align == START)
    right = grid.xs[cell.col + cell.col_span] - look.gap / 2
    padding = look.header_padding if role == "header" else look.padding
    top = grid.ys[cell.row] + grid.spacers[cell.row] + padding / 2
    room = grid.ys[cell.row + cell.row_span] - padding / 2 - top
    if look.turns(draft, cell):
        x = (left + right - (len(lines) - 1) * look.leading) / 2 + 0.3 * font.size
        for i, line in enumerate(lines):
            rise = (room - font.width(line.text)) / 2 if valign == MIDDLE else font.size / 4
            y = top + room - rise
            yield Run(line.text, x + i * look.leading, y, font, index, line.is_last, is_turned=True)
        return
    y = top + valign * (room - height_of(lines, look)) + look.leading / 2 + 0.3 * look.font.size
    is_figure = column.kind == "figure" and role != "header" and cell.col_span == 1
    for i, line in enumerate(lines, 1):
        width = font.width(line.text.rstrip())
        spare = right - left - line.indent - width
        x = left + line.indent + align * spare
        if is_figure and align == END:
            start = left + look.figure_inset * (right - left - sum(extent))
            x = start + extent.before - font.width(lead(line.text, look))
            if column.currency and (role == "total" or draft.roles[cell.row - 1] != "data"):
                yield Run(column.currency, max(left, start - 2 * font.size), y, font, index, False)
        slack = spare if look.is_justified and align == START and not line.is_last else 0
        if line.bullet:
            yield Run(line.bullet + " ", left, y, font, index, False)
        if is_figure and align == END and look.suffix_gap and line.text[-1] in ")%":
            yield Run(line.text[:-1], x, y, font, index, False)
            x += font.width(line.text[:-1]) + look.suffix_gap
            yield Run(line.text[-1], x, y, font, index)
        else:
            yield Run(line.text, x, y, font, index, line.is_last, slack)
        has_leaders = look.has_leaders and cell.col == 0 and role in ("data", "total")
        if (
            has_leaders
            and i == len(lines)
            and align == START
            and not is_figure
            and (valign == END or i == 1)
        ):
            dot = ". " if look.aligns_points else "."
            if (dots := int((spare - font.width(" ")) / font.width(dot))) > 1:
                yield Run(dot * dots, right - dots * font.width(dot), y, font)
        y += look.leading + look.paragraph_gap * line.is_last


def alignment(cell: DraftCell, draft: Draft, look: TableDesign) -> tuple[float, float]:
    """Across and down."""
    column = draft.columns[cell.col]
    if draft.roles[cell.row] == "header":
        if cell.col_span > 1:
            is_flush = look.header_align == START and (look.underlines_groups or look.is_tight)
            return START if is_flush else MIDDLE, look.header_valign
        follows = look.header_align is None or (cell.col == 0 and look.aligns_points)
        return column.align if follows else look.header_align or START, look.header_valign
    if cell.col_span > 1 and draft.roles[cell.row] == "section":
        return look.section_align, START
    if cell.col_span > 1:
        return look.section_align if look.has_verticals else START, look.valign
    if cell.row_span > 1:
        return column.align, look.span_valign
    if look.figures_sink:
        return column.align, END if column.kind == "figure" else START
    return column.align, look.valign


def with_empty_cells(
    runs: list[Run], cells: list[DraftCell], first: int, look: TableDesign, grid: TableGeometry
) -> list[Run]:
    """Word processors draw the end of a paragraph as a space, even in an empty cell."""
    places = {
        (c.row + i, c.col + j) for c in cells for i in range(c.row_span) for j in range(c.col_span)
    }
    keyed, place = [], (0, 0)
    for run in runs:
        if run.cell >= first:
            place = cells[run.cell - first].row, cells[run.cell - first].col
        keyed.append((place, run))
    for row, top in enumerate(grid.ys[:-1]):
        y = top + grid.spacers[row] + (look.padding + look.leading) / 2 + 0.3 * look.font.size
        for col, x in enumerate(grid.xs[:-1]):
            if (row, col) not in places:
                keyed.append(((row, col), Run(" ", x + look.gap / 2, y, look.font)))
    return [run for _, run in sorted(keyed, key=lambda pair: pair[0])]
