"""A cell's text is in reading order, once, and as a person would copy it."""

from collections.abc import Callable, Sequence

import pytest

from tablemill.engine.style import FALLING_DIAGONAL, unpack_style
from tablemill.engine.writers.table import CellRecord
from tests.drawing import LEFT, TOP, Document, Pen, Shard
from tests.drawing.pen import HEIGHT, SIZE, fitting

X, BASELINE = LEFT + 4, TOP + 13  # where the first cell's text starts

shard = Shard()


def in_first_cell(write: Callable[[Pen], object]) -> Document:
    """A table whose first cell, 110 by 58 points, is left for `write` to fill."""
    rows = [["\n\n\n", "Spring", "Autumn"], ["North", "1", "2"], ["South", "3", "4"]]
    return shard.add(lambda pen: (pen.table(rows), write(pen)))


def first_cell(document: Document) -> CellRecord:
    return document.tables[0].cells[0]


def marked(text: str, mark: str, rise: float = 3.5) -> Document:
    def write(pen: Pen) -> None:
        pen.text(X, BASELINE, text)
        pen.text(X + fitting(text) - 9, BASELINE - rise, mark, size=6.5)

    return in_first_cell(write)


MARKED = {
    "3,569.02¹": marked("3,569.02", "1"),
    "120¹²": marked("120", "12"),
    "4.5¹,²": marked("4.5", "1,2"),
    "10⁻³": marked("10", "-3"),
    "Totalᵃ": marked("Total", "a"),
    "87*": marked("87", "*"),
    "2nd": marked("2", "nd"),
    "CO2": marked("CO", "2", rise=-2),
}


@pytest.mark.parametrize("text", MARKED)
def test_a_raised_digit_never_becomes_part_of_the_number(text: str) -> None:
    assert first_cell(MARKED[text]).text == text


def test_marks_with_no_superscript_form_keep_their_place_as_a_style() -> None:
    raised, lowered = (first_cell(MARKED[text]).run_styles or () for text in ("2nd", "CO2"))
    assert [unpack_style(style).raised for style in raised] == [False, True]
    assert [unpack_style(style).lowered for style in lowered] == [False, True]


@in_first_cell
def drawn_backwards(pen: Pen) -> None:
    pen.text(X, BASELINE + 13, "2. Pay")
    pen.text(X + 11, BASELINE, "Sign")
    pen.text(X, BASELINE, "1.")


def test_text_is_read_by_its_place_and_not_by_the_order_of_drawing() -> None:
    assert first_cell(drawn_backwards).text == "1. Sign\n2. Pay"


@in_first_cell
def overprinted(pen: Pen) -> None:
    for offset in (0, 0.3, 0.6):
        pen.text(X + offset, BASELINE, "Mill 1100")


def test_overprinted_bold_is_read_once_and_keeps_its_double_letters() -> None:
    assert first_cell(overprinted).text == "Mill 1100"


def set_apart(words: Sequence[str], gap: float, font: str, tracking: float = 0) -> Document:
    """Words with `gap` ems between them, and no space character."""

    def write(pen: Pen) -> None:
        x = float(X)
        pen.canvas.setFont(font, SIZE)
        for word in words:
            pen.canvas.drawString(x, HEIGHT - BASELINE, word, charSpace=tracking * SIZE)
            x += pen.canvas.stringWidth(word) + (gap + tracking * (len(word) - 1)) * SIZE

    return in_first_cell(write)


SPACED = {
    "Cost of sales": set_apart(["Cost", "of", "sales"], 0.18, "Times-Roman"),
    "Rate of loss": set_apart(["Rate", "of", "loss"], 0.25, "Times-Italic"),
    "TOTAL ASSETS": set_apart(["TOTAL", "ASSETS"], 0.13, "Times-Roman"),
    "SUMMER": set_apart(["SUM", "MER"], 0.13, "Helvetica", tracking=0.11),
    "offer": set_apart(["offer"], 0, "Helvetica", tracking=0.1),
}


@pytest.mark.parametrize("text", SPACED)
def test_a_narrow_space_parts_words_unless_their_letters_are_spread_too(text: str) -> None:
    assert first_cell(SPACED[text]).text == text


@in_first_cell
def spelled_out_ligature(pen: Pen) -> None:
    """As Chromium prints one: a glyph of its own, with its letters in /ActualText."""
    pen.text(X, BASELINE, "Cash ")
    pen.canvas.addLiteral("/Span <</ActualText (fl)>> BDC")
    pen.text(X + pen.canvas.stringWidth("Cash "), BASELINE, "x")  # as wide as the ligature
    pen.canvas.addLiteral("EMC")
    pen.text(X + pen.canvas.stringWidth("Cash fl"), BASELINE, "ow")


def test_no_space_follows_a_ligature() -> None:
    assert first_cell(spelled_out_ligature).text == "Cash flow"


upward = in_first_cell(lambda pen: pen.turned_text(X + 20, TOP + 50, "Region", 90))
downward = in_first_cell(lambda pen: pen.turned_text(X + 20, TOP + 8, "Region", -90))
slanted = in_first_cell(lambda pen: pen.turned_text(X + 20, TOP + 50, "Region", 45))


@pytest.mark.parametrize(("document", "angle"), [(upward, 270), (downward, 90), (slanted, 315)])
def test_rotated_text_is_read_along_its_baseline(document: Document, angle: int) -> None:
    assert (first_cell(document).text, first_cell(document).angle) == ("Region", angle)


@in_first_cell
def stacked(pen: Pen) -> None:
    for place, letter in enumerate("年度监测项目名称"):
        pen.text(X + 50 - 14 * (place // 4), BASELINE + 12.5 * (place % 4), letter)


def test_columns_of_upright_characters_are_read_downward() -> None:
    assert first_cell(stacked).text.replace("\n", "") == "年度监测项目名称"


@in_first_cell
def split_by_diagonal(pen: Pen) -> None:
    pen.line(LEFT, TOP, LEFT + 110, TOP + 58)
    pen.text(X + 70, BASELINE + 16, "内容")
    pen.text(X, BASELINE + 16, "部门")


def test_the_two_sides_of_a_diagonal_stay_apart() -> None:
    assert first_cell(split_by_diagonal).text == "内容\n部门"
    assert first_cell(split_by_diagonal).borders & FALLING_DIAGONAL


overflowing = in_first_cell(lambda pen: pen.text(X + 50, BASELINE + 26, "1,234,567,890.12"))


def test_a_number_that_overflows_its_cell_stays_whole() -> None:
    assert overflowing.grids[0][0] == ["1,234,567,890.12", "Spring", "Autumn"]


@in_first_cell
def nesting(pen: Pen) -> None:
    pen.table([["a1", "b1"], ["a2", "b2"]], TOP + 10, LEFT + 10, [45, 45])


def test_a_nested_table_is_read_and_its_text_also_lands_in_the_cell_that_holds_it() -> None:
    assert first_cell(nesting).text.split() == ["a1", "b1", "a2", "b2"]
    assert nesting.grids[1] == [["a1", "b1"], ["a2", "b2"]]
