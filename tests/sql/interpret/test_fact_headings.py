"""A figure takes the labels and headings that stand nearest to it."""

from datetime import date

import pytest

from tests.drawing.pen import LEFT, TOP
from tests.drawing.unruled import unruled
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


HEADINGS = {
    ("Баланс на 31 декабря 2024 г.", "На 31 декабря 20 23 г."): (2023, date(2023, 12, 31), None),
    ("Показатели", "9М 2024"): (2024, date(2024, 9, 30), 9),
    ("Показатели", "3 кв. 2024"): (2024, date(2024, 9, 30), 3),
    ("Half-year summary", "1H24"): (2024, None, 6),
    ("Half-year summary", "FY24"): (2024, None, None),
    ("Цены", "Цена 1 кв. м"): (None, None, None),
    ("Results", "FY99"): (None, None, None),
    ("Prices", "Index (2014=100)"): (None, None, None),
    ("某公司2024年第三季度报告", "年初至报告期末"): (2024, date(2024, 9, 30), None),
    ("Results", "2023-24"): (None, None, None),
    ("For the 52 weeks ended 30 March 2024", "2023"): (2023, None, 12),
}
HEADED = {
    (line, heading): shard.under(
        [line], [["Item", heading, "2H24"], *rows_of("Sales|41|45 / Fees|12|13")], WIDTHS
    )
    for line, heading in HEADINGS
}


@pytest.mark.parametrize("case", HEADINGS, ids=lambda case: case[1])
def test_a_heading_gives_only_the_period_that_it_prints(case):
    assert shard.facts(HEADED[case], "year, period_end, period_months")[0] == HEADINGS[case]


accounts = shard.under(
    [],
    rows_of(
        "收入|<|支出|< / 项目|决算数|项目|决算数"
        " / 财政拨款|970|住房保障|460 / 其他收入|30|卫生健康|540"
    ),
    (110,) * 4,
)


def test_each_side_of_an_account_has_its_own_labels():
    assert shard.facts(accounts, "row_label, value")[:2] == [("财政拨款", 970), ("住房保障", 460)]


two_lists = shard.under(
    [], rows_of("Alby|33.8|Dunn|6.5 / Brill|24.2|Eyre|5.1 / Cray|22.7|Frome|4.8"), (110,) * 4
)
one_list = shard.under(
    [], rows_of("Tea|33|Dunn|6.50 / Rice|24|Eyre|5.10 / Salt|22|Frome|4.80"), (110,) * 4
)


def test_like_lists_abreast_under_no_header_each_have_their_labels():
    assert shard.facts(two_lists, "row_label")[:2] == [("Alby",), ("Dunn",)]
    assert shard.facts(one_list, "row_label")[:2] == [("Tea",), ("Tea",)]


coded_ranges = shard.under(
    [],
    rows_of(
        "Trade|Asia|<|< / ^|All|China|Japan / Mining|8.5|H|0.1 / Food|9.5|J|2.5"
        " / Retail|7.5|6.9|4.5"
    ),
    (110,) * 4,
)


def test_letters_in_place_of_figures_make_no_column_of_labels():
    assert shard.facts(coded_ranges, "row_label, text")[-3:] == [
        ("Retail", "7.5"),
        ("Retail", "6.9"),
        ("Retail", "4.5"),
    ]


printed_once = shard.under(
    [],
    rows_of(
        "Product|Market|Sales / Tea|Home|310 / |Abroad|120 / Rice|Home|450 / |Abroad|80"
        " / Salt|Home|20"
    ),
    WIDTHS,
)
lacking_data = shard.under(
    [],
    rows_of("Firm|Buyer|Sales / Acme|Ann|310 / |Bob|120 / Acme|Carl|450 / |Dora|80 / Zinc|Eve|20"),
    WIDTHS,
)


def test_a_label_printed_once_holds_the_rows_down_to_the_next():
    assert shard.facts(printed_once, "row_path")[1:] == [
        (["Tea", "Abroad"],),
        (["Rice", "Home"],),
        (["Rice", "Abroad"],),
        (["Salt", "Home"],),
    ]
    assert "Acme" not in shard.facts(lacking_data, "row_path")[1][0]


by_line_code = shard.under(
    [],
    rows_of(
        "State|Line|Measure|2020|2021|2022 / Alby|1|Income|53|52|54 / Alby|2|Rent|28|27|29"
        " / Brill|1|Income|44|45|46 / Brill|2|Rent|21|22|23"
    ),
    (75,) * 6,
)


def test_a_code_between_two_labels_does_not_hide_the_second():
    assert shard.facts(by_line_code, "row_path, year")[-1] == (["Brill", "Rent"], 2022)


future_rents = shard.under(
    ["(in millions)"],
    rows_of("Year|Rent / 2023 (the rest)|27 / 2024|106 / 2025|102 / Later|900"),
    WIDTHS[:2],
)
unit_counts = shard.under(
    [], rows_of("Award|Units|Price / Restricted|9.0|60.59 / Market|1.5|58.18"), WIDTHS
)


def test_years_among_words_are_labels_and_a_count_of_units_is_a_figure():
    assert shard.facts(future_rents, "row_label, text")[1:3] == [("2024", "106"), ("2025", "102")]
    assert shard.facts(unit_counts, "column_path, text")[0] == (["Units"], "9.0")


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


merged_counts = shard.under(
    [],
    rows_of(
        "Goods|Terms|Quantity / Screen|Wide|20 / ^|Bright|^"
        " / Printer|Laser|30 / ^|Spare drum|^ / ^|Paper|500"
    ),
    WIDTHS,
)


def test_a_figure_merged_down_a_whole_group_has_the_groups_label():
    assert shard.facts(merged_counts, "row_path") == [
        (["Screen"],),
        (["Printer", "Laser"],),
        (["Printer", "Paper"],),
    ]


@shard.add
def indented_total(pen):
    rows = rows_of("|2024|2023 / Products|1,200|1,100 / Services|2,300|2,100 / |3,500|3,200")
    ys = unruled(pen, rows, (LEFT, -400, -500), TOP, bold_rows=1, zebra=True)
    pen.text(LEFT + 24, ys[-2] + 12, "Total revenues")


def test_an_indented_total_is_no_part_of_the_item_above_it():
    assert shard.facts(indented_total, "row_path")[-1] == (["Total revenues"],)


half_year_below = shard.under(
    [],
    rows_of(
        "Three Months Ended|July 2, 2023|July 3, 2022 / Revenue|101|92"
        " / Six Months Ended|| / Revenue|200|185"
    ),
    WIDTHS,
)
awards = shard.under(
    [],
    rows_of(
        "Awards|Number|Price / Unvested at December 31, 2022|500|4.10 / Granted|120|5.20"
        " / Unvested at June 30, 2023|620|4.31"
    ),
    (220, 100, 100),
)


def test_a_line_that_names_a_length_gives_it_to_the_days_of_the_header():
    assert shard.facts(half_year_below, "period_months")[::2] == [(3,), (6,)]


def test_awards_on_a_day_are_balances_with_movements_between():
    assert shard.facts(awards, "period_end, period_months")[::2] == [
        (date(2022, 12, 31), None),
        (date(2023, 6, 30), 6),
        (date(2023, 6, 30), None),
    ]


districts = shard.under(
    [],
    rows_of(
        "District|School|Pupils / 1940|North|27 / 1965|East|withheld / 2110|South|22 / 2300|West|31"
    ),
    WIDTHS,
)


def test_a_code_in_a_row_without_figures_dates_no_rows_below():
    assert shard.facts(districts, "value, year")[-1] == (31, None)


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
wide_label = shard.under(
    [], rows_of("Region|Town|Sales / North|Alby|40 / ^|Brill|50 / Elsewhere|<|70"), WIDTHS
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


def test_a_label_across_two_columns_of_labels_is_one_step_of_the_path():
    assert shard.facts(wide_label, "row_path")[1:] == [(["North", "Brill"],), (["Elsewhere"],)]


repeated_labels = shard.under(
    [],
    rows_of("Region|Town|Sales / North|Alby|40 / North|Brill|50 / South|Alby|60 / South|Cray|70"),
    WIDTHS,
)
scattered_labels = shard.under(
    [],
    rows_of("Payee|Memo|Paid / Mill|Flour|40 / Dairy|Milk|50 / Mill|Bran|60 / Dairy|Cream|70"),
    WIDTHS,
)
one_indicator = shard.under(
    [],
    rows_of("Country|Indicator Name|2020.0 / Aland|Forest area (%)|41 / Bergen|Forest area (%)|7"),
    WIDTHS,
)


def test_a_label_repeated_down_its_group_holds_the_labels_beside_it():
    assert shard.facts(repeated_labels, "row_path")[::2] == [
        (["North", "Alby"],),
        (["South", "Alby"],),
    ]
    assert shard.facts(scattered_labels, "row_path")[0] == (["Mill"],)


def test_the_one_indicator_of_a_table_heads_its_rows_and_gives_their_unit():
    assert shard.facts(one_indicator, "row_path, unit, year")[1:] == [
        (["Forest area (%)", "Bergen"], "%", 2020)
    ]


BY_YEAR = "Town|{}|Visits / Alby|2014|40 / Brill|2016|50 / Cray|2017|60"
year_column = shard.under(
    ["Visits as of December 31, 2017"], rows_of(BY_YEAR.format("Year")), WIDTHS
)
founding_years = shard.under([], rows_of(BY_YEAR.format("Year built")), WIDTHS)
quarters = shard.under(
    ["Sales for the six months ended June 30, 2023"],
    rows_of("Item|First Quarter|Second Quarter / Tea|40|45 / Rice|50|55"),
    WIDTHS,
)
named_quarters = shard.under(
    [], rows_of("Item|March Quarter 2020|June Quarter 2020 / Tea|40|45 / Rice|50|55"), WIDTHS
)
released = shard.under(
    ["Prices, released at 11.30 am 30 July 2020"], rows_of("Item|Low|High / Tea|40|45"), WIDTHS
)


def test_a_column_of_years_dates_its_rows_only_if_it_names_their_period():
    assert shard.facts(year_column, "value, year, period_end")[::2] == [
        (40, 2014, None),
        (60, 2017, date(2017, 12, 31)),
    ]
    assert set(shard.facts(founding_years, "year")) == {(None,)}


def test_one_of_several_quarters_does_not_end_on_the_day_over_them_all():
    assert shard.facts(quarters, "year, period_end")[0] == (2023, None)
    assert shard.facts(named_quarters, "period_end, period_months")[:2] == [
        (date(2020, 3, 31), 3),
        (date(2020, 6, 30), 3),
    ]


def test_the_day_of_release_dates_nothing():
    assert set(shard.facts(released, "year, period_end")) == {(None, None)}
