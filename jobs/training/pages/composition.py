"""Choose a page's paper, type and columns, and fill them with blocks."""

from collections.abc import Callable
from dataclasses import replace

from tablemill.engine.pdf.page import VERTICAL
from tablemill.jobs.training.pages import charts, hanging, lookalikes, page_breaks, prose
from tablemill.jobs.training.pages.canvas import Canvas, Shape
from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.flow import Flow
from tablemill.jobs.training.pages.fonts import Font
from tablemill.jobs.training.pages.labelled import LabelledPage
from tablemill.jobs.training.pages.placement import add_tables, arrange
from tablemill.jobs.training.pages.writer import Writer

Block = Callable[[Flow], None]
BLOCKS: dict[Block, float] = {
    prose.paragraphs: 20,
    prose.heading: 10,
    prose.items: 12,
    prose.references: 2,
    prose.numbered_lines: 1,
    prose.panel: 5,
    hanging.keyed_references: 2,
    hanging.definitions: 2,
    lookalikes.contents: 3,
    lookalikes.index: 1,
    lookalikes.code: 3,
    lookalikes.equations: 3,
    lookalikes.form: 5,
    lookalikes.signatures: 3,
    lookalikes.blanks: 8,
    lookalikes.choices: 1,
    charts.figure: 16,
}
BESIDE_TABLES = {**BLOCKS, prose.paragraphs: 90, prose.heading: 25, prose.items: 20}
PAPERS = {(595.0, 842.0): 50, (612.0, 792.0): 36, (842.0, 595.0): 9, (482.0, 680.0): 5}
TABLES_PER_PAGE = {0: 30, 1: 41, 2: 19, 3: 10}
MOST_ROWS = 60
LOWEST_TOP = 90  # points from the edge of the paper to its text
NUMBERED_SHARE = 0.05  # of the pages with one column
ENDING_SHARE, BEGINNING_SHARE = 0.18, 0.1  # of those that also have a table


def generate_page(seed: int) -> LabelledPage:
    dice = Dice(seed)
    width, height = dice.weighted(PAPERS)
    flow = open_page(dice, width, height)
    add_margins(flow)
    tables = dice.weighted(TABLES_PER_PAGE)
    count = dice.weighted({1: 75, 2: 22, 3: 0 if tables else 7}) if width > 500 else 1
    if count == 1:
        fill_single_column(flow, tables)
    else:
        fill_columns(flow, tables, count)
    return flow.canvas.finish(width, height)


def fill_single_column(flow: Flow, tables: int) -> None:
    dice, blocks = flow.dice, BESIDE_TABLES if tables else BLOCKS
    if dice.chance(NUMBERED_SHARE):
        blocks, tables = {hanging.line_numbering(flow): 1}, tables // 2
    if tables and dice.chance(ENDING_SHARE):
        page_breaks.add_ending(flow)
        tables -= 1
    if tables and dice.chance(BEGINNING_SHARE):
        page_breaks.add_beginning(flow, lambda rest: fill(rest, tables - 1, blocks, is_full=True))
    else:
        fill(flow, tables, blocks)


def fill_columns(flow: Flow, tables: int, count: int) -> None:
    dice = flow.dice
    if tables and dice.chance(0.4):  # a table across the top of the columns
        add_tables(flow, 1, dice.count(3, 20))
        tables -= 1
    columns = split(flow, count)
    homes = [dice.randrange(count) for _ in range(tables)]
    for i, column in enumerate(columns):
        fill(column, homes.count(i), BESIDE_TABLES)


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
    box = margin, width - margin, dice.uniform(55, LOWEST_TOP), height - dice.uniform(55, 90)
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


def fill(flow: Flow, tables: int, blocks: dict[Block, float], is_full: bool = False) -> None:
    dice, top = flow.dice, flow.y
    end = flow.bottom if is_full or dice.chance(0.7) else dice.uniform(top + 100, flow.bottom)
    is_at_top = top <= LOWEST_TOP
    is_continued, is_long = is_at_top and dice.chance(0.22), tables == 1 and dice.chance(0.42)
    if is_at_top and not (tables and is_continued) and dice.chance(0.3):
        prose.carried_over(flow)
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
        if is_continued and dice.chance(0.35):
            rows = dice.pick(1, 1, 2)
        arrange(flow, count, rows, is_continued)
        tables, is_continued = tables - count, False
    while flow.y < end and flow.lines_left > 2:
        add_block(flow, blocks, flow.bottom)


def add_block(flow: Flow, blocks: dict[Block, float], bottom: float) -> None:
    part = replace(flow, bottom=bottom)
    if part.lines_left > 2:
        flow.dice.weighted(blocks)(part)
        flow.y = min(part.y, bottom)
        flow.skip(flow.dice.uniform(0.1, 1))
