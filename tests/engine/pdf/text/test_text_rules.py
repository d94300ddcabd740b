from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName
from reportlab.pdfbase.pdfmetrics import stringWidth

from tablemill.engine.style import STRUCK, UNDERLINED
from tests.drawing.pen import HEIGHT, SIZE
from tests.drawing.shard import Shard

SHARD = Shard()
THROUGH, UNDER = -3, 1.2  # points below the baseline


def width(text):
    return stringWidth(text, "Helvetica", SIZE)


def grid(pen, xs, rows):
    """Rule rows of 20 points from y = 100, whose baselines are at 114, 134 and so on."""
    for row in range(len(rows) + 1):
        pen.line(xs[0], 100 + 20 * row, xs[-1], 100 + 20 * row)
    for x in xs:
        pen.line(x, 100, x, 100 + 20 * len(rows))
    for row, texts in enumerate(rows):
        for x, text in zip(xs, texts, strict=False):
            pen.text(x + 1, 114 + 20 * row, text)


def rule(pen, x, y, text):
    pen.line(x, y, x + width(text), y)


def marked(document, flag):
    [table] = document.tables
    return [text.strip() for cell in table.cells for text, style in cell.runs() if style & flag]


PRICES = [["Item", "Price"], ["Oak desk", "1,200.00"], ["Pine shelf", "88.10"], ["Lamp", "9.50"]]


@SHARD.add
def revised(pen):
    grid(pen, [72, 200, 202 + width("1,200.00")], PRICES)
    rule(pen, 201, 134 + THROUGH, "1,200.00")
    rule(pen, 73, 154 + THROUGH, "Pine")
    rule(pen, 73, 174 + UNDER, "Lamp")


def annotate(pen, kind, *stretches, flags=0):
    """Mark stretches as a viewer does: from the font's ascent to its descent, in Z order."""
    corners = [
        (x, HEIGHT - baseline + rise * SIZE)
        for left, right, baseline in stretches
        for rise in (0.9, -0.21)
        for x in (left, right)
    ]
    xs, ys = zip(*corners, strict=True)
    entries = {
        "Subtype": PDFName(kind),
        "F": flags,
        "Rect": PDFArray([min(xs), min(ys), max(xs), max(ys)]),
        "QuadPoints": PDFArray([number for corner in corners for number in corner]),
    }
    pen.canvas._addAnnotation(PDFDictionary(entries))


@SHARD.add
def reviewed(pen):
    grid(pen, [72, 200, 280], PRICES)
    annotate(pen, "StrikeOut", (201, 201 + width("1,200.00"), 134), (73, 73 + width("Pine "), 154))
    annotate(pen, "StrikeOut", (73, 201 + width("9.50"), 174))
    annotate(pen, "StrikeOut", (201, 201 + width("88.10"), 154), flags=2)  # hidden
    annotate(pen, "Highlight", (73, 73 + width("Oak"), 134))


@SHARD.add
def cancelled_row(pen):
    grid(pen, [72, 200, 280], PRICES)
    pen.line(70, 154 + THROUGH, 283, 154 + THROUGH)


@SHARD.add
def clipped_row(pen):
    grid(pen, [72, 200, 280], [*PRICES, []])
    pen.text(73, 202, "Reading lamp")
    pen.text(201, 202, "45.00")


@SHARD.add
def statement(pen):
    pen.text(72, 114, "Assets", bold=True)
    rows = [(0, "Current assets", "7.00"), (12, "Cash", "5.00"), (24, "In banks", "11,200.00")]
    for row, (indent, label, figure) in enumerate([*rows, (0, "Total", "12.00")]):
        pen.text(72 + indent, 130 + 16 * row, label)
        for right in (300, 400):
            pen.text(right - width(figure), 130 + 16 * row, figure)
    for right in (300, 400):
        pen.text(right - width("2024"), 114, "2024", bold=True)
        for baseline in (162, 178):
            rule(pen, right - width("11,200.00"), baseline + 2, "11,200.00")


@SHARD.add
def clipped_beside_an_open_cell(pen):
    grid(pen, [72, 200, 280, 360], [[*row, "each"] for row in PRICES])
    for x in (72, 200, 280, 360):
        pen.line(x, 180, x, 200)
    pen.line(72, 200, 280, 200)
    pen.text(73, 202, "Reading lamp")
    pen.text(201, 202, "45.00")


def test_only_the_struck_or_underlined_letters_are_marked():
    assert marked(revised, STRUCK) == ["1,200.00", "Pine"]
    assert marked(revised, UNDERLINED) == ["Lamp"]


def test_a_reviewers_strike_out_is_a_strike():
    assert marked(reviewed, STRUCK) == ["1,200.00", "Pine", "Lamp", "9.50"]
    assert reviewed.grids == [PRICES]


def test_a_strike_that_reaches_the_sides_does_not_cut_its_cell():
    assert revised.grids == cancelled_row.grids == [PRICES]


def test_a_line_through_a_row_strikes_all_its_cells():
    assert marked(cancelled_row, STRUCK) == ["Pine shelf", "88.10"]


def test_a_border_through_a_clipped_row_is_no_strike():
    assert clipped_row.grids[0][-1] == ["Reading lamp", "45.00"]
    assert marked(clipped_row, STRUCK) == marked(clipped_beside_an_open_cell, STRUCK) == []


def test_the_catalog_marks_cells_with_any_struck_text():
    struck = [cell["text"] for cell in revised.rows_of("cells") if cell["is_struck"]]
    assert struck == ["1,200.00", "Pine shelf"]


def test_a_totals_rule_is_no_underline_even_where_it_fits_the_figure():
    assert marked(statement, STRUCK | UNDERLINED) == []


def test_labels_keep_their_indents():
    [table] = statement.tables
    assert {cell.text: cell.indent for cell in table.cells if cell.indent} == {
        "Cash": 12,
        "In banks": 24,
    }


@SHARD.add
def corrected(pen):
    grid(pen, [72, 200, 300], [*PRICES, ["Stool", "100 900"], ["Bench", "1 250"]])
    rule(pen, 201, 194 + THROUGH, "100")
    rule(pen, 201, 214 + THROUGH, "1 250")


def test_a_struck_figure_and_its_correction_are_not_one_number():
    struck = [(own["text"], own["value"]) for own in corrected.rows_of("cells") if own["is_struck"]]
    assert struck == [("100 900", None), ("1 250", 1250)]
