import csv
import io
import zipfile
from datetime import date
from decimal import Decimal

import pytest
from openxml_audit import OpenXmlValidator
from python_calamine import CalamineWorkbook

from tablemill.engine.writers.csv import write_csv
from tablemill.engine.writers.html import write_html
from tablemill.engine.writers.markdown import write_markdown
from tablemill.engine.writers.table import CellValue, FormatLimitError
from tablemill.engine.writers.xlsx import write_xlsx
from tablemill.engine.writers.xlsx.tables import figure_of
from tests.engine.writers.reading import written
from tests.engine.writers.samples import cell, plain_table, random_table, scoring_table, table

LOOKALIKES = ["=1+1", "@SUM(A1)", "+cmd|x", "{=A1}", "<r>a & b</r>", "https://example.com", "007"]


def row_of(texts):
    return table([cell(0, col, text) for col, text in enumerate(texts)])


def workbook(*tables):
    return CalamineWorkbook.from_filelike(io.BytesIO(write_xlsx(tables)))


def csv_rows(*tables):
    return list(csv.reader(io.StringIO(write_csv(tables).decode("utf-8-sig"))))


def test_a_workbook_has_a_sheet_for_each_table_with_its_merges():
    book = workbook(scoring_table(), plain_table(2, 2, number=7))
    sheet = book.get_sheet_by_index(0, load_merged_cells=True)
    assert book.sheet_names == ["Table 1", "Table 7"]
    assert sheet.to_python() == scoring_table().text_rows()
    assert sheet.merged_cell_ranges == [((0, 1), (0, 2)), ((1, 0), (2, 0)), ((3, 0), (3, 2))]


def test_numbers_and_dates_are_real_in_a_workbook_even_when_merged():
    cells = [
        cell(0, 0, "(1,200.50)", col_span=2, reading=CellValue(Decimal("-1200.5"))),
        cell(0, 2, "0", reading=CellValue(Decimal(0))),
        cell(0, 3, "2024年3月5日", reading=CellValue(date(2024, 3, 5))),
    ]
    rows = workbook(table(cells)).get_sheet_by_index(0, load_merged_cells=True).to_python()
    assert rows == [[-1200.5, "", 0, date(2024, 3, 5)]]


@pytest.mark.parametrize(
    ("text", "value", "unit", "shown"),
    [
        ("1,234", "1234", None, "#,##0"),
        ("1,234", "1.234", None, "0.000"),
        ("−1 234,50", "-1234.5", None, "#,##0.00"),
        ("(5.5)", "-5.5", None, "0.0;(0.0)"),
        (".50", "0.5", None, "0.00"),
        ("12.0%", "12", "%", '0.0"%"'),
        ("SGD 15,450.75", "15450.75", "SGD", '"SGD "#,##0.00'),
        ("1 500 тыс. руб.", "1500", "тыс. руб.", '#,##0" тыс. руб."'),
        ("345²", "345", None, None),
        ("345[1]", "345", None, None),
        ("1,234,567,890,123,456.78", "1234567890123456.78", None, None),
    ],
)
def test_a_number_looks_as_printed_or_stays_text(text, value, unit, shown):
    assert figure_of(text, CellValue(Decimal(value), unit)) == (shown and (Decimal(value), shown))


def test_a_number_keeps_the_decimal_places_that_the_catalog_rounds():
    stored = {"-0.3328681200315664": "-0.3328681200", "1 044,9042973203073": "1044.9042973203"}
    stored["0.123456789012345678901"] = "0.1234567890"
    cells = [
        cell(0, col, text, reading=CellValue(Decimal(value)))
        for col, (text, value) in enumerate(stored.items())
    ]
    [row] = workbook(table(cells)).get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert row == [-0.3328681200315664, 1044.9042973203073, "0.123456789012345678901"]


@pytest.mark.parametrize("n_tables", [0, 1, 12])
def test_a_workbook_is_valid(n_tables, tmp_path):
    tables = [scoring_table(), *map(random_table, range(11))][:n_tables]
    numbered = [each._replace(number=number) for number, each in enumerate(tables, start=1)]
    (tmp_path / "a.xlsx").write_bytes(write_xlsx(numbered))
    assert list(map(str, OpenXmlValidator().validate(tmp_path / "a.xlsx").errors)) == []


def test_a_date_with_a_time_stays_text():
    assert figure_of("2024-03-05 09:30", CellValue(date(2024, 3, 5))) is None


def test_text_is_never_a_formula_a_link_or_xml_in_a_workbook():
    with zipfile.ZipFile(io.BytesIO(write_xlsx([row_of(LOOKALIKES)]))) as archive:
        sheet = archive.read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet and b"hyperlink" not in sheet
    assert workbook(row_of(LOOKALIKES)).get_sheet_by_index(
        0, load_merged_cells=True
    ).to_python() == [LOOKALIKES]


def test_a_text_too_long_for_a_sheet_is_refused_and_not_cut():
    with pytest.raises(FormatLimitError, match="table 1 does not fit"):
        write_xlsx([row_of(["x" * 40_000])])


def test_csv_keeps_the_grid_and_parts_tables_with_an_empty_line():
    rows = csv_rows(scoring_table(), plain_table(1, 2))
    assert rows == [*scoring_table().text_rows(), [], ["0.0", "0.1"]]


def test_csv_defuses_formulas_but_not_negative_numbers():
    rows = csv_rows(row_of(["=1+1", "-2+3", "-1,234.5", "-1 234,5", "-3%", "-"]))
    assert rows == [["'=1+1", "'-2+3", "-1,234.5", "-1 234,5", "-3%", "-"]]


def test_html_shows_markup_as_text():
    page = write_html([row_of(["<b>&"])._replace(caption="<i>")]).decode()
    assert "<caption>&lt;i&gt;</caption>" in page and ">&lt;b&gt;&amp;</td>" in page


def test_markdown_shows_markup_as_text_under_its_caption():
    cells = [cell(0, 0, "a|b", col_span=2), cell(1, 0, "*[x](y)*\n<b>"), cell(1, 1, "-2")]
    cells[2] = cells[2]._replace(align="right")
    assert write_markdown([table(cells, header_rows=1, caption="1. T")]).decode().split("\n") == [
        "**1. T**",
        "",
        r"| a\|b |  |",
        "| --- | --: |",
        r"| \*\[x\](y)\*<br>&lt;b&gt; | -2 |",
        "",
    ]


def test_markdown_does_not_make_a_header_of_a_first_row_that_is_none():
    assert write_markdown([row_of(["a"])]) == b"|  |\n| --- |\n| a |\n"


@pytest.mark.parametrize(
    ("caption", "corner", "title"),
    [
        ("决算表", "项目", "决算表\n(万元)"),
        (None, "项目", "(万元)"),
        ("决算表（万元）", "项目", "决算表（万元）"),
        (None, "单位：万元", None),
    ],
)
def test_a_unit_is_added_to_the_caption_unless_the_table_states_it(caption, corner, title):
    assert row_of([corner])._replace(caption=caption, unit="万元").title == title


def test_the_unit_is_above_the_table_in_word_html_and_markdown():
    source = row_of(["a"])._replace(unit="万元")
    assert written(source).paragraphs[0].text == "(万元)"
    assert "<caption>(万元)</caption>" in write_html([source]).decode()
    assert write_markdown([source]).decode().startswith("**(万元)**")
