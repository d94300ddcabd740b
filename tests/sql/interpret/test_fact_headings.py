"""A figure takes the headings that stand nearest above it."""

from datetime import date

from tests.sql.interpret.facts import FactsShard
from tests.sql.interpret.pages import rows_of

shard = FactsShard()
WIDTHS = (150, 150, 150)
PERIOD = "column_path, period_end, period_months"
key_figures = shard.under(
    ["某公司2024年半年度报告"],
    rows_of(
        "项目|本报告期|上年同期 / 收入|120|100 / 利润|12|10"
        " / |本报告期末|上年度末 / 总资产|550|500 / 净资产|220|200"
    ),
    WIDTHS,
)
two_periods = shard.under(
    [],
    rows_of(
        "Three Months Ended|July 2, 2023|July 3, 2022 / Revenue|101|92 / Costs|80|70"
        " / Six Months Ended|July 2, 2023|July 3, 2022 / Revenue|200|185 / Costs|160|141"
    ),
    WIDTHS,
)
later_years = shard.under(
    [],
    rows_of(
        "|Year Ended June 30,|< / ^|2024|2023 / Revenue|101|92 / |2022|2021 / Revenue|90|85"
        " / Year of payment|2027|2028 / Costs|70|60"
    ),
    WIDTHS,
)


def test_a_second_header_dates_the_rows_below_it():
    assert shard.facts(key_figures, PERIOD)[3:6] == [
        (["上年同期"], date(2023, 6, 30), 6),
        (["本报告期末"], date(2024, 6, 30), None),
        (["上年度末"], date(2023, 12, 31), None),
    ]
    assert shard.facts(two_periods, PERIOD)[::4] == [
        (["July 2, 2023"], date(2023, 7, 2), 3),
        (["Six Months Ended", "July 2, 2023"], date(2023, 7, 2), 6),
    ]


def test_a_second_header_keeps_the_levels_that_it_does_not_replace():
    found = shard.facts(later_years, f"value, {PERIOD}")[::2]
    assert [fact[0] for fact in found] == [101, 90, 2027, 70]
    assert found[-1][1:] == (["Year Ended June 30,", "2022"], date(2022, 6, 30), 12)


one_row_budget = shard.under(
    [],
    rows_of(
        "公务经费预算数|<|<|机关运行经费全年预算数 / 合计|出国费|接待费|^"
        " / 346.30|320.90|25.40|2,517.78"
    ),
    (110, 110, 110, 140),
)


def test_a_wide_heading_beside_a_tall_one_is_no_form():
    assert shard.facts(one_row_budget, "column_path, text")[0] == (
        ["公务经费预算数", "合计"],
        "346.30",
    )


output = shard.under(
    [], rows_of("Month|2023|2024 / February|870|910 / March|1950|2010 / April|640|700"), WIDTHS
)
larger_units = shard.under(
    [], rows_of("项目|2024年（万元） / 收入|120 / 项目|2024年末（亿元） / 总资产|5"), WIDTHS[:2]
)


def test_figures_that_look_like_years_are_no_header():
    assert shard.facts(output, "value, year")[::2] == [(870, 2023), (1950, 2023), (640, 2023)]


def test_a_second_header_has_its_own_unit():
    assert shard.facts(larger_units, "amount") == [(1_200_000,), (500_000_000,)]


scores = shard.under(
    [],
    rows_of(
        "序号|评分项|<|<|权重（%） / 1|价格|<|<|30 / 2|技术部分|<|<|60"
        " / ^|序号|评分因素|分值|评分准则 / ^|1|实施方案|35|方案完整 / ^|2|售后服务|25|响应及时"
        " / 3|诚信情况|<|<|10"
    ),
    (90,) * 5,
)
two_lots = shard.under(
    [],
    rows_of(
        "№|Товар|Цена / 1|Стол|450 / 2|Стул|120 / №|Работа|Часы / 1|Сборка|16 / 2|Доставка|4"
        " / №|Товар|Цена / 1|Шкаф|700"
    ),
    WIDTHS,
)


def test_a_table_within_a_table_has_its_own_headings_and_its_serials_are_no_facts():
    assert shard.facts(scores, "row_path, column_path, value, unit") == [
        (["价格"], ["权重（%）"], 30, "%"),
        (["技术部分"], ["权重（%）"], 60, "%"),
        (["技术部分", "实施方案"], ["分值"], 35, None),
        (["技术部分", "售后服务"], ["分值"], 25, None),
        (["诚信情况"], ["权重（%）"], 10, "%"),
    ]


def test_a_list_under_another_header_ends_at_the_next():
    assert shard.facts(two_lots, "row_label, column_path[1]")[1:] == [
        ("Стул", "Цена"),
        ("Сборка", "Часы"),
        ("Доставка", "Часы"),
        ("Шкаф", "Цена"),
    ]
