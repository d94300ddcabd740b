import csv
import json

import pytest

import tablemill as api
from tests.jobs.sites import Site, tablemill

FIGURES = "Line,2023,2024\nSales,9,8\nFees,4,3\nWages,5,2\n"
SHEETS = {
    "heading.csv": "Region,Salaries\nNorth,10\nSouth,20\n",
    "label.csv": "Item,Cost,Remark\nRent,5,paid\nSalaries,7,paid\n",
    "other.csv": "Item,Cost,Remark\nRent,5,paid\nBonus,7,with the salary\n",
    "apart.csv": "Item,2024\nTotal assets,9\nUnearned revenue,2\nSyntax,7701234567\n",
    "together.csv": "Item,2024\nGoods,9\nTotal net revenue,9\n",
    "ru.csv": "Статья,Сумма\nДоля выручки,5\nПокрытие убытка,7\nУчёт закупок,9\n",
    "zh.csv": "项目,金额\n其中：营业收入,5\n货 币 资 金,7\n营业成本,9\n",
    "operations.csv": "Statements of Operations\n\n" + FIGURES,
    "note.csv": "Notes to the statements: other income\n\n" + FIGURES,
    "zh_profit.csv": "合并利润表\n\n" + FIGURES,
    "ru_balance.csv": "Бухгалтерский баланс\n\n" + FIGURES,
    "long.csv": "Part,Count\n" + "".join(f"p{n},5\n" for n in range(150)),
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("share"), tmp_path_factory.mktemp("find") / "store")
    for name, text in SHEETS.items():
        (site.share / name).write_text(text, "utf-8")
    site.run("--format", "none")
    return site.store


def paths(store, words):
    return [match.path for match in api.find(store, words)]


def test_a_heading_ranks_above_a_row_label_and_that_above_another_cell(store):
    assert paths(store, "SALARIES") == ["heading.csv", "label.csv", "other.csv"]


def test_a_financial_statement_is_found_first_under_any_of_its_titles(store):
    *statements, note = paths(store, "income statement")
    assert (sorted(statements), note) == (["operations.csv", "zh_profit.csv"], "note.csv")
    assert paths(store, "balance sheet")[0] == "ru_balance.csv"


def test_a_long_table_keeps_each_label_whole_and_in_order(store):
    query = "select labels from table_texts where contains(labels, 'p149')"
    [row] = json.loads(tablemill("sql", store, query, "--format", "json").stdout)
    assert row["labels"].split("\t")[1:-1] == [f" p{n} " for n in range(150)]


def test_words_in_one_cell_rank_above_words_apart(store):
    assert paths(store, "What was the total revenue?") == ["together.csv", "apart.csv"]


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("выручка", "Доля выручки"),
        ("убыток", "Покрытие убытка"),
        ("учет закупки", "Учёт закупок"),
        ("营业收入是多少", "其中：营业收入"),
        ("货币资金", "货 币 资 金"),
        ("7701234567", "Syntax"),
    ],
)
def test_a_word_finds_its_row_in_another_form(store, words, label):
    [match] = api.find(store, words)
    assert [row.cells[0] for row in match.rows] == [label]


@pytest.mark.parametrize(
    "words", ["tax", "770", "%", "_", ".*", "R.nt", "{0}", "' or 1=1 --", "\udcff"]
)
def test_a_pattern_or_the_inside_of_a_word_finds_nothing(store, words):
    assert paths(store, words) == []


def test_the_command_prints_the_place_the_caption_and_the_matching_rows(sample):
    text = tablemill("find", sample.store, "income", "expenses", "--limit", 1).stdout
    assert text.startswith("annual_report.pdf, page 1 (")
    assert "Table 1. Income and expenses\n" in text

    found = json.loads(tablemill("find", sample.store, "石桥站", "--format", "json").stdout)
    assert [(each["path"], each["pages"]) for each in found] == [
        (f"water_2025_0{month}.pdf", [1]) for month in (1, 2, 3)
    ]
    assert "石桥站" in found[0]["rows"][0]["cells"]

    lines = tablemill("find", sample.store, "石桥站", "--format", "csv").stdout.splitlines()
    assert [row["table_id"] for row in csv.DictReader(lines)] == [
        each["table_id"] for each in found
    ]


def test_no_match_is_an_empty_array_and_no_words_are_wrong_usage(store):
    assert json.loads(tablemill("find", store, "zebra", "--format", "json").stdout) == []
    assert tablemill("find", store, " ").exit_code == 2


def test_a_store_without_tables_has_no_match(site):
    site.run()
    assert paths(site.store, "rent") == []
