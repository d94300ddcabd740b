"""Which drawings without a full grid are tables, and how they are read."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pytest
from reportlab.lib.utils import simpleSplit

from tablemill.engine.pdf.extraction import extract_pages
from tablemill.engine.pdf.readers import open_pdf
from tests.drawing import LEFT, TOP, Document, Pen, Rows, Shard
from tests.drawing.unruled import HEADINGS, RIGHT, entries, unruled

STOPS = (LEFT, -300, -410, -520)
SALES = [
    ["Region", "Orders", "Revenue", "Margin"],
    ["North", "1,204", "88,410.50", "12.5"],
    ["South coast", "987", "61,002.10", "9.1"],
    ["East", "15,330", "702,118.00", "14.0"],
    ["Western isles", "42", "3,950.75", "7.8"],
    ["Capital", "8,761", "455,209.30", "11.2"],
    ["Uplands", "310", "19,874.00", "6.4"],
]
PROSE = (
    "The committee met twice during the year and reviewed the accounts of each region. It found "
    "that orders had risen in the north, where a new depot opened in March, and that costs had "
    "fallen almost everywhere. Members asked for a fuller account of the losses in transit, "
    "which the carriers have promised to supply before the next meeting takes place. "
)

shard = Shard()


def paragraph(pen: Pen, left: float, top: float, width: float, repeats: int = 1) -> None:
    for index, line in enumerate(simpleSplit(PROSE * repeats, "Helvetica", 10, width)):
        pen.text(left, top + 13 * index, line)


def amid_prose(draw: Callable[[Pen], object]) -> Document:
    def page(pen: Pen) -> None:
        paragraph(pen, LEFT, TOP, 450)
        draw(pen)
        paragraph(pen, LEFT, 420, 450)

    return shard.add(page)


def sales(floors: Sequence[int] = (), walls: Sequence[float] = (), zebra: bool = False) -> Document:
    def draw(pen: Pen) -> None:
        ys = unruled(pen, SALES, STOPS, 160, bold_rows=1, zebra=zebra)
        for floor in floors:
            pen.line(LEFT - 4, ys[floor], RIGHT + 4, ys[floor])
        for x in walls:
            pen.line(x, ys[0], x, ys[-1])

    return amid_prose(draw)


def bare(rows: Rows, stops: Sequence[float], bold_rows: int = 1) -> Document:
    return amid_prose(lambda pen: unruled(pen, rows, stops, 160, bold_rows))


def with_currency_signs(pen: Pen) -> None:
    ys = unruled(pen, SALES, STOPS, 160, bold_rows=1)
    for y in ys[1:-1]:
        pen.text(340, y + 13, "$")


def with_leaders(pen: Pen) -> None:
    rows = [[f"{row[0]} {'.' * (58 - 2 * len(row[0]))}", *row[1:]] for row in SALES[1:]]
    unruled(pen, [SALES[0], *rows], STOPS, 160, bold_rows=1)


def with_decimal_points(pen: Pen) -> None:
    ys = unruled(pen, [DECIMALS[0], *([*row[:3], ""] for row in DECIMALS[1:])], STOPS, 160, 1)
    for y, row in zip(ys[1:], DECIMALS[1:], strict=False):
        pen.text(500 - 5.56 * row[3].index("."), y + 13, row[3])


def with_groups(pen: Pen) -> None:
    pen.text(340, 173, "First quarter", bold=True)
    ys = unruled(pen, SALES, (LEFT, -280, -390, -500), 179, bold_rows=1)
    pen.line(240, 179, 504, 179)
    for y in (160, ys[1], ys[-1]):
        pen.line(LEFT - 4, y, 504, y)


def with_caption_and_note(pen: Pen) -> None:
    pen.text(LEFT, 152, "Table 2. Sales by region in the first quarter", bold=True)
    ys = unruled(pen, SALES, STOPS, 160, bold_rows=1)
    for y in (ys[0], ys[1], ys[-1]):
        pen.line(LEFT - 4, y, RIGHT + 4, y)
    pen.text(LEFT, ys[-1] + 12, "Source: the regional offices. Figures are rounded.", size=8)


MARGINS = ["Margin", "12.5", "9.125", "114.0", "7.85", "11.2", "0.004"]
DECIMALS = [[*row[:3], margin] for row, margin in zip(SALES, MARGINS, strict=True)]
RECORDS = [HEADINGS, *entries(7, 3)]
RECORDS[2][1] = "Standing order for the lease of\nthe northern warehouse"
RECORDS[5][1] = "Refund of the deposit paid for\nthe spring conference"
SECTIONS = [SALES[0], ["Mainland", "", "", ""], *SALES[1:4], ["Elsewhere", "", "", ""], *SALES[4:]]
FRAME = (LEFT - 4, 220, 310, 420, RIGHT + 4)

TABLES = {
    "three lines": (sales(floors=[0, 1, -1]), SALES),
    "only horizontal rules": (sales(floors=range(len(SALES) + 1)), SALES),
    "only vertical rules": (sales(walls=FRAME[1:-1]), SALES),
    "shading alone": (sales(zebra=True), SALES),
    "a frame of unruled rows": (sales(floors=[0, 1, -1], walls=FRAME), SALES),
    "a frame of unruled columns": (sales(range(len(SALES) + 1), FRAME[::4]), SALES),
    "no lines": (sales(), SALES),
    "columns that nearly touch": (bare(SALES, (LEFT, -172, -228, -268)), SALES),
    "decimal points in line": (amid_prose(with_decimal_points), DECIMALS),
    "dot leaders": (amid_prose(with_leaders), SALES),
    "a caption and a note": (amid_prose(with_caption_and_note), SALES),
    "wrapped records": (
        amid_prose(lambda pen: unruled(pen, RECORDS, top=160, bold_rows=1)),
        [[text.replace("\n", " ") for text in row] for row in RECORDS],
    ),
}
currency, grouped = amid_prose(with_currency_signs), amid_prose(with_groups)
sectioned = bare(SECTIONS, STOPS)


@pytest.mark.parametrize("kind", TABLES)
def test_a_table_without_a_full_grid_is_read_whole(kind: str) -> None:
    document, rows = TABLES[kind]
    assert document.grids == [rows]


def test_a_currency_sign_that_stands_apart_stays_with_its_figure() -> None:
    [grid] = currency.grids
    assert [row[2].replace(" ", "") for row in grid[1:]] == [f"${row[2]}" for row in SALES[1:]]


def test_a_group_heading_spans_its_columns() -> None:
    [grid] = grouped.grids
    assert grid[0][1:] == ["First quarter", "<", "<"]
    assert grid[2:] == SALES[1:]


def test_a_section_heading_is_a_row_of_its_own() -> None:
    [grid] = sectioned.grids
    assert [[text.strip("<") for text in row] for row in grid] == SECTIONS


STATEMENT = [HEADINGS, *entries(38, 5)]


@shard.add
def overprinted(pen: Pen) -> None:
    """The table runs on into the bottom margin, where the footer is drawn afterwards."""
    ys = unruled(pen, STATEMENT, bold_rows=1)
    pen.text(285, ys[-3] + 10, "Page 1 of 1", size=8)


def test_a_footer_in_the_gap_of_a_row_leaves_every_entry_whole() -> None:
    [grid] = overprinted.grids
    assert [row[:2] + row[-3:] for row in grid[1:]] == STATEMENT[1:]


@shard.add
def overprinted_in_grey(pen: Pen) -> None:
    ys = unruled(pen, STATEMENT, bold_rows=1)
    pen.canvas.setFillGray(0.5)
    pen.text(LEFT + 8, ys[-3] + 12, "Harbour Bank is registered in England and Wales", size=8)


def test_a_grey_footer_that_collides_with_a_row_does_not_enter_it() -> None:
    assert overprinted_in_grey.grids == [STATEMENT]


def prose_in_columns(pen: Pen) -> None:
    for left in (LEFT, 228, 384):
        paragraph(pen, left, TOP, 140, repeats=3)


def code(pen: Pen) -> None:
    pen.canvas.setFont("Courier", 9)
    lines = [
        "def total(orders):",
        "    amount = 0          # in cents",
        "    count  = 0          # of lines",
        "    for order in orders:",
        "        amount += order.price * order.count",
        "        count  += 1",
        "    return amount, count",
    ]
    for index, line in enumerate(lines):
        pen.canvas.drawString(LEFT, 670 - 11 * index, line)


def chart(pen: Pen) -> None:
    pen.line(110, 170, 110, 330)
    pen.line(110, 330, 480, 330)
    for step in range(5):
        pen.text(85, 333 - 38 * step, str(25 * step))
    for index, height in enumerate([40, 95, 70, 130, 110, 55]):
        pen.box(130 + 58 * index, 330 - height, 160 + 58 * index, 330, filled=True)
        pen.text(137 + 58 * index, 326 - height, str(height * 25 // 38))
        pen.text(134 + 58 * index, 344, str(2018 + index))


TOPICS = ["Introduction", "Scope of the review", "Methods", "Findings by region", "Next steps"]
STEPS = [
    "Check that every crate is sealed before it leaves the depot.",
    "Record the weight on the consignment note.",
    "Hand the second copy to the driver, who must sign it.",
    "File the first copy by the end of the day.",
]
FORM = [
    ["Name:", "Ada Marsh"],
    ["Address:", "4 Mill Lane"],
    ["Phone:", "555 0134"],
    ["Role:", "Buyer"],
]
EQUATIONS = [["y = a x + b", "(1)"], ["E = m g h + m v v / 2", "(2)"], ["p V = n R T", "(3)"]]
NOT_TABLES = {
    "prose in columns": shard.add(prose_in_columns),
    "a numbered list": bare([[f"{n}.", step] for n, step in enumerate(STEPS, 1)], (80, 104), 0),
    "a list with dashes": bare([["-", step] for step in STEPS], (80, 98), 0),
    "a table of contents": bare(
        [
            [str(n), f"{topic} {'.' * (125 - 2 * len(topic))}", str(4 * n - 1)]
            for n, topic in enumerate(TOPICS, 1)
        ],
        (LEFT, 96, -RIGHT),
        0,
    ),
    "code": amid_prose(code),
    "equations": bare(EQUATIONS, (240, -RIGHT), 0),
    "chart labels": amid_prose(chart),
    "a form of labels and values": bare(FORM, (LEFT, 160), 0),
}


@pytest.mark.parametrize("kind", NOT_TABLES)
def test_aligned_text_of_other_kinds_is_no_table(kind: str) -> None:
    assert NOT_TABLES[kind].grids == []


def test_asking_for_ruled_tables_leaves_the_others_out(tmp_path: Path) -> None:
    pen = Pen(tmp_path / "both.pdf")
    pen.table(SALES[:3])
    paragraph(pen, LEFT, 200, 450)
    unruled(pen, SALES, STOPS, 300, bold_rows=1)
    pen.canvas.save()
    with open_pdf(tmp_path / "both.pdf", "pdfium") as pdf:
        assert extract_pages(pdf, [1], "all").fragments["n_rows"].tolist() == [3, 7]
        assert extract_pages(pdf, [1], "ruled").fragments["n_rows"].tolist() == [3]


@shard.add
def numbered_lines(pen: Pen) -> None:
    lines = [
        "Applies to: all documents",
        "Example:",
        "The value is given by the sender",
        "See below",
    ]
    unruled(pen, [[str(310 + k), lines[k % 4]] for k in range(12)], (-50, 72))


@shard.add
def commented_code(pen: Pen) -> None:
    lines = [["{", "# A run"], ['"tool": {', "# See 3.14"], ['"driver": {', "# See 3.18"]]
    unruled(pen, lines * 3, (72, 300))


def test_numbered_lines_and_commented_code_are_no_tables() -> None:
    assert numbered_lines.grids == commented_code.grids == []


ACCOUNTS = [
    ["Item", "", "Losses", "", "Gains"],
    ["Bonds", "$", "(39)", "$", "1,204"],
    ["Interest rate swaps", "", "(82)", "", "987"],
    ["Options", "", "(4)", "", "15,330"],
    ["Forward contracts", "", "(17)", "", "42"],
    ["Total", "$", "(142)", "$", "17,563"],
]
close_signs = bare(ACCOUNTS, (LEFT, 245, -300, 303, -360))


def test_a_dollar_sign_close_after_a_bracket_belongs_to_the_next_amount() -> None:
    [grid] = close_signs.grids
    assert (grid[1], grid[-1]) == (["Bonds", "$ (39)", "$ 1,204"], ["Total", "$ (142)", "$ 17,563"])
