import sys
from datetime import date
from decimal import Decimal

import pyarrow as pa
import pytest
import xlsxwriter

import tablemill
from tablemill.jobs.query.columns import column_array, data_frame
from tablemill.jobs.query.table import Cell
from tests.jobs.pdfs import SAMPLE

DAY = date(2024, 3, 5)


def cell(text, value=None, unit=None, day=None):
    return Cell(1, 0, 1, 1, text, value and Decimal(value), unit, day, "a", "body", 1, None)


def test_numbers_are_exact_and_a_dash_or_a_blank_among_them_is_null():
    column = column_array(
        "a", [cell("(1,200)", "-1200"), cell("０．５", "0.50"), cell("—"), cell("")]
    )
    assert column.type == pa.decimal128(38, 1)
    assert column.to_pylist() == [-1200, Decimal("0.5"), None, None]


@pytest.mark.parametrize(
    "odd",
    [
        cell("n/a"),
        cell("007"),
        cell("12%", "12", "%"),
        cell("12¹", "12"),
        cell("12(1)", "12"),
        cell("12*", "12"),
    ],
)
def test_one_cell_that_says_more_than_its_number_keeps_the_column_as_text(odd):
    assert column_array("a", [cell("5", "5"), odd]).to_pylist() == ["5", odd.text]


def test_a_column_keeps_the_decimal_places_that_the_catalog_rounds():
    texts = ["44.9042973203073", "-0.00000000001"]
    column = column_array("a", [cell(texts[0], "44.9042973203"), cell(texts[1], "0")])
    assert column.to_pylist() == list(map(Decimal, texts))


def test_a_unit_that_the_columns_name_gives_is_not_lost():
    assert column_array("Share, %", [cell("12%", "12", "%")]).to_pylist() == [12]


def test_dates_are_dates_unless_one_has_a_mark():
    days = [cell(text, day=DAY) for text in ("2024年3月5日", "5 Mar 2024", "5 марта 2024 г.")]
    assert column_array("a", days).to_pylist() == [DAY] * 3
    assert column_array("a", [*days, cell("05.03.2024²", day=DAY)]).type == pa.string()


def test_merged_cells_are_repeated_and_totals_can_be_left_out():
    table = tablemill.read(SAMPLE / "tender_property.pdf")[1]
    whole, body = table.to_arrow(), table.to_arrow(body_only=True)
    assert (whole.column_names, whole.num_rows, body.num_rows) == (table.header, 13, 12)
    assert body.column(0).null_count == 0
    assert sum(body["分值"].to_pylist()) == whole["分值"][-1].as_py() == 100


def test_a_merged_amount_counts_once_while_labels_years_and_prices_repeat(tmp_path):
    (path := tmp_path / "lots.xls").write_text(
        "<table><tr><th>Town<th>Year<th>Unit price<th>Plan<th>Actual"
        "<tr><td rowspan=2>Alby<td rowspan=2>2024<td rowspan=2>5<td rowspan=2>100<td>40"
        "<tr><td>45<tr><td>Corby<td>2025<td>6<td colspan=2>70"
        "<tr><td>Derby<td>2025<td>7<td>70<td>20</table>"
    )
    [table] = tablemill.read(path)
    assert table.to_arrow().to_pydict() == {
        "Town": ["Alby", "Alby", "Corby", "Derby"],
        "Year": [2024, 2024, 2025, 2025],
        "Unit price": [5, 5, 6, 7],
        "Plan": [100, None, 70, 70],
        "Actual": [40, 45, None, 20],
    }


def test_a_struck_price_is_no_number_and_a_hidden_one_is_marked(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "prices.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["Item", "Desk", "Lamp", "Shelf"])
        sheet.write_column("B1", ["Price", 120, 30, 45])
        sheet.write("B2", 120, book.add_format({"font_strikeout": True}))
        sheet.set_row(2, options={"hidden": True})
    [table] = tablemill.read(path)
    assert table.to_arrow()["Price"].to_pylist() == ["~~120~~", "30", "45"]
    assert [cell.value for cell in table.cells if cell.is_struck] == [120]
    assert [cell.text for cell in table.cells if cell.is_hidden] == ["Lamp", "30"]


def test_without_pandas_the_error_names_the_extra(monkeypatch):
    table = pa.table({"a": [1]})
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ModuleNotFoundError, match=r"tablemill\[pandas\]"):
        data_frame(table)


@pytest.mark.system
def test_pandas_gets_its_own_types_where_they_round_nothing():
    pytest.importorskip("pandas")
    long = "1234567890123456.78"
    cells = {text: cell(text, text) for text in ("9007199254740993", "1234.56", long)}
    cells["day"] = cell("2024-03-05", day=DAY)
    frame = data_frame(
        pa.table({name: column_array(name, [one, cell("")]) for name, one in cells.items()})
    )
    assert [kind.kind for kind in frame.dtypes] == ["i", "f", "O", "M"]
    assert [frame[name][0] for name in cells][:3] == [9007199254740993, 1234.56, Decimal(long)]
    assert frame.iloc[1].isna().all()


def test_a_column_in_one_currency_is_numeric_and_one_in_two_is_text():
    dollars = [cell("$1,200", "1200", "$"), cell("(35)", "-35"), cell("$ —")]
    assert column_array("a", dollars).to_pylist() == [1200, -35, None]
    assert column_array("a", [*dollars, cell("€5", "5", "€")]).type == pa.string()
