"""Each figure with its labels, scale, unit and period."""

from datetime import date
from decimal import Decimal

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from tests.drawing.pen import LEFT, PADDING, SIZE, TOP
from tests.sql.interpret.facts import FactsShard

shard = FactsShard()
under, facts = shard.under, shard.facts

income = under(
    ["(In millions, except per share data; shares in thousands)"],
    [
        ["", "Three Months Ended June 30,", "<"],
        ["^", "2023", "2022"],
        ["Revenue", "$ 1,234.5", "$ 1,100.0"],
        ["Net loss", "(20.5)", "(7.0)"],
        ["Tax rate", "12%", "9%"],
        ["Loss per share", "$ (0.41)", "$ (0.14)"],
        ["Weighted average shares", "50,000", "49,000"],
    ],
    (190, 130, 130),
)


def test_a_scale_applies_to_money_and_not_to_its_exceptions():
    assert facts(income, "row_label, amount, unit")[::2] == [
        ("Revenue", 1_234_500_000, "USD"),
        ("Net loss", -20_500_000, "USD"),
        ("Tax rate", Decimal("0.12"), "%"),
        ("Loss per share", Decimal("-0.41"), "USD"),
        ("Weighted average shares", 50_000_000, "shares"),
    ]


def test_a_period_is_put_together_from_every_level_of_heading():
    assert facts(income, "column_path, year, period_end, period_months")[:2] == [
        (["Three Months Ended June 30,", "2023"], 2023, date(2023, 6, 30), 3),
        (["Three Months Ended June 30,", "2022"], 2022, date(2022, 6, 30), 3),
    ]


chinese = under(
    ["某公司2020年年度报告", "单位：万元"],
    [
        ["项目", "期末余额", "期初余额", "本期发生额", "上期发生额", "比例（%）"],
        ["货币资金", "5.50", "4.00", "3.00", "2.00", "37.5"],
        ["存货", "7.25", "6.00", "1.00", "9.00", "20.8"],
    ],
    (75,) * 6,
)


def test_this_period_and_the_last_are_those_of_the_report():
    assert facts(chinese, "amount, unit, period_end, period_months")[:4] == [
        (55_000, "CNY", date(2020, 12, 31), None),
        (40_000, "CNY", date(2019, 12, 31), None),
        (30_000, "CNY", date(2020, 12, 31), 12),
        (20_000, "CNY", date(2019, 12, 31), 12),
    ]


def test_a_heading_in_percent_overrules_the_scale_of_its_table():
    assert facts(chinese, "amount, unit")[4] == (Decimal("0.375"), "%")


russian = under(
    ["в тыс. руб."],
    [
        ["Показатель", "за 2024 г.", "На 31 декабря 2023 г.", "Масса, т"],
        ["Выручка", "1 200,5", "900,0", "14,5"],
        ["Расходы", "700,0", "650,5", "3,5"],
    ],
    (100, 100, 170, 80),
)


def test_russian_scales_and_periods():
    assert facts(russian, "amount, unit, period_end, period_months")[:2] == [
        (1_200_500, "RUB", date(2024, 12, 31), 12),
        (900_000, "RUB", date(2023, 12, 31), None),
    ]


def test_a_column_with_a_unit_of_its_own_does_not_take_the_scale_of_the_money():
    assert facts(russian, "amount, unit")[2] == (Decimal("14.5"), "т")


measured = under(
    [],
    [
        ["Товар", "Единица измерения", "<", "Выпуск"],
        ["^", "код", "наименование", "^"],
        ["Уголь", "168", "т", "14,5"],
        ["Песок", "166", "кг", "3,5"],
    ],
    (100, 80, 120, 80),
)


def test_the_unit_of_a_row_is_the_name_under_the_unit_heading_and_not_the_code():
    found = facts(measured, "col, amount, unit")
    assert [fact[1:] for fact in found if fact[0] == 3] == [(14.5, "т"), (3.5, "кг")]


COSTS = [["Region", "Cost", "Share"], ["North", "$ 40", "80.0%"], ["South", "10", "20.0"]]
WAGES = [["Team", "Wages", "Fees"], ["Sales", "$ 7", "$ 3"], ["Stores", "9", "2"]]


@shard.add
def stated_earlier(pen):
    pen.text(LEFT, TOP, "Unless otherwise noted, tabular dollars are in millions.")
    pen.canvas.showPage()
    pen.text(LEFT, TOP, "Costs rose in the north.")
    pen.canvas.showPage()
    pen.table(COSTS)


def test_a_sentence_speaks_for_later_pages_and_a_first_row_for_its_column():
    assert facts(stated_earlier, "amount, unit")[2:] == [(10_000_000, "USD"), (Decimal("0.2"), "%")]


@shard.add
def stated_for_another(pen):
    pen.text(LEFT, TOP, "Our costs were as follows (in thousands):")
    pen.table(COSTS, TOP + 14)
    pen.text(LEFT, 400, "The wages of the two teams were agreed in the spring.")
    pen.table(WAGES, 414)


def test_what_the_document_does_not_say_is_null():
    assert facts(stated_for_another, "value, amount, year, period_end")[-1] == (2, None, None, None)


equity = under(
    [],
    [
        ["", "Capital", "Reserves"],
        ["Balance at December 31, 2022", "10", "20"],
        ["Net income", "1", "5"],
        ["Balance at June 30, 2023", "11", "25"],
    ],
    (250, 100, 100),
)


def test_movements_belong_to_the_period_between_two_balances():
    assert facts(equity, "period_end, period_months")[::2] == [
        (date(2022, 12, 31), None),
        (date(2023, 6, 30), 6),
        (date(2023, 6, 30), None),
    ]


goods = under(
    [],
    [
        ["序号", "类别", "名称", "单位", "数量", "金额（元）"],
        ["1", "家具", "桌子", "张", "4", "900"],
        ["2", "^", "椅子", "把", "16", "^"],
        ["3", "电器", "台灯", "个", "2", "80"],
    ],
    (75,) * 6,
)


def test_merged_labels_make_the_path_and_a_merged_figure_is_one_fact():
    assert facts(goods, "row_path, amount, unit") == [
        (["家具", "桌子"], 4, "张"),
        (["家具", "桌子"], 900, "CNY"),
        (["家具", "椅子"], 16, "把"),
        (["电器", "台灯"], 2, "个"),
        (["电器", "台灯"], 80, "CNY"),
    ]


sides = under(
    [],
    [
        ["Assets", "2024", "Liabilities", "2024"],
        ["Cash", "50", "Loans", "30"],
        ["Stock", "20", "Capital", "40"],
    ],
)


def test_lists_side_by_side_each_have_their_own_labels():
    assert facts(sides, "row_label, value") == [
        ("Cash", 50),
        ("Loans", 30),
        ("Stock", 20),
        ("Capital", 40),
    ]


unpriced = under(
    [], [["Item", "Count", "Price"], ["Bolts", "", ""], ["Nuts", "4", "9"], ["Pins", "2", "5"]]
)


def test_an_item_without_figures_is_a_body_row_and_holds_no_others():
    assert {cell["row_kind"] for cell in unpriced.rows_of("cells") if cell["row"]} == {"body"}
    assert facts(unpriced, "row_path")[0] == (["Nuts"],)


def russian_report(title, *headings):
    """Put a title on the first page, and a table with these headings on the second."""

    def draw(pen):
        for number, line in enumerate(title):
            pen.text(LEFT, TOP + 14 * number, line)
        pen.turn_page()
        pen.text(LEFT, TOP, "Расходы приведены ниже.")
        header = [heading.replace(" ", "\n") for heading in headings]
        rows = [["Статья", *header], ["Аренда", "12,5", "10,5"], ["Связь", "3,5", "4,5"]]
        pen.table(rows, TOP + 14, widths=(100, 150, 150))

    return shard.add(draw)


FLOWS = ("Отчетный период", "Предыдущий период")
BALANCES = ("На начало отчетного периода", "На конец отчетного периода")
YEAR = ["Годовой отчет", "ООО «Ромашка»", "за 2023 год"]
NINE_MONTHS = ["Отчет о продажах за 9 месяцев 2024 г."]
NEW_YEAR = ["Баланс учреждения", "на 1 января 2024 г."]
END_2022, END_2023, SEPTEMBER = date(2022, 12, 31), date(2023, 12, 31), date(2024, 9, 30)
UNDATED = (None, None)


@pytest.mark.parametrize(
    ("document", "periods"),
    [
        (russian_report(YEAR, *FLOWS), [(END_2023, 12), (END_2022, 12)]),
        (russian_report(YEAR, *BALANCES), [(END_2022, None), (END_2023, None)]),
        (russian_report(NEW_YEAR, *BALANCES), [(END_2022, None), (END_2023, None)]),
        (russian_report(NINE_MONTHS, *BALANCES), [(END_2023, None), (SEPTEMBER, None)]),
        (
            russian_report(NINE_MONTHS, FLOWS[0], "Аналогичный период прошлого года"),
            [(SEPTEMBER, 9), (date(2023, 9, 30), 9)],
        ),
        (
            russian_report(YEAR, "На конец предыдущего года", "На начало предыдущего года"),
            [(END_2022, None), UNDATED],
        ),
        (russian_report(NINE_MONTHS, *FLOWS), [(SEPTEMBER, 9), UNDATED]),
        (
            russian_report(["Отчет за III квартал 2024 года"], *BALANCES),
            [UNDATED, (SEPTEMBER, None)],
        ),
        (russian_report(["Отчет за январь - октябрь 2024 г."], *FLOWS), [UNDATED] * 2),
        (russian_report(["Участник подает отчет за 2022 год"], *FLOWS), [UNDATED] * 2),
        (russian_report(["Участник указывает выручку", "за 2022 год"], *FLOWS), [UNDATED] * 2),
    ],
)
def test_a_russian_report_dates_only_the_columns_that_its_period_settles(document, periods):
    assert facts(document, "period_end, period_months")[:2] == periods


def closing_balances(title):
    headings = ["项目", "本期期末数", "上期期末数", "上年同期末", "上年年初"]
    rows = [["货币资金", "5.50", "4.00", "3.00", "2.00"], ["存货", "7.25", "6.00", "1.00", "9.00"]]
    return under([title], [headings, *rows], (85,) * 5)


@pytest.mark.parametrize(
    ("document", "days"),
    [
        (
            closing_balances("某公司2020年年度报告"),
            ["2020-12-31", "2019-12-31", "2019-12-31", None],
        ),
        (closing_balances("某公司2020年半年度报告"), ["2020-06-30", None, "2019-06-30", None]),
    ],
)
def test_the_end_of_the_last_period_is_not_the_end_of_this_one(document, days):
    assert facts(document, "period_end::varchar, period_months")[:4] == [(d, None) for d in days]


def fiscal(dated_heading):
    rows = [["Revenue", "1,200", "700"], ["Cost", "800", "350"]]
    return under([], [["Item", dated_heading, "Fiscal 2023"], *rows], (90, 230, 90))


@pytest.mark.parametrize(
    ("document", "period"),
    [
        (fiscal("Year Ended May 31, 2023"), (2023, date(2023, 5, 31), 12)),
        (fiscal("Six Months Ended May 31, 2023"), (2023, None, None)),
    ],
)
def test_a_fiscal_year_is_twelve_months_where_the_document_reports_on_them(document, period):
    assert facts(document, "year, period_end, period_months")[1] == period


def footnoted(heading, note):
    def draw(pen):
        pen.text(LEFT, TOP, "(in millions)")
        rows = [["Item", "Income", heading], ["Basic", "$ 3,092", "1,376"], ["Other", "$ 10", "7"]]
        bottom = pen.table(rows, TOP + 14, widths=(100, 100, 100))
        end = LEFT + 200 + PADDING + stringWidth(heading, "Helvetica", SIZE)
        pen.text(end, TOP + 23, "(a)", size=6)
        pen.text(LEFT, bottom + 14, note, size=8)

    return shard.add(draw)


marked_shares = footnoted("Shares", "(a) Weighted by day.")
scale_in_note = footnoted("Notional", "(a) In billions.")


def test_the_mark_of_a_footnote_does_not_hide_the_unit_of_a_heading():
    assert facts(marked_shares, "column_path, amount, unit")[1] == (["Shares⁽ᵃ⁾"], 1376e6, "shares")


def test_a_scale_in_a_footnote_holds_for_the_column_with_its_mark():
    assert facts(scale_in_note, "amount")[:2] == [(3092e6,), (1376e9,)]


relative_equity = under(
    ["某公司2020年年度报告"],
    [
        ["项目", "本期", "上期"],
        ["一、上年期末余额", "5.50", "4.00"],
        ["二、综合收益总额", "2.00", "1.50"],
        ["三、本期期末余额", "7.50", "5.50"],
    ],
    (150, 80, 80),
)


def test_an_opening_balance_stands_before_the_period_of_its_column():
    assert facts(relative_equity, "period_end::varchar, period_months") == [
        *[("2019-12-31", None), ("2018-12-31", None)],
        *[("2020-12-31", 12), ("2019-12-31", 12)],
        *[("2020-12-31", None), ("2019-12-31", None)],
    ]


after_a_sum = under(
    ["million and $19.7 million, respectively."],
    [["Item", "Fees"], ["Hosting", "29,197"], ["Other", "2,206"]],
)


def test_the_wrapped_end_of_a_sum_in_a_sentence_is_no_scale():
    assert facts(after_a_sum, "amount") == [(29_197,), (2_206,)]


def dated(lines, rows):
    return under(lines, rows, (190, 190))


def under_heading(heading):
    return dated([], [["Item", heading], ["Notes", "5.5"], ["Loans", "7.5"]])


AS_OF, MID_2023 = ["As of June 30, 2023"], (2023, date(2023, 6, 30))
NOTES_DUE = [["Notes due:", "<"], ["May 2025", "5.5"], ["June 2026", "7.5"]]
MATURITIES = [
    *(
        (under_heading(heading), (None, None))
        for heading in (
            *("Notes due 2031", "Credits expiring in 2028", "Due in fiscal 2025 and 2026"),
            *("2026-2027", "2028年6月30日到期", "С погашением в 2028 году"),
        )
    ),
    (under_heading("Notes due March 15, 2031, in 2023"), (2023, None)),
    (under_heading("Amounts due, June 30, 2023"), MID_2023),
    (dated(AS_OF, [["Item", "Payments due in"], ["^", "2025"], ["Rent", "5.5"]]), MID_2023),
    (dated(AS_OF, [["Year of maturity", "Debt"], ["2025", "5.5"], ["2026", "7.5"]]), MID_2023),
    (dated(AS_OF, [["Expiry date", "Debt"], ["2025-03-15", "5.5"], ["2026-03-15", "7"]]), MID_2023),
    (dated(AS_OF, [["Item", "Debt"], ["Loan", "2.5"], *NOTES_DUE]), MID_2023),
]


@pytest.mark.parametrize(("document", "period"), MATURITIES)
def test_the_year_of_a_maturity_or_an_expiry_dates_no_figure(document, period):
    assert set(facts(document, "year, period_end")) == {period}


schedule = dated([], [["Year", "Rent"], ["2027", "4.5"], ["2028", "—"], ["Thereafter", "5.5"]])


def test_a_year_with_only_dashes_does_not_date_the_rows_below():
    assert facts(schedule, "year") == [(2027,), (None,)]


shares_in_label = dated(
    [], [["Item", "December 31, 2022"], ["Stock, 1,200 as of June 30, 2023", "5.5"], ["Cash", "7"]]
)


def test_the_day_of_an_amount_in_a_label_is_not_that_of_the_rows_figures():
    assert set(facts(shares_in_label, "period_end")) == {(date(2022, 12, 31),)}
