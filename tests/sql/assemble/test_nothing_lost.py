"""A page break loses no text and changes no value. What the page cannot tell raises an issue."""

from collections.abc import Sequence
from pathlib import Path

import pytest

from tests.drawing import LEFT, TOP, Document, Pen, Rows, Shard
from tests.drawing.pen import FOOT, LEADING, PADDING, fitting, row_heights
from tests.drawing.unruled import entries, top_for_foot, unruled
from tests.sql.link.test_unruled import RISKS, risks

FAULTS = Path(__file__).parents[2] / "faults" / "pdf"

shard = Shard()
cut = shard.broken_table


def issues(document: Document) -> str:
    return "\n".join(issue["detail"] for issue in document.rows_of("issues"))


def words(text: str) -> str:
    return " ".join(text.split())


first_row_again = shard.add(FAULTS / "first_row_again.pdf")
NAMES = [["Adams", "Gate", "Day"], ["Baker", "Dock", "Night"], ["Clark", "Yard", "Late"]]
LATER = [NAMES[0], ["Davis", "Shed", "Early"]]
plain_first_row = cut(NAMES, LATER)


def test_a_first_row_whose_values_recur_is_data_wherever_it_is_met_again() -> None:
    [table] = first_row_again.rows_of("tables")
    [rows] = first_row_again.grids
    assert (len(rows), table["header_rows"], rows[37]) == (42, 0, NAMES[0])


def test_a_repeated_first_row_that_may_be_data_is_kept_with_an_issue() -> None:
    assert plain_first_row.grids == [NAMES + LATER]
    assert "repeats the header" in issues(plain_first_row)


number_over_break = shard.add(FAULTS / "number_over_break.pdf")
AMOUNTS = [["Item", "Sum"], ["Bolts", "12"], ["Nuts", "1200"]]
maybe_cut_number = cut(AMOUNTS, [["", "34"], ["Pins", "7"]], (110, fitting("1200")))
stacked = shard.add(
    lambda pen: pen.table([["Item", "A"], ["Bolts", "120\n34"]], 300, widths=(110, fitting("120")))
)


def test_a_number_that_the_page_cuts_is_one_number() -> None:
    [rows] = number_over_break.grids
    assert (len(rows), rows[36]) == (40, ["big item", "7", "12,345,678.90"])


def test_figures_that_may_be_one_across_the_page_are_kept_with_an_issue() -> None:
    assert maybe_cut_number.grids == [[*AMOUNTS, ["", "34"], ["Pins", "7"]]]
    assert "may be the rest of the last row" in issues(maybe_cut_number)


def test_a_figure_that_just_fills_its_cell_is_not_taken_to_wrap() -> None:
    assert stacked.grids[0][1] == ["Bolts", "120\n34"]
    assert "may be one that wraps: 120 34" in issues(stacked)


NORTH = [["Item", "Store", "Count"], ["Bolts", "North", "12"], ["^", "South", "30"]]
EAST = [["Bolts", "East", "7"], ["^", "West", "41"]]
same_label = cut(NORTH, EAST)


def test_two_merged_cells_with_one_label_stay_two_with_an_issue() -> None:
    assert same_label.grids == [NORTH + EAST]
    assert "may go on from the page before: Bolts" in issues(same_label)


TERMS = [
    ["Buyer", "Seller"],
    [
        "The buyer pays for all\nof the goods at once.",
        "The seller sends all of\nthe goods by road.",
    ],
]
MORE_TERMS = [["No fee is due.", "No van is hired."], ["Rent is due.", "Fuel is free."]]
WIDTHS = (130, 130)
closed_paragraphs = cut(TERMS, MORE_TERMS, WIDTHS)
listed_paragraphs = cut(
    [TERMS[0], ["1. Pay the fee.\n2. Sign the form.", "1. Pack the goods.\n2. Hire a van."]],
    [["3. Keep a copy.", "3. Send the bill."], MORE_TERMS[1]],
    WIDTHS,
)


def open_table(pen: Pen, rows: Rows, top: float, open_edge: int) -> None:
    """Draw a ruled table that lacks one of its horizontal rules."""
    ys = [top]
    for row, height in zip(rows, row_heights(rows), strict=True):
        for col, text in enumerate(row):
            for index, line in enumerate(text.splitlines(), 1):
                pen.text(LEFT + 130 * col + PADDING, ys[-1] + LEADING * index, line)
        ys.append(ys[-1] + height)
    for x in (LEFT, LEFT + 130, LEFT + 260):
        pen.line(x, ys[0], x, ys[-1])
    for y in set(ys) - {ys[open_edge]}:
        pen.line(LEFT, y, LEFT + 260, y)


@shard.add
def open_paragraphs(pen: Pen) -> None:
    open_table(pen, TERMS, top_for_foot(TERMS), -1)
    pen.turn_page()
    open_table(pen, MORE_TERMS, TOP, 0)


def test_a_row_cut_between_paragraphs_is_one_if_no_rule_closes_it() -> None:
    [[_, whole, last]] = open_paragraphs.grids
    assert words(whole[0]) == "The buyer pays for all of the goods at once. No fee is due."
    assert last == MORE_TERMS[1]


def test_a_row_cut_between_paragraphs_is_one_if_its_lists_go_on() -> None:
    assert listed_paragraphs.grids[0][1][0] == "1. Pay the fee.\n2. Sign the form.\n3. Keep a copy."


def test_a_row_that_may_be_cut_between_paragraphs_is_kept_with_an_issue() -> None:
    assert closed_paragraphs.grids[0][2:] == MORE_TERMS
    assert "may be the rest of the last row" in issues(closed_paragraphs)


STOPS = (LEFT, 160, 350)


def going_on(*pages: Sequence[tuple[float, str]], then: Rows = (), header: Rows = ()) -> Document:
    """A table that fills its page, and these lines overleaf, each at its left end."""

    def draw(pen: Pen) -> None:
        rows = [RISKS, *risks(0, 8)]
        rows[-1][0] = "Loss of stock in"
        unruled(pen, rows, STOPS, top_for_foot(rows), bold_rows=1)
        for lines in pages:
            pen.turn_page()
            top = unruled(pen, header, STOPS, bold_rows=1)[-1]
            for index, (x, text) in enumerate(lines, 1):
                pen.text(x, top + LEADING * index, text)
        below = TOP + LEADING * len(pages[-1]) + 6
        if then:
            unruled(pen, then, STOPS, below)
        else:
            pen.text(LEFT, below + 40, "These risks are reviewed each month.")

    return shard.add(draw)


def clauses(start: int, count: int) -> list[tuple[float, str]]:
    return [(STOPS[2], f"and then checks lot {start + lot} once more") for lot in range(count)]


FULL_PAGE = (FOOT - TOP) // LEADING
LONG_ENDS = {
    "a dozen lines": ([clauses(0, 12)], 0),
    "a whole page": ([clauses(0, FULL_PAGE), clauses(500, 3)], 0),
    "a whole page before more rows": ([clauses(0, FULL_PAGE), clauses(500, 2)], 6),
}
LONG = {name: going_on(*pages, then=risks(1, n)) for name, (pages, n) in LONG_ENDS.items()}
under_header = going_on(clauses(0, 3), header=[RISKS])
label_overleaf = going_on([(LEFT, "the north depot")])
heading_overleaf = going_on([(LEFT, "Next steps")])


@pytest.mark.parametrize("name", LONG)
def test_a_cell_keeps_all_the_lines_that_go_overleaf(name: str) -> None:
    (pages, n_more), [rows] = LONG_ENDS[name], LONG[name].grids
    assert words(rows[8][2]).endswith(" ".join(text for page in pages for _, text in page))
    assert len(rows) == 9 + n_more


def test_a_cell_may_end_under_a_repeated_header() -> None:
    [rows] = under_header.grids
    assert words(rows[-1][2]).endswith(" ".join(text for _, text in clauses(0, 3)))
    assert len(rows) == 9


def test_a_cell_of_the_first_column_may_end_overleaf() -> None:
    assert label_overleaf.grids[0][-1][0] == "Loss of stock in the north depot"


def test_a_heading_overleaf_ends_no_cell() -> None:
    assert heading_overleaf.grids[0][-1][0] == "Loss of stock in"


def two_pages(upper: Rows, lower: Rows, *stops: Sequence[float]) -> Document:
    def draw(pen: Pen) -> None:
        unruled(pen, upper, stops[0], top_for_foot(upper))
        pen.turn_page()
        unruled(pen, lower, stops[1])

    return shard.add(draw)


PAID = [[*row[:3], "Paid", row[4]] for row in entries(20, 0, [2])]
moved_words = two_pages(
    PAID[:11], PAID[11:], (LEFT, 145, -340, 360, -523), (LEFT, 145, -340, 420, -523)
)
moved_figures = two_pages(
    entries(11, 0, [2]), entries(9, 1, [3]), *[(LEFT, 145, -370, -445, -523)] * 2
)


def test_a_column_of_words_that_has_moved_is_still_one_column() -> None:
    assert moved_words.grids == [PAID]


def test_figures_that_may_have_moved_keep_their_own_column_with_an_issue() -> None:
    assert moved_figures.grids == [entries(11, 0, [2]) + entries(9, 1, [3])]
    assert "two columns may be one" in issues(moved_figures)


def records_that_end_alike(pen: Pen) -> None:
    end, widths = ["", "and the floor.", "", "a day."], [60, 82, 60, 60]
    rooms = [[f"Room {number}", "Clean 12 desks", "Ann", "Twice"] for number in range(80)]
    pen.table_at_foot([["Room", "Task", "Staff", "When"], *rooms[:8]], widths, bold_rows=1)
    for start in (8, 44):
        pen.turn_page()
        pen.table_at_foot([end, *rooms[start : start + 35]], widths)
    pen.turn_page()
    pen.table([end, rooms[-1]], widths=widths)


ALIKE_ENDS = shard.add(records_that_end_alike)


def test_the_like_ends_of_records_that_open_several_pages_are_no_repeated_header() -> None:
    (grid,) = ALIKE_ENDS.grids
    assert [row[0] for row in grid if "floor" in row[1]] == ["Room 7", "Room 42", "Room 78"]
