import pytest

from tests.drawing.shard import Document, Shard
from tests.sql.interpret.pages import add_table

SHARD = Shard()

PATHS = {
    "项目|金额 / 一、收入|9 / （一）销售|9 / 1.茶|9 / 其中：绿茶|4 / 二、支出|5 / 合计|14": [
        "一、收入",
        "一、收入>（一）销售",
        "一、收入>（一）销售>1.茶",
        "一、收入>（一）销售>1.茶>其中：绿茶",
        "二、支出",
        "合计",
    ],
    "Item|Cost / ASSETS|< / Current:|< / Cash|3 / LIABILITIES|< / Loans|2": [
        "ASSETS>Current:>Cash",
        "LIABILITIES>Loans",
    ],
    "Item|Cost / Assets|< / Current:|< / Cash|3 / Total assets|3 / Debts|< / Loans|2": [
        "Assets>Current:>Cash",
        "Assets>Current:>Total assets",
        "Debts>Loans",
    ],
    "Item|Now|Then / CARE|<|< / OTC|<|< / Home|3|2 / Skin|<|< / Home|2|1": [
        "CARE>OTC>Home",
        "CARE>Skin>Home",
    ],
    "Item|Now|Then / Shops|| / Home|3|2 / Abroad|4|1 / Licences|| / Home|2|1": [
        "Shops>Home",
        "Shops>Abroad",
        "Licences>Home",
    ],
    "Item|Cost / Balance at 1 May|9 / of which cash|4 / Total|9 / of which tax|1": [
        "Balance at 1 May",
        "of which cash",
        "Total",
        "of which tax",
    ],
}


@pytest.mark.parametrize(
    ("document", "paths"), [(add_table(SHARD, grid), it) for grid, it in PATHS.items()]
)
def test_a_row_lies_under_the_rows_that_hold_it(document: Document, paths: list[str]) -> None:
    assert [">".join(row["row_path"]) for row in document.rows_of("fact_rows")] == paths
