"""A figure that looks like a table's is in a cell, or in an issue that says where it is."""

from collections.abc import Sequence
from pathlib import Path

import pytest

from tablemill.engine.extracted import Mark
from tablemill.engine.pdf.extraction import extract_pages
from tablemill.engine.pdf.readers import open_pdf
from tablemill.jobs.stages.derive import derive
from tablemill.jobs.stages.relations import to_arrow
from tests.drawing.pen import HEIGHT, LEFT, WIDTH, Pen
from tests.drawing.shard import Drawing

PROSE = "In 2023 the firm sold 1,250 units at 4.50 each, which was 12% more than before."
ACCOUNTS = [["Rent", "1,200", "1,150"], ["Wages", "8,400", "7,900"], ["Fuel", "310", "425"]]
GRID = [["Item", "Cost"], ["Rent", "1,200"], ["Fuel", "310"]]
WHOLE_PAGE = (0, 0, WIDTH, HEIGHT)


def amid_prose(pen: Pen, rows: Sequence[Sequence[str]], xs: Sequence[float] = (LEFT, 300, 400)):
    """Draw rows from 300 points down, too far from the page's ends to be among its margins."""
    for line in range(8):
        pen.text(LEFT, 100 + 14 * line, PROSE)
        pen.text(LEFT, 500 + 14 * line, PROSE)
    for line, row in enumerate(rows):
        for x, text in zip(xs, row, strict=False):
            pen.text(x, 300 + 14 * line, text)


def on_turned_page(pen: Pen) -> None:
    pen.canvas.setPageRotation(180)
    amid_prose(pen, ACCOUNTS)


def total_under_grid(pen: Pen) -> None:
    pen.text(190, pen.table(GRID, top=300) + 12, "1,510")


def page_number_under_grid(pen: Pen) -> None:
    pen.text(WIDTH / 2 - 5, pen.table(GRID, top=300, widths=[200, 200]) + 12, "17")


def unruled(*last_rows: Sequence[str], xs: Sequence[float] = (LEFT, 300, 400)) -> Drawing:
    return lambda pen: amid_prose(pen, [["Item", "2024", "2023"], *ACCOUNTS, *last_rows], xs)


def overprinted(pen: Pen) -> None:
    unruled(["Tax", "1,020", "980"])(pen)
    pen.canvas.setFillGray(0.5)
    pen.text(302, 328, "77.25")
    pen.text(402, 328, "66.75")


CONTENTS = [("Scope", "3"), ("Terms", "4"), ("Prices", "4"), ("Delivery", "11"), ("Annex", "25")]
QUIET: dict[str, Drawing] = {
    "prose": lambda pen: amid_prose(pen, []),
    "contents": lambda pen: amid_prose(pen, CONTENTS),
    "leaders": lambda pen: amid_prose(pen, [[f"{name} {'.' * 60} {n}"] for name, n in CONTENTS]),
    "numbered lines": lambda pen: amid_prose(pen, [[n, "Text"] for n in ("1.1", "1.2", "2.7")]),
    "axis": lambda pen: amid_prose(pen, [["Words", n] for n in ("7.5", "5.0", "2.5", "0.0")]),
    "dates": lambda pen: amid_prose(pen, [["Opened", "2024-03-09"], ["Paid", "2023-01-15"]]),
    "page number": page_number_under_grid,
}
RULED_ONLY = QUIET | {
    "missed": unruled(),
    "denied": unruled(),
    "turned": on_turned_page,
    "total": total_under_grid,
}
WITH_NETWORKS = {
    "found": unruled(),
    "bracket": unruled(["Tax", "(1,020", "(980)"]),
    "crowded": unruled(["Tax", "1,020 4.5%", "980"]),
    "overprinted": overprinted,
}


@pytest.fixture(scope="module")
def strays(tmp_path_factory: pytest.TempPathFactory) -> dict[str, list[dict]]:
    folder, parts = tmp_path_factory.mktemp("strays"), []
    for name, draw in (RULED_ONLY | WITH_NETWORKS).items():
        pen = Pen(path := Path(folder, f"{name}.pdf"))
        draw(pen)
        pen.canvas.save()
        marks = [Mark(1, False, WHOLE_PAGE)] if name == "denied" else []
        with open_pdf(path, "pdfium") as pdf:
            tables = "ruled" if name in RULED_ONLY else "all"
            parts.append((name, extract_pages(pdf, [1], tables, marks)))
    issues = derive(to_arrow(parts))["issues"].to_pylist()
    return {
        name: [it for it in issues if (it["doc_id"], it["kind"]) == (name, "stray_text")]
        for name, _ in parts
    }


def test_a_table_that_was_not_read_is_reported_with_its_page_and_box(strays) -> None:
    [issue] = strays["missed"]
    assert issue["detail"] == "Rows of figures are in no table: Rent 1,200 1,150 (and 2 more)"
    assert (issue["page"], issue["table_id"]) == (1, None)
    assert issue["bbox"] == pytest.approx([LEFT, 306, 425, 344], abs=1)


def test_the_box_is_on_the_page_as_it_is_displayed(strays) -> None:
    [issue] = strays["turned"]
    expected = [WIDTH - 425, HEIGHT - 330, WIDTH - LEFT, HEIGHT - 292]
    assert issue["bbox"] == pytest.approx(expected, abs=1)


def test_a_figure_against_a_table_is_reported_with_the_table(strays) -> None:
    [issue] = strays["total"]
    assert issue["detail"] == "Figures at the table are in no cell: 1,510"
    assert issue["table_id"] == "total-1"


def test_a_figure_that_lost_its_closing_bracket_is_reported(strays) -> None:
    assert [issue["detail"] for issue in strays["bracket"]] == ["A figure is cut in two: (1,020"]


def test_two_figures_in_one_cell_are_reported(strays) -> None:
    [issue] = strays["crowded"]
    assert issue["detail"] == "A figure has no cell of its own: 1,020 4.5%"


def test_figures_that_were_set_aside_within_a_table_are_reported(strays) -> None:
    [issue] = strays["overprinted"]
    assert issue["detail"] == "Figures at the table are in no cell: 77.25 66.75"
    assert issue["table_id"] == "overprinted-1"


@pytest.mark.parametrize("name", [*QUIET, "found", "denied"])
def test_what_is_in_a_cell_or_is_no_table_raises_no_issue(strays, name: str) -> None:
    assert strays[name] == []
