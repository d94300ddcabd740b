"""Where the row model wrongly sees a new table."""

import numpy as np

from tablemill.engine.pdf.borderless.finder import shipped_judge
from tablemill.engine.pdf.borderless.rows import NEW_TABLE
from tablemill.engine.pdf.borderless.verdict import RIGHT
from tablemill.engine.pdf.page_tables import find_page_tables
from tablemill.engine.pdf.readers import open_pdf
from tests.drawing import LEFT, TOP, Pen
from tests.drawing.unruled import entries


def rash_judge(model, features, about):
    """Takes everything for a table, and ends one after the first line of many."""
    chances = shipped_judge(model, features, about)
    if model == "verdict":
        chances[0] = np.arange(3) == RIGHT
    if model == "rows" and len(chances) == 8:
        chances[0] = np.arange(chances.shape[1]) == NEW_TABLE
    return chances


def test_a_row_is_not_cut_off_alone_from_the_rows_that_touch_it(tmp_path):
    pen = Pen(tmp_path / "a.pdf")
    for line, row in enumerate(entries(9, 0, columns=[2])):
        for x, text in zip((LEFT, 145, 330, 400, 470), row, strict=True):
            pen.text(x, TOP + 13 * line, text, bold=not line)
    pen.canvas.save()
    with open_pdf(tmp_path / "a.pdf", "pdfium") as pdf:
        found = find_page_tables(pdf.read(1), rash_judge)
    assert [len(part.grid.ys) - 1 for part in found.fragments] == [9]
