"""A page whose words cannot be read says so, and is never "ok" with no tables."""

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from tests.drawing import LEFT, TOP, Document, Pen, Shard
from tests.drawing.pen import HEIGHT, WIDTH

ROWS = [["Item", "Count"], ["Bolts", "12"]]

shard = Shard()


def picture(pen: Pen, width: float = WIDTH, height: float = HEIGHT) -> None:
    pen.canvas.drawImage(ImageReader(Image.new("L", (8, 8), 230)), 0, 0, width, height)


def write_without_ink(pen: Pen) -> None:
    for row, texts in enumerate(ROWS):
        for col, text in enumerate(texts):
            x, baseline = LEFT + 4 + 110 * col, TOP + 13 + 19 * row
            pen.canvas.drawString(x, HEIGHT - baseline, text, mode=3)


scan = shard.add(picture)


@shard.add
def stamped_scan(pen: Pen) -> None:
    picture(pen)
    pen.text(LEFT, 30, "Received 3 March, page 1")


@shard.add
def scan_with_text_layer(pen: Pen) -> None:
    picture(pen)
    write_without_ink(pen)


@shard.add
def private_codes(pen: Pen) -> None:
    pen.text(LEFT, TOP, "".join(map(chr, range(0xE000, 0xE020))))


@shard.add
def outlined_letters(pen: Pen) -> None:
    for letter in range(400):
        pen.canvas.circle(LEFT + letter % 40 * 10, 700 - letter // 40 * 14, 4, stroke=0, fill=1)


@shard.add
def illustrated(pen: Pen) -> None:
    picture(pen, 200, 200)
    pen.table(ROWS)


@shard.add
def ruled_scan(pen: Pen) -> None:
    picture(pen)
    pen.table([["", ""], ["", ""]])
    write_without_ink(pen)


blank = shard.add(Pen.turn_page)


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (scan, "the page is a picture"),
        (stamped_scan, "the page is a picture"),
        (scan_with_text_layer, "a scan with a text layer, whose rules are in the picture"),
        (private_codes, "the text layer is unreadable"),
        (outlined_letters, "the text is drawn as outlines"),
    ],
)
def test_an_unreadable_page_needs_ocr(document: Document, reason: str) -> None:
    [page] = document.rows_of("pages")
    assert (page["status"], page["reason"]) == ("needs_ocr", reason)


@pytest.mark.parametrize("document", [blank, illustrated, ruled_scan])
def test_a_blank_or_readable_page_is_ok(document: Document) -> None:
    assert [page["status"] for page in document.rows_of("pages")] == ["ok"]


def test_the_invisible_text_over_a_scan_counts() -> None:
    assert ruled_scan.grids == [ROWS]
