import numpy as np
import pypdfium2
import pytest

import tablemill
from tablemill.engine.pdf.scans.bitmap import PixelBox
from tablemill.engine.pdf.scans.cleaning import print_of
from tablemill.engine.pdf.scans.lettering import RecognisedLine
from tablemill.engine.pdf.scans.ruling import find_ruling
from tablemill.engine.pdf.scans.signs import with_signs_restored
from tablemill.engine.pdf.scans.strips import Strip, find_strips, lines_of
from tests.drawing import LEFT, TOP, Pen
from tests.drawing.pen import HEIGHT
from tests.drawing.scanner import scan, scanned

LETTER = 20
ROWS = [
    ["", "2023", "2022", "2021"],
    ["Sales", "$ 9,547", "$ 8,986", "$ 3,145"],
    ["Services", "2,179", "—", "1,383"],
    ["Licences", "—", "2,420", "—"],
    ["Total", "$ 11,726", "$ 11,406", "$ 4,528"],
]


def restored(*placed):
    lines = [
        RecognisedLine(
            Strip(PixelBox(x, 0, 1, 1), np.zeros((1, 1))),
            text,
            np.arange(len(text)) * 10.0,
            np.ones(len(text)),
        )
        for x, text in placed
    ]
    return [line.text for line in with_signs_restored(lines, LETTER)]


def test_the_chinese_for_one_is_a_dash_only_on_a_page_that_is_not_chinese():
    assert restored((0, "Sales"), (200, "一"), (300, "$一")) == ["Sales", "—", "$—"]
    assert restored((0, "序号"), (0, "一")) == ["序号", "一"]


def test_s_is_a_dollar_sign_only_under_one_or_before_an_amount():
    placed = [(0, "S"), (90, "S355"), (200, "$ 12"), (203, "S"), (400, "S3,145")]
    assert restored(*placed) == ["S", "S355", "$ 12", "$", "$3,145"]


def test_a_line_keeps_the_pale_tail_of_its_comma():
    darkness = np.zeros((60, 90), np.uint8)
    darkness[20:40, 20:26] = darkness[20:40, 40:46] = darkness[36:40, 31:34] = 255
    darkness[40:42, 31:33] = 90
    letter, [block] = find_strips(darkness, np.zeros_like(darkness))
    [line] = lines_of(block, letter)
    assert line.darkness[-3:, 11].tolist() == [255, 90, 90]


def test_short_underlines_are_rules_and_long_dashes_are_not(tmp_path):
    pen = Pen(tmp_path / "page.pdf")
    for x in range(LEFT, LEFT + 240, 60):
        pen.text(x, TOP, "1,250")
        pen.line(x, TOP + 4, x + 27, TOP + 4)
        pen.text(x, TOP + 18, "——", size=11)
        pen.text(x, TOP + 34, "1,250")
    pen.canvas.save()
    page = scanned(pypdfium2.PdfDocument(tmp_path / "page.pdf")[0], 0).crop((0, 0, 1000, 400))
    shapes = find_ruling(print_of(np.asarray(page.convert("L")))).shapes
    assert shapes["y0"] * 72 / 200 == pytest.approx([TOP + 4] * 4, abs=1)


@pytest.mark.system
def test_a_scanned_statement_keeps_its_commas_dashes_and_dollar_signs(tmp_path):
    pen = Pen(tmp_path / "drawn.pdf")
    for number, (label, *figures) in enumerate(ROWS):
        baseline = TOP + 100 + 12 * number
        pen.text(LEFT, baseline, label, size=8)
        pen.canvas.setFont("Helvetica", 8)
        for left, figure in zip(range(250, 400, 47), figures, strict=False):
            pen.canvas.drawRightString(left + 43, HEIGHT - baseline, figure.removeprefix("$ "))
            pen.canvas.drawString(left, HEIGHT - baseline, "$" * figure.startswith("$"))
    pen.canvas.save()
    [table] = tablemill.read(scan(tmp_path / "drawn.pdf", tmp_path / "scan.pdf", {1: 1}), ocr=True)
    assert [cell.text for cell in table.cells] == [text for row in ROWS for text in row]
