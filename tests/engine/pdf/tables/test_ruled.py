"""Grids and merged cells come from the rules, however those are drawn."""

from collections.abc import Callable
from itertools import pairwise

import pytest
from reportlab.lib.colors import black, lightblue, white

from tests.drawing import LEFT, TOP, Document, Pen, Shard, as_rows
from tests.drawing.pen import HEIGHT, WIDTH

ROWS = [["Item", "Count", "Price"], ["Bolts", "12", "0.40"], ["Nuts", "30", "0.15"]]
XS, YS = [100, 200, 300, 400], [200, 220, 240, 260]
Segment = tuple[float, float, float, float]
FLOORS: list[Segment] = [(XS[0], y, XS[-1], y) for y in YS]
WALLS: list[Segment] = [(x, YS[0], x, YS[-1]) for x in XS]

shard = Shard()


def write(pen: Pen, rows: list[list[str]] = ROWS) -> None:
    for y, texts in zip(YS, rows, strict=False):
        for x, text in zip(XS, texts, strict=False):
            pen.text(x + 6, y + 14, text)


def ruled(
    segments: list[Segment],
    rule: Callable[..., object] = Pen.line,
    rows: list[list[str]] = ROWS,
) -> Document:
    return shard.add(lambda pen: ([rule(pen, *segment) for segment in segments], write(pen, rows)))


def thin_rectangle(pen: Pen, x0: float, y0: float, x1: float, y1: float) -> None:
    pen.box(x0 - 0.25, y0 - 0.25, x1 + 0.25, y1 + 0.25, filled=True)


def dashes(pen: Pen, x0: float, y0: float, x1: float, y1: float) -> None:
    n = int(x1 - x0 + y1 - y0) // 4
    points = [(x0 + (x1 - x0) * k / n, y0 + (y1 - y0) * k / n) for k in range(n + 1)]
    for start, end in list(pairwise(points))[::2]:
        pen.line(*start, *end)


def double(pen: Pen, x0: float, y0: float, x1: float, y1: float) -> None:
    for offset in (-1, 1):
        pen.line(x0 + offset, y0 + offset, x1 + offset, y1 + offset)


def falling_short(pen: Pen, x0: float, y0: float, x1: float, y1: float) -> None:
    dx, dy = 1.5 * (x1 > x0), 1.5 * (y1 > y0)
    pen.line(x0 + dx, y0 + dy, x1 - dx, y1 - dy)


def overshooting(pen: Pen, x0: float, y0: float, x1: float, y1: float) -> None:
    dx, dy = 4 * (x1 > x0), 4 * (y1 > y0)
    pen.line(x0 - dx, y0 - dy, x1 + dx, y1 + dy)


@shard.add
def white_on_shading(pen: Pen) -> None:
    pen.canvas.setFillColor(lightblue)
    pen.box(XS[0], YS[0], XS[-1], YS[-1], filled=True)
    pen.canvas.setStrokeColor(white)
    for segment in FLOORS + WALLS:
        pen.line(*segment)
    pen.canvas.setFillColor(black)
    write(pen)


STYLES = {
    "strokes": ruled(FLOORS + WALLS),
    "thin rectangles": ruled(FLOORS + WALLS, thin_rectangle),
    "dashes": ruled(FLOORS + WALLS, dashes),
    "double lines": ruled(FLOORS + WALLS, double),
    "rules that fall short": ruled(FLOORS + WALLS, falling_short),
    "rules that overshoot": ruled(FLOORS + WALLS, overshooting),
    "white on shading": white_on_shading,
    "open sides": ruled(FLOORS + WALLS[1:-1]),
    "open top": ruled(FLOORS[1:] + WALLS),
    "open bottom": ruled(FLOORS[:-1] + WALLS),
    "no outline": ruled(FLOORS[1:-1] + WALLS[1:-1]),
    "underlined words": ruled([*FLOORS, *WALLS, (106, 236, 130, 236), (206, 236, 218, 236)]),
}


@pytest.mark.parametrize("document", STYLES.values(), ids=STYLES)
def test_every_way_of_ruling_gives_the_same_grid(document: Document) -> None:
    assert document.grids == [ROWS]


MERGED = [
    ["类别", "项目", "<", "分值"],
    ["服务", "保洁", "日常", "4"],
    ["^", "^", "专项", "6"],
    ["^", "绿化", "<", "5"],
    ["^", "^", "^", "5"],
    ["合计", "<", "<", "20"],
]
merged = shard.add(lambda pen: pen.table(MERGED))


def test_merged_cells_follow_the_rules_and_a_total_row_takes_nothing_from_above() -> None:
    assert merged.grids == [MERGED]


# The middle column has no rule above the last row, which has none between its first two slots.
T_FLOORS = [*FLOORS[:2], (100, 240, 200, 240), (300, 240, 400, 240), FLOORS[3]]
T_WALLS = [WALLS[0], (200, 200, 200, 240), *WALLS[2:]]
t_shaped = ruled(T_FLOORS + T_WALLS, rows=[*ROWS[:2], ["Total", "", "4.80"]])


def test_where_two_merges_claim_a_slot_the_earlier_cell_keeps_it() -> None:
    assert t_shaped.grids == [[*ROWS[:2], ["Total", "^", "4.80"]]]


@shard.add
def row_in_two_pieces(pen: Pen) -> None:
    pen.table_at_foot(
        [list("ABCDE"), ["1", "a", "Group", "b", "c"], ["2", "d", "^", "e", "f"]], [60] * 5
    )
    pen.turn_page()
    pen.table([["3", "g"]], widths=[60, 60])
    pen.table([["h", "i"]], left=LEFT + 180, widths=[60, 60])


def test_a_last_row_is_whole_though_a_merged_cell_in_it_has_no_rules_above_or_below() -> None:
    [rows] = row_in_two_pieces.grids
    assert rows[-1] == ["3", "g", "^", "h", "i"]


BLANKS = [["Item", "Count"], ["Bolts", ""], ["", "30"], ["", ""]]
blanks = shard.add(lambda pen: pen.table(BLANKS))


def test_a_blank_cell_is_not_a_merge() -> None:
    assert blanks.grids == [BLANKS]


@shard.add
def sideways(pen: Pen) -> None:
    for line in range(12):
        pen.text(LEFT, TOP + 14 * line, "Upright body text fills the top of this page.")
    pen.canvas.translate(WIDTH + 200, 100)
    pen.canvas.rotate(90)
    pen.table(ROWS, top=HEIGHT - 500)


def test_a_sideways_table_on_an_upright_page_is_set_upright() -> None:
    assert [as_rows(table) for table in sideways.tables] == [ROWS]
    assert sideways.rows_of("cells")[0]["bbox"] == pytest.approx([295, 560, 314, 670], abs=0.01)


@shard.add
def framed_page(pen: Pen) -> None:
    pen.box(20, 20, WIDTH - 20, HEIGHT - 20)
    pen.table(ROWS, top=300)


INNER = [["Size", "Count"], ["Small", "4"], ["Large", "9"]]


@shard.add
def nested(pen: Pen) -> None:
    outer = [["Item", "Packing"], ["Bolts", "By size:\n\n\n\n\n\n"], ["Nuts", "Loose"]]
    pen.table(outer, widths=(110, 220))
    pen.table(INNER, TOP + 42, LEFT + 120, widths=(90, 90))


def test_a_table_nested_in_a_cell_is_a_table_of_its_own_and_also_the_text_of_that_cell() -> None:
    outer, inner = nested.grids
    assert inner == INNER
    held = "By size:\nSize Count\nSmall 4\nLarge 9"
    assert outer == [["Item", "Packing"], ["Bolts", held], ["Nuts", "Loose"]]


@shard.add
def boxed_paragraph(pen: Pen) -> None:
    pen.table([["Note: prices exclude tax\nand may change."]], top=150, widths=[400])
    pen.table(ROWS, top=300)


@shard.add
def bar_chart(pen: Pen) -> None:
    pen.table([[""] * 4] * 5, top=100)
    for place, height in enumerate((30, 70, 50, 85)):
        pen.box(LEFT + 30 + 110 * place, 195 - height, LEFT + 80 + 110 * place, 195, filled=True)
        pen.text(LEFT + 45 + 110 * place, 192 - height, str(height))
    pen.table(ROWS, top=300)


@shard.add
def line_chart(pen: Pen) -> None:
    pen.table([[""] * 4] * 5, top=100)
    points = [(LEFT + 55 + 110 * place, y) for place, y in enumerate((170, 130, 160, 115))]
    for start, end in pairwise(points):
        pen.line(*start, *end)
        pen.text(*start, "7.5")
    pen.table(ROWS, top=300)


@pytest.mark.parametrize("document", [framed_page, boxed_paragraph, bar_chart, line_chart])
def test_frames_boxes_and_charts_are_not_tables(document: Document) -> None:
    assert document.grids == [ROWS]
