from datetime import date
from decimal import Decimal

import pytest
import xlsxwriter

from tests.jobs.maps.loads import Loader
from tests.jobs.sites import tablemill

pytestmark = pytest.mark.system  # many whole runs


def test_a_workbook_loads_with_no_decimal_mark_and_without_its_struck_figure(site, tmp_path):
    with xlsxwriter.Workbook(site.share / "осв 02.2025.xlsx") as book:
        sheet = book.add_worksheet("ОСВ")
        sheet.write_row("A3", ["Счёт", "Наименование", "Дебет", "Кредит"])
        for n in range(8):
            sheet.write_row(3 + n, 0, [50 + n, "Касса", 1.234, 7])
        sheet.write("C11", 900, book.add_format({"font_strikeout": True}))
    site.run("--format", "none")
    assert "sheet ОСВ A3:D11, main" in tablemill("cards", site.store).stdout
    loader = Loader(site.store, tmp_path)
    conditions = "sheet = 'осв'\nmain_only = true\ndecimal_mark = ','"
    loader.load(loader.draft("month, account, debit").stdout + conditions)
    assert loader.rows("select * exclude (source_path, source_table) from data limit 1") == [
        (date(2025, 2, 1), "50", Decimal("1.234"), "ОСВ", None, 1, 4)
    ]
    assert loader.rows("select count(*) from data") == [(7,)]
    assert loader.rows("select source_sheet_row, reason from rejects") == [
        (11, "debit: 900 is struck out")
    ]


DELIVERIES = """
columns = { item = "text", due = "date", n = "integer" }
layout = [{ columns = { item = "Item", due = "Due", n = "Count" }, required = ["n"] }]
"""


@pytest.mark.parametrize("joining", ["", ", join_rows = true"])
def test_a_struck_date_is_rejected_and_a_struck_text_is_marked(site, tmp_path, joining):
    with xlsxwriter.Workbook(site.share / "deliveries.xlsx") as book:
        sheet, struck = book.add_worksheet(), book.add_format({"font_strikeout": True})
        sheet.write_row("A1", ["Item", "Due", "Count"])
        for row, item in enumerate(["Bolts", "Nuts", "Pipes", "Taps"], 1):
            sheet.write_row(row, 0, [item, f"2025-03-1{row}", row])
        sheet.write("B3", "2025-03-12", struck)
        sheet.write("A4", "Pipes", struck)
        sheet.write_rich_string("A5", struck, "Taps", " Valves")
    site.run("--format", "none")
    loader = Loader(site.store, tmp_path)
    loader.load(DELIVERIES.replace('["n"]', f'["n"]{joining}'))
    assert loader.column("select item from data") == ["Bolts", "~~Pipes~~", "~~Taps~~ Valves"]
    assert loader.column("select reason from rejects") == ["due: 2025-03-12 is struck out"]


LOTS = """
[columns]
lot = "integer"
item = "text"
each = "number"
goods = "number"
freight = "number"

[[layout]]
required = ["goods"]
columns = { lot = "№", item = "Item", each = "Цена, руб.", goods = "Goods", freight = "Freight" }
"""
TURNED = """
[columns]
item = "text"
amount = "number"

[[layout]]
unpivot = ["Goods", "Freight"]
columns.item = "Item"
columns.amount = { from = "unpivoted" }
"""


def test_a_merged_amount_is_loaded_once_and_a_merged_price_in_every_row(site, tmp_path):
    with xlsxwriter.Workbook(site.share / "lots.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["№", "Item", "Цена, руб.", "Goods", "Freight"])
        for cells, value in {"A2:A3": 1, "C2:C3": 2.5, "D2:D3": 100, "D4:E4": 40}.items():
            sheet.merge_range(cells, value)
        sheet.write_column("B2", ["Bolts", "Nuts", "Pipes"])
        sheet.write_column("E2", [7, 7])
        sheet.write_row("A4", [2, "Pipes", 4])
        sheet.write_row("A5", [3, "Taps", 5, 100, 9])
    site.run("--format", "none")
    loader = Loader(site.store, tmp_path)
    loader.load(LOTS)
    assert loader.rows("select lot, each, goods, freight from data") == [
        (1, 2.5, 100, 7),
        (1, 2.5, None, 7),
        (2, 4, 40, None),
        (3, 5, 100, 9),
    ]
    loader.load(LOTS + "skip.item = 'Bolts'")
    assert loader.column("select goods from data") == [100, 40, 100]
    loader.load(LOTS + "fill_down = ['goods']")
    assert loader.column("select goods from data") == [100, 100, 40, 100]
    loader.load(TURNED)
    assert loader.column("select sum(amount) from data") == [263]


RATES = """
columns = { bank = "text", rate = "number" }
layout = [{ columns = { bank = "Bank", rate = "Rate" } }]
"""


def test_a_percentage_is_loaded_as_printed_from_every_source(site, tmp_path):
    rates = [  # the stored number, its format, and the percentage
        (0.125, "0.0%", "12.5"),
        (-0.123456789012, "0%;(0%)", "-12.3456789012"),
        (0.0004, "0%", "0.04"),
        (12.5, "#,##0%", "1250"),
        (12.5, '0.00"%"', "12.5"),
        (0.3, '0"%"', "0.3"),
        (0.002, '0.000"%"', "0.002"),
        (0.003, '0.0"%"', "0.003"),
        (0.125, '"Q1 "0.0%', "12.5"),
        (500, '"with 20% VAT: "0', "500"),
    ]
    with xlsxwriter.Workbook(site.share / "rates.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["Bank", "Rate"])
        for row, (stored, code, _) in enumerate(rates, 1):
            sheet.write(row, 0, "Alder")
            sheet.write(row, 1, stored, book.add_format({"num_format": code}))
    (site.share / "rates.csv").write_text("Bank,Rate\nBirch,12.5%\nCedar,7.25%\n")
    site.run("--format", "none")
    loader = Loader(site.store, tmp_path)
    loader.load(RATES)
    expected = ["12.5", "7.25", *(percentage for *_, percentage in rates)]
    loaded = loader.column("select rate from data order by source_path, source_row")
    assert loaded == list(map(Decimal, expected))
