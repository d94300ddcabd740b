"""A change of font within a cell never joins its parts into one number."""

import re
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from tablemill.engine.sheets.readers import xlsx_formatting
from tablemill.engine.sheets.readers.markup import read_markup
from tablemill.engine.sheets.readers.workbook import read_workbook
from tablemill.engine.sheets.sheet import cell_texts
from tests.engine.sheets.xlsb import make_xlsb

FAULTS = Path(__file__).parents[2] / "faults" / "cells"
SPELLED = [
    ("~~100~~ 900", False),
    ("1,200¹", False),
    ("100 900", False),
    ("5 0", True),
    ("~~70~~ 80", False),
    ("²300", False),
    ("𠀀 &  2nd ~~old~~\n~~one~~ new", False),
]


def make_rich(path, **options):
    """LibreOffice saved this workbook as rich.xls and rich.ods."""
    with xlsxwriter.Workbook(path, options) as book:
        sheet, look = book.add_worksheet(), book.add_format
        struck, raised, bold = (look({key: 1}) for key in ("font_strikeout", "font_script", "bold"))
        sheet.write_rich_string("B2", struck, "100", " 900")
        sheet.write_rich_string("B3", "1,200", raised, "1")
        sheet.write("B4", "100 900")
        sheet.write_rich_string("B5", struck, "5", " ", struck, "0")
        # As Excel saves them: the first part has the font of its cell.
        sheet.write_rich_string("B6", "70", bold, " 80", struck)
        sheet.write_rich_string("B7", "2", bold, "300", raised)
        sheet.write_rich_string("B8", "𠀀 &  2", raised, "nd", struck, " old\none ", "new")
    return path


def spelled(tab):
    assert tab.doubt is None
    return list(zip(cell_texts(tab.sheet).to_pylist(), tab.sheet.is_struck.tolist(), strict=True))


@pytest.mark.parametrize("is_inline", [False, True])
def test_an_xlsx_marks_struck_and_raised_parts(is_inline, tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx_formatting, "CHUNK_BYTES", 50)
    [tab] = read_workbook(make_rich(tmp_path / "a.xlsx", constant_memory=is_inline))
    assert spelled(tab) == SPELLED


def test_rich_cells_are_found_with_prefixes_and_without_addresses(tmp_path):
    with (
        zipfile.ZipFile(make_rich(tmp_path / "a.xlsx")) as source,
        zipfile.ZipFile(tmp_path / "b.xlsx", "w") as copy,
    ):
        for name in source.namelist():
            xml = source.read(name)
            if name.endswith(("sheet1.xml", "sharedStrings.xml")):
                xml = re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")
            copy.writestr(name, re.sub(rb' r="\w+"', b"", xml))
    [tab] = read_workbook(tmp_path / "b.xlsx")
    assert spelled(tab) == SPELLED


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_other_workbooks_mark_the_same_parts(kind):
    [tab] = read_workbook(FAULTS / f"rich.{kind}")
    assert spelled(tab) == SPELLED


def test_an_xlsb_marks_struck_and_raised_parts(tmp_path):
    *_, tab = read_workbook(make_xlsb(tmp_path / "a.xlsb"))
    assert spelled(tab) == [*SPELLED[:3], SPELLED[4]]


def test_xml_2003_marks_struck_and_raised_parts():
    namespace = "urn:schemas-microsoft-com:office:spreadsheet"
    cell = '<Cell ss:StyleID="{}"><ss:Data ss:Type="String" xmlns="html">{}</ss:Data></Cell>'.format
    [tab] = read_markup(f"""<Workbook xmlns="{namespace}" xmlns:ss="{namespace}">
        <Styles><Style ss:ID="old"><Font ss:StrikeThrough="1"/></Style></Styles>
        <Worksheet ss:Name="S"><Table><Row>
        {cell("old", "<S><B>100</B></S><Font> 900</Font>")}
        {cell("Default", "1,200<!-- a --><Sup>1</Sup>")}
        {cell("old", "<B>5</B> 0")}
        </Row></Table></Worksheet></Workbook>""")
    assert spelled(tab) == [*SPELLED[:2], SPELLED[3]]


def test_html_keeps_a_raised_mark_apart():
    [tab] = read_markup("""<style>.note {vertical-align: super}</style><table><tr>
        <td>1,200<sup>1</sup><td>30<span class=note>(a)</span><td><sup>12</sup>
        <td>10<span style="vertical-align:super">−3</span><td>7<sup>2<td>80</table>""")
    assert cell_texts(tab.sheet).to_pylist() == ["1,200¹", "30⁽ᵃ⁾", "12", "10⁻³", "7²", "80"]
