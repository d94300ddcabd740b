import tomllib

import docx
import pytest
from playwright.sync_api import Locator, Page, expect

from tablemill.jobs.store.layout import Store
from tests.drawing.pen import Pen
from tests.jobs.review.serving import browser, served
from tests.jobs.review.test_review import MARKUP, review
from tests.jobs.sites import Site

pytestmark = pytest.mark.system

ROWS = [["Item", "Cost"], ["kind", "net"], ["bolts", "12"], ["nuts", "7"], ["pins", "3"]]


def drag(page: Page, start: Locator, end: Locator) -> None:
    first, last = start.bounding_box(), end.bounding_box()
    page.mouse.move(first["x"], first["y"])
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"], last["y"] + last["height"])
    page.mouse.up()


def keys(page: Page, *names: str) -> None:
    for name in names:
        page.keyboard.press(name)


def save(page: Page, key: str = "", button: str = "") -> None:
    with page.expect_navigation():
        keys(page, key) if key else page.get_by_role("button", name=button).click()


def find(page: Page, name: str) -> None:
    keys(page, "/", "Control+a")
    page.keyboard.type(name)
    save(page, "Enter")


def word_tables(site: Site, name: str) -> list[list[list[str]]]:
    files = sorted(site.store.glob(f"output/**/{name}*/**/*.docx"))
    tables = [table for file in files for table in docx.Document(file).tables]
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in tables]


def draw_documents(site: Site) -> None:
    for name in ("cells", "grid", "drop"):
        pen = Pen(site.share / f"{name}.pdf")
        pen.table(ROWS, top=100, bold_rows=1)
        pen.canvas.save()
    pen = Pen(site.share / "split.pdf")
    pen.broken_table(ROWS, [["nails", "9"], ["rivets", "4"]])
    pen.canvas.save()
    pen = Pen(site.share / "join.pdf")
    pen.table([["Item", "Cost", "Tax"], ["bolts", "12", "1"]], top=300)
    pen.turn_page()
    pen.table([["nuts", "7"], ["pins", "3"]], top=400)
    pen.canvas.save()
    pen = Pen(site.share / "missed.pdf")
    pen.text(72, 300, "Total")
    pen.text(300, 300, "none")
    pen.canvas.save()
    (site.share / "sheet.csv").write_text("Item,Qty\nBolt,3\nNut,4\n")


def test_each_correction_made_in_a_browser_reaches_the_catalog_and_word(site):
    draw_documents(site)
    site.run()
    with served(site.store) as address, browser(address) as page:
        find(page, "cells.pdf")
        keys(page, "ArrowDown")
        save(page, "h")
        keys(page, "ArrowDown", "ArrowRight", "Enter")
        page.keyboard.type("21")
        save(page, "Enter")
        expect(page.locator("td.corrected")).to_have_text("21")
        keys(page, "Enter")
        page.keyboard.type("99")
        save(page, "Enter")
        save(page, "z")
        expect(page.locator("td.corrected")).to_have_text("21")
        keys(page, "ArrowLeft", "ArrowDown", "Shift+ArrowDown")
        save(page, "m")
        expect(page.locator("td[rowspan='2']")).to_have_count(1)
        keys(page, "u")
        page.keyboard.type("USD")
        save(page, "Enter")
        save(page, "c")
        expect(page.locator("[data-do=check]")).to_have_attribute("aria-pressed", "true")

        page.set_viewport_size({"width": 480, "height": 600})
        find(page, "sheet.csv")
        keys(page, "ArrowDown", "Enter")
        page.keyboard.type(MARKUP)
        save(page, "Enter")
        expect(page.locator("td.corrected")).to_have_text(MARKUP)
        assert page.evaluate("document.documentElement.scrollWidth") <= 480
        page.set_viewport_size({"width": 1400, "height": 800})

        find(page, "grid.pdf")
        keys(page, "b")
        page.locator("rect[data-slot='1,0']").click(modifiers=["Shift"], position={"x": 30, "y": 1})
        save(page, button="Read as a table")
        for name, button in [("drop", "whole table"), ("split", "apart")]:
            find(page, f"{name}.pdf")
            save(page, button=button)
        find(page, "join.pdf")
        with page.expect_navigation():
            page.get_by_role("link", name="table 2", exact=True).click()
        save(page, button="Join to the table before")
        page.get_by_label("Show").select_option("tableless")
        page.get_by_label("Search").fill("missed")
        save(page, button="Find")
        keys(page, "b")
        page.get_by_label("Area").fill("60 280 400 320")
        page.get_by_label("Columns").fill("200")
        save(page, "Enter")

    site.run()
    shapes = "select path, list(n_rows order by number) from tables join documents using (doc_id)"
    assert dict(site.query(f"{shapes} group by path")) == {
        "cells.pdf": [5],
        "grid.pdf": [4],
        "join.pdf": [4],
        "missed.pdf": [1],
        "sheet.csv": [3],
        "split.pdf": [5, 2],
    }
    assert site.query("select header_rows, unit from tables where is_checked") == [(2, "USD")]
    assert site.query("select row, row_span from spans") == [(3, 2)]
    assert {("21",), (MARKUP,)} <= set(site.query("select text from cells where is_corrected"))
    [cells] = word_tables(site, "cells")
    assert (cells[2], cells[3][0].split()) == (["bolts", "21"], ["nuts", "pins"])
    [written] = map(docx.Document, site.store.glob("output/**/cells*/**/*.docx"))
    assert len(written.element.xpath("//w:tblHeader")) == 2
    assert any("USD" in paragraph.text for paragraph in written.paragraphs)
    assert word_tables(site, "sheet")[0][1] == [MARKUP, "3"]
    assert word_tables(site, "missed") == [[["Total", "none"]]]
    names = ("grid", "join", "split", "drop")
    assert [list(map(len, word_tables(site, name))) for name in names] == [[4], [4], [5, 2], []]


def test_a_correction_can_be_widened_taken_back_and_saved_during_a_run(site):
    pen = Pen(site.share / "a.pdf")
    pen.table(ROWS, top=100)
    pen.table(ROWS, top=400)
    pen.canvas.save()
    site.run()
    with served(site.store) as address, browser(address) as page:
        cells, selected = page.locator(".grid [data-slot]"), page.locator("[aria-selected]")
        printed = cells.all_text_contents()
        save(page, button="whole table")
        expect(page.locator(".others a")).to_have_text(["table 2", "pages without a table"])
        with page.expect_navigation():
            page.get_by_role("link", name="table 2", exact=True).click()

        page.get_by_role("gridcell", name="nuts").click()
        keys(page, "Shift+ArrowDown")
        save(page, "m")
        expect(selected).to_have_text("nuts\npins")
        keys(page, "Shift+ArrowUp")
        save(page, "m")
        expect(selected).to_have_text("bolts\nnuts\npins")
        save(page, button="Unmerge")
        expect(cells).to_have_text(printed)

        with Store.existing(site.store).locked():
            keys(page, "ArrowRight", "Enter")
            page.keyboard.type("21")
            save(page, "Enter")
            expect(page.get_by_role("status")).to_contain_text("the next run will apply it")
            with page.expect_navigation():
                page.locator(".entries li", has_text="drop").get_by_text("Take back").click()
            expect(cells).to_have_text(printed)

    site.run()
    costs = "select number, text from cells join tables using (table_id) where row = 2 and col = 1"
    assert sorted(site.query(costs)) == [(1, "12"), (2, "21")]
    assert [table[2][1] for table in word_tables(site, "a")] == ["12", "21"]


def test_in_the_mailed_page_a_cell_marks_its_place_and_a_drag_names_that_area(sample, tmp_path):
    review(sample, tmp_path, "tender_property.pdf")
    with browser((tmp_path / "review.html").as_uri()) as page:
        page.locator("article:has([data-tab] + [data-tab]) td").last.hover()
        page.mouse.move(0, 0)  # or scrolling would bring another cell under it
        box = page.locator("rect.marked")
        box.scroll_into_view_if_needed()
        drag(page, box, box)
        [area] = tomllib.loads(page.locator(".viewer pre:visible").text_content())["table"]
    [(number, bbox)] = sample.query(
        "select page, bbox from cells join documents using (doc_id) "
        "where path = 'tender_property.pdf' order by row desc, col desc limit 1"
    )
    assert (area["page"], area["area"]) == (number, pytest.approx(bbox, abs=3))
