from pathlib import Path

import pytest

from tablemill.engine.extracted import Mark
from tablemill.engine.pdf.extraction import extract_pages
from tablemill.engine.pdf.readers import open_pdf
from tablemill.jobs.stages.derive import derive
from tablemill.jobs.stages.relations import to_arrow
from tablemill.jobs.stages.table_records import table_records
from tests.drawing.pen import Pen
from tests.drawing.shard import as_rows
from tests.drawing.unruled import unruled

CASES = Path(__file__).parents[3] / "cases"
LISTS = {
    "columns": [["Ann", "sings in the choir"], ["Bo", "plays the organ"], ["Cy", "listens"]],
    "one column": [["12.50"], ["13.75"], ["19.00"]],
    "one word": [["alone"]],
}


def marked(path: Path, *marks: Mark):
    with open_pdf(path, "pdfium") as pdf:
        return extract_pages(pdf, [1], "ruled", marks)


def test_a_named_area_is_a_table_however_little_it_looks_like_one(tmp_path):
    parts = []
    for name, rows in LISTS.items():
        pen = Pen(tmp_path / "list.pdf")
        unruled(pen, rows, (72, 200)[: len(rows[0])], top=300)
        pen.text(72, 420, "This sentence is outside the area.")
        pen.canvas.save()
        parts.append((name, marked(tmp_path / "list.pdf", Mark(1, True, (60, 290, 400, 380)))))
    found = table_records(derive(to_arrow(parts)))
    assert {name: as_rows(table) for name, [table] in found} == LISTS


@pytest.mark.parametrize("case", ["rotate_90-1", "sideways_table-1", "cropbox_offset-1"])
def test_an_area_is_measured_on_the_page_as_it_is_displayed(case):
    plain = marked(CASES / f"{case}.pdf")
    boxes = derive(to_arrow([(case, plain)]))["cells"]["bbox"].to_pylist()
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    x, y = (min(x0) + max(x1)) / 2, (min(y0) + max(y1)) / 2
    drop = Mark(1, False, (x - 2, y - 2, x + 2, y + 2))
    dropped = marked(CASES / f"{case}.pdf", drop)
    assert (len(plain.fragments), len(dropped.fragments), dropped.heeded) == (1, 0, [drop])


def test_dropping_one_of_two_sideways_tables_keeps_the_other(tmp_path):
    pen = Pen(tmp_path / "mixed.pdf")
    for line in range(12):
        pen.text(72, 80 + 13 * line, "Upright text is most of this page, so it is not turned.")
    for left in (100, 300):
        for x in (left, left + 30):
            for y in (400, 500):
                pen.box(x, y, x + 30, y + 100)
                pen.turned_text(x + 20, y + 90, f"at {left}", 90)
    pen.canvas.save()
    kept = marked(tmp_path / "mixed.pdf", Mark(1, False, (90, 390, 170, 610)))
    assert kept.cell_lines.utf8.tobytes() == b"at 300" * 4


def test_a_named_area_keeps_its_rules_and_takes_the_boundaries_that_are_given(tmp_path):
    rows = [["Item", "Cost", "<"], ["a b", "1", "2"], ["c d", "3", "4"], ["^", "5", "6"]]
    pen = Pen(tmp_path / "a.pdf")
    pen.table(rows, 100, 72, [90, 90, 90])
    unruled(pen, LISTS["columns"], (72, 200), top=400)
    pen.canvas.save()
    [grid] = to_arrow([("a", marked(tmp_path / "a.pdf"))])["fragments"].to_pylist()
    ruled, listed = (60, 90, 400, 300), (60, 390, 400, 480)
    marks = {
        "whole": Mark(1, True, ruled),
        "trimmed": Mark(1, True, (60, 90, 255, (grid["y0"] + grid["y1"]) / 2)),
        "two columns": Mark(1, True, ruled, columns=(162,)),
        "unruled": Mark(1, True, listed, columns=(150, 390)),
        "one row": Mark(1, True, listed, rows=()),
    }
    parts = [(name, marked(tmp_path / "a.pdf", mark)) for name, mark in marks.items()]
    found = {name: as_rows(tables[-1]) for name, tables in table_records(derive(to_arrow(parts)))}
    assert found["whole"] == rows
    assert found["trimmed"] == [["Item", "Cost"], ["a b", "1"]]
    assert found["two columns"] == [["Item", "Cost"], ["a b", "1 2"], ["c d", "3 4"], ["^", "5 6"]]
    assert found["unruled"] == [[*row, ""] for row in LISTS["columns"]]
    assert [row[0].split() for row in found["one row"]] == [["Ann", "Bo", "Cy"]]
