"""Choose a page's paper, type and columns, and fill them with blocks."""

from collections.abc import Callable
from dataclasses import replace

from tablemill.engine.pdf.page import VERTICAL
from tablemill.jobs.training.pages import charts, lookalikes, prose
from tablemill.jobs.training.pages.canvas import Canvas, Shape
from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.flow import Flow
from tablemill.jobs.training.pages.fonts import Font
from tablemill.jobs.training.pages.labelled import LabelledPage
from tablemill.jobs.training.pages.look import Look
from tablemill.jobs.training.pages.tables import KINDS, table
from tablemill.jobs.training.pages.writer import Writer

Block = Callable[[Flow], None]
BLOCKS: dict[Block, float] = {
    prose.paragraphs: 20,
    prose.heading: 10,
    prose.items: 12,
    prose.references: 2,
    prose.numbered_lines: 1,
    prose.panel: 3,
    lookalikes.contents: 3,
    lookalikes.index: 1,
    lookalikes.code: 3,
    lookalikes.equations: 3,
    lookalikes.form: 5,
    lookalikes.signatures: 2,
    lookalikes.choices: 1,
    charts.figure: 10,
}
BESIDE_TABLES = {**BLOCKS, prose.paragraphs: 90, prose.heading: 25, prose.items: 20}
PAPERS = {(595.0, 842.0): 50, (612.0, 792.0): 36, (842.0, 595.0): 9, (482.0, 680.0): 5}
TABLES_PER_PAGE = {0: 43, 1: 35, 2: 15, 3: 7}
MOST_ROWS = 60


def generate_page(seed: int) -> LabelledPage:
    dice = Dice(seed)
    width, height = dice.weighted(PAPERS)
    flow = open_page(dice, width, height)
    add_margins(flow)
    tables = dice.weighted(TABLES_PER_PAGE)
    count = dice.weighted({1: 78, 2: 19, 3: 0 if tables else 7}) if width > 500 else 1
    if count > 1 and tables and dice.chance(0.4):  # a table across the top of the columns
        add_tables(flow, 1, dice.count(3, 20))
        tables -= 1
    columns = split(flow, count)
    homes = [dice.randrange(count) for _ in range(tables)]
    for i, column in enumerate(columns):
        fill(
            column,
            homes.count(i),
            BESIDE_TABLES if flow.canvas.cells or tables or count > 1 else BLOCKS,
        )
    return flow.canvas.finish(width, height)


def open_page(dice: Dice, width: float, height: float) -> Flow:
    writer = Writer(dice, dice.weighted({"en": 55, "zh": 25, "ru": 20}))
    family = dice.weighted({"Times": 46, "Helvetica": 47, "Courier": 0 if writer.is_chinese else 7})
    is_typed = family == "Courier"
    stretch = 1 if is_typed or writer.is_chinese else dice.pick(1, 1, 1, dice.uniform(0.82, 1.12))
    size = (
        dice.pick(7, 8, 9, 10) if is_typed else dice.pick(8, 9, 9.5, 10, 10, 10.5, 11, 11, 12, 12)
    )
    font = Font(family, size, dice.pick(0, 0, 0, 0, 0x231F20), stretch)
    spacing = (
        dice.uniform(1.3, 2)
        if dice.chance(0.7 if writer.is_chinese else 0.2)
        else dice.uniform(1.1, 1.3)
    )
    margin, is_justified = dice.uniform(32, 90), not is_typed and dice.chance(0.5)
    box = margin, width - margin, dice.uniform(55, 90), height - dice.uniform(55, 90)
    return Flow(dice, writer, Canvas(dice, is_typed), font, spacing, is_justified, *box)


def add_margins(flow: Flow) -> None:
    dice, em = flow.dice, flow.em
    if dice.chance(0.6):
        header = replace(flow, spacing=1.15, y=flow.y - em * dice.uniform(2.6, 4))
        header.bottom = flow.y - 1
        prose.running_line(
            header, dice.pick(1.25, 2.45) * em if flow.y - header.y > 3 * em else 1.25 * em
        )
    if dice.chance(0.75):
        top = flow.bottom + em * dice.uniform(0.6, 2)
        prose.running_line(replace(flow, spacing=1.15, y=top, bottom=top + 2.4 * em), -2)
    if dice.chance(0.1):
        footnotes = replace(flow, spacing=1.15, y=flow.bottom - em * dice.uniform(2, 6))
        flow.bottom = footnotes.y - em / 2
        footnotes.rule(flow.left, flow.at(0.3), -2)
        prose.notes(footnotes)


def split(flow: Flow, count: int) -> list[Flow]:
    if count == 1:
        return [flow]
    font = flow.font._replace(size=min(flow.em, 10.5 - count / 2))
    gutter = font.size * flow.dice.uniform(1, 3)
    pitch = (flow.width + gutter) / count
    lefts = [flow.left + i * pitch for i in range(count)]
    if flow.dice.chance(0.12) and flow.y < flow.bottom:
        flow.canvas.draw(
            *(
                Shape(VERTICAL, x - gutter / 2, flow.y, x - gutter / 2, flow.bottom)
                for x in lefts[1:]
            )
        )
    return [replace(flow, font=font, left=x, right=x + pitch - gutter) for x in lefts]


def fill(flow: Flow, tables: int, blocks: dict[Block, float]) -> None:
    dice, top = flow.dice, flow.y
    end = flow.bottom if dice.chance(0.7) else dice.uniform(top + 100, flow.bottom)
    is_continued, is_long = top < 100 and dice.chance(0.22), tables == 1 and dice.chance(0.42)
    while tables and flow.lines_left > 5:
        for _ in range(0 if is_continued else dice.pick(0, 1, 1, 2)):
            add_block(
                flow,
                blocks,
                flow.y + (flow.bottom - flow.y) * (0.2 if is_long else 0.8 / (tables + 1)),
            )
        count = dice.randint(1, tables)
        rows = (
            dice.randint(20, MOST_ROWS)
            if is_long
            else dice.pick(dice.count(1, 8), dice.count(3, 20), dice.randint(5, 30 // tables))
        )
        add_tables(flow, count, rows, is_continued)
        tables, is_continued = tables - count, False
    while flow.y < end and flow.lines_left > 2:
        add_block(flow, blocks, flow.bottom)


def add_block(flow: Flow, blocks: dict[Block, float], bottom: float) -> None:
    part = replace(flow, bottom=bottom)
    if part.lines_left > 2:
        flow.dice.weighted(blocks)(part)
        flow.y = min(part.y, bottom)
        flow.skip(flow.dice.uniform(0.1, 1))


def add_tables(flow: Flow, count: int, rows: int, is_continued: bool = False) -> None:
    """Tables of one kind and look, with little between them."""
    dice, kind = flow.dice, flow.dice.weighted(KINDS)
    look, near = Look(flow, kind), replace(flow, spacing=min(flow.spacing, dice.uniform(1.15, 1.5)))
    above = dice.weighted(
        {
            prose.caption: 11,
            prose.heading: 6,
            lookalikes.form if kind == "statement" else lead_in: 2,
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
        headless = 0.6 if is_continued else 0.25 if kind == "glossary" else 0.04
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
