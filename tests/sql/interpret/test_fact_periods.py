"""A figure takes its period from the headings, lines and labels that print one."""

from datetime import date

import pytest

from tests.sql.interpret.facts import FactsShard
from tests.sql.interpret.pages import rows_of

shard = FactsShard()
WIDTHS = (150, 150, 150)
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
