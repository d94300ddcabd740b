import pytest

from tests.drawing import Pen
from tests.jobs.maps.loads import ODD_HEADER, Loader
from tests.jobs.sites import Site

DOCUMENTS = {
    "ledger_en.pdf": [
        ["Date", "Account", "Debit", "Credit"],
        ["Petty cash:", "<", "<", "<"],
        ["2025-01-05", "0150", "10.50", "-"],
        ["", "0151", "20.00", "1.25"],
        ["", "", "", ""],
        ["2025-01-07", "0152", "n/a", "2.00"],
        ["2025-01-08", "Memo", "1.00", "1.00"],
        ["Total", "", "31.50", "4.25"],
    ],
    "ledger_ru.pdf": [
        ["Счёт", "Дата", "Кредит", "Дебет"],
        ["51", "03.02.2025", "1,50", "7,25"],
        ["62", "^", "2,50", "8,75"],
    ],
    "ledger_zh.pdf": [
        ["记账日期", "科目编码", "借方金额", "贷方金额"],
        ["2025年3月1日", "1001", "5万元", "6.00"],
        ["2025年3月2日", "1002", "7元", "8.00"],
    ],
    "ledger_short.pdf": [["Date", "Account", "Debit"], ["2025-04-01", "1", "3.00"]],
    "o'clock 2025-06.pdf": [
        ["Day", ODD_HEADER, "Weight", "Load"],
        ["01/02/2025", "No. 7", "1,234", "1.234"],
        ["03/04/2025", "none", "2,000", "2.000"],
    ],
}


@pytest.fixture(scope="session")
def books(tmp_path_factory: pytest.TempPathFactory) -> Site:
    """One ledger in several layouts, and a few files that are not it."""
    site = Site(tmp_path_factory.mktemp("share"), tmp_path_factory.mktemp("books") / "store")
    for name, rows in DOCUMENTS.items():
        pen = Pen(site.share / name)
        pen.table(rows, top=200, bold_rows=1)
        pen.canvas.save()
    site.add("ledger_other.pdf", "apple")
    (site.share / "ledger_broken.pdf").write_bytes(b"%PDF-1.4 cut short")
    site.run("--format", "none", status=3)
    return site


@pytest.fixture
def loader(books: Site, tmp_path) -> Loader:
    return Loader(books.store, tmp_path)
