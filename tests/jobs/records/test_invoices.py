"""One template reads invoices in unlike layouts, and long texts end where they should."""

from datetime import date
from decimal import Decimal

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from tests.drawing.pen import FOOT, LEADING, LEFT, TOP, Pen
from tests.jobs.sites import Site

TEMPLATE = """
name = "invoices"
fields.number.keys = ["Invoice", "Invoice number", "Invoice no"]
fields.day = { keys = ["Date", "Invoice date"], type = "date" }
fields.customer.keys = ["Bill to", "Customer"]
fields.total = { keys = ["Total", "Amount due"], type = "number" }
fields.note = { keys = "Note", terminal = true }
"""
ITEMS = [("Item", "Qty", "Total"), ("Lamps", "2", "200.00"), ("Poles", "1", "900.00")]


def rows(pen, top, *texts, bold=False):
    for n, row in enumerate(texts):
        for col, text in enumerate(row):
            pen.text(LEFT + 120 * col, top + n * LEADING, text, bold=bold and not n)


def two_columns(pen):
    rows(
        pen,
        TOP,
        ("Bill To:", "", "Invoice #: A-101"),
        ("Acme Ltd", "", "Due Date: 4 April 2025"),
        ("", "", "Date: March 5, 2025"),
    )
    rows(pen, 150, *ITEMS, ("", "Total tax", "110.12"), ("", "Total", "1,210.125"), bold=True)


def labels_above(pen):
    labels = ("CUSTOMER", "INVOICE NUMBER", "DATE", "AMOUNT DUE")
    rows(pen, TOP, labels, ("Acme Ltd", "A-101", "5 Mar 2025", "1,210.125"))
    rows(pen, 150, *ITEMS)


def ruled(pen):
    pen.table(
        [
            ["Invoice No.", "A-101", "Invoice Date", "2025-03-05"],
            ["Customer", "Acme Ltd", "Terms", "Net"],
        ]
    )
    pen.table([*ITEMS, ("Total", "<", "1,210.125")], top=120, bold_rows=1)


def single_spaces(pen):
    rows(pen, TOP, ["Invoice A-101"], ["Date: 5 March 2025 | Due date: 4 April 2025"])
    rows(pen, 120, ("Bill to", "Ship to"), ("Acme Ltd", "Acme Depot"), bold=True)
    rows(pen, 200, ["Total USD 1,210.125"])


def prose(pen):
    rows(pen, TOP, ["Total 5 days are allowed for returns."], ["Customer service"], ["is open."])


def long_note(pen):
    rows(pen, FOOT - LEADING, ["Invoice: 7"], ["Note: The lamps came late."])
    pen.turn_page()
    rows(pen, TOP, ["Two were broken."], ["Date: unknown."])
    pen.text(LEFT, 200, "Delivery slip", size=16)


def amended(pen):
    rows(pen, TOP, ["Invoice no: A-101"], ["Customer: Acme Ltd"], ("Total:", "100"), ["Total: 900"])
    pen.line(LEFT + 120, TOP + 2 * LEADING - 3, LEFT + 137, TOP + 2 * LEADING - 3)


def workbook(path):
    book = Workbook()
    head = [("Invoice no", "A-101", None, "Date", date(2025, 3, 5)), ["Bill to"], ["Acme Ltd"], []]
    for row in [*head, *ITEMS, (None, "Total", 1210.125)]:
        book.active.append(row)
    book.active["C8"].number_format = "#,##0"
    book.save(path)


def form(path, total, number_format="General", struck=()):
    book = Workbook()
    for row in [("Invoice no:", "A-101"), ("Customer:", "Acme Ltd"), ("Total:", total)]:
        book.active.append(row)
    book.active["B3"].number_format = number_format
    for address in struck:
        book.active[address].font = Font(strike=True)
    book.save(path)


@pytest.fixture(scope="module")
def invoices(tmp_path_factory):
    folder = tmp_path_factory.mktemp("invoices")
    for draw in (two_columns, labels_above, ruled, single_spaces, prose, long_note, amended):
        draw(pen := Pen(folder / f"{draw.__name__}.pdf"))
        pen.canvas.save()
    workbook(folder / "rounded.xlsx")
    form(folder / "percentage.xlsx", 0.12345, "0%")
    form(folder / "cancelled.xlsx", 100, struck=["B2", "B3"])
    form(folder / "third.xlsx", 100 / 3, "0.00")
    (folder / "t.toml").write_text(TEMPLATE)
    site = Site(folder, tmp_path_factory.mktemp("store"))
    site.run("--records", folder / "t.toml", "--format", "none")
    return site


@pytest.fixture(scope="module")
def found(invoices):
    query = "select parse_filename(path, true), number, day, customer, total, note"
    records = invoices.query(f"{query} from records.invoices join documents using (doc_id)")
    return {name: values for name, *values in records}


@pytest.mark.parametrize(
    "name", ["two_columns", "labels_above", "ruled", "single_spaces", "rounded"]
)
def test_an_invoice_gives_its_number_date_customer_and_total(found, name):
    assert found[name] == ["A-101", date(2025, 3, 5), "Acme Ltd", Decimal("1210.125"), None]


def test_a_word_in_running_text_opens_no_field(found):
    assert "prose" not in found


def test_a_terminal_value_runs_on_from_a_full_page_and_ends_at_a_title(found):
    assert found["long_note"][-1] == "The lamps came late.\nTwo were broken.\nDate: unknown."


def test_a_workbooks_figure_keeps_its_stored_digits_and_a_percentage_is_as_printed(found):
    assert found["percentage"][3] == Decimal("12.345")
    assert found["third"][3] == Decimal("33.3333333333")


def test_a_struck_value_is_rejected_and_a_later_one_takes_its_place(invoices, found):
    assert found["cancelled"] == ["A-101", None, None, None, None]
    assert found["amended"] == ["A-101", None, "Acme Ltd", 900, None]
    query = "select path, field, raw_text from records.rejects join documents using (doc_id)"
    assert invoices.query(f"{query} where reason = 'is struck out' order by all") == [
        ("amended.pdf", "total", "100"),
        ("cancelled.xlsx", "customer", "Acme Ltd"),
        ("cancelled.xlsx", "total", "100"),
    ]
