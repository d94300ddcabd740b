"""Only what a person looking at the page can see counts, wherever the page's axes lie."""

from functools import partial

import pytest
from reportlab.lib.colors import Color, black, lightgrey, white

from tests.drawing import LEFT, TOP, Document, Pen, Shard
from tests.drawing.pen import HEIGHT, WIDTH
from tests.drawing.shard import Drawing

ROWS = [["Item", "Count"], ["Bolts", "12"], ["Nuts", "30"]]
IN_SECOND_ROW = TOP + 32  # a baseline

shard, second_reader = Shard(), Shard("pdfplumber")


def rotated_and_cropped(pen: Pen, degrees: int) -> None:
    """A page that displays upright only once /Rotate and an offset CropBox are applied."""
    pen.canvas.setPageSize((1000, 1000))
    pen.canvas.setPageRotation(degrees)
    across, up = (HEIGHT, WIDTH) if degrees % 180 else (WIDTH, HEIGHT)
    pen.canvas.setCropBox((40, 60, 40 + across, 60 + up))
    pen.canvas.translate(40 + across / 2, 60 + up / 2)
    pen.canvas.rotate(degrees)
    pen.canvas.translate(-WIDTH / 2, -HEIGHT / 2)
    pen.table(ROWS)


ROTATED = {
    f"{reader.reader}-{degrees}": reader.add(partial(rotated_and_cropped, degrees=degrees))
    for reader in (shard, second_reader)
    for degrees in (0, 90, 180, 270)
}


@pytest.mark.parametrize("document", ROTATED.values(), ids=ROTATED)
def test_boxes_are_measured_on_the_page_as_it_is_displayed(document: Document) -> None:
    assert document.grids == [ROWS]
    assert document.rows_of("cells")[0]["bbox"] == pytest.approx([72, 72, 182, 91], abs=0.01)


@shard.add
def in_nested_forms(pen: Pen) -> None:
    pen.canvas.beginForm("inner")
    pen.table(ROWS)
    pen.canvas.endForm()
    pen.canvas.beginForm("outer")
    pen.canvas.translate(20, -100)
    pen.canvas.doForm("inner")
    pen.canvas.endForm()
    pen.canvas.translate(0, HEIGHT / 4)
    pen.canvas.scale(0.75, 0.75)
    pen.canvas.doForm("outer")


def test_forms_within_forms_are_placed_by_all_their_matrices() -> None:
    assert in_nested_forms.grids == [ROWS]
    assert in_nested_forms.rows_of("cells")[0]["bbox"][:2] == pytest.approx([69, 129], abs=0.01)


def white_rule(pen: Pen) -> None:
    pen.canvas.setStrokeColor(white)
    pen.line(LEFT + 60, TOP, LEFT + 60, TOP + 57)
    pen.canvas.setStrokeColor(black)


def transparent_rule(pen: Pen) -> None:
    pen.canvas.setStrokeAlpha(0)
    pen.line(LEFT + 60, TOP, LEFT + 60, TOP + 57)
    pen.canvas.setStrokeAlpha(1)


def white_text(pen: Pen) -> None:
    pen.canvas.setFillColor(white)
    pen.text(LEFT + 60, IN_SECOND_ROW, "secret")
    pen.canvas.setFillColor(black)


def inkless_text(pen: Pen) -> None:
    pen.canvas.saveState()
    pen.canvas.drawString(LEFT + 60, HEIGHT - IN_SECOND_ROW, "secret", mode=3)
    pen.canvas.restoreState()


def painted_over(pen: Pen) -> None:
    pen.table([["Old", "draft", "table"], ["1", "2", "3"]], widths=[50, 50, 50])
    pen.canvas.setFillColor(white)
    pen.box(LEFT - 10, TOP - 10, LEFT + 300, TOP + 100, filled=True)
    pen.canvas.setFillColor(black)


def clipped_away(pen: Pen) -> None:
    pen.canvas.saveState()
    window = pen.canvas.beginPath()
    window.rect(0, 0, 50, 50)
    pen.canvas.clipPath(window, stroke=0)
    pen.table([["Old", "draft", "table"], ["1", "2", "3"]], widths=[50, 50, 50])
    pen.canvas.restoreState()


def outside_the_crop(pen: Pen) -> None:
    pen.canvas.setCropBox((0, HEIGHT / 2, WIDTH, HEIGHT))
    pen.table([["Printer's", "marks"], ["1", "2"]], top=600)


def slanted_watermark(pen: Pen) -> None:
    pen.canvas.setFillColor(lightgrey)
    pen.turned_text(LEFT + 10, TOP + 60, "CONFIDENTIAL", 20, size=18)
    pen.canvas.setFillColor(black)


def level_watermark(pen: Pen) -> None:
    pen.canvas.setFillColor(Color(0, 0, 0, alpha=0.15))
    pen.text(LEFT + 10, TOP + 45, "DRAFT", size=48)
    pen.canvas.setFillColor(black, alpha=1)


def under_a_table(pen: Pen, draw: Drawing) -> None:
    draw(pen)
    pen.table(ROWS)


UNSEEN = {
    f"{reader.reader}-{draw.__name__}": reader.add(partial(under_a_table, draw=draw))
    for reader in (shard, second_reader)
    for draw in (
        white_rule,
        transparent_rule,
        white_text,
        inkless_text,
        painted_over,
        clipped_away,
        outside_the_crop,
        slanted_watermark,
        level_watermark,
    )
}


@pytest.mark.parametrize("document", UNSEEN.values(), ids=UNSEEN)
def test_what_is_unseen_or_a_watermark_leaves_the_table_as_it_is(document: Document) -> None:
    assert document.grids == [ROWS]


@shard.add
def dark_header(pen: Pen) -> None:
    pen.box(LEFT, TOP, LEFT + 220, TOP + 19, filled=True)
    pen.table([["", ""], *ROWS[1:]])
    pen.canvas.setFillColor(white)
    pen.text(LEFT + 4, TOP + 13, "Item")
    pen.text(LEFT + 114, TOP + 13, "Count")


def test_white_text_on_shading_is_seen() -> None:
    assert dark_header.grids == [ROWS]
    assert [cell.fill for cell in dark_header.tables[0].cells[:3]] == [0, 0, -1]
