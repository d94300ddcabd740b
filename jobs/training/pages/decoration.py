"""The rules and shading of a table."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from tablemill.engine.pdf.page import FILL, HORIZONTAL, VERTICAL
from tablemill.engine.style import BLACK, WHITE
from tablemill.jobs.training.pages.canvas import Run, Shape
from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.draft import Draft, DraftCell
from tablemill.jobs.training.pages.grid import TableGeometry
from tablemill.jobs.training.pages.look import TableDesign

Merges = dict[tuple[int, int], DraftCell]  # the merged cell that covers a row and column
Stroke = tuple[float, float, float]  # where a rule lies, then where it starts and stops


def merges_of(grid: TableGeometry) -> Merges:
    return {
        (cell.row + i, cell.col + j): cell
        for cell in grid.lines
        if cell.row_span * cell.col_span > 1
        for i in range(cell.row_span)
        for j in range(cell.col_span)
    }


def stretches(places: Iterable[int]) -> list[tuple[int, int]]:
    """Ascending numbers, joined into half-open ranges."""
    found: list[tuple[int, int]] = []
    for place in places:
        start = found.pop()[0] if found and found[-1][1] == place else place
        found.append((start, place + 1))
    return found


def rules(dice: Dice, draft: Draft, look: TableDesign, grid: TableGeometry) -> list[Shape]:
    color = WHITE if look.has_white_rules else dice.pick(*[BLACK] * 4, 0x808080, 0xC8C8C8, 0x3B78B8)
    is_cut = not look.has_typed_bars and dice.chance(0.45)  # in one piece for each cell
    slit, merges, shapes = dice.pick(0, 0, 0.25) * is_cut, merges_of(grid), []
    for y, start, stop in horizontals(dice, draft, look, grid, merges):
        xs = [start, *(x for x in grid.xs if is_cut and start + 1 < x < stop - 1), stop]
        shapes += [Shape(HORIZONTAL, a + slit, y, b - slit, y, color) for a, b in pairwise(xs)]
    for x, start, stop in verticals(dice, draft, look, grid, merges):
        ys = [start, *(y for y in grid.ys if is_cut and start + 1 < y < stop - 1), stop]
        shapes += [Shape(VERTICAL, x, a + slit, x, b - slit, color) for a, b in pairwise(ys)]
    return shapes


def group_starts(dice: Dice, draft: Draft, grid: TableGeometry) -> set[int]:
    """The rows that open a section, a label over several rows, or else a block of rows."""
    head = draft.roles.count("header")
    tall = [c for c in grid.lines if c.row >= head and c.row_span > 1 and c.col == 0]
    starts = {row for row, role in enumerate(draft.roles) if role == "section"}
    if starts and dice.chance(0.4):
        starts |= {row + 1 for row in starts}
    if tall:
        starts |= {c.row for c in grid.lines if c.col == 0 and c.row >= head}
    return starts or set(range(head, len(grid.ys), dice.randint(3, 6)))


def horizontals(
    dice: Dice, draft: Draft, look: TableDesign, grid: TableGeometry, merges: Merges
) -> Iterator[Stroke]:
    xs, ys, roles, drawn = grid.xs, grid.ys, draft.roles, look.rules
    head, last, trim = roles.count("header"), len(ys) - 1, dice.pick(0, look.gap / 2, look.gap / 3)
    drop, is_doubled = look.leading / 2 * bool(look.dash), dice.chance(0.12) and not look.dash
    first, groups = int("bare_stub" in drawn), group_starts(dice, draft, grid)
    figures = [col for col, column in enumerate(draft.columns) if column.kind == "figure"]
    pieces = [(xs[col] + trim, xs[col + 1] - trim) for col in figures]
    total_rule = pieces if draft.kind == "accounts" or dice.chance(0.3) else [(xs[first], xs[-1])]
    if "groups" in drawn and dice.chance(0.5):  # partial rules between the inner labels
        groups |= {c.row for c in grid.lines if c.col == 1 and c.row_span > 1}

    def across(row: int, y: float) -> list[Stroke]:
        cols = (
            c
            for c in range(first, len(xs) - 1)
            if (row, c) not in merges or merges[row, c].row == row
        )
        return [(y, xs[start], xs[stop]) for start, stop in stretches(cols)]

    for row, y in enumerate(ys):
        if row < head and "bare_header" in drawn:
            continue
        if row in (0, last):
            if ("bottom" if row else "top") in drawn:
                yield from across(row, y + (drop if row else -drop))
                if is_doubled and "sides" not in drawn:
                    yield from across(row, y + (1.5 if row else -1.5))
            elif row and roles[row - 1] == "total" and look.rules_totals and not look.dash:
                yield from ((y + shift, a, b) for a, b in total_rule for shift in (0, 1.5))
        elif row < head:
            if "levels" in drawn and (look.has_typed_bars or not look.dash):
                yield from across(row, y + drop)
        elif row == head:
            if "header" in drawn:
                yield from across(row, y + drop)
            if look.header_gap:
                yield from across(row, y + look.header_gap)
        elif look.has_typed_bars:
            yield from across(row, y + drop) if "rows" in drawn else ()
        elif not look.dash:
            if "rows" in drawn or ("groups" in drawn and row in groups):
                yield from across(row, y)
            elif look.rules_totals and "total" in (roles[row], roles[row - is_doubled]):
                yield from ((y, a, b) for a, b in total_rule)
    for cell in grid.lines if "levels" not in drawn else ():
        below = cell.row + cell.row_span
        is_group = below < head and cell.col_span > 1 and look.underlines_groups
        if is_group or (below == head and look.underlines_titles):
            yield ys[below] + drop, xs[cell.col] + trim, xs[cell.col + cell.col_span] - trim


def verticals(
    dice: Dice, draft: Draft, look: TableDesign, grid: TableGeometry, merges: Merges
) -> Iterator[Stroke]:
    xs, ys, drawn, head = grid.xs, grid.ys, look.rules, draft.roles.count("header")
    if look.dash and not look.has_typed_bars:
        return
    last, chosen = len(xs) - 1, {1} if "stub" in drawn else set()
    if "few" in drawn:
        chosen = {max(1, sum(column.kind != "figure" for column in draft.columns) % last)}
        starts = {c.col for c in merges.values() if c.row < head and c.col_span > 1}
        chosen |= dice.pick(starts, starts, {dice.randint(1, max(1, last - 1))})
    for col in range(int("bare_stub" in drawn), last + 1):
        is_side = col in (0, last)
        in_body = "sides" in drawn if is_side else "columns" in drawn or col in chosen
        in_header = in_body or (not is_side and "header_columns" in drawn)
        in_header &= "bare_header" not in drawn and (is_side or "open_header" not in drawn)
        rows = [
            row
            for row in range(len(ys) - 1)
            if (in_header if row < head else in_body)
            and ((row, col) not in merges or merges[row, col].col == col)
        ]
        cut = head if look.header_gap else 0
        for start, stop in stretches(r for r in rows if r < cut) + stretches(
            r for r in rows if r >= cut
        ):
            yield xs[col], ys[start] + look.header_gap * (0 < head == start), ys[stop]


def typed(shapes: list[Shape], look: TableDesign) -> list[Run]:
    """The rules as characters, with a "+" wherever two of them meet."""
    font, pitch, step = look.font, look.font.width(look.dash), look.leading
    across = [shape for shape in shapes if shape.kind == HORIZONTAL]
    if not look.has_typed_bars:
        return [
            Run(
                look.dash * int((s.x1 - s.x0) / pitch),
                s.x0,
                s.y0 + 0.25 * font.size,
                font,
                is_last=False,
            )
            for s in across
        ]
    down, runs = [shape for shape in shapes if shape.kind == VERTICAL], []

    def place(x: float) -> int:
        return int(x / pitch - 0.5)

    for s in across:
        joints = {place(v.x0) for v in down if v.y0 - step < s.y0 < v.y1 + step}
        text = "".join(
            "+" if i in joints else look.dash for i in range(place(s.x0), place(s.x1) + 1)
        )
        runs.append(Run(text, place(s.x0) * pitch, s.y0 + 0.3 * font.size, font, is_last=False))
    for v in down:
        ruled = [s.y0 for s in across if s.x0 <= v.x0 <= s.x1]
        for line in range(round((v.y1 - v.y0) / step)):
            y = v.y0 + (line + 0.5) * step
            if all(abs(y - other) > step / 2 for other in ruled):
                runs.append(Run("|", place(v.x0) * pitch, y + 0.3 * font.size, font, is_last=False))
    return runs


def fills(dice: Dice, draft: Draft, look: TableDesign, grid: TableGeometry) -> Iterator[Shape]:
    unit, parity = dice.pick("row", "cell", "line"), dice.pick(0, 1)
    other, slit = dice.pick(None, None, None, WHITE, 0xEDF2F9), dice.pick(0, 0, 0, 0.25, 0.75)
    xs, ys, merges, head = grid.xs, grid.ys, merges_of(grid), draft.roles.count("header")
    count = len(xs) - 1
    marked = dice.pick([0], [dice.randrange(count)], list(range(1, count, 2)))
    for row, role in enumerate(draft.roles[: len(ys) - 1]):
        is_whole, cols = unit == "row", list(range(count))
        if role == "header":
            color = look.header_shade
        elif look.shading == "zebra":
            color = look.shade if row % 2 == parity else other
        elif look.shading == "column":
            color, is_whole, cols = look.shade, False, marked
        else:
            is_shaded = look.shading == "all" or (look.shading and role != "data")
            color = look.shade if is_shaded else None
        if color is None:
            continue
        # A cell over several rows takes the colour of its first.
        is_whole &= not any(merges[row, c].row_span > 1 for c in cols if (row, c) in merges)
        top = ys[row] + look.header_gap * (0 < head == row)
        for col in [0] if is_whole else cols:
            cell = (
                DraftCell("", row, 0, 1, count)
                if is_whole
                else merges.get((row, col), DraftCell("", row, col))
            )
            if (cell.row, cell.col) != (row, col):
                continue
            x0, x1, bottom = xs[col], xs[col + cell.col_span], ys[row + cell.row_span]
            yield Shape(FILL, x0 + slit, top + slit, x1 - slit, bottom - slit, color)
            lines = int((bottom - top) / look.leading + 0.01) if unit == "line" else 0
            inset, y = min(look.gap / 2, 5.4), (top + bottom - lines * look.leading) / 2
            for _ in range(lines):
                yield Shape(FILL, x0 + inset, y, x1 - inset, y := y + look.leading, color)
