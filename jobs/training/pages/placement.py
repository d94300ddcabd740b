"""Place tables on a page: stacked, side by side, in frames, or beside a caption or a chart."""

from dataclasses import replace

from tablemill.engine.pdf.page import VERTICAL
from tablemill.engine.style import BOLD
from tablemill.jobs.training.pages import charts, diagrams, lookalikes, prose
from tablemill.jobs.training.pages.canvas import Shape, frame
from tablemill.jobs.training.pages.flow import Flow
from tablemill.jobs.training.pages.look import TableDesign
from tablemill.jobs.training.pages.tables import KINDS, table

LEAST_SHARED_WIDTH = 36  # ems of a column in which something else fits beside a table
COMPACT_KINDS = {"statistics": 6, "results": 2, "accounts": 1, "register": 2, "particulars": 0.5}


def arrange(flow: Flow, count: int, rows: int, is_continued: bool) -> None:
    is_wide = flow.width > LEAST_SHARED_WIDTH * flow.em
    before = len(flow.canvas.cells)
    if not is_continued and flow.lines_left > 10:
        place = flow.dice.weighted(
            {
                None: 74,
                framed: 5,
                side_by_side: 10 * is_wide,
                beside_caption: 8 * is_wide,
                beside_chart: 4 * is_wide,
                beside_text: 3 * is_wide,
            }
        )
        if place:
            place(flow, rows)
            flow.skip(flow.dice.uniform(0.5, 1.5))
    if count := count - (len(flow.canvas.cells) > before):
        add_tables(flow, count, rows, is_continued)


def add_tables(flow: Flow, count: int, rows: int, is_continued: bool = False) -> None:
    """Tables of one kind and look, with little between them."""
    dice, kind = flow.dice, flow.dice.weighted(KINDS)
    look, near = (
        TableDesign(flow, kind),
        replace(flow, spacing=min(flow.spacing, dice.uniform(1.15, 1.5))),
    )
    above = dice.weighted(
        {
            prose.caption: 11,
            prose.heading: 6,
            lookalikes.form if kind == "statement" else lead_in: 2,
            fields: 2.5,
            lookalikes.ticked_line: 1,
            None: 3,
        }
    )
    # Reports often repeat one table, header and all, for each of several subjects.
    twin = dice.getstate() if dice.chance(0.45) else None
    for i in range(count):
        is_continued &= i == 0
        if above and not is_continued:
            for _ in range(dice.pick(1, 1, 2, 3) if above is prose.heading else 1):
                above(near)
            if kind in ("statistics", "accounts") and dice.chance(0.25):
                prose.units(near)
        near.skip(dice.skewed(0.1, 1.2) + bool(look.dash) + (i > 0 and not above))
        headless = 0.6 if is_continued else 0.25 if kind in ("glossary", "ranking") else 0.06
        has_header = (i > 0 and not above) or not dice.chance(headless)
        resumed = dice.getrandbits(32)
        if twin:
            dice.setstate(twin)
        grid = table(near, kind, look, rows, is_continued, has_header)
        dice.seed(resumed + i)
        if not grid:
            break
        near.skip(dice.skewed(0.1, 0.8))
        left = grid.xs[0] if grid.xs[0] < near.at(0.3) else near.left
        below = replace(near, left=left, font=look.font)
        if not above and dice.chance(0.5):
            prose.caption(below)
        elif dice.chance(0.4):
            prose.notes(below)
        near.y = below.y + flow.em * dice.skewed(0.2, 2)
        rows = dice.randint(max(1, rows // 2), rows + 2)
    flow.y = near.y


def lead_in(flow: Flow) -> None:
    flow.pour(flow.writer.prose(2)[:-1] + flow.writer.colon)


def fields(flow: Flow) -> None:
    """A few lines of "label: value", as they stand above the table of a report or an invoice."""
    dice, writer = flow.dice, flow.writer
    across = dice.randint(1, max(1, min(4, int(flow.width / flow.em / 12))))
    font, gap = flow.font.styled(dice.pick(0, 0, BOLD)), dice.pick(0, 0.2, 0.5)
    for _ in range(dice.randint(1, 4)):
        for i in range(across):
            label = writer.any("titles") + writer.colon + writer.space
            value = dice.pick(writer.any("places"), writer.any("dates"), writer.spell("@-####"))
            fits = font.width(label + value) < flow.width / across - flow.em
            if fits and dice.chance(0.9):
                flow.put(value, flow.put(label, flow.at(i / across), font=font))
        flow.skip(1 + gap)


def halves(flow: Flow, share: float, gutter: float) -> tuple[Flow, Flow]:
    x, spacing = flow.at(share), min(flow.spacing, 1.4)
    return (
        replace(flow, right=x - gutter / 2, spacing=spacing),
        replace(flow, left=x + gutter / 2, spacing=spacing),
    )


def side_by_side(flow: Flow, rows: int) -> None:
    dice, canvas, kind = flow.dice, flow.canvas, flow.dice.weighted(COMPACT_KINDS)
    parts = halves(flow, dice.pick(0.5, dice.uniform(0.4, 0.6)), flow.em * dice.uniform(1.5, 4))
    look, first = TableDesign(flow, kind), len(canvas.runs)
    above = dice.pick(prose.caption, prose.caption, prose.heading, None, None)
    if not above and not look.rules & {"header", "sides"}:  # or the two would read as one
        above = prose.caption
    for part in parts:
        if above:
            above(part)
        part.skip(0.4 + bool(look.dash))
    if dice.chance(0.7):
        parts[0].y = parts[1].y = max(part.y for part in parts)
    else:
        parts[1].skip(dice.uniform(0, 3))
    twin, resumed = dice.getstate() if dice.chance(0.35) else None, dice.getrandbits(32)
    for part in parts:
        if twin:
            dice.setstate(twin)
        table(part, kind, look, min(rows, 25), False, True)
        dice.seed(resumed := resumed + 1)
        rows = dice.pick(rows, max(2, rows + dice.randint(-4, 4)))
        if dice.chance(0.2):
            look = TableDesign(flow, kind)
    if canvas.order == "line" and not canvas.pads:
        canvas.runs[first:] = sorted(canvas.runs[first:], key=lambda run: (round(run.y), run.x))
    flow.y = max(part.y for part in parts)


def lone_table(flow: Flow, rows: int, kinds: dict[str, float]) -> bool:
    kind = flow.dice.weighted(kinds)
    return table(flow, kind, TableDesign(flow, kind), rows, False, True) is not None


def beside_caption(flow: Flow, rows: int) -> None:
    dice, share, gutter = flow.dice, flow.dice.uniform(0.18, 0.3), flow.em * flow.dice.uniform(1, 3)
    margin, body = halves(flow, share, gutter)
    if dice.chance(0.25):
        body, margin = halves(flow, 1 - share, gutter)
    if lone_table(body, rows, KINDS):
        margin.y += dice.pick(0, 0, dice.uniform(0, 0.5)) * (body.y - flow.y)
        margin.is_justified = False
        font = flow.font.scaled(dice.uniform(0.8, 1))
        margin.pour(flow.writer.any("captions"), font.styled(dice.pick(0, BOLD)))
        margin.pour(flow.writer.phrase(24, 4), font)
        flow.y = max(margin.y, body.y)


def beside_text(flow: Flow, rows: int) -> None:
    dice = flow.dice
    body, text = dice.sample(
        halves(flow, dice.uniform(0.42, 0.58), flow.em * dice.uniform(1.5, 3)), 2
    )
    add_tables(body, 1, min(rows, 12))
    text.bottom = min(body.y + flow.em, flow.bottom)
    while text.lines_left > 1:
        prose.paragraphs(text)
    flow.y = max(body.y, text.bottom)


def beside_chart(flow: Flow, rows: int) -> None:
    dice, inset = flow.dice, flow.dice.pick(0, flow.em * flow.dice.uniform(0.3, 1))
    if dice.chance(0.6):
        prose.caption(flow)
        flow.skip(0.4)
    inner = replace(flow, left=flow.left + inset, right=flow.right - inset, y=flow.y + inset)
    left, right = halves(inner, share := dice.uniform(0.45, 0.65), 2 * inset)
    body, plot = (left, right) if share > 0.5 else (right, left)
    if not lone_table(body, max(rows, 8), COMPACT_KINDS):
        return
    bottom = min(max(body.y, flow.y + 70), flow.bottom) + inset
    plot.left, plot.right, plot.bottom = plot.left + flow.em, plot.right - flow.em, bottom - flow.em
    plot.font = flow.font._replace(size=dice.uniform(6, 8))
    plot.y += flow.em / 2
    is_roomy = plot.bottom - plot.y > charts.LEAST_HEIGHT and plot.width > 150
    dice.pick(diagrams.trend, charts.columns_and_lines if is_roomy else diagrams.trend)(plot)
    if dice.chance(0.8):
        flow.canvas.draw(*frame(flow.left, flow.y, flow.right, bottom))
        if dice.chance(0.6):
            flow.canvas.draw(Shape(VERTICAL, inner.at(share), flow.y, inner.at(share), bottom))
    flow.y = bottom


def framed(flow: Flow, rows: int) -> None:
    """One frame round a table with its title and notes."""
    dice, inset = flow.dice, flow.em * flow.dice.uniform(0.4, 1.5)
    inner = replace(flow, left=flow.left + inset, right=flow.right - inset, y=flow.y + inset)
    inner.bottom, inner.spacing = flow.bottom - inset, min(flow.spacing, 1.4)
    prose.caption(inner)
    inner.skip(dice.uniform(0.3, 1.2))
    lone_table(inner, rows, KINDS)
    inner.skip(dice.uniform(0.3, 1))
    if dice.chance(0.75):
        prose.notes(inner)
    bottom = min(inner.y + inset / 2, flow.bottom)
    flow.canvas.draw(*frame(flow.left, flow.y, flow.right, bottom))
    flow.y = bottom
