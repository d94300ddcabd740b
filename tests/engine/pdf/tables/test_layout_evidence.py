"""What a table's layout shows plainly, whatever the networks make of it."""

from tests.drawing import LEFT, TOP, Pen, Rows, Shard
from tests.drawing.unruled import RIGHT, top_for_foot, unruled

STOPS = (LEFT, -300, -410, -520)
HEADER = ["Group", "Homes", "Rented", "Share"]
FIGURES = [
    ["Northern", "1,204", "410", "12.5"],
    ["Southern coast", "987", "602", "9.1"],
    ["Eastern", "15,330", "7,118", "14.0"],
]

shard = Shard()


def overprinted(pen: Pen) -> None:
    pen.table([["Code", "Requirement"], ["R-1", "None"], ["R-2", ""]], widths=[60, 200])
    for baseline, text in ((TOP + 49, "of the last one"), (TOP + 52, "It must be so")):
        pen.text(LEFT + 64, baseline, text)


def unwalled_headings(pen: Pen) -> None:
    rows = [["Loans", *["Sum", "Share"] * 3]]
    rows += [[row[0], *row[2:] * 3] for row in FIGURES]
    pen.table(rows, TOP + 19, widths=[90, *[55] * 6])
    pen.box(LEFT, TOP, LEFT + 90, TOP + 19)
    pen.box(LEFT + 90, TOP, LEFT + 420, TOP + 19)
    for pair in range(3):
        pen.text(LEFT + 120 + 110 * pair, TOP + 13, f"31/12/{2021 + pair}")


def noted(pen: Pen) -> None:
    ys = unruled(pen, [HEADER, *FIGURES * 4], STOPS, bold_rows=1)
    for y in (ys[0], ys[1], ys[-1]):
        pen.line(LEFT - 4, y, RIGHT, y)
    pen.text(LEFT, ys[-1] + 11, "See notes at end of table.", size=9.2)


def nested_sections(pen: Pen) -> None:
    ys = unruled(pen, [HEADER], STOPS, bold_rows=1)
    pen.text(LEFT, ys[-1] + 13, "All homes surveyed:", bold=True)
    pen.text(LEFT + 12, ys[-1] + 25, "first cohort", bold=True)
    unruled(pen, FIGURES, (LEFT + 24, *STOPS[1:]), ys[-1] + 25)


def outdented_section(pen: Pen) -> None:
    rows = [HEADER, *FIGURES, ["Western isles and\nouter skerries", "42", "12", "7.8"]]
    ys = unruled(pen, rows, (LEFT + 8, *STOPS[1:]), bold_rows=1)
    pen.text(LEFT, ys[-1] + 6, "Flats")
    unruled(pen, FIGURES, (LEFT + 8, *STOPS[1:]), ys[-1] + 6)


def terms(first: int, count: int) -> Rows:
    text = "The supplier shall:\n- deliver the goods\n- unload them\n- take the packing away"
    return [[f"Delivery of lot {first + index}", text] for index in range(count)]


def last_row_overleaf(pen: Pen) -> None:
    rows = [["Subject", "Terms"], *terms(1, 8)]
    unruled(pen, rows, (LEFT, 230), top_for_foot(rows), bold_rows=1, zebra=True)
    pen.turn_page()
    unruled(pen, terms(9, 1), (LEFT, 230), zebra=True)
    for y in (TOP, TOP + 58):
        pen.line(LEFT - 4, y, RIGHT + 4, y)
    pen.text(
        LEFT, TOP + 90, "The buyer pays for each lot within thirty days of the day of its delivery."
    )


def numbered_clauses(pen: Pen) -> None:
    for line in range(5):
        pen.text(
            LEFT, TOP + 13 * line, "The supplier and the buyer agree on the terms that follow."
        )
    text = (
        "The supplier delivers the goods to the place that the buyer has named,\nand unloads them."
    )
    rows = [["No", "Term"], *([f"3.{number}", text] for number in range(1, 8))]
    unruled(pen, rows, (LEFT, LEFT + 30), TOP + 80, bold_rows=1, zebra=True)


def far_signs(pen: Pen) -> None:
    rows = [["Group", "Homes", "Change", "", "Rented"]]
    rows += [[label, homes, share, "%", rented] for label, homes, rented, share in FIGURES * 3]
    unruled(pen, rows, (LEFT, -280, -360, -395, -500), bold_rows=1)


CLAUSES, FAR_SIGNS = map(shard.add, (numbered_clauses, far_signs))
OVERPRINTED, UNWALLED, NOTED = map(shard.add, (overprinted, unwalled_headings, noted))
NESTED, OUTDENTED, TAIL = map(shard.add, (nested_sections, outdented_section, last_row_overleaf))


def test_two_texts_printed_over_each_other_stay_whole() -> None:
    assert OVERPRINTED.grids[0][2][1].replace("\n", " ") == "of the last one It must be so"


def test_headings_with_no_rule_between_them_each_span_their_own_columns() -> None:
    headings = [cell for cell in UNWALLED.tables[0].cells if cell.text.startswith("31/12")]
    assert [(cell.col, cell.col_span) for cell in headings] == [(1, 2), (3, 2), (5, 2)]


def test_a_note_in_smaller_type_under_the_closing_rule_is_no_row() -> None:
    assert NOTED.grids == [[HEADER, *FIGURES * 4]]


def test_a_section_under_one_that_ends_in_a_colon_has_its_own_row() -> None:
    assert [row[0] for row in NESTED.grids[0][1:3]] == ["All homes surveyed:", "first cohort"]


def test_a_label_that_starts_left_of_a_wrapped_one_is_no_part_of_it() -> None:
    assert OUTDENTED.grids[0][5][0] == "Flats"


def test_one_row_of_two_cells_overleaf_ends_its_table() -> None:
    assert [len(grid) for grid in TAIL.grids] == [10]


def test_a_banded_table_of_numbered_clauses_is_not_passed_over_as_a_list() -> None:
    assert [row[0] for row in CLAUSES.grids[0]] == ["No", *(f"3.{n}" for n in range(1, 8))]


def test_a_percent_sign_belongs_to_its_figure_however_far_it_stands() -> None:
    assert FAR_SIGNS.grids[0][1] == ["Northern", "1,204", "12.5 %", "410"]
