"""A figure takes the labels of its own row and of the groups that hold it."""

from tests.drawing.pen import LEFT, TOP
from tests.drawing.unruled import unruled
from tests.sql.interpret.facts import FactsShard
from tests.sql.interpret.pages import rows_of

shard = FactsShard()
WIDTHS = (150, 150, 150)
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


wide_label = shard.under(
    [], rows_of("Region|Town|Sales / North|Alby|40 / ^|Brill|50 / Elsewhere|<|70"), WIDTHS
)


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
