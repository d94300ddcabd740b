import json
import subprocess
from datetime import date
from decimal import Decimal

import docx
import pytest
import xlsxwriter

import tablemill as api
from tablemill.jobs.corrections import Action, Correction
from tablemill.jobs.outputs.formats import MAX_WORD_ROWS
from tablemill.jobs.stages import steps
from tests.engine.sheets.books import Error, make_workbook
from tests.jobs.sites import Site, tablemill

pytestmark = pytest.mark.system  # many whole runs

DETAILS = [["Company:", "Harbour Foods"], ["Issued:", date(2025, 4, 2)], ["Staff:", 42]]
SALES = [
    ["Region", "Opened", "Sales", None],
    [None, None, "Q1", "Q2"],
    ["North", date(2020, 1, 15), 1.234, 0.1 + 0.7],
    ["South", date(2021, 3, 5), 2.5, 4],
    ["Centre", date(2021, 6, 1), 3, 5],
    [],
    ["East", date(2022, 7, 9), 1, Error("#DIV/0!")],
    ["West", date(2023, 2, 1), 2, 6],
    ["Total", None, 99.734, 15.8],
]
NOTE = "Figures for the East region are provisional until the audit is done."
RATES = [["Code", "Name", "Rate"], *([f"C{n}", f"Currency {n}", n / 8] for n in range(1, 7))]
LEDGER = "Счёт;Дебет;Кредит\nКасса;1 200,50;2,25\nРасчётный счёт;3,75;4,50\nТовары;7,10;8,00\n"
REPORT = "(from tables where sheet = 'Report')"


def make_report(path):
    title = [["Sales by region"], ["in thousands of euros"]]
    report = {"B1": DETAILS, "B7": title, "B10": SALES, "B23": [[NOTE]]}
    sheets = {"Report": report, "Rates": {"A1": RATES}, "Empty": {}}
    return make_workbook(path, sheets, ["B10:B11", "C10:C11", "D10:E10"], hidden=["Rates"])


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("share"), tmp_path_factory.mktemp("books") / "store")
    make_report(site.share / "report.xlsx")
    make_workbook(site.share / "blank.xlsx", {"Empty": {}})
    (site.share / "ledger.CSV").write_bytes(LEDGER.encode("cp1251"))
    (site.share / "~$report.xlsx").write_bytes(b"lock")
    (site.share / "damaged.xls").write_bytes(b"<html>")
    site.add("paper.pdf", "word")
    site.run(status=3)
    return site


def test_spreadsheets_and_pdfs_share_a_run_and_lock_files_are_skipped(books):
    good = dict.fromkeys(["report.xlsx", "blank.xlsx", "ledger.CSV", "paper.pdf"], "ok")
    assert books.statuses() == good | {"damaged.xls": "failed"}
    assert books.query("select count(*) from tables where sheet is null") == [(1,)]


def test_a_table_has_its_place_caption_unit_and_header(books):
    columns = "sheet_range, is_main, n_rows, caption, unit, header"
    header = ["Region", "Opened", "Sales/Q1", "Sales/Q2"]
    assert books.query(f"select {columns} from {REPORT}") == [
        ("B10:E18", True, 8, "Sales by region", "in thousands of euros", header)
    ]


def test_cells_tile_the_grid_and_know_their_place_in_the_sheet(books):
    cells = f"cells join {REPORT} using (table_id)"
    assert books.query(f"select sum(row_span * col_span) from {cells}") == [(32,)]
    assert books.query(f"select row, sheet_row, sheet_col from {cells} where text = 'East'") == [
        (5, 16, 2)
    ]
    spans = f"select row, col, row_span, col_span from spans semi join {REPORT} using (table_id)"
    assert books.query(spans) == [(0, 0, 2, 1), (0, 1, 2, 1), (0, 2, 1, 2)]


def test_typed_cells_are_taken_as_stored(books):
    query = f"select text, value, date from cells join {REPORT} using (table_id) where row = 2"
    assert books.query(f"{query} and col > 0 order by col") == [
        ("2020-01-15", None, date(2020, 1, 15)),
        ("1.234", Decimal("1.234"), None),
        ("0.8", Decimal("0.8"), None),
    ]


def test_decimal_commas_of_a_csv_file_are_read(books):
    query = "select sum(value) from cells where column_name = 'Дебет'"
    assert books.query(query) == [(Decimal("1211.35"),)]


def test_floats_as_programs_write_them_are_numbers(tmp_path):
    (tmp_path / "a.csv").write_text("Name,Unit,Share\na,x,1.5E-03\nb,y,0.8750000000000082\nc,z,2\n")
    (table,) = api.read(tmp_path / "a.csv")
    assert [row[2].value for row in table.rows()] == [Decimal("0.0015"), Decimal("0.875"), 2]


def test_a_number_too_small_for_a_value_has_none(tmp_path):
    (tmp_path / "a.csv").write_text("name,p,n\na,1.1e-13,1\nb,0.0E-13,2\nc,2.5e-09,3\n")
    make_workbook(tmp_path / "a.xlsx", {"S": {"A1": [["a", "b", "c"], [1.1e-13, 0, 2.5e-9]]}})
    [[text], [book]] = api.read(tmp_path / "a.csv"), api.read(tmp_path / "a.xlsx")
    expected = [None, 0, Decimal("2.5e-9")]
    assert [cell.value for cell in text.cells if cell.row and cell.col == 1] == expected
    assert [cell.value for cell in book.cells if cell.row] == expected


def test_what_surrounds_a_table_is_kept(books):
    assert books.query("select key, text, value, date from key_values order by sheet_row") == [
        ("Company", "Harbour Foods", None, None),
        ("Issued", "2025-04-02", None, date(2025, 4, 2)),
        ("Staff", "42", 42, None),
    ]
    assert books.query("select kind, text from blocks where first_row = 23") == [("text", NOTE)]
    assert books.query("select sum(n_cells) from blocks") == books.query(
        "select sum(n_cells) from sheets"
    )


def test_a_hidden_sheet_is_read_and_marked(books):
    query = (
        "select sheet, sheet_range from tables join sheets using (doc_id, sheet) where is_hidden"
    )
    assert books.query(query) == [("Rates", "A1:C7")]


def test_errors_wrong_totals_and_guessed_encodings_are_issues(books):
    assert books.query("select kind, row, col from issues order by kind") == [
        ("error_cell", 5, 3),
        ("guessed_encoding", None, None),
        ("wrong_total", 7, 2),
    ]


def test_show_and_review_take_a_sheet(books, tmp_path):
    ((table_id,),) = books.query(f"select table_id from {REPORT}")
    assert "Table 1, Report!B10:E18: 8 rows" in tablemill("show", books.store, table_id).output
    assert tablemill("review", books.store, "report.xlsx", "-o", tmp_path / "r.html").exit_code == 0
    assert "table 1, Report · 8 rows" in (tmp_path / "r.html").read_text("utf-8")


def test_a_correction_of_a_sheet_is_reported_as_not_applied(site):
    make_report(site.share / "report.xlsx")
    site.run()
    ((sha256,),) = site.query("select sha256 from documents")
    entry = Correction(Action.DROP, "report.xlsx", sha256, 1, (0, 0, 9, 9))
    (site.store / "corrections.toml").write_text(entry.as_toml())
    assert "a spreadsheet has no pages" in site.run()


def test_the_steps_for_long_sheets_give_the_same_cells(tmp_path, monkeypatch):
    path = make_report(tmp_path / "report.xlsx")
    usual = api.read(path)
    monkeypatch.setattr(steps, "MOST_CELLS_COPIED", 0)
    assert api.read(path) == usual
    assert [(table.sheet, table.is_main) for table in usual] == [("Report", True), ("Rates", True)]


def test_a_long_table_goes_to_word_only_when_asked(site):
    rows = (f"item {n},{n},{n * 3},x" for n in range(MAX_WORD_ROWS))
    (site.share / "long.csv").write_text("\n".join(["Item,Count,Sum,Mark", *rows]))
    site.run()
    (entry,) = json.loads(site.outputs()["long.csv/tables.json"])["tables"]
    assert (entry["file"], entry["sheet_range"]) == (None, "A1:D5001")
    assert entry["preview"] == ["Item", "Count", "Sum", "Mark"]
    assert "--long-docx" in entry["note"]
    assert tablemill("write", site.store, "--long-docx", "-j", 1).exit_code == 0
    written = docx.Document(site.store / "output/long.csv/tables/table_001.docx")
    assert len(written.tables[0].rows) == MAX_WORD_ROWS + 1


def test_an_encoding_that_rests_on_one_character_is_named_in_the_summary(site):
    (site.share / "a.csv").write_bytes("name,note\nTea,12°C\n".encode("cp1252"))
    assert "which is a guess; name its encoding with --encoding" in site.run()
    assert site.statuses() == {"a.csv": "partial"}


def test_the_same_workbook_saved_by_libreoffice_in_each_format_gives_the_same_cells(site, tmp_path):
    rows = [
        ["Счёт", "Дата", "Сумма"],
        *[[f"60.{k}а", date(2025, 3, k), k + 0.25] for k in (1, 2, 3)],
    ]
    book = make_workbook(site.share / "a.xlsx", {"ОСВ": {"B3": rows}})
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    for kind in ("xls", "xlsm", "ods"):
        saving = ["soffice", profile, "--convert-to", kind, "--outdir", site.share, book]
        subprocess.run(saving, check=True, capture_output=True)
    site.run("--format", "none")
    found = site.query("""
        select list((sheet_row, sheet_col, text, value, date) order by row, col)
        from cells group by doc_id
    """)
    assert len(found) == 4
    assert all(cells == found[0] for cells in found)
    assert found[0][0][-1] == (6, 4, "3.25", 3.25, None)


def test_a_file_that_is_not_a_sheet_model_stops_the_run(site):
    assert "is not a sheet model" in site.run("--sheet-model", __file__, status=1)


def test_a_named_encoding_is_remembered_and_redoes_only_text_files(site):
    site.add("a.pdf", "Alder")
    (site.share / "b.csv").write_bytes("name,note\nTea,3 × 4\nRye,5\n".encode("cp1252"))
    (site.share / "c.txt").write_text("name\tnote\nTea\t5 × 6\nRye\t5\n", "utf-16")
    site.run()
    site.run("--encoding", "windows-1252")
    assert site.last_run()["unchanged"] == 1
    assert site.statuses() == dict.fromkeys(["a.pdf", "b.csv", "c.txt"], "ok")
    assert site.query("select encoding from sheets order by 1") == [("utf-16",), ("windows-1252",)]
    site.run()
    assert site.last_run()["unchanged"] == 3
    assert "not a known encoding" in site.run("--encoding", "russian", status=2)


def test_a_txt_that_is_no_table_is_skipped_and_opened_only_once(site, monkeypatch):
    (site.share / "notes.txt").write_text("Dear all,\n\tthe files\n\tare late, sorry.\n")
    site.run()
    monkeypatch.delattr("tablemill.jobs.stages.discover.read_head")
    assert "1 skipped" in site.run()
    assert site.statuses() == {}


def test_a_struck_figure_is_in_no_sum(site):
    with xlsxwriter.Workbook(site.share / "prices.xlsx") as book:
        sheet, struck = book.add_worksheet(), book.add_format({"font_strikeout": True})
        sheet.write_column("A1", ["Customer:", "Deposit:", "Discount:"])
        sheet.write_column("B1", ["Alder", 500, 5])
        sheet.write_column("A6", ["Item", "Desk", "Lamp", "Shelf"])
        sheet.write_column("B6", ["Price", 120, 30, 45])
        sheet.write_column("C6", ["Stock", 7, 2, 9])
        sheet.write("B2", 500, struck)
        sheet.write("B7", 120, struck)
        sheet.write_rich_string("C7", struck, "100", " 900")
        sheet.write_rich_string("C8", "1200", book.add_format({"font_script": 1}), "1")
    site.run("--format", "none")
    assert site.query("select sum(value['Price']) from table_rows") == [(75,)]
    assert site.query("select sum(amount) from facts where col = 1") == [(75,)]
    assert site.query("select value from facts where is_struck") == [(120,)]
    stock = "select text, value, is_struck from cells where col = 2 and row in (1, 2) order by row"
    assert site.query(stock) == [("~~100~~ 900", None, True), ("1200¹", 1200, False)]
    assert site.query("select text, value from key_values where key like 'D%' order by key") == [
        ("~~500~~", None),
        ("5", 5),
    ]


def test_a_merged_amount_stands_in_its_first_row_that_shows(site):
    with xlsxwriter.Workbook(site.share / "freight.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["Item", "Desk", "Lamp", "Shelf", "Rug"])
        sheet.write_column("B1", ["Freight", None, None, 30, 40])
        sheet.merge_range("B2:B3", 10)
        sheet.set_row(1, options={"hidden": True})
    site.run("--format", "none")
    rows = site.query("select value['Freight'], is_hidden from table_rows order by row")
    assert rows == [(None, True), (10, False), (30, False), (40, False)]


def test_the_views_mark_hidden_rows_and_figures(site):
    with xlsxwriter.Workbook(site.share / "stock.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["Room", "Item", "Price", "Cost"])
        sheet.merge_range("A2:A4", "Office")
        for row, values in enumerate([("Desk", 120, 80), ("Lamp", 30, 21), ("Shelf", 45, 33)], 1):
            sheet.write_row(row, 1, values)
        sheet.set_row(2, options={"hidden": True})
        sheet.set_column("D:D", options={"hidden": True})
    site.run("--format", "none")
    rows = site.query("select text['Item'], is_hidden from table_rows order by row")
    assert rows == [("Desk", False), ("Lamp", True), ("Shelf", False)]
    assert site.query("select value from facts where not is_hidden order by row") == [(120,), (45,)]


def test_facts_of_a_table_whose_rows_change_their_unit_need_little_memory(site):
    rows = (
        f"Item {n} ({('kg', 'm')[n % 2]}),{n},{'$' * (n % 3 == 0)}{n}.5,{n % 9}{'%' * (n % 2)}"
        for n in range(8000)
    )
    (site.share / "stock.csv").write_text("\n".join(["Name,Qty,Price,Share", *rows]))
    # A narrow table beside it misleads DuckDB's estimates.
    readings = (f"Meter {n},{n}" for n in range(8000))
    (site.share / "meters.csv").write_text("\n".join(["Meter,Reading", *readings]))
    site.run("--format", "none")
    with api.connect(site.store) as db:
        db.execute("set memory_limit = '150MB'; set max_temp_directory_size = '1MB'")
        counts = db.sql("select path, count(*), count(year) from facts group by 1 order by 1")
        assert counts.fetchall() == [("meters.csv", 8000, 0), ("stock.csv", 24_000, 0)]
