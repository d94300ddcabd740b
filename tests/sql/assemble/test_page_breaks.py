"""What becomes of the headers, rows and merges at a page break."""

import pytest

from tests.drawing import Document, Pen, Shard
from tests.drawing.pen import fitting

HEADER = ["Item", "Store", "Count"]
BOLTS, NUTS, PINS = ["Bolts", "North", "12"], ["Nuts", "South", "30"], ["Pins", "East", "7"]
TWO_ROWS = [["Item", "Count", "<"], ["^", "2024", "2025"]]

shard = Shard()
cut = shard.broken_table

two_row_header = cut([*TWO_ROWS, ["Bolts", "1", "2"]], [*TWO_ROWS, ["Nuts", "3", "4"]])
cut_header = cut([["Item", "Count", "<"]], [["", "2024", "2025"], ["Bolts", "1", "2"]])
marked_once = cut([["Item", "Store*", "Count"], BOLTS], [HEADER, NUTS])
column_numbers = cut([HEADER, ["1", "2", "3"], BOLTS], [["1", "2", "3"], NUTS])


def test_a_repeated_header_appears_once_however_many_rows_it_has() -> None:
    assert two_row_header.grids == [[*TWO_ROWS, ["Bolts", "1", "2"], ["Nuts", "3", "4"]]]


def test_a_header_that_the_break_cuts_becomes_whole() -> None:
    assert cut_header.grids == [[*TWO_ROWS, ["Bolts", "1", "2"]]]


def test_a_header_may_be_repeated_without_its_footnote_marks() -> None:
    assert marked_once.grids == [[["Item", "Store*", "Count"], BOLTS, NUTS]]


def test_a_repeated_row_of_column_numbers_appears_once() -> None:
    assert column_numbers.grids == [[HEADER, ["1", "2", "3"], BOLTS, NUTS]]


KEPT_AS_PRINTED = {
    "a row like the last": ([HEADER, BOLTS], [BOLTS, NUTS]),
    "a row of words like the last": ([HEADER, ["Bolts", "-", "yes"]], [["Bolts", "-", "yes"]]),
    "a row like the first, with no header": ([BOLTS, NUTS], [BOLTS, PINS]),
    "a row like the first under a header": ([HEADER, BOLTS], [HEADER, BOLTS, PINS]),
    "a row of words like the first under a header": (
        [HEADER, ["Bolts", "-", "yes"], NUTS],
        [HEADER, ["Bolts", "-", "yes"], PINS],
    ),
    "figures that count up": ([HEADER, BOLTS], [["1", "2", "3"], NUTS]),
    "a row like the header further down": ([HEADER, BOLTS], [NUTS, HEADER, PINS]),
    "a true blank": ([HEADER, BOLTS], [["Nuts", "", "30"]]),
    "a blank first cell beside a figure": ([HEADER, BOLTS], [["", "South", "30"]]),
    "a figure alone": ([HEADER, BOLTS], [["", "", "30"]]),
    "a heading row": ([HEADER, BOLTS], [["Fittings", "", ""], NUTS]),
    "a first row under a lone header": ([HEADER], [["Bolts", "", ""], NUTS]),
    "an empty row": ([HEADER, BOLTS], [["", "", ""], NUTS]),
}
KEPT = {name: cut(upper, lower) for name, (upper, lower) in KEPT_AS_PRINTED.items()}


@pytest.mark.parametrize("name", KEPT)
def test_a_row_of_its_own_is_neither_dropped_nor_joined_to_the_one_above(name: str) -> None:
    upper, lower = KEPT_AS_PRINTED[name]
    assert KEPT[name].grids == [upper + lower[lower[0] == HEADER :]]


@shard.add
def recurring(pen: Pen) -> None:
    for rows in ([HEADER, BOLTS], [["Nuts", "-", "no"], PINS], [["Nuts", "-", "no"], BOLTS]):
        pen.table(rows, top=732 if rows[0] == HEADER else 72)
        if rows[1] == PINS:
            pen.table([[f"Lot {lot}", "West", str(lot)] for lot in range(34)], top=110)
        pen.turn_page()


def test_a_row_like_the_first_on_the_page_before_is_kept() -> None:
    [rows] = recurring.grids
    assert rows.count(["Nuts", "-", "no"]) == 2


START = "Deliver the goods to the\nbuyer's store within ten"
WIDTHS = (40, fitting(START), 60)
TERMS = ["No.", "Terms", "Score"]
WHOLE = ["1", "Deliver the goods to the buyer's store within ten days of the order.", "5"]
CUT_ROWS = {
    "set at the top": cut([TERMS, ["1", START, "5"]], [["", "days of the order.", ""]], WIDTHS),
    "under a repeated header": cut(
        [TERMS, ["1", START, "5"]], [TERMS, ["", "days of the order.", ""]], WIDTHS
    ),
    "with its figures overleaf": cut(
        [TERMS, ["", START, ""]], [["1", "days of the order.", "5"]], WIDTHS
    ),
}


@pytest.mark.parametrize("document", CUT_ROWS.values(), ids=CUT_ROWS)
def test_a_row_that_the_break_cuts_becomes_one_row(document: Document) -> None:
    assert document.grids == [[TERMS, WHOLE]]
    assert "a row is cut by the break" in document.link["reasons"]


@shard.add
def moved_overleaf(pen: Pen) -> None:
    pen.table([TERMS, ["1", "a) Oak;\nb) Ash;\nc) Elm;", "5"]], top=620, widths=WIDTHS)
    pen.turn_page()
    pen.table([["", "d) Yew.", ""], ["2", "Pine", "3"]], widths=WIDTHS)


def test_a_long_cell_may_go_on_overleaf_before_its_page_is_full() -> None:
    assert moved_overleaf.grids[0][1] == ["1", "a) Oak;\nb) Ash;\nc) Elm;\nd) Yew.", "5"]


NARROW = (fitting("Item"), fitting("1,234"), fitting("5,678"))
full_figures = cut([["Item", "A", "B"], ["Nut", "1,234", "5,678"]], [["", "567", "890"]], NARROW)
under_full_header = cut([["", "本期增加", "本期减少"]], [["工资", "1,234", "5,678"]], (60, 49, 49))
full_codes = cut([["ID", "Note"], ["2-FP-OT", ""]], [["3-FP-OT", ""]], (fitting("2-FP-OT"), 200))


def test_figures_that_fill_their_cells_are_not_joined_to_figures_overleaf() -> None:
    assert full_figures.grids[0][1:] == [["Nut", "1,234", "5,678"], ["", "567", "890"]]


def test_figures_are_not_joined_to_the_headings_above_them() -> None:
    assert under_full_header.grids == [[["", "本期增加", "本期减少"], ["工资", "1,234", "5,678"]]]


def test_codes_of_one_pattern_are_rows_of_their_own() -> None:
    assert full_codes.grids == [[["ID", "Note"], ["2-FP-OT", ""], ["3-FP-OT", ""]]]


hyphenated_code = cut([TERMS, ["WG-", START, "5"]], [["004", "days of the order.", ""]], WIDTHS)


def test_a_code_that_is_cut_at_its_hyphen_is_one_row() -> None:
    [[_, (code, *rest)]] = hyphenated_code.grids
    assert ("".join(code.split()), rest) == ("WG-004", WHOLE[1:])


def grouped(upper_label: str, lower_label: str) -> Document:
    return cut(
        [HEADER, [upper_label, "North", "12"], ["^", "South", "30"]],
        [[lower_label, "East", "7"], ["^", "West", "41"], PINS],
    )


LABELLED = {
    "the first page": grouped("Bolts", ""),
    "the later page": grouped("", "Bolts"),
}
two_groups = grouped("Bolts", "Nuts")
running_on = grouped("Bolts for", "steel frames")


@pytest.mark.parametrize("document", LABELLED.values(), ids=LABELLED)
def test_a_merge_that_the_break_cuts_becomes_one_with_its_label_on(document: Document) -> None:
    assert [row[0] for row in document.grids[0]] == ["Item", "Bolts", "^", "^", "^", "Pins"]


def test_merges_with_labels_of_their_own_stay_apart() -> None:
    assert [row[0] for row in two_groups.grids[0]] == ["Item", "Bolts", "^", "Nuts", "^", "Pins"]


def test_a_label_that_runs_on_in_mid_sentence_is_one_merge() -> None:
    label, *covered = [row[0] for row in running_on.grids[0][1:5]]
    assert (label.split(), covered) == (["Bolts", "for", "steel", "frames"], ["^"] * 3)


@shard.add
def sliver_column(pen: Pen) -> None:
    pen.table_at_foot([TERMS, ["1", "Oak", START]], (40, 160, WIDTHS[1]))
    pen.turn_page()
    rows = [["", "", "<", "days."], ["2", "Ash", "At once.", "<"]]
    pen.table(rows, widths=(40, 156.7, 3.9, WIDTHS[1] - 0.6))


def test_cells_whose_edges_nearly_agree_still_tile_the_grid() -> None:
    [rows] = sliver_column.grids
    assert rows[-1] == ["2", "Ash", "At once.", "<"]
    assert " ".join(text for row in rows for text in row).count("days.") == 1
