"""A table's scale and currency reach its money, and nothing else."""

from decimal import Decimal

import pytest

from tests.drawing.pen import LEFT, TOP
from tests.sql.interpret.facts import FactsShard
from tests.sql.interpret.pages import rows_of

shard = FactsShard()
WIDTHS = (250, 100, 100)
SALES = rows_of("Item|2024|2023 / Revenue|5,120|4,800 / Other income|1,300|1,250")
STATEMENTS = {
    "(Rs. in Crores)": (51_200_000_000, "INR"),
    "(All amounts in lakhs of rupees)": (512_000_000, "INR"),
    "(INR Mn)": (5_120_000_000, "INR"),
    "(Cdn$ 000s)": (5_120_000, "CAD"),
    "[Millions of dollars]": (5_120_000_000, "USD"),
    "(‘000)": (5_120_000, None),
    "Homes of Thousand Oaks Millionaires": (5_120, None),
    "Lengths (mm)": (5_120, None),
    "En millions": (None, None),
    "Stores per thousand people": (5_120, None),
    "单位：港币千元": (5_120_000, "HKD"),
    "(тыс. бел. руб.)": (5_120_000, "BYN"),
    "(в тысячах тенге)": (5_120_000, "KZT"),
}
STATED = {line: shard.under([line], SALES, WIDTHS) for line in STATEMENTS}


@pytest.mark.parametrize("line", STATEMENTS)
def test_scales_and_currencies_of_other_markets(line):
    assert shard.facts(STATED[line], "amount, unit")[0] == STATEMENTS[line]


def with_last_row(line, heading, label, figure):
    rows = [["Item", heading, "2023"], *SALES[1:], ["Wages", "900", "800"], [label, figure, figure]]
    return shard.under([line], rows, WIDTHS)


ROUBLES, DOLLARS = "(в тысячах рублей)", "(in millions of Canadian dollars)"
OWN_UNITS = {
    ("Прибыль на акцию", "3,21", ROUBLES, "2024"): (Decimal("3.21"), "RUB"),
    ("Прибыль на акцию, коп.", "320", ROUBLES, "2024"): (320, "коп."),
    ("Добыча нефти, млн т", "5,5", ROUBLES, "2024"): (5_500_000, "т"),
    ("Чистый долг / EBITDA", "1,2", ROUBLES, "2024"): (None, None),
    ("Earnings per share (pence)", "18.2", "Results", "2024 £m"): (Decimal("18.2"), "pence"),
    ("Number of stores", "410", "Results", "2024 £m"): (None, None),
    ("No. of branches", "410", "Results", "2024 £m"): (None, None),
    ("Average employees", "410", "Results", "2024 £m"): (None, None),
    ("Production (boe/d)", "45,000", DOLLARS, "2024"): (45_000, "boe/d"),
    ("Oil (US$/bbl)", "70.27", DOLLARS, "2024"): (Decimal("70.27"), "USD"),
    ("Pensions (K)", "81", DOLLARS, "2024"): (81_000_000, "CAD"),
    ("Income for earnings per share", "245.3", DOLLARS, "2024"): (245_300_000, "CAD"),
    ("Cement (tonnes)", "70", "Works", "Cost £m"): (70_000_000, "GBP"),
    ("其中：美元", "712", "单位：万元", "期末余额"): (7_120_000, "CNY"),
}
OWN_ROWS = {key: with_last_row(*key[2:], *key[:2]) for key in OWN_UNITS}


@pytest.mark.parametrize("case", OWN_UNITS, ids=lambda case: case[0])
def test_a_row_takes_the_scale_of_the_money_only_if_it_holds_money(case):
    assert shard.facts(OWN_ROWS[case], "amount, unit")[-2] == OWN_UNITS[case]


margins = shard.under(
    ["(Dollars in millions)"],
    rows_of(
        "Item|2024|2023 / Revenues|$ 51,217|$ 46,710 / Gross margin|43.5%|46.0%"
        " / Overhead|4,060|3,850 / Percent of revenues|8%|8% / Interest|205|262"
        " / Growth in the north|10%|9% / In the south|12|7"
    ),
    WIDTHS,
)


def test_a_margin_among_amounts_makes_no_percentages_of_those_below():
    amounts = dict(shard.facts(margins, "row_label, amount")[::2])
    assert (amounts["Overhead"], amounts["Interest"]) == (4_060_000_000, 205_000_000)
    assert amounts["In the south"] is None  # it may be either


lot = shard.under(
    ["单位：万元"],
    rows_of("名称|单位|工程量|单价|小计 / 座椅|张|20|0.5|10 / 书柜|套|4|2.5|10"),
    (90,) * 5,
)


def test_a_column_of_units_speaks_for_the_quantities_and_not_the_prices():
    assert shard.facts(lot, "amount, unit")[:3] == [(20, "张"), (5000, "CNY"), (100_000, "CNY")]


@shard.add
def canadian(pen):
    pen.text(LEFT, TOP, "These statements are presented in Canadian dollars.")
    pen.turn_page()
    pen.table(rows_of("Debt|2024|High (US$) / Loans|$ 50|$ 37 / Notes|$ 60|$ 44"), widths=WIDTHS)


def test_a_bare_dollar_is_the_one_that_its_column_or_its_document_names():
    assert shard.facts(canadian, "unit")[:2] == [("CAD",), ("USD",)]


FEES = rows_of("Item|Low|High / Survey|$ 50|$ 70 / Plans|$ 60|$ 80")
HOMES = {"Sydney, Australia": "$", "Boston": "USD", "U.S. exports to Canada": "USD"}
FEES_BY_HOME = {home: shard.under([home], FEES, WIDTHS) for home in HOMES}


@pytest.mark.parametrize("home", HOMES)
def test_a_bare_dollar_is_not_usd_in_a_document_from_the_home_of_another(home):
    assert set(shard.facts(FEES_BY_HOME[home], "unit")) == {(HOMES[home],)}


@shard.add
def mostly_american(pen):
    for number in range(5):
        pen.text(LEFT, TOP + 40 * number, "Toronto, Canada (Expressed in U.S. dollars)")
    pen.text(LEFT, TOP + 200, "The statements of the branch are presented in Canadian dollars.")
    pen.turn_page()
    pen.table(FEES, widths=WIDTHS)


def test_a_dollar_named_in_passing_leaves_that_of_the_document():
    assert set(shard.facts(mostly_american, "unit")) == {("USD",)}


SHARES = rows_of("Age|Voted|People / Young|41.5|12,400 / Old|70.2|9,800")
IN_PERCENT = {
    line: shard.under([line], SHARES, WIDTHS)
    for line in ["Turnout (in percent)", "单位：%", "Явка, в процентах"]
}


@pytest.mark.parametrize("line", IN_PERCENT)
def test_a_table_in_percent_has_percentages_but_for_columns_too_large_for_that(line):
    assert shard.facts(IN_PERCENT[line], "amount, unit")[:2] == [
        (Decimal("0.415"), "%"),
        (None, None),
    ]


@shard.add
def narrow_tables(pen):
    """Each page has its unit at the right margin, far from its table."""
    for page, unit in enumerate(["万元", "万元", "万元", "千元"]):
        pen.text(LEFT, TOP - 14, f"{'甲乙丙丁'[page]}公司利润表")
        pen.text(470, TOP, f"单位：{unit}")
        pen.table(rows_of("项目|本期|上期 / 收入|120|100 / 成本|90|80"), TOP + 6, widths=(90,) * 3)
        pen.turn_page()


def test_a_unit_at_the_margin_of_every_page_is_that_of_its_table():
    assert shard.facts(narrow_tables, "scale")[::4] == [(10_000,)] * 3 + [(1000,)]


noted = shard.under(
    ["тыс. руб."],
    rows_of("Прим.|Статья|2024 / 5|Запасы|8 000 / 6|Касса|800 / |БАЛАНС|8 800"),
    (60, 200, 100),
)


def test_the_number_of_a_note_is_no_amount_and_a_balance_is_a_total():
    assert shard.facts(noted, "amount, row_kind") == [
        (8_000_000, "body"),
        (800_000, "body"),
        (8_800_000, "total"),
    ]


disposals = shard.under([], rows_of("Asset|Cost|Sold / Sheds|110|(5) / Vans|60|(10)"), WIDTHS)


def test_a_headed_column_of_small_negatives_is_no_column_of_footnotes():
    assert shard.facts(disposals, "value")[1::2] == [(-5,), (-10,)]


series = shard.under(
    [],
    rows_of("Month|Loans|Jobless / Unit|$'000|Percent / January|4,969|5.1 / February|4,870|5.3"),
    WIDTHS,
)


def test_a_row_of_units_speaks_for_its_columns():
    assert shard.facts(series, "amount, unit")[:2] == [(4_969_000, "USD"), (Decimal("0.051"), "%")]


described_series = shard.under(
    [],
    rows_of(
        "|Loans|Jobless / Unit|$'000|Percent / Entries|4|4 / 2020-01-31|4,969|5.1"
        " / 2020-02-29|4,870|5.3 / 2020-03-31|4,811|5.6 / 2020-04-30|4,702|6.0"
    ),
    WIDTHS,
)


def test_rows_that_describe_a_series_hold_none_of_its_figures():
    assert shard.facts(described_series, "amount")[::2] == [
        (thousands * 1000,) for thousands in (4969, 4870, 4811, 4702)
    ]


staff = shard.under(
    ["[In thousands]"],
    rows_of("Region|Number of nurses|Number of porters / North|3,634|241 / South|2,910|180"),
    WIDTHS,
)


def test_a_table_of_counts_alone_takes_its_scale():
    assert shard.facts(staff, "amount")[:2] == [(3_634_000,), (241_000,)]


survey = shard.under(
    [], rows_of("Answer|Men|Women / Asked|425|380 / Share|52.5%|47.5% / Agreed|138|120"), WIDTHS
)
notes = shard.under(
    ["(in millions)"],
    rows_of("Debt|Maturity|Page|Principal / Bonds|2024|12|500 / Loans|2031|14|750"),
    (110,) * 4,
)


def test_a_percentage_among_counts_is_not_carried_down():
    assert shard.facts(survey, "amount")[-2:] == [(138,), (120,)]


def test_maturities_and_page_numbers_are_no_facts():
    assert shard.facts(notes, "amount") == [(500_000_000,), (750_000_000,)]


@shard.add
def buybacks(pen):
    pen.text(LEFT, TOP, "Unless otherwise noted, tabular amounts are in millions.")
    for figure in ("2,229", "2,229,920,199"):
        pen.turn_page()
        pen.text(LEFT, TOP, "The purchases of the quarter are set out below.")
        rows = rows_of(f"Month|Paid|Remaining / April|$ 310|$ {figure} / May|120|700")
        pen.table(rows, TOP + 20, widths=WIDTHS)


def test_a_distant_scale_does_not_make_trillions():
    assert shard.facts(buybacks, "scale")[::4] == [(1_000_000,), (None,)]


FIRST_FACTS = {
    "goods named with their units": (
        shard.under(["Затраты, тыс. руб."], rows_of("Вид|2024 / Цемент, т|450 / Песок, кг|90")),
        (450_000, "RUB"),
    ),
    "a price under a row of units": (
        shard.under([], rows_of("项目|煤|钢 / 单位|吨|吨 / 金额（万元）|12|30 / 产量|70|90")),
        (120_000, "CNY"),
    ),
    "amounts that look like years": (
        shard.under([], rows_of("Customer|Amount due / Alder|1980 / Birch|2000 / Cedar|1950")),
        (1980, None),
    ),
    "a cost for each page": (
        shard.under([], rows_of("Printer|Cost/page / Laser|$0.05 / Inkjet|$0.12")),
        (Decimal("0.05"), "USD"),
    ),
    "a lease in another dollar": (
        shard.under(
            ["Some leases are stated in Canadian dollars.", "", "", "", "", "Sales"],
            rows_of("Shop|Sales / North|$ 40 / South|$ 50"),
        ),
        (40, "USD"),
    ),
}


@pytest.mark.parametrize(("document", "first"), FIRST_FACTS.values(), ids=FIRST_FACTS)
def test_what_only_looks_like_a_unit_or_a_label_changes_no_amount(document, first):
    assert shard.facts(document, "amount, unit")[0] == first
