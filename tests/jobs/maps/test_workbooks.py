from datetime import date
from decimal import Decimal

import xlsxwriter

from tests.jobs.maps.loads import Loader
from tests.jobs.sites import tablemill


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
