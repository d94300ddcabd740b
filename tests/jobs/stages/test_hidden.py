"""What a workbook hides is in the catalog, and in no file that is written."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from tablemill.jobs.options import FORMATS
from tests.jobs.sites import Site, tablemill

pytestmark = pytest.mark.system  # many whole runs

FAULTS = Path(__file__).parents[2] / "faults"
TOWNS = ["Alby", "Secret town", "Corby", "Derby", "Ely"]


def make_offer(path):
    """Each merge starts in a hidden row or column, and ends in one that shows."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Offer")
        sheet.write_column("A1", ["Prices for the spring", "Secret title"])
        sheet.merge_range("A4:A5", "Region")
        sheet.merge_range("B4:B5", "Town")
        sheet.merge_range("C4:E4", "Price")
        sheet.write_row("C5", ["Secret cost", "Net", "Gross"])
        sheet.write("A6", "West")
        sheet.merge_range("A7:A10", "East")
        for n, town in enumerate(TOWNS):
            sheet.write_row(5 + n, 1, [town, 7.5, 10.5 + n, 20.5 + n])
        sheet.write("A12", "Note: Secret discounts are given to old customers.")
        for row in (1, 6, 11):
            sheet.set_row(row, options={"hidden": True})
        sheet.set_column("C:C", options={"hidden": True})
        margins = book.add_worksheet("Secret margins")
        for n, row in enumerate([["Secret", "Low", "High"], *([town, 1.5, 2.5] for town in TOWNS)]):
            margins.write_row(n, 0, row)
        margins.hide()


@pytest.fixture(scope="module")
def offers(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("share"), tmp_path_factory.mktemp("offers") / "store")
    make_offer(site.share / "offer.xlsx")
    shutil.copy(FAULTS / "cells/hidden_rows.xlsx", site.share)
    site.run("--format", ",".join(FORMATS))
    return site


def with_secrets(files, secret=b"Secret"):
    def unpacked(content):
        if not zipfile.is_zipfile(io.BytesIO(content)):
            return content
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return b"".join(map(archive.read, archive.namelist()))

    return {name for name, content in files.items() if secret in unpacked(content)}


def test_hidden_rows_and_sheets_are_marked_in_the_catalog(offers):
    marked = "from cells join tables using (table_id) where is_hidden"
    assert offers.query(
        f"select distinct sheet_row {marked} and 'Balance' in header order by all"
    ) == [(3,), (4,)]
    assert offers.query(f"select count(*) {marked} and number = 2") == [(18,)]


def test_no_file_holds_hidden_text(offers):
    files = offers.outputs()
    assert len(files) == 2 * (1 + len(FORMATS))
    assert not with_secrets(files)
    assert b"Birch" not in files["hidden_rows.xlsx/tables/table_001.csv"]


def test_merged_cells_shrink_to_the_part_that_shows(offers):
    table = json.loads(offers.outputs()["offer.xlsx/tables/table_001.jsonl"])
    places = {cell["text"]: list(cell.values())[:4] for cell in table["cells"]}
    assert (table["n_rows"], table["n_cols"], table["header_rows"]) == (6, 4, 2)
    assert (places["Price"], places["East"]) == ([0, 2, 1, 2], [3, 0, 3, 1])
    assert (places["Corby"], places["12.5"]) == ([3, 1, 1, 1], [3, 2, 1, 1])


def test_tables_json_says_what_was_left_out(offers):
    shown, hidden = json.loads(offers.outputs()["offer.xlsx/tables.json"])["tables"]
    assert "1 hidden row and 1 hidden column. --include-hidden" in shown["note"]
    assert (hidden["file"], hidden["rows"]) == (None, 0)
    assert "all its cells are hidden" in hidden["note"]


def test_write_and_convert_leave_it_out_too(offers, tmp_path):
    assert tablemill("write", offers.store, "--single", "-o", tmp_path, "-j", 1).exit_code == 0
    said = tablemill("convert", offers.share / "offer.xlsx", "-o", tmp_path / "offer.md").output
    files = {path.name: path.read_bytes() for path in tmp_path.rglob("*.*") if path.is_file()}
    assert {"tables.docx", "offer.md"} <= files.keys()
    assert not with_secrets(files)
    assert "--include-hidden" in said


def test_a_rerun_writes_a_lost_file_and_none_for_a_hidden_table(offers):
    before = offers.outputs()
    assert offers.run().startswith("0 documents")
    (offers.store / "output/hidden_rows.xlsx/tables/table_001.docx").unlink()
    assert offers.run().startswith("1 document")
    assert offers.outputs() == before


def test_the_option_adds_what_is_hidden_and_dropping_it_takes_that_back(offers):
    before = offers.outputs()
    offers.run("--include-hidden")
    assert len(with_secrets(offers.outputs())) == 1 + 2 * len(FORMATS)
    offers.run("--no-include-hidden")
    assert offers.outputs() == before


@pytest.mark.parametrize("formats", ["csv", "none"])
def test_dropping_the_option_leaves_no_hidden_text_in_other_formats(site, formats):
    make_offer(site.share / "offer.xlsx")
    site.run("--format", "csv,md", "--include-hidden")
    assert "offer.xlsx/tables/table_001.md" in with_secrets(site.outputs())
    site.run("--format", formats, "--no-include-hidden")
    assert not with_secrets(site.outputs())
    assert {"offer.xlsx/tables.json", "offer.xlsx/tables/table_001.md"} <= site.outputs().keys()
    assert site.run().startswith("0 documents")


def test_hidden_text_goes_from_files_that_were_renewed_or_renamed_with_no_format_asked_for(site):
    for name in ("renewed.xlsx", "renamed.xlsx"):
        make_offer(site.share / name)
    site.run("--format", "md", "--include-hidden")
    shutil.copy(FAULTS / "cells/hidden_rows.xlsx", site.share / "renewed.xlsx")
    (site.share / "renamed.xlsx").rename(site.share / "moved.xlsx")
    site.run("--format", "none")
    assert b"Birch" in site.outputs()["renewed.xlsx/tables/table_001.md"]
    site.run("--no-include-hidden")
    assert b"Birch" not in site.outputs()["renewed.xlsx/tables/table_001.md"]
    assert not with_secrets(site.outputs())


@pytest.mark.parametrize("choice", [["--single"], ["--where", "number = 1"]])
def test_a_run_takes_back_the_hidden_text_that_write_put_in_the_store(site, choice):
    make_offer(site.share / "offer.xlsx")
    site.run("--format", "csv")
    tablemill("write", site.store, "--format", "md", "--include-hidden", "-j", 1, *choice)
    [name] = with_secrets(site.outputs()) - {"offer.xlsx/tables.json"}
    site.run()
    assert not with_secrets(site.outputs())
    assert b"Alby" in site.outputs()[name]


def test_a_lone_hidden_cell_of_html_is_in_the_catalog_and_blank_in_every_file(site):
    rows = "".join(f"<tr><td>{town}<td>1.5<td>2.5" for town in ("Corby", "Derby", "Ely"))
    (site.share / "page.xls").write_text(
        "<table><tr><td hidden>Secret title<td>Prices</table>"
        "<table><tr><th hidden>Secret (in thousands)<th>Low<th>High"
        f"<tr><td>Alby<td hidden>77.25<td><s>3.5</s>{rows}</table>"
    )
    site.run("--format", ",".join(FORMATS))
    assert site.query("select status from documents") == [("ok",)]
    assert site.query("select text from cells where is_hidden and value > 0") == [("77.25",)]
    files = site.outputs()
    assert not with_secrets(files)
    assert not with_secrets(files, b"77.25")
    assert b"Alby,,~~3.5~~" in files["page.xls/tables/table_001.csv"]
    assert b"hidden cells. --include-hidden" in files["page.xls/tables.json"]


def test_a_hidden_row_gives_no_unit_but_a_hidden_sheet_keeps_its_own(site):
    with xlsxwriter.Workbook(site.share / "units.xlsx") as book:
        shown, row_hidden, hidden = (book.add_worksheet() for _ in range(3))
        for sheet in (shown, row_hidden, hidden):
            sheet.write_row(0, 0, ["单位：万元", "Low", "High"])
            for n, town in enumerate(TOWNS, 1):
                sheet.write_row(n, 0, [town, 1.5, 2.5])
        row_hidden.set_row(0, options={"hidden": True})
        hidden.hide()
    site.run("--format", "md")
    assert site.query("select unit from tables order by number") == [("万元",), (None,), ("万元",)]
    assert "万元" not in site.outputs()["units.xlsx/tables/table_002.md"].decode()
