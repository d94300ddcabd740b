"""One firm's March at three invented banks, each of which prints its statement in its own way."""

from data.documents.table import Column, Table
from data.documents.text import Font
from data.documents.typesetter import RunningText, Typesetter

TITLE = Font("Helvetica-Bold", 16, 32)
BODY = Font("Helvetica", 10, 18)
BOLD = Font("Helvetica-Bold", 10, 18)
SMALL = Font("Helvetica", 8, 12)

CURRENT = [
    ["Date", "Details", "Paid out", "Paid in", "Balance"],
    ["", "Opening balance", "", "", "4,200.00"],
    ["03 Mar", "Workshop rent", "950.00", "", "3,250.00"],
    ["10 Mar", "Invoice 204", "", "2,780.40", "6,030.40"],
    ["18 Mar", "Timber", "1,312.65", "", "4,717.75"],
    ["27 Mar", "Electricity", "184.20", "", "4,533.55"],
    ["", "Closing balance", "", "", "4,533.55"],
]
CARD = [
    ["Date", "Description", "Amount"],
    ["04 Mar 2025", "Saw blades", "86.90"],
    ["12 Mar 2025", "Payment received, thank you", "310.00 CR"],
    ["19 Mar 2025", "Fuel", "64.35"],
    ["25 Mar 2025", "Varnish and brushes", "122.50"],
]
# Newest first, with one signed amount.
SAVINGS = """\
Дата;Назначение платежа;Сумма;Остаток
31.03.2025;Проценты на остаток;12,40;9 362,40
21.03.2025;Комиссия за обслуживание;-150,00;9 350,00
14.03.2025;Оплата по счёту 198;2 000,00;9 500,00
05.03.2025;Доставка фурнитуры;-500,00;7 500,00
"""


def statements() -> dict[str, bytes]:
    return {"current.pdf": current(), "card.pdf": card(), "savings.csv": SAVINGS.encode()}


def current() -> bytes:
    document = headed("Current account statement")
    columns = [Column(60, "left"), Column(166, "left"), *[Column(75, "right")] * 3]
    document.table(Table(columns, CURRENT, BODY, BOLD))
    return document.finish()


def card() -> bytes:
    document = headed("Credit card statement", "Previous balance: 310.00", "New balance: 273.75")
    columns = [Column(90, "left"), Column(271, "left"), Column(90, "right")]
    document.table(Table(columns, CARD, BODY, BOLD))
    return document.finish()


def headed(title: str, *lines: str) -> Typesetter:
    document = Typesetter(title, RunningText("An invented sample", "Page {page}", SMALL))
    document.paragraph(title, TITLE)
    for line in "Statement period: 1 March 2025 to 31 March 2025", *lines:
        document.paragraph(line, BODY)
    document.skip(BODY.leading)
    return document
