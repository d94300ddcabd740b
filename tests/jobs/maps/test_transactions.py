"""Statements of many layouts load from one drafted map."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from tests.drawing import Pen
from tests.jobs.maps.loads import Loader
from tests.jobs.sites import Site

BANK = Path(__file__).parents[2] / "faults" / "bank"
# Each has these transactions, across New Year.
EXPECTED = [
    (date(2024, 12, 20), "Total Energies", 40.5, 0),
    (date(2024, 12, 20), "Balance transfer fee", 12.25, 0),
    (date(2025, 1, 3), "Refund", 0, 100),
    (date(2025, 1, 14), "Corner shop", 1007, 0),
]
EXPORTS = {
    "card_purchases_positive.csv": """Date,Description,Amount
12/20/2024,Total Energies,40.50
12/20/2024,Balance transfer fee,12.25
01/03/2025,Refund,-100.00
01/14/2025,Corner shop,1007.00""",
    "same_header_newest_first.csv": """Date,Description,Amount
14/01/2025,Corner shop,-1007.00
03/01/2025,Refund,100.00
20/12/2024,Balance transfer fee,-12.25
20/12/2024,Total Energies,-40.50""",
    "balance_falls.csv": """When,What,How much,Left
2024-12-20,Total Energies,40.50,1959.50
2024-12-20,Balance transfer fee,12.25,1947.25
2025-01-03,Refund,-100.00,2047.25
2025-01-14,Corner shop,1007.00,1040.25""",
    "no_header_credits_first.csv": """2024-12-20,Total Energies,,40.50,1959.50
2024-12-20,Balance transfer fee,,12.25,1947.25
2025-01-03,Refund,100.00,,2047.25
2025-01-14,Corner shop,,1007.00,1040.25""",
    "no_header_signed.csv": """12/20/2024,-40.50,*,Total Energies
12/20/2024,-12.25,*,Balance transfer fee
01/03/2025,100.00,*,Refund
01/14/2025,-1007.00,*,Corner shop""",
    "dutch_flag.csv": """Datum;Naam / Omschrijving;Code;Af Bij;Bedrag (EUR)
20241220;Total Energies;BA;Af;40,50
20241220;Balance transfer fee;GT;Af;12,25
20250103;Refund;OV;Bij;100,00
20250114;Corner shop;BA;Af;1007,00""",
    "german_suffix.csv": """Buchungstag;Valuta;Verwendungszweck;Umsatz
20.12.2024;21.12.2024;Total Energies;40,50 S
20.12.2024;21.12.2024;Balance transfer fee;12,25 S
03.01.2025;03.01.2025;Refund;100,00 H
14.01.2025;14.01.2025;Corner shop;1.007,00 S""",
    "plus_for_credits.csv": """Дата операции;Категория;Сумма
20.12.2024 10:15;Total Energies;40,50
20.12.2024 11:00;Balance transfer fee;12,25
03.01.2025 09:30;Refund;+100,00
14.01.2025 18:05;Corner shop;1 007,00""",
    "side_by_balance.csv": """Date,Details,Amount,Balance
19 Dec 2024,Opening balance,,2000.00
20 Dec 2024,Total Energies,40.50,1959.50
20 Dec 2024,Balance transfer fee,12.25,1947.25
03 Jan 2025,Refund,100.00,2047.25
14 Jan 2025,Corner shop,1007.00,1040.25""",
    "chinese_flag.csv": """序号,交易日期,摘要,借贷标志,交易金额,账户余额
1,2024年12月20日,Total Energies,借,40.50,1959.50
2,2024年12月20日,Balance transfer fee,借,12.25,1947.25
3,2025年1月3日,Refund,贷,100.00,2047.25
4,2025年1月14日,Corner shop,借,1007.00,1040.25""",
    "card_foreign_amounts.csv": """Transaction Date,Post Date,Description,Foreign amount,Amount
12/20/2024,12/21/2024,Total Energies,47.10,40.50
12/20/2024,12/22/2024,Balance transfer fee,,12.25
01/03/2025,01/03/2025,Refund,,100.00Cr
01/14/2025,01/15/2025,Corner shop,,1007.00""",
    "bilingual_negative_debits.csv": """交易日期 Date,摘要 Particulars,存入 Deposit,支出 Withdrawal
2024-12-20,Total Energies,,-40.50
2024-12-20,Balance transfer fee,,-12.25
2025-01-03,Refund,100.00,
2025-01-14,Corner shop,,-1007.00""",
}
PRINTED = {
    "card_suffix.pdf": (
        "Statement date: 15 January 2025",
        """Trans date|Post date|Details|Amount
||Previous balance|100.00
Dec 20|Dec 21|Total Energies|40.50
Dec 20|Dec 22|Balance transfer fee|12.25
Jan 3|Jan 3|Refund|100.00 CR
Jan 14|Jan 15|Corner shop|1,007.00
||New balance|1,059.75""",
    ),
    "card_with_balance.pdf": (
        "Credit card statement 12/16/24 - 01/15/25",
        """Date|Merchant|Amount|Balance
12/20|Total Energies|$40.50|$140.50
12/20|Balance transfer fee|$12.25|$152.75
01/03|Refund|-$100.00|$52.75
01/14|Corner shop|$1,007.00|$1,059.75""",
    ),
    "amount_on_last_line.pdf": (
        "16 December to 15 January 2025",
        """Date|Payment type and details|Paid out|Paid in|Balance
16 Dec|Balance brought forward|||2,000.00
20 Dec|Total|||
|Energies|40.50||
|Balance transfer fee|12.25||1,947.25
03 Jan|Refund||100.00|2,047.25
14 Jan|Corner|1,007.00||1,040.25
|shop|||
15 Jan|Balance carried forward|||1,040.25""",
    ),
    "card_in_sections.pdf": (
        "Opening/Closing Date 12/16/24 - 01/15/25",
        """Date|Merchant name or description|$ Amount
Payments and other credits|<|<
01/03|Refund|-100.00
Purchases|<|<
12/20|Total Energies|40.50
12/20|Balance transfer fee|12.25
01/14|Corner shop|1,007.00
|Total purchases this period|1,059.75""",
    ),
    "date_in_description.pdf": (
        "Du 16 déc. 2024 au 15 janv. 2025",
        """Détails|Débit|Crédit
20 déc. Total Energies|40,50|
20 déc. Balance transfer fee|12,25|
03 janv. Refund||100,00
14 janv. Corner shop|1 007,00|
Total des opérations|1 059,75|100,00""",
    ),
}
IN_SEVERAL_TABLES = {
    "a_table_for_each_side.pdf": [
        "Deposits and additions|<|<\nDate|Description|Amount\n01/03|Refund|100.00",
        """Electronic withdrawals|<|<
Date|Description|Amount
12/20|Total Energies|40.50
12/20|Balance transfer fee|12.25
01/14|Corner shop|1,007.00""",
        "Daily ending balance|<\nDate|Amount\n12/20|1,947.25\n01/03|2,047.25\n01/14|1,040.25",
    ],
    "day_runs_over_the_page.pdf": [
        """Date|Description|Money out|Money in|Balance
16 Dec|Start balance|||2,000.00
20 Dec|Total Energies|40.50||1,959.50
|Balance carried forward|||1,959.50""",
        """Date|Description|Money out|Money in|Balance
|Balance brought forward|||1,959.50
|Balance transfer fee|12.25||1,947.25
3 Jan|Refund||100.00|2,047.25
14 Jan|Corner shop|1,007.00||1,040.25""",
    ],
}
OTHERS = {
    "budget.csv": "Item,Owner,Jan 2025,Feb 2025,Total\nRent,Ann,10,20,30\nFuel,Bob,,5,5",
    "plain.csv": "Account number:,40-11\nCurrency:,EUR\n\nName,Fee\nAnn,1.50\nBob,2.50\nEve,3.50",
    "flags.csv": "Day,Sum,Mark\n29 Feb,1.50,D\n01 Mar,2.50,X\n02 Mar,3.50,C",
}


@pytest.fixture(scope="module")
def statements(tmp_path_factory: pytest.TempPathFactory) -> Site:
    site = Site(tmp_path_factory.mktemp("share"), tmp_path_factory.mktemp("bank") / "store")
    shutil.copytree(BANK, site.share, dirs_exist_ok=True)
    for name, text in (EXPORTS | OTHERS).items():
        (site.share / name).write_text(text + "\n", encoding="utf-8")
    for name, (title, text) in PRINTED.items():
        pen = Pen(site.share / name)
        pen.canvas.drawString(72, 780, title)
        rows = [line.split("|") for line in text.splitlines()]
        pen.table(
            rows,
            top=200,
            widths=(200, 120, 120) if name == "date_in_description.pdf" else (),
            bold_rows=1,
        )
        pen.canvas.save()
    for name, pages in IN_SEVERAL_TABLES.items():
        pen = Pen(site.share / name)
        for text in pages:
            pen.canvas.drawString(72, 780, "December 16, 2024 through January 15, 2025")
            pen.table(
                [line.split("|") for line in text.splitlines()],
                top=200,
                bold_rows=2 if "<" in text else 1,
            )
            pen.canvas.showPage()
        pen.canvas.save()
    site.run("--format", "none")
    return site


@pytest.fixture(scope="module")
def ledger(statements: Site, tmp_path_factory: pytest.TempPathFactory) -> Loader:
    loader = Loader(statements.store, tmp_path_factory.mktemp("ledger"))
    loader.load(loader.draft("date, description, debit, credit").stdout)
    return loader


def test_twelve_layouts_of_one_statement_give_the_same_six_transactions(ledger):
    sums = ledger.rows(
        "select count(*), count(description), min(date), max(date), sum(debit), sum(credit)"
        " from data where source_path ~ '\\d.*' group by source_path"
    )
    assert sums == [(6, 6, date(2025, 3, 3), date(2025, 3, 28), 1930.75, 4500.5)] * 12


@pytest.mark.parametrize("name", [*EXPORTS, *PRINTED, *IN_SEVERAL_TABLES])
def test_a_statement_gives_its_transactions_and_nothing_else(ledger, name):
    rows = ledger.rows(
        "select date, description, coalesce(debit, 0), coalesce(credit, 0)"
        f" from data where source_path = '{name}' order by date, debit desc"
    )
    assert rows == EXPECTED


@pytest.fixture
def loader(statements: Site, tmp_path: Path) -> Loader:
    return Loader(statements.store, tmp_path)


def test_columns_of_months_are_turned_into_rows(loader):
    loader.load("""
        columns = { item = "text", month = "date", cost = "number" }
        [[layout]]
        unpivot = { pattern = '\\d{4}' }
        columns.item = "Item"
        columns.month = { from = "heading", format = "%b %Y" }
        columns.cost = { from = "unpivoted" }
    """)
    assert loader.rows("select item, month(month), cost from data") == [
        ("Rent", 1, 10),
        ("Rent", 2, 20),
        ("Fuel", 2, 5),
    ]


def test_a_column_may_be_a_constant_or_the_value_of_a_key(loader):
    loader.load("""
        columns = { bank = "text", account = "text", currency = "text", fee = "number" }
        [[layout]]
        files = "plain.csv"
        columns.bank = { constant = "O'Neil {x}" }
        columns.account = { key = "account number" }
        columns.currency = { key = "Currency:" }
        columns.fee = "Fee"
    """)
    assert loader.rows("select distinct bank, account, currency from data") == [
        ("O'Neil {x}", "40-11", "EUR")
    ]


@pytest.mark.parametrize(
    ("year", "loaded", "reason"),
    [
        ("2024", [(date(2024, 2, 29), -1.5), (date(2024, 3, 2), 3.5)], "X names no side"),
        ('"period"', [], "the document states no period"),
    ],
)
def test_neither_a_side_nor_a_year_is_guessed(loader, year, loaded, reason):
    loader.load(f"""
        columns = {{ day = "date", amount = "number" }}
        [[layout]]
        columns.day = {{ header = "Day", year = {year} }}
        columns.amount = {{ header = "Sum", side = "net", flag = 3 }}
    """)
    assert loader.rows("select day, amount from data") == loaded
    assert reason in loader.column("select reason from rejects")[0]
