"""An English report with two planted errors, for the catalog's checks to find."""

from data.documents.table import Column, Table
from data.documents.text import Font
from data.documents.typesetter import RunningText, Typesetter

TITLE = Font("Helvetica-Bold", 18, 36)
HEADING = Font("Helvetica-Bold", 10, 15)
BODY = Font("Helvetica", 10, 15)
SMALL = Font("Helvetica", 8, 14)

INCOME = [
    ["Item", "2024", "2023"],
    ["Passenger fares", "12,480", "11,350"],
    ["Freight and vehicles", "3,569¹", "3,214"],
    ["Grants for keeping the island routes open during the winter months", "820", "760"],
    ["Wages and salaries", "(7,935)", "(7,410)"],
    ["Fuel", "(3,102)", "(2,988)"],
    ["Repairs and harbour dues", "(1,200)", "(1,145)"],
    ["Total", "4,732", "3,781"],  # planted: 2024 adds up to 4,632
]
ACCOUNT = [
    ["Date", "Description", "Paid out", "Paid in", "Balance"],
    ["1 Dec 2024", "Opening balance", "", "", "18,250.00"],
    ["3 Dec 2024", "Ticket office takings", "", "4,310.50", "22,560.50"],
    ["6 Dec 2024", "Marine diesel", "6,120.75", "", "16,439.75"],
    ["10 Dec 2024", "Inspection of life rafts and fire equipment", "845.00", "", "15,594.75"],
    ["13 Dec 2024", "Freight invoice 0417", "", "2,980.00", "18,574.75"],
    ["17 Dec 2024", "Harbour dues", "1,260.00", "", "17,224.75"],  # planted: 90.00 too low
    ["20 Dec 2024", "Ticket office takings", "", "5,042.25", "22,267.00"],
    ["31 Dec 2024", "Bank charges", "35.00", "", "22,232.00"],
]


def annual_report() -> Typesetter:
    title = "Larkhaven Ferries: Annual Report 2024"
    document = Typesetter(title, RunningText("Larkhaven Ferries", "Page {page}", SMALL))
    document.paragraph(title, TITLE)
    document.paragraph(
        "More passengers and more freight crossed the sound than in the year before, and income "
        "rose faster than costs. This report is a sample: its names and figures are invented.",
        BODY,
    )
    print_income(document)
    print_account(document)
    return document


def print_income(document: Typesetter) -> None:
    document.skip(BODY.leading)
    document.paragraph("Table 1. Income and expenses", HEADING)
    document.paragraph("(in thousands)", BODY, "right")
    columns = [Column(251, "left"), *[Column(100, "right")] * 2]
    document.table(Table(columns, INCOME, BODY, HEADING))
    document.paragraph("¹ Includes the mail contract, which began in April 2024.", SMALL)


def print_account(document: Typesetter) -> None:
    document.skip(BODY.leading)
    document.paragraph("Day-to-day payments pass through one current account.", BODY)
    document.skip(BODY.leading)
    document.paragraph("Table 2. Current account, December 2024", HEADING)
    document.skip(BODY.leading / 3)
    columns = [Column(80, "left"), Column(161, "left"), *[Column(70, "right")] * 3]
    document.table(Table(columns, ACCOUNT, BODY, HEADING))
