from typing import Any

import pytest

from tests.drawing import LEFT, Pen
from tests.drawing.shard import Document, Shard
from tests.sql.interpret.pages import add_table, rows_of

SHARD = Shard()
PLAIN = "Item|Cost / Tea|3 / Jam|4"


def table_of(document: Document) -> dict[str, Any]:
    [table] = document.rows_of("tables")
    return table


HEADERS = {
    "Item|2024|2023 / Tea|3|4": (1, "Item|2024|2023"),
    "站|本月|< / ^|取水量|同比 / 甲|3|4%": (2, "站|本月/取水量|本月/同比"),
    "Savings|Joint|Account No. 1612-7771|< / Day|Item|In|Out / May|Tea|3|4": (2, "Day|Item|In|Out"),
    "Prices|<|< / Item|Net|Gross / Tea|3|4": (2, "Item|Net|Gross"),
    "Item|Net|Gross / 1|2|3 / Tea|3|4": (2, "Item|Net|Gross"),
    "Goods|<|Sums / Day|Item|Net / May|Tea|3": (2, "Goods/Day|Goods/Item|Sums/Net"),
    "Check|<|Page / Form|Deed|x / ^|Note|y / ^|Seal|z / Price|Sum|w": (
        1,
        "Check|Check_2|Page",
    ),
    "Role|<|Duty / Chair|Ann|Leads / Clerk|Bob|Writes": (1, "Role|Role_2|Duty"),
    "|Cost|COST / Tea|3|4": (1, "column_1|Cost|COST_2"),
    "a|a|a_2 / 5|6|7": (1, "a_1|a_2|a_2_3"),
    "Net\ncost|金 额 / 3|4": (1, "Net cost|金额"),
    "Tea|3.50 / Jam|4.20": (0, "column_1|column_2"),
    "名称|青岚市民中心管理处 / 负责人|陈明": (0, "column_1|column_2"),
    "Name||Phone| / Street||Town|": (0, "column_1|column_2|column_3|column_4"),
}


@pytest.mark.parametrize(
    ("document", "expected"), [(add_table(SHARD, grid), it) for grid, it in HEADERS.items()]
)
def test_columns_take_unique_names_from_the_rows_that_head_them(
    document: Document, expected: tuple[int, str]
) -> None:
    table = table_of(document)
    assert (table["header_rows"], "|".join(table["header"])) == expected


def titled(*subtitles: str) -> Document:
    def draw(pen: Pen) -> None:
        for number, line in enumerate(["Cash Flows", *subtitles]):
            pen.text(LEFT, 164 + 14 * number, line, bold=number == 0)
        pen.table(rows_of(PLAIN), top=200)

    return SHARD.add(draw)


@SHARD.add
def large_title(pen: Pen) -> None:
    pen.text(LEFT, 120, "The accounts follow.")
    pen.text(LEFT, 135, "They are not final.")
    pen.text(LEFT, 170, "Statement of", size=16)
    pen.text(LEFT, 190, "Cash Flows", size=16)
    pen.text(LEFT, pen.table(rows_of(PLAIN), top=200) + 30, "They were audited in May.")


@pytest.mark.parametrize(
    ("document", "caption", "unit"),
    [
        (large_title, "Statement of Cash Flows", None),
        (add_table(SHARD, PLAIN, ["表1 费用", "单位：万元 币种：人民币"]), "表1 费用", "万元"),
        (add_table(SHARD, PLAIN, ["Table 1. Cost of", "food"]), "Table 1. Cost of food", None),
        (add_table(SHARD, PLAIN, below=["Table 2. Costs"]), "Table 2. Costs", None),
        (add_table(SHARD, PLAIN, ["Table 2 shows the costs."]), None, None),
        (add_table(SHARD, PLAIN, ["(in thousands)"]), None, "in thousands"),
        (titled("(in millions)", "(unaudited)"), "Cash Flows", "in millions"),
        (titled("Acme, Inc. and Subsidiaries", "(in millions)"), "Cash Flows", "in millions"),
        (titled("Most of them rose.", "(in millions)"), None, "in millions"),
        (add_table(SHARD, PLAIN, ["тыс. руб."]), None, "тыс. руб."),
        (add_table(SHARD, PLAIN, ["编制单位：青岚水务局"]), None, None),
    ],
)
def test_captions_and_units_come_from_the_lines_beside_a_table(
    document: Document, caption: str | None, unit: str | None
) -> None:
    table = table_of(document)
    assert (table["caption"], table["unit"]) == (caption, unit)


KINDS = {
    "项目|金额 / 收入|< / 甲|3 / 小计|3 / 合 计|3": "header section body subtotal total",
    "Item|Cost / Tea|3 / Total drinks|3 / Total|3": "header body subtotal total",
    "Вид|Сумма / Чай|3 / Итого|3 / Всего|3": "header body subtotal total",
    "Payee|Paid / Shop|10 / Total Fitness|21 / Rent|42 / Total|73": "header body body body total",
    "Item|Cost / Tea|3 / Jam|4 / Total Food|7 / Tax|1": "header body body total body",
    "Item|Cost / Cash|3 / Total current assets|9 / Land|1": "header body total body",
    "Item|Note / Totally new|3 / Total recall|a film": "header body body",
    "Item|Cost / Tea|3 / Item|Cost / Jam|4": "header body header body",
}


@pytest.mark.parametrize(
    ("document", "expected"), [(add_table(SHARD, grid), it) for grid, it in KINDS.items()]
)
def test_each_row_has_a_kind(document: Document, expected: str) -> None:
    kinds = [cell["row_kind"] for cell in document.rows_of("cells") if cell["col"] == 0]
    assert kinds == expected.split()
