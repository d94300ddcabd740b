"""A statement reconciles only if every row that it sums is loaded, with its printed amount."""

from decimal import Decimal

import pytest

from data.documents.statements import statements
from tablemill.jobs.maps.balances import Figure, Row, reconcile
from tests.drawing import Pen
from tests.jobs.maps.loads import Loader
from tests.jobs.pdfs import SAMPLE
from tests.jobs.sites import Site

EXAMPLE = SAMPLE.parent / "statements"
MAP = """
[columns]
date = "date"
description = "text"
debit = "number"
credit = "number"

[[layout]]
columns = { date = "Date", description = "Details", debit = "Out", credit = "In" }
balance = "Balance"
skip_balances = true
skip.description = "^Secret"

[[layout]]
columns = { date = "Date", description = "Details", debit = "Out", credit = "In" }
skip_balances = true
"""
HEADER = "Date,Details,Out,In,Balance"
ROWS = [
    "2025-03-03,Rent,200.00,,800.00",
    "2025-03-05,Invoice,,50.25,850.25",
    "2025-03-07,Fee,0.25,,850.00",
    "2025-03-09,Paper,30.00,,820.00",
]
OWED = [
    "2025-03-03,Fuel,20.00,,20.00",
    "2025-03-05,Food,5.00,,25.00",
    "2025-03-07,Payment,,30.00,5.00 CR",
]
OPENING, CLOSING = ",Opening balance,,,1000.00", ",Closing balance,,,820.00"
TOTAL = "Total,,230.25,50.25,"
BARE = [row.rpartition(",")[0] for row in [HEADER, *ROWS]]
ENDS = ["Opening balance: 1,000.00", "Closing balance: 820.00"]
SUMS = ["Total debits: 230.25", "Total credits: 50.25"]
KEYS = ["Opening balance,1000.00", "Closing balance,820.00", "", ""]

# A file's lines, whether it reconciles, and the line that first breaks.
SHEETS = {
    "whole": ([HEADER, OPENING, *ROWS, TOTAL, CLOSING], True, None),
    "newest_first": ([HEADER, CLOSING, *ROWS[::-1], OPENING], True, None),
    "two_accounts": ([HEADER, OPENING, *ROWS, CLOSING, OPENING, *ROWS, CLOSING], True, None),
    "card": ([HEADER, *OWED], True, None),
    "keys": ([*KEYS, *BARE], True, None),
    "nothing_to_check": (BARE, None, None),
    "one_balance_twice": ([*KEYS[:1], "", "", HEADER, OPENING, *BARE[1:]], None, None),
    "keys_dropped": ([*KEYS, *BARE[:-1]], False, None),
    "dropped": ([HEADER, *ROWS[:1], *ROWS[2:]], False, 3),
    "dropped_newest_first": ([HEADER, ROWS[3], ROWS[1], ROWS[0]], False, 2),
    "first_dropped": ([HEADER, OPENING, *ROWS[1:]], False, 3),
    "last_dropped": ([HEADER, *ROWS[:-1], CLOSING], False, 5),
    "altered": ([HEADER, *(row.replace(",0.25", ",0.26") for row in ROWS)], False, 4),
    "short_of_total": ([HEADER, *ROWS[1:], TOTAL], False, 5),
    "last_rejected": ([HEADER, *ROWS[:-1], ROWS[-1].replace("30.00", "3O.00")], False, 5),
    "rejected_with_no_sums": ([*BARE[:-1], BARE[-1].replace("30.00", "3O.00")], False, 5),
    "first_skipped": ([HEADER, ROWS[0].replace("Rent", "Secret"), *ROWS[1:]], False, 2),
}
PDFS = {
    "ends": (ENDS, BARE, True),
    "ends_dropped": (ENDS, BARE[:-1], False),
    "sums": (SUMS, BARE, True),
    "sums_dropped": (SUMS, BARE[:-1], False),
}


@pytest.fixture(scope="module")
def loaded(tmp_path_factory: pytest.TempPathFactory) -> tuple[Loader, str]:
    folder = tmp_path_factory.mktemp("statements")
    site = Site(tmp_path_factory.mktemp("share"), folder / "store")
    for name, (lines, _, _) in SHEETS.items():
        (site.share / f"{name}.csv").write_text("\n".join(lines))
    for name, (lines, rows, _) in PDFS.items():
        pen = Pen(site.share / f"{name}.pdf")
        for n, line in enumerate(lines):
            pen.canvas.drawString(72, 760 - 20 * n, line)
        pen.table([row.split(",") for row in rows], top=200, bold_rows=1)
        pen.canvas.save()
    (site.share / "other_bank.csv").write_text("When,Sum\n3 mars,1.50\n4 mars,2.50")
    (site.share / "names.csv").write_text("Name,Age\nAda,36\nAlan,41")
    (site.share / "whole_copy.csv").write_bytes((site.share / "whole.csv").read_bytes())
    site.run("--format", "none")
    loader = Loader(site.store, folder)
    return loader, loader.load(MAP)


def verdict(loader: Loader, path: str) -> list[tuple]:
    columns = "reconciled, source_sheet_row"
    return loader.rows(f"select {columns} from reconciliation where source_path = '{path}'")


@pytest.mark.parametrize("name", SHEETS)
def test_a_statement_gets_its_verdict_and_the_first_row_that_breaks(loaded, name):
    assert verdict(loaded[0], f"{name}.csv") == [SHEETS[name][1:]]


@pytest.mark.parametrize("name", PDFS)
def test_lines_outside_the_table_check_its_rows(loaded, name):
    assert verdict(loaded[0], f"{name}.pdf") == [(PDFS[name][2], None)]


def test_the_report_says_what_breaks(loaded):
    assert "row 4: the balance is printed as 850.00, but the rows give 849.99" in loaded[1]


def test_files_and_dated_amounts_that_gave_no_row_are_named(loaded):
    loader, report = loaded
    assert loader.rows("select source_path, reason from unmatched") == [
        ("other_bank.csv", "it holds dated amounts, but gave no row"),
        ("names.csv", "the file gave no row"),
    ]
    assert "Check names.csv: the file gave no row" in report


def test_a_page_missing_between_two_tables_breaks_the_balance_brought_forward():
    def row(table: str, debit: int | None, balance: int, kind: str | None = None) -> Row:
        amount = None if debit is None else Decimal(debit)
        return Row(table, 1, 1, None, amount, None, Figure(Decimal(balance)), not kind, None, kind)

    def page(table: str, start: int) -> list[Row]:
        ends = row(table, None, start, "opening"), row(table, None, start - 10, "carried")
        return [ends[0], row(table, 10, start - 10), ends[1]]

    assert not reconcile(page("a", 90) + page("b", 80) + page("c", 70), {}, False).breaks
    [broken] = reconcile(page("a", 90) + page("c", 70), {}, False).breaks
    assert broken.row.table == "c"


def test_the_example_statements_are_those_that_the_script_makes():
    assert {path.name: path.read_bytes() for path in EXAMPLE.iterdir()} == statements()


def test_the_manual_shows_how_the_example_statements_reconcile(tmp_path):
    site = Site(EXAMPLE, tmp_path / "store")
    site.run("--format", "none")
    loader = Loader(site.store, tmp_path)
    report = loader.load(loader.draft("date, description, debit, credit").stdout)
    assert f"```text\n{report}```" in (SAMPLE.parents[1] / "docs/maps.md").read_text("utf-8")
    assert loader.rows("select count(date), sum(debit), sum(credit) from data") == [
        (12, Decimal("3370.60"), Decimal("5102.80"))
    ]


def test_a_net_amount_is_reconciled_under_any_name(tmp_path):
    site = Site(tmp_path / "share", tmp_path / "store")
    site.share.mkdir()
    rows = ["2025-03-03,-20.00,80.00", "2025-03-05,5.50,85.50", "2025-03-07,-1.00,80.50"]
    (site.share / "net.csv").write_text("\n".join(["Date,Sum,Balance", *rows]))
    site.run("--format", "none")
    loader = Loader(site.store, tmp_path)
    loader.load("""
        columns = { day = "date", delta = "number" }
        [[layout]]
        columns = { day = "Date", delta = { header = "Sum", side = "net" } }
        balance = "Balance"
    """)
    assert verdict(loader, "net.csv") == [(False, 4)]
