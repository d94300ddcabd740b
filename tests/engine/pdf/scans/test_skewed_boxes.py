import cmath
import math
import tomllib

import pytest

from tests.drawing import LEFT, TOP, Pen
from tests.drawing.pen import COLUMN, HEIGHT, WIDTH
from tests.drawing.scanner import scan
from tests.jobs.review.serving import browser, served
from tests.jobs.sites import Site

pytestmark = pytest.mark.system

ROWS = [["Item", "Count", "Amount"], ["Steel pipe", "1", "1,250.00"], ["Copper", "4", "87.40"]]
ROW = 19  # points
CELLS = "select text from cells order by row, col"


def scanned_site(folder, skews):
    site, pen = Site(folder / "share", folder / "store"), Pen(folder / "drawn.pdf")
    pen.table(ROWS)
    pen.canvas.save()
    site.share.mkdir()
    for skew in skews:
        scan(folder / "drawn.pdf", site.share / f"{skew}.pdf", {1: skew})
    site.run("--ocr")
    return site


def shown(x, y, skew):
    """Where the scanner puts a point of the paper."""
    middle = complex(WIDTH, HEIGHT) / 2
    point = (complex(x, y) - middle) * cmath.exp(-1j * math.radians(skew))
    point += complex(HEIGHT, WIDTH) / 2 if round(skew / 90) % 2 else middle
    return point.real, point.imag


def box_around(row, col, skew, n_rows=1, n_cols=1):
    corners = [
        shown(LEFT + COLUMN * across, TOP + ROW * down, skew)
        for across in (col, col + n_cols)
        for down in (row, row + n_rows)
    ]
    xs, ys = zip(*corners, strict=True)
    return [min(xs), min(ys), max(xs), max(ys)]


def test_a_cells_box_is_where_a_skewed_or_turned_scan_shows_it(tmp_path):
    site = scanned_site(tmp_path, [-4, 3, 92, 178, 268])
    cells = site.query("select path, row, col, bbox from cells join documents using (doc_id)")
    assert len(cells) == 5 * 9
    for path, row, col, bbox in cells:
        assert bbox == pytest.approx(box_around(row, col, int(path[:-4])), abs=1.5)


@pytest.mark.parametrize("skew", [4, 87])
def test_a_corrections_area_and_boundaries_are_on_the_displayed_scan(tmp_path, skew):
    site = scanned_site(tmp_path, [skew])
    [(sha256,)] = site.query("select sha256 from documents")
    x, y = shown(LEFT + 2 * COLUMN, TOP + 2 * ROW, skew)
    (site.store / "corrections.toml").write_text(
        f'[[table]]\ndocument = "{skew}.pdf"\nsha256 = "{sha256}"\npage = 1\n'
        f"area = {box_around(1, 0, skew, n_rows=2, n_cols=3)}\n"
        + (f"columns = [{x}]" if skew == 4 else f"rows = [{y}]")
    )
    site.run("--ocr")
    assert site.query(CELLS) == [("Steel pipe 1",), ("1,250.00",), ("Copper 4",), ("87.40",)]


def test_the_review_pages_outlines_lean_with_a_scan_and_give_back_its_grid(tmp_path):
    site = scanned_site(tmp_path, [3])
    cells = site.query(CELLS)
    with served(site.store) as address, browser(address) as page:
        corner = page.locator("rect").first.evaluate(
            """rect => new DOMPoint(rect.getBBox().x, rect.getBBox().y)
                .matrixTransform(rect.transform.baseVal.consolidate().matrix).toJSON()"""
        )
        assert (corner["x"], corner["y"]) == pytest.approx(shown(LEFT, TOP, 3), abs=1.5)
        page.get_by_role("button", name="Boundaries").click()
        with page.expect_navigation():
            page.get_by_label("Area").press("Enter")
    [entry] = tomllib.loads((site.store / "corrections.toml").read_text())["table"]
    assert entry["area"] == pytest.approx(box_around(0, 0, 3, n_rows=3, n_cols=3), abs=1.5)
    assert (len(entry["columns"]), len(entry["rows"])) == (2, 2)
    assert site.query(CELLS) == cells
