import numpy as np
import pypdfium2
import pytest

from tablemill.engine.pdf.scans.cleaning import print_of
from tablemill.engine.pdf.scans.prose import find_prose
from tablemill.engine.pdf.scans.reading import view_of
from tests.drawing import LEFT, TOP, Pen
from tests.drawing.pen import FOOT, LEADING
from tests.drawing.scanner import SCALE, scan, scanned
from tests.jobs.sites import Site

PROSE = [
    "The supplier delivers the goods to the buyer's yard by the agreed day, and bears every",
    "risk until they are signed for. All amounts are in thousands, unless otherwise agreed by",
    "both parties in writing. Payment is due thirty days after a proper invoice is received by",
]
LAST = "the buyer."


def write(pen, lines, top=TOP):
    for number, line in enumerate(lines):
        pen.text(LEFT, top + LEADING * number, line)


def skipped_lines(folder, draw):
    """Their numbers, counted in lines from the top of the text area."""
    pen = Pen(folder / "page.pdf")
    draw(pen)
    pen.canvas.save()
    page = scanned(pypdfium2.PdfDocument(folder / "page.pdf")[0], 0)
    darkness = print_of(np.asarray(page.convert("L")))
    view = view_of(darkness, np.zeros_like(darkness), 0)
    prose = find_prose(view.strips, view.letter)
    return sorted(round(((area.y + area.height) / SCALE - TOP) / LEADING) for area in prose)


def test_only_paragraphs_away_from_the_pages_ends_are_prose(tmp_path):
    lines = [*PROSE, LAST, "2. Payment", *PROSE, LAST, *PROSE, LAST]
    assert skipped_lines(tmp_path, lambda pen: write(pen, lines)) == [5, 6, 7, 8]


def test_a_heading_just_under_a_full_line_is_not_the_paragraphs_last(tmp_path):
    lines = ["Terms", "Part 1", *PROSE, "Payment", "Signed", "Dated"]
    assert skipped_lines(tmp_path, lambda pen: write(pen, lines)) == [2, 3, 4]


@pytest.mark.parametrize(
    "row",
    [
        "Copper piping, by the length " + "." * 80 + " 1,250.00",
        "Piping   " + "   ".join(["1,250.00"] * 8),
        "GENERAL TERMS FOR THE SALE AND THE HIRE OF PLANT AND OF TOOLS",
    ],
    ids=["leaders", "tight columns", "capitals"],
)
def test_full_lines_that_may_be_rows_or_headings_are_not_prose(tmp_path, row):
    lines = ["Terms", "Part 1", *PROSE, *PROSE, LAST, row, row, row, "Signed", "Dated"]
    assert skipped_lines(tmp_path, lambda pen: write(pen, lines)) == [2, 3, 4, 5, 6, 7, 8]


@pytest.mark.system
def test_a_table_after_skipped_prose_keeps_its_context_and_assumes_no_scale(tmp_path):
    rows = [["Item", "Cost"], ["Pipe", "1,250.00"], ["Wire", "87.40"]]
    pen = Pen(tmp_path / "drawn.pdf")
    for _ in range(2):
        pen.turn_page()
    write(pen, ["Harbour works", "Second draft", *PROSE, LAST])
    pen.text(LEFT, 400, "2. Prices", size=15)
    write(pen, ["The prices of the goods are as follows:", "Table 1. Prices of goods"], FOOT - 20)
    pen.turn_page()
    write(pen, [*PROSE, LAST, "Signed", "Dated"], pen.table(rows) + 100)
    pen.canvas.save()
    site = Site(tmp_path / "share", tmp_path / "store")
    site.share.mkdir()
    scan(tmp_path / "drawn.pdf", site.share / "scan.pdf", {1: 0, 2: 0, 3: 1, 4: -1})
    site.run("--ocr")
    assert site.query("select n_skipped from pages order by page") == [(0,), (0,), (4,), (0,)]
    [(caption, sections)] = site.query("select caption, section_path from tables where number = 1")
    assert (caption, sections) == ("Table 1. Prices of goods", ["2. Prices"])
    assert site.query("select row_label, value::double, amount from facts order by value") == [
        ("Wire", 87.4, None),
        ("Pipe", 1250, None),
    ]
