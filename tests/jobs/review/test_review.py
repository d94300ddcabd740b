import base64
import io
import os
import tomllib
from pathlib import Path

import pytest
from lxml import html
from PIL import Image

from tests.drawing import LEFT, Pen
from tests.jobs.sites import Site, tablemill
from tests.jobs.test_corrections import correct

pytestmark = pytest.mark.system  # many whole runs

MARKUP = "<script>alert(1)</script>"
ODD_NAME = "<img src=x> \"a\" & 'b'.pdf"


def review(site: Site, folder: Path, *arguments: object) -> html.HtmlElement:
    result = tablemill("review", site.store, *arguments, "-o", folder / "review.html")
    assert result.exit_code == 0, result.output
    return html.fromstring((folder / "review.html").read_bytes())


def texts(page: html.HtmlElement, path: str) -> list[str]:
    return [" ".join(found.text_content().split()) for found in page.xpath(path)]


@pytest.fixture(scope="module")
def odd(tmp_path_factory: pytest.TempPathFactory) -> Site:
    folder = tmp_path_factory.mktemp("odd")
    site = Site(folder / "share", folder / "store")
    site.add(ODD_NAME, MARKUP, scanned_pages=1)
    for name in ("gone.pdf", "changed.pdf", "crash.pdf", os.fsdecode(b"\xff.pdf")):
        site.add(name, "word")
    site.add("locked.pdf", "word", password="secret")
    (folder / "passwords").write_text("secret")
    pen = Pen(site.share / "long.pdf")
    for page in range(8):
        pen.table([[f"item {page * 36 + row}", f"{page}.{row}"] for row in range(36)])
        pen.turn_page()
    pen.canvas.save()
    pen = Pen(site.share / "sums.pdf")
    costs = [["bolts", "100.00"], ["nuts", "200.00"], ["pins", "300.00"], ["Total", "610.00"]]
    pen.table([["Item", "Cost"], *costs], top=300, bold_rows=1)
    pen.canvas.save()
    pen = Pen(site.share / "struck.pdf")
    pen.table([["Item", "Cost"], ["bolts", ""], ["nuts", "7"]], top=300, widths=[110, 110])
    pen.text(LEFT + 115, 331, "120 90")
    pen.line(LEFT + 115, 328, LEFT + 132, 328)
    pen.canvas.save()
    site.run("--password-file", folder / "passwords")
    (site.share / "gone.pdf").unlink()
    site.add("changed.pdf", "other")
    return site


def test_the_least_confident_table_comes_first_and_the_rest_can_be_reached(sample, tmp_path):
    ranked = sample.query(
        "select table_id from tables join documents using (doc_id) "
        "order by confidence, path, number"
    )
    first = review(sample, tmp_path, "--limit", 2)
    assert texts(first, "//header/p[@class='note']") == [
        "Left out: 7 tables of no lower confidence. "
        f"For the next: tablemill review {sample.store} --skip=2 --limit=2 --from-page=1"
    ]
    second = review(sample, tmp_path, "--limit", 2, "--skip", 2)
    shown = first.xpath("//article/@id") + second.xpath("//article/@id")
    assert shown == [table_id for (table_id,) in ranked[:4]]


def test_only_the_struck_part_of_a_cell_is_shown_as_struck(odd, tmp_path):
    page = review(odd, tmp_path, "struck.pdf")
    assert (texts(page, "//td[s]"), texts(page, "//td/s")) == (["120 90"], ["120"])


def test_a_cell_that_only_fills_out_a_joined_row_has_no_outline(site, tmp_path):
    pen = Pen(site.share / "a.pdf")
    pen.table([["Item", "Cost", "Tax"], ["bolts", "12", "1"]], top=300)
    pen.turn_page()
    pen.table([["nuts", "7"], ["pins", "3"]], top=400)
    pen.canvas.save()
    site.run()
    correct(site, "join", "a.pdf", 2)
    site.run()
    assert site.query("select count(*), count(bbox[1]) from cells") == [(12, 10)]
    assert len(review(site, tmp_path).xpath("//rect")) == 10


def test_a_join_is_shown_with_its_reasons_and_the_lines_that_undo_it(sample, tmp_path):
    page = review(sample, tmp_path, "tender_monitoring.pdf")
    [link] = page.xpath("//ul[@class='links']/li[b='joined']")
    assert "same column widths" in link.text_content()
    [entry] = tomllib.loads(link.findtext(".//pre"))["split"]
    assert (entry["document"], entry["page"]) == ("tender_monitoring.pdf", 3)


def test_a_box_lies_on_the_rules_of_the_picture(odd, tmp_path):
    page = review(odd, tmp_path, "\\xff.pdf")
    [image] = page.xpath("//image")
    picture = Image.open(io.BytesIO(base64.b64decode(image.get("href").partition(",")[2])))
    box, scale = page.xpath("//rect")[0], picture.width / float(image.get("width"))
    place = [float(box.get(name)) for name in ("x", "y", "width", "height")]
    assert place == pytest.approx([105, 267, 160, 20], abs=0.5)
    greys = [picture.convert("L").getpixel((200 * scale, y * scale)) for y in (267, 277)]
    assert greys[0] < 100 < 240 < greys[1]


def test_names_and_cells_are_never_markup(odd, tmp_path):
    page = review(odd, tmp_path, ODD_NAME)
    assert MARKUP in texts(page, "//td")
    assert (len(page.xpath("//script")), page.xpath("//*[@src]")) == (1, [])
    assert all(link.startswith(("#", "data:")) for link in page.xpath("//@href"))
    assert tomllib.loads(page.findtext(".//details/pre"))["drop"][0]["document"] == ODD_NAME


def test_one_document_s_review_shows_its_pages_without_a_table(odd, tmp_path):
    page = review(odd, tmp_path, odd.share / ODD_NAME)
    assert page.xpath("//div[@class='bare']//svg/@aria-label") == ["Page 2"]


@pytest.mark.parametrize(
    ("name", "excuse"),
    [("gone.pdf", "is gone"), ("changed.pdf", "has changed"), ("locked.pdf", "needs a password")],
)
def test_a_table_is_shown_without_a_picture_that_cannot_be_trusted(odd, tmp_path, name, excuse):
    page = review(odd, tmp_path, name)
    assert (page.xpath("//image"), texts(page, "//td")[-2]) == ([], "word")
    assert excuse in texts(page, "//article/p")[0]


def test_a_password_opens_a_locked_source(odd, tmp_path):
    page = review(odd, tmp_path, "locked.pdf", "--password-file", odd.share.parent / "passwords")
    assert len(page.xpath("//image")) == 1


def test_a_long_table_is_shown_a_few_pages_at_a_time(odd, tmp_path):
    start = review(odd, tmp_path, "long.pdf")
    assert (len(start.xpath("//image")), len(start.xpath("//tr"))) == (6, 6 * 36)
    assert texts(start, "//article//code")[0].endswith("long.pdf --from-page=7")
    rest = review(odd, tmp_path, "long.pdf", "--from-page", 7)
    assert texts(rest, "//td[1]") == [f"item {row}" for row in range(6 * 36, 8 * 36)]


def test_a_source_that_crashes_its_reader_costs_only_its_pictures(odd, tmp_path, faulty_parser):
    page = review(odd, tmp_path, "crash.pdf")
    assert "parsing crashed" in texts(page, "//article/p")[0]
    assert texts(page, "//td")[-2] == "word"


def test_an_issue_points_at_the_box_of_its_cell(odd, tmp_path):
    page = review(odd, tmp_path, "sums.pdf")
    [slot] = page.xpath("//ul[@class='issues']/li/@data-slot")
    box, cell = page.xpath("(//rect | //td)[@data-slot=$slot]", slot=slot)
    assert (box.tag, cell.text) == ("rect", "610.00")


def test_an_unknown_document_is_an_error(sample, tmp_path):
    result = tablemill("review", sample.store, "nothing.pdf", "-o", tmp_path / "review.html")
    assert (result.exit_code, "has no document 'nothing.pdf'" in result.output) == (1, True)
