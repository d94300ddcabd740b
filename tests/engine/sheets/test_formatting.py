import random
import zipfile
from pathlib import Path

import numpy as np
import pytest
import xlsxwriter
from xlfmt import format_value

from tablemill.engine.sheets.readers import xlsx_formatting
from tablemill.engine.sheets.readers.markup import read_markup
from tablemill.engine.sheets.readers.number_formats import shown_texts
from tablemill.engine.sheets.readers.workbook import read_workbook
from tablemill.engine.sheets.readers.xlsx_scan import NO_FORMULA, NO_RESULT, RESULT, scan_rows
from tests.engine.sheets.books import make_ods, make_workbook
from tests.engine.sheets.xlsb import make_xlsb

FAULTS = Path(__file__).parents[2] / "faults" / "cells"
CODES = ["0", "0.00", "#,##0.00", "0.0%", "00000", '"m2 "0.0', "#,##0,", "0.0#", "0.00E+00"]
CODES += ["#,##0.00\\ [$€-407]", '_(* #,##0_);_(* \\(#,##0.0\\);_(* "-"??_)', "# ?/?", "#.00"]


def make_styled(path):
    """LibreOffice saved this workbook as styled.xls and styled.ods, without its frozen rows."""
    with xlsxwriter.Workbook(path) as book:
        sheet, look = book.add_worksheet(), book.add_format
        sheet.write_row("B2", ["Item", "Share", "Note"], look({"bold": 1, "bg_color": "#FFFF00"}))
        sheet.write_row("B3", ["Fruit", 0.5])
        sheet.write("B4", "Pears", look({"indent": 2}))
        sheet.write("C4", 0.125, look({"num_format": "0.0%"}))
        sheet.set_row(3, options={"level": 1, "hidden": True})
        sheet.set_column("D:D", options={"hidden": True})
        sheet.freeze_panes(2, 0)
    return path


@pytest.mark.parametrize("kind", ["xlsx", "xlsb", "xls", "ods"])
def test_every_kind_of_workbook_gives_the_same_formatting(kind, tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx_formatting, "CHUNK_BYTES", 50)
    make = {"xlsx": make_styled, "xlsb": make_xlsb}.get(kind)
    tab, *_ = read_workbook(make(tmp_path / f"a.{kind}") if make else FAULTS / f"styled.{kind}")
    sheet = tab.sheet
    assert sheet.is_bold.tolist() == [True] * 3 + [False] * 4
    assert sheet.fills.tolist() == [0xFFFF00] * 3 + [-1] * 4
    assert sheet.indents.tolist() == [0, 0, 0, 0, 0, 2, 0]
    assert sheet.levels.tolist() == [0, 0, 0, 0, 0, 1, 1]
    assert (sheet.hidden_rows.tolist(), sheet.hidden_cols.tolist()) == ([3], [3])
    assert sheet.frozen_rows.tolist() == ([0, 1] if make else [])
    assert (tab.shown.to_pylist(), tab.doubt) == ([None] * 6 + ["12.5%"], None)


def test_an_xlsb_gives_hidden_sheets_padded_codes_strikes_and_defined_tables(tmp_path):
    shown, hidden, _ = read_workbook(make_xlsb(tmp_path / "a.xlsb"))
    assert (shown.is_hidden, hidden.is_hidden, hidden.doubt) == (False, True, None)
    assert hidden.shown.to_pylist() == [None, "00501"]
    assert hidden.sheet.is_struck.tolist() == hidden.sheet.is_underlined.tolist() == [False, True]
    assert hidden.sheet.tables.tolist() == [[0, 1, 1, 1, 1]]


def test_xml_2003_gives_hidden_rows_and_columns_formats_and_styles():
    namespace = "urn:schemas-microsoft-com:office:spreadsheet"
    number = '<Data ss:Type="Number">{}</Data></Cell>'.format
    [tab] = read_markup(f"""<Workbook xmlns="{namespace}" xmlns:ss="{namespace}"><Styles>
        <Style ss:ID="share"><NumberFormat ss:Format="Percent"/></Style>
        <Style ss:ID="old" ss:Parent="share"><Font ss:Bold="1" ss:StrikeThrough="1"/></Style>
        <Style ss:ID="code"><NumberFormat ss:Format="00000"/></Style>
        </Styles><Worksheet ss:Name="S"><Table>
        <Column ss:StyleID="code"/><Column ss:Index="3" ss:Span="1" ss:Hidden="1"/>
        <Row><Cell>{number(501)}<Cell ss:StyleID="share">{number(0.125)}<Cell>{number(7)}</Row>
        <Row ss:Index="4" ss:Hidden="1"><Cell ss:Index="2" ss:StyleID="old">{number(0.5)}</Row>
        </Table></Worksheet></Workbook>""")
    sheet = tab.sheet
    assert tab.shown.to_pylist() == ["00501", "12.50%", None, "50.00%"]
    assert (sheet.hidden_rows.tolist(), sheet.hidden_cols.tolist()) == ([3], [2, 3])
    assert sheet.is_bold.tolist() == sheet.is_struck.tolist() == [False, False, False, True]


def test_html_hides_the_rows_and_columns_in_which_no_cell_shows():
    [tab] = read_markup("""<table><col span=2><col style="width:0; display:none">
        <tr><td>Item<td>Price<td>Cost<td hidden>Id
        <tr style="DISPLAY: none"><td>Desk<td>9<td>5<td>1
        <tr><td>Lamp<td hidden>4<td>2<td style="display:none">2</table>""")
    assert (tab.sheet.hidden_rows.tolist(), tab.sheet.hidden_cols.tolist()) == ([1], [2, 3])


def test_a_fonts_strike_and_underline_are_read(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for row, font in enumerate([{}, {"font_strikeout": 1}, {"underline": 2}]):
            sheet.write(row, 0, 100, book.add_format(font))
    [tab] = read_workbook(tmp_path / "a.xlsx")
    assert tab.sheet.is_struck.tolist() == [False, True, False]
    assert tab.sheet.is_underlined.tolist() == [False, False, True]


def test_defined_tables_give_their_ranges_and_header_rows(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.add_table("A1:B3")
        sheet.add_table("C2:D9", {"header_row": False})
    [tab] = read_workbook(tmp_path / "a.xlsx")
    assert tab.sheet.tables.tolist() == [[0, 0, 2, 1, 1], [1, 2, 8, 3, 0]]


def test_the_scan_takes_prefixes_any_quotes_and_cells_with_no_address():
    xml = b"""<x:row hidden='true'><x:c/><x:c s = '12'><x:v>1</x:v></x:c></x:row><x:row r="7">
        <x:c t="str" r="AA7"><x:f>""</x:f><x:v/></x:c><x:c><x:f>1</x:f><x:v></x:v></x:c></x:row>"""
    cells, rows, last = scan_rows(np.frombuffer(xml, np.uint8), -1)
    assert cells.tolist() == [[0, 1, 12, NO_FORMULA], [6, 26, 0, RESULT], [6, 27, 0, NO_RESULT]]
    assert (rows.tolist(), last) == ([[0, 0, 1]], 6)


@pytest.mark.parametrize("code", CODES)
def test_numbers_spelled_together_read_as_they_do_one_by_one(code):
    dice = random.Random(0)
    numbers = [0, 2.675, 1.005, 999.995, -0.004, 1e20]
    numbers += [round(dice.uniform(-1, 1) * 10 ** dice.randrange(12), 3) for _ in range(300)]
    texts = shown_texts(np.array(numbers), [code], np.zeros(len(numbers), int)).to_pylist()
    assert texts == [format_value(number, code).strip() for number in numbers]


def test_a_loss_that_only_its_colour_marks_gets_a_minus():
    assert shown_texts(np.array([-5.0]), ["0;[Red]0"], np.array([0])).to_pylist() == ["-5"]


@pytest.mark.parametrize(("results", "is_doubted"), [((0, 0), True), ((0, 2), False)])
def test_formulas_that_were_all_saved_as_zero_are_doubted(results, is_doubted, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for row, result in enumerate(results):
            sheet.write_formula(row, 0, f"={row}*2", None, result)
    [tab] = read_workbook(tmp_path / "a.xlsx")
    assert bool(tab.doubt) == is_doubted


def test_an_ods_formula_with_no_result_is_doubted(tmp_path):
    [tab] = read_workbook(make_ods(tmp_path / "a.ods", '<table:table-cell table:formula="=1"/>'))
    assert "(1, the first in A1)" in tab.doubt


def test_values_are_kept_with_a_doubt_when_the_formatting_is_damaged(tmp_path):
    with (
        zipfile.ZipFile(make_styled(tmp_path / "a.xlsx")) as whole,
        zipfile.ZipFile(tmp_path / "b.xlsx", "w") as damaged,
    ):
        for name in whole.namelist():
            damaged.writestr(name, whole.read(name).replace(b'indent="2"', b'indent="two"'))
    [tab] = read_workbook(tmp_path / "b.xlsx")
    assert len(tab.sheet.rows) == 7
    assert "save it again" in tab.doubt


@pytest.mark.parametrize("theme_end", [b"</a:theme>", b""])
def test_merges_are_read_whether_the_formatting_is_whole_or_not(theme_end, tmp_path):
    made = make_workbook(tmp_path / "a.xlsx", {"S": {"A1": [["a"]]}}, merges=["A1:B1", "AA2:AB4"])
    with zipfile.ZipFile(made) as whole, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, whole.read(name).replace(b"</a:theme>", theme_end))
    [tab] = read_workbook(tmp_path / "b.xlsx")
    assert tab.sheet.merges.tolist() == [[0, 0, 0, 1], [1, 26, 3, 27]]
    assert (tab.doubt is None) == bool(theme_end)


@pytest.mark.parametrize(
    ("result", "is_doubted"),
    [
        ("030000000000ffff 0000", True),  # empty text, as xlwt saved the file
        ("0000000000000000 0200", True),  # 0, to be calculated on loading
        ("0000000000000000 0000", False),
        ("0000000000001040 0200", False),  # 4
    ],
)
def test_xls_formulas_that_were_never_calculated_are_named(tmp_path, result, is_doubted):
    saved = (FAULTS / "uncalculated.xls").read_bytes()
    edited = saved.replace(bytes.fromhex("030000000000ffff 0000"), bytes.fromhex(result))
    (tmp_path / "a.xls").write_bytes(edited)
    orders, _ = read_workbook(tmp_path / "a.xls")
    assert (orders.doubt is not None) == is_doubted
    assert not is_doubted or "no saved result (2, the first in C2)" in orders.doubt


def test_xls_formulas_that_libreoffice_calculated_as_empty_and_zero_raise_no_doubt():
    assert [tab.doubt for tab in read_workbook(FAULTS / "calculated.xls")] == [None]
