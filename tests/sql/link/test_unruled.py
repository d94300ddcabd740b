"""Tables without a grid, across pages."""

from collections.abc import Sequence
from random import Random

import pytest
from reportlab.lib.utils import simpleSplit

from tablemill.engine import style
from tablemill.jobs.stages.macros import connect_with_macros
from tests.drawing import LEFT, TOP, Document, Pen, Rows, Shard
from tests.drawing.unruled import HEADINGS, STOPS, entries, top_for_foot, unruled

WITHDRAWALS, DEPOSITS = [2], [3]
FULL = 36  # rows on a page

shard = Shard()


def statement(
    *pages: Rows, stops: Sequence[float] = STOPS, mirror: float = 0, zebra: bool = False
) -> tuple[Document, Rows]:
    """A table that starts low on its first page, and the rows that it should be read as."""

    def draw(pen: Pen) -> None:
        for number, rows in enumerate(pages):
            move = mirror * (number % 2)
            moved = [stop + move if stop > 0 else stop - move for stop in stops]
            top = TOP if number else top_for_foot(rows)
            unruled(pen, rows, moved, top, int(rows[0] in (HEADINGS, RISKS)), zebra)
            pen.turn_page()

    rows = [[text.replace("\n", " ") for text in row] for page in pages for row in page]
    return shard.add(draw), rows


RISKS = ["Code", "Risk", "Response"]
CAUSES = ["The supplier", "A contractor", "The night shift", "Our carrier", "The head office"]
EVENTS = ["delivers", "reports", "inspects", "invoices"]


def wrapped(text: str) -> str:
    return "\n".join(simpleSplit(text, "Helvetica", 10, 180))


def risks(page: int, count: int) -> list[list[str]]:
    pick = Random(page).choice
    return [
        [
            f"R-{page * 30 + index + 100}",
            wrapped(f"{pick(CAUSES)} {pick(EVENTS)} the goods much later than was agreed"),
            wrapped(f"{pick(CAUSES)} {pick(EVENTS)} them all again within the same week"),
        ]
        for index in range(count)
    ]


FIRST = [HEADINGS, *entries(12, 0)]
STATEMENTS = {
    "all columns on both pages": statement(FIRST, entries(9, 1)),
    "no deposits overleaf": statement(FIRST, entries(9, 1, WITHDRAWALS)),
    "no withdrawals overleaf": statement(FIRST, entries(9, 1, DEPOSITS)),
    "the fuller page later": statement(entries(12, 0, DEPOSITS), entries(9, 1)),
    "no page with both": statement(entries(12, 0, WITHDRAWALS), entries(9, 1, DEPOSITS)),
    "a heading over nothing": statement(
        [HEADINGS, *entries(12, 0, WITHDRAWALS)], entries(9, 1, DEPOSITS)
    ),
    "mirrored margins": statement(FIRST, entries(9, 1, DEPOSITS), mirror=28),
    "a tail of two rows": statement(FIRST, entries(2, 1, DEPOSITS)),
    "a tail of one row": statement(FIRST, entries(1, 1, DEPOSITS)),
    "dozens of pages": statement(
        FIRST,
        *(entries(FULL, page, [WITHDRAWALS, DEPOSITS, [2, 3]][page % 3]) for page in range(24)),
    ),
    "dozens of shaded pages of text": statement(
        [RISKS, *risks(0, 8)],
        *(risks(page, 21) for page in range(1, 25)),
        stops=(LEFT, 130, 330),
        zebra=True,
    ),
}


@pytest.mark.parametrize("case", STATEMENTS)
def test_every_figure_stays_under_its_heading(case: str) -> None:
    document, rows = STATEMENTS[case]
    assert document.grids == [rows]


def test_a_column_that_a_page_lacks_is_no_sliver() -> None:
    [table] = STATEMENTS["no page with both"][0].rows_of("tables")
    assert min(table["widths"]) > 40


OPENING = ["13/01/2024", "Standing order for the lease of", "410.00", "", "5,120.00"]
REST = ["", "the northern warehouse", "", "", ""]
cut, _ = statement([*FIRST, OPENING], [REST, *entries(9, 1)])
cut_and_narrower, _ = statement([*FIRST, OPENING], [REST, *entries(9, 1, DEPOSITS)])


@pytest.mark.parametrize(("document", "columns"), [(cut, [2, 3]), (cut_and_narrower, DEPOSITS)])
def test_a_record_cut_by_the_break_is_one_row(document: Document, columns: list[int]) -> None:
    whole = [OPENING[0], f"{OPENING[1]} {REST[1]}", *OPENING[2:]]
    assert document.grids == [[*FIRST, whole, *entries(9, 1, columns)]]


WIDTHS = (73, 160, 75, 75, 75)


@shard.add
def ruled_then_bare(pen: Pen) -> None:
    pen.table_at_foot(FIRST, WIDTHS, bold_rows=1)
    pen.turn_page()
    unruled(pen, entries(9, 1, DEPOSITS), (76, 149, 309, 384, 459))


@shard.add
def bare_then_ruled(pen: Pen) -> None:
    unruled(pen, FIRST, (76, 149, 309, 384, 459), top_for_foot(FIRST), bold_rows=1)
    pen.turn_page()
    pen.table(entries(9, 1, DEPOSITS), widths=WIDTHS)


@pytest.mark.parametrize("document", [ruled_then_bare, bare_then_ruled])
def test_a_ruled_part_joins_an_unruled_one(document: Document) -> None:
    assert document.grids == [[*FIRST, *entries(9, 1, DEPOSITS)]]


REGIONS = ["North", "South", "East", "West", "Coast", "Islands", "Capital", "Uplands"]
CROPS = ["Region of the farm", "Winter wheat", "Spring barley", "Sugar beet"]


def harvest(seed: int) -> list[list[str]]:
    random = Random(seed)
    return [[name, *(f"{random.randrange(900, 9000):,}" for _ in range(3))] for name in REGIONS]


def continued(upper: list[str], lower: list[str], ruled: bool = False) -> Document:
    def part(pen: Pen, rows: Rows, top: float) -> None:
        if ruled:
            pen.table(rows, top, bold_rows=1)
        else:
            unruled(pen, rows, (LEFT, -300, -410, -520), top, bold_rows=1)

    def draw(pen: Pen) -> None:
        part(pen, [upper, *harvest(0)], top_for_foot([upper, *harvest(0)]))
        pen.turn_page()
        pen.text(LEFT, TOP, "Table 4 (continued)")
        part(pen, [lower, *harvest(1)], TOP + 16)

    return shard.add(draw)


SIDEWAYS = {
    "other words": continued(CROPS, [CROPS[0], "Oats", "Rye", "Potatoes"]),
    "other years": continued(["Area", "2011", "2012", "2013"], ["Area", "2014", "2015", "2016"]),
    "one letter": continued(["Farms of class A", *CROPS[1:]], ["Farms of class B", *CROPS[1:]]),
    "ruled": continued(CROPS, [CROPS[0], "Oats", "Rye", "Potatoes"], ruled=True),
}
DOWNWARD = {
    "the same": continued(CROPS, CROPS),
    "a hyphen": continued(CROPS, [*CROPS[:2], "Spring-barley", "Sugar beet"]),
}


@pytest.mark.parametrize("case", SIDEWAYS)
def test_a_table_continued_under_other_headings_is_not_stacked(case: str) -> None:
    assert [grid[1:] for grid in SIDEWAYS[case].grids] == [harvest(0), harvest(1)]
    assert "the same rows under other columns" in SIDEWAYS[case].link["reasons"]


@pytest.mark.parametrize("case", DOWNWARD)
def test_a_table_continued_under_the_same_headings_is_stacked(case: str) -> None:
    assert DOWNWARD[case].grids == [[CROPS, *harvest(0), *harvest(1)]]


@shard.add
def unit_over_the_header(pen: Pen) -> None:
    rows = [["(in thousands)", "", "", ""], CROPS, *harvest(0)]
    unruled(pen, rows, (LEFT, -300, -410, -520), top_for_foot(rows), bold_rows=2, zebra=True)
    pen.turn_page()
    unruled(pen, [CROPS, *harvest(1)], (LEFT, -300, -410, -520), bold_rows=1, zebra=True)


def test_a_header_may_repeat_without_its_unit() -> None:
    [rows] = unit_over_the_header.grids
    assert rows[-17:] == [CROPS, *harvest(0), *harvest(1)]


def test_a_scanned_header_may_repeat_with_a_misread_letter() -> None:
    def matches(letters: str, is_scanned: bool) -> bool:
        a, b = ({"letters": own, "is_scanned": is_scanned} for own in ("1" + "ab" * 20, letters))
        return (
            connect_with_macros().sql("select headers_match(?, ?)", params=[a, b]).fetchall()[0][0]
        )

    assert matches("1" + "ab" * 19 + "ac", is_scanned=True)
    assert not matches("1" + "ab" * 19 + "ac", is_scanned=False)
    assert not matches("7" + "ab" * 20, is_scanned=True)


@shard.add
def printed_web_page(pen: Pen) -> None:
    """Its pages end early, and each has its number just under the text."""
    for page, rows in enumerate([[CROPS, *harvest(0)], harvest(1) + harvest(2), harvest(3)]):
        ys = unruled(pen, rows, (LEFT, -300, -410, -520), bold_rows=int(page == 0), zebra=True)
        pen.text(290, ys[-1] + 60, str(page + 7))
        pen.turn_page()


def test_figures_under_no_headings_go_on_from_a_page_that_ends_early() -> None:
    assert printed_web_page.grids == [[CROPS, *(row for n in range(4) for row in harvest(n))]]


@shard.add
def last_line_overleaf(pen: Pen) -> None:
    rows = [RISKS, *risks(0, 8)]
    unruled(pen, rows, (LEFT, 130, 330), top_for_foot(rows), bold_rows=1)
    pen.turn_page()
    pen.text(330, TOP + 10, "or the next")
    pen.text(LEFT, TOP + 50, "These risks are reviewed each month.")


def test_a_last_line_that_goes_overleaf_alone_ends_its_cell() -> None:
    [table] = last_line_overleaf.tables
    assert table.cells[-1].text.endswith("within the same week or the next")
    assert table.cells[-2].text.endswith("than was agreed")
    assert table.pages == [1, 2]


def risks_around(*lines: tuple[float, str]) -> Document:
    """Two parts, the second of which stands below these lines, each at its left end."""

    def draw(pen: Pen) -> None:
        rows = [RISKS, *risks(0, 8)]
        unruled(pen, rows, (LEFT, 130, 330), top_for_foot(rows), bold_rows=1, zebra=True)
        pen.turn_page()
        for index, (x, text) in enumerate(lines):
            pen.text(x, TOP + 12 * (index + 1), text)
        unruled(pen, risks(1, 8), (LEFT, 130, 330), TOP + 12 * len(lines) + 6, zebra=True)

    return shard.add(draw)


cell_ends_above_part = risks_around((330, "or the next, and tells the buyer"), (330, "of it"))
prose_above_part = risks_around(
    (LEFT, "The risks that follow were found by the auditors in their last review of the depots.")
)


def test_the_end_of_a_cell_above_the_next_part_joins_its_cell() -> None:
    [rows] = cell_ends_above_part.grids
    assert len(rows) == 17
    assert " ".join(rows[8][2].split()).endswith("same week or the next, and tells the buyer of it")


def test_prose_above_the_next_part_keeps_it_apart() -> None:
    assert [table.pages for table in prose_above_part.tables] == [[1], [2]]


SECTION = ["Overseas farms:", "", "", ""]
section_at_foot, _ = statement(
    [CROPS, *harvest(0), SECTION], harvest(1), stops=(LEFT, -300, -410, -520)
)
UNDATED = ["", "Bank charge", "12.00", "", ""]
undated_overleaf, UNDATED_ROWS = statement(
    [*FIRST, ["13/01/2024", "Rent", "", "410.00", "5,120.00"]], [UNDATED, *entries(9, 1)]
)


def test_a_section_label_at_the_foot_of_a_page_is_a_row_or_else_an_issue() -> None:
    [rows] = section_at_foot.grids
    details = [issue["detail"] for issue in section_at_foot.rows_of("issues")]
    assert rows[:9] + rows[-8:] == [CROPS, *harvest(0), *harvest(1)]
    assert rows[9][0] == SECTION[0] or any(SECTION[0] in detail for detail in details)


NEXT_RISK = ["Late delivery", *risks(1, 1)[0][1:]]
labelled_overleaf, LABELLED_ROWS = statement(
    [RISKS, *([f"Loss of\nstock {row[0]}", *row[1:]] for row in risks(0, 8))],
    [NEXT_RISK, *risks(2, 6)],
    stops=(LEFT, 145, 340),
    zebra=True,
)


def test_a_row_with_a_capital_in_every_column_is_new() -> None:
    [rows] = labelled_overleaf.grids
    assert [" ".join(row[0].split()) for row in rows] == [row[0] for row in LABELLED_ROWS]


def test_an_entry_without_a_date_is_no_part_of_the_entry_on_the_page_before() -> None:
    assert undated_overleaf.grids == [UNDATED_ROWS]


@shard.add
def long_rules(pen: Pen) -> None:
    ys = unruled(pen, [HEADINGS, *entries(8, 0)], bold_rows=1)
    for y in (ys[0], ys[1], ys[-1]):
        pen.line(LEFT, y, 548, y)


def test_figures_stay_right_aligned_where_the_rules_run_on_past_them() -> None:
    [table] = long_rules.tables
    assert {cell.align for cell in table.cells if cell.col == 4 and cell.row} == {"right"}


@shard.add
def accounts(pen: Pen) -> None:
    """Shaded rows end in a strip as thin as a rule, and each currency sign stands apart."""
    rows = [["Item", "2024", "2023"], *([item, "1,204", "1,987"] for item in CAUSES + EVENTS)]
    pen.canvas.setFillColorRGB(0.8, 0.9, 1)
    for row in range(1, len(rows), 2):
        for left, right in [(LEFT, 398.7), (398.7, 400)]:
            pen.box(left, TOP + 14 * row, right, TOP + 14 * row + 14, filled=True)
    pen.canvas.setFillColorRGB(0, 0, 0)
    for row, texts in enumerate(rows):
        for x, text in zip((LEFT, 293, 363), texts, strict=True):
            pen.text(x, TOP + 14 * row + 11, text, bold=not row)
    pen.text(335, TOP + 25, "$")
    for y in (TOP + 14, TOP + 14 * len(rows)):
        pen.line(LEFT, y, 400, y)


def test_a_thin_strip_of_a_rows_shading_is_no_border() -> None:
    [table] = accounts.tables
    assert {cell.borders & (style.LEFT | style.RIGHT) for cell in table.cells} == {0}


def test_an_amount_whose_currency_sign_stands_apart_is_right_aligned() -> None:
    [table] = accounts.tables
    assert [cell.align for cell in table.cells if cell.text == "$ 1,987"] == ["right"]


def other_table_overleaf(pen: Pen) -> None:
    upper = [["Code", "Risk", "Response"], *risks(0, 6)]
    unruled(pen, upper, (LEFT, 130, 330), top_for_foot(upper))
    pen.turn_page()
    lower = [["Step", "Action", "Owner", "Due"]]
    lower += [[f"{n}.", row[1], "Buyer", "March"] for n, row in enumerate(risks(1, 5), 1)]
    ys = unruled(pen, lower, (LEFT, 130, 330, 470))
    for y in ys:
        pen.line(LEFT - 4, y, 523, y)


OTHER_TABLE = shard.add(other_table_overleaf)


def test_a_plain_header_over_a_different_number_of_columns_starts_a_new_table() -> None:
    assert [len(grid[0]) for grid in OTHER_TABLE.grids] == [3, 4]
