"""Give a drafted table its column widths and row heights."""

import re
from itertools import accumulate
from typing import NamedTuple

from tablemill.jobs.training.pages.draft import Draft, DraftCell
from tablemill.jobs.training.pages.flow import END, MIDDLE, START, Flow
from tablemill.jobs.training.pages.fonts import WrappedLine, widest_word, wrap
from tablemill.jobs.training.pages.look import TableDesign

# The part of a figure before the place where it lines up with those above and below.
BEFORE_POINT = re.compile(r"\D*\d+(?:[ ,]\d{3})*|.*")
BEFORE_MARKS = re.compile(r"[(−-]?[\d ,.]*\d(?=\)?(?:\*+|\^.| [!r])?$)|.*")
BULLET = re.compile(r"([•-]|\d[.)]) (.+)")


class Extent(NamedTuple):
    """The room that a column's entries take before and after the place where they line up."""

    before: float
    after: float


class TableGeometry(NamedTuple):
    xs: list[float]  # the edges of columns, in the middle of their gaps
    ys: list[float]  # the edges of rows
    spacers: list[float]  # blank space at the top of each row
    extents: list[Extent]
    lines: dict[DraftCell, list[WrappedLine]]


def lead(text: str, look: TableDesign) -> str:
    match = (BEFORE_POINT if look.aligns_points else BEFORE_MARKS).match(text)
    return match[0] if match else text


def fit(flow: Flow, draft: Draft, look: TableDesign, starts_mid_row: bool) -> TableGeometry | None:
    """None if the table is too wide, or if no row of its body has room."""
    extents = measure(draft, look)
    widths = share_width(flow, draft, look, extents)
    if widths is None:
        return None
    spare = flow.width - sum(widths) - look.gap * len(widths)
    left = flow.left + spare * flow.dice.pick(START, START, MIDDLE, MIDDLE, 0.15)
    xs = list(accumulate((width + look.gap for width in widths), initial=left))
    lines = {cell: break_lines(cell, draft, look, xs) for cell in draft.cells}
    head = draft.roles.count("header")
    if starts_mid_row:
        first = [cell for cell in lines if cell.row == head]
        gone = flow.dice.randint(0, max([1, *(len(lines[cell]) for cell in first)]) - 1)
        lines |= {cell: lines[cell][gone:] for cell in first}
    spacers = [spacer(draft, look, row) for row in range(len(draft.roles))]
    ys = list(accumulate(row_heights(flow, draft, look, lines, spacers), initial=flow.y))
    rows = sum(y <= flow.bottom for y in ys[1:])
    if head <= rows < len(draft.roles) and flow.dice.chance(0.7):  # a row runs off the foot
        room = flow.bottom - ys[rows] - spacers[rows] - look.padding
        if room > 2 * look.leading:
            ys[rows + 1], rows = flow.bottom, rows + 1
    while rows and draft.roles[rows - 1] == "section":
        rows -= 1
    if rows < max(1 if starts_mid_row else 2, head + 1):
        return None
    shown = {}
    for cell, found in lines.items():
        if cell.row < rows <= cell.row + cell.row_span:
            room = ys[rows] - ys[cell.row] - spacers[cell.row] - look.padding + 0.01
            while found and height_of(found, look) > room:
                found.pop()
        if found and cell.row < rows:
            shown[cell._replace(row_span=min(cell.row_span, rows - cell.row))] = found
    return TableGeometry(xs, ys[: rows + 1], spacers, extents, shown)


def measure(draft: Draft, look: TableDesign) -> list[Extent]:
    before, after = [0.0] * len(draft.columns), [0.0] * len(draft.columns)
    for text, row, col, _, col_span, depth in draft.cells:
        if col_span == 1 and draft.roles[row] != "header":
            font, column = look.font_of(draft, row, col), draft.columns[col]
            is_ranged = column.kind == "figure" and column.align == END
            head = font.width(lead(text, look)) if is_ranged else 0
            whole = max(map(font.width, text.split("\n"))) + depth * look.indent
            before[col] = max(before[col], head + bool(column.currency) * look.font.size * 1.2)
            after[col] = max(after[col], whole - head + look.suffix_gap * is_ranged)
    return [Extent(*pair) for pair in zip(before, after, strict=True)]


def share_width(
    flow: Flow, draft: Draft, look: TableDesign, extents: list[Extent]
) -> list[float] | None:
    """Each column gets the least it needs, then text grows toward one line, then all spread."""
    dice, em, columns = flow.dice, look.font.size, draft.columns
    title_room, text_room = em * dice.pick(2, 4, 7, 14), em * dice.skewed(10, 60)
    if look.is_tight and dice.chance(0.5):
        title_room = em  # headings wrap at every word, and all but touch
    least, wanted = [], []
    for col, (column, extent) in enumerate(zip(columns, extents, strict=True)):
        font, body = look.fonts["header"].styled(0 if col else look.stub_style), sum(extent)
        narrowest = 9 * em if look.hang or draft.kind == "accounts" else look.least_text
        floor = min(body, narrowest + look.indent * (col == 0)) if column.kind == "text" else body
        if draft.roles[0] == "header" and look.turns(draft, DraftCell(column.title, 0, col)):
            across = len(wrap(column.title, font, look.turned_length)) * look.leading
            least.append(max(floor, across, em))
            wanted.append(least[-1])
            continue
        least.append(
            max(floor, widest_word(column.title, font), 2 * em * flow.writer.is_chinese, em)
        )
        wanted.append(
            max(least[-1], min(body, text_room), min(font.width(column.title), title_room))
        )
    room = flow.width - look.gap * len(columns) - sum(least)
    if room < 0:
        return None
    growth = min(1, room / (sum(wanted) - sum(least) + 1e-6))
    widths = [low + growth * (high - low) for low, high in zip(least, wanted, strict=True)]
    spare = (
        (room + sum(least) - sum(widths)) * dice.pick(1, 1, 1, dice.random()) * look.is_stretched
    )
    widest = max(widths[1:])
    shares = dice.pick(
        [1.0] * len(widths),
        [widest - min(width, widest) + em for width in widths],
        [dice.random() for _ in widths],
        [10.0 if column.kind == "text" else 1.0 for column in columns],
    )
    return [w + spare * share / sum(shares) for w, share in zip(widths, shares, strict=True)]


def break_lines(
    cell: DraftCell, draft: Draft, look: TableDesign, xs: list[float]
) -> list[WrappedLine]:
    is_header, column = draft.roles[cell.row] == "header", draft.columns[cell.col]
    if look.turns(draft, cell):
        return wrap(cell.text, look.fonts["header"], look.turned_length)
    if column.kind != "text" and cell.col_span == 1 and not is_header:
        return [WrappedLine(cell.text, 0, True)] if cell.text.strip() else []
    width = xs[cell.col + cell.col_span] - xs[cell.col] - look.gap - cell.depth * look.indent
    hang = look.hang if column.align == START and not is_header else 0
    font = look.font_of(draft, cell.row, cell.col)
    if not (look.bullet_indent and column.align == START and width > 3 * look.bullet_indent):
        return wrap(cell.text, font, width, hang)
    lines = []
    for paragraph in cell.text.split("\n"):
        item = BULLET.fullmatch(paragraph)
        bullet, text, indent = (
            (item[1], item[2], look.bullet_indent) if item else ("", paragraph, 0)
        )
        for i, line in enumerate(wrap(text, font, width - indent)):
            lines.append(WrappedLine(line.text, indent, line.is_last, "" if i else bullet))
    return lines


def spacer(draft: Draft, look: TableDesign, row: int) -> float:
    role, above = draft.roles[row], draft.roles[row - 1]
    if row == 0 or role == "header":
        return look.leading * bool(look.dash and row and look.underlines_groups)
    if above == "header":
        return look.leading if look.dash else look.header_gap or look.spacer / 2
    if look.has_typed_bars:
        return look.leading * ("rows" in look.rules)
    if look.last_row_drop and row == len(draft.roles) - 1 > draft.roles.count("header") + 1:
        return look.last_row_drop
    body_row = row - draft.roles.count("header")
    starts_block = look.rows_per_block and body_row % look.rows_per_block == 0
    if starts_block:
        return look.spacer or look.leading
    return look.spacer * (role == "section" or "total" in (above, role if look.hang else ""))


def height_of(lines: list[WrappedLine], look: TableDesign) -> float:
    return len(lines) * look.leading + sum(line.is_last for line in lines[:-1]) * look.paragraph_gap


def row_heights(
    flow: Flow,
    draft: Draft,
    look: TableDesign,
    lines: dict[DraftCell, list[WrappedLine]],
    spacers: list[float],
) -> list[float]:
    heights = [space + look.leading for space in spacers]
    for cell in sorted(lines, key=lambda cell: cell.row_span):
        padding = look.header_padding if draft.roles[cell.row] == "header" else look.padding
        last = cell.row + cell.row_span - 1
        needed = spacers[cell.row] + height_of(lines[cell], look) + padding
        if look.turns(draft, cell):
            length = max((look.fonts["header"].width(line.text) for line in lines[cell]), default=0)
            needed = spacers[cell.row] + length + padding + look.font.size / 2
        heights[last] = max(heights[last], needed - sum(heights[cell.row : last]))
    return [height + look.unevenness * flow.dice.random() ** 3 for height in heights]
