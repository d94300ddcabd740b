"""Files as banks, old systems and other languages' Excel save them."""

from pathlib import Path

import pytest

from tablemill.engine.errors import DocumentError
from tablemill.engine.sheets.readers import read_tabs
from tablemill.engine.sheets.sheet import DATE, NUMBER, TEXT
from tests.engine.sheets.test_readers import placed, read_csv, texts

FAULTS = Path(__file__).parents[2] / "faults/files"
PAYMENT = ["2025-03-03", "Payment to Alder", "100.5", "5000.25"]
WORKBOOK = (
    '<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" '
    'xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">{}</Workbook>'
)
WORKSHEET = '<Worksheet ss:Name="S"><Table>{}</Table></Worksheet>'


def read_xls(tmp_path, text, encoding="utf-8"):
    (tmp_path / "a.xls").write_bytes(text.encode(encoding))
    return list(read_tabs(tmp_path / "a.xls"))


@pytest.mark.parametrize(
    ("name", "n_rows", "row", "expected"),
    [
        ("html.xls", 7, 1, PAYMENT),
        ("xml2003.xls", 7, 1, PAYMENT),
        ("tab_text.xls", 7, 1, PAYMENT),
        ("unicode_text.txt", 7, 1, PAYMENT),
        ("zip_times_differ.xlsx", 7, 1, PAYMENT),
        ("name_in_quotes.csv", 4, 2, ["14.03.2025", "Берёза ООО", "20,00"]),
        ("tsv_leading_quote.tsv", 3, 1, ["Ромашка ООО", "1"]),
        ("space_before_quote.csv", 7, 1, [*PAYMENT[:2], "1,100.50"]),
        ("tab_after_quote.csv", 7, 1, [*PAYMENT[:2], "1,100.50", "770"]),
        ("tsv_with_commas.tsv", 4, 1, ["Smith, John", "Austin, TX"]),
        ("big5.csv", 5, 1, ["2025-03-13", "辦公用品採購", "10.5"]),
        ("cp1250.csv", 5, 1, ["2025-03-13", "Opłata za usługę", "10.5"]),
        ("koi8_r.csv", 5, 1, ["2025-03-13", "Аренда офиса", "10.5"]),
        ("shift_jis.csv", 5, 1, ["2025-03-13", "事務用品の購入", "10.5"]),
        ("ascii_then_cp1251.csv", 6001, 6000, ["5999", "Бумага офисная для принтера", "1"]),
    ],
)
def test_a_file_gives_the_table_that_excel_shows(name, n_rows, row, expected):
    [tab] = read_tabs(FAULTS / name)
    found = texts(tab.sheet)
    assert len(found) == n_rows * len(expected)
    assert [found[row, col] for col in range(len(expected))] == expected
    assert tab.doubt is None


def test_a_lone_column_of_decimal_commas_is_not_split():
    [tab] = read_tabs(FAULTS / "ru_one_column.csv")
    assert texts(tab.sheet) == placed([["Сумма"], *([f"{n},50"] for n in range(121, 126))])


@pytest.mark.parametrize(
    ("word", "encoding"), [("Müller", "cp1252"), ("Сумма", "cp1251"), ("名称金额", "gbk")]
)
def test_one_word_in_a_usual_encoding_raises_no_doubt(tmp_path, word, encoding):
    (tmp_path / "a.csv").write_bytes(f"id,{word}\n1,2\n".encode(encoding))
    [tab] = read_tabs(tmp_path / "a.csv")
    assert (texts(tab.sheet)[0, 1], tab.doubt) == (word, None)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Genève", "cp1252"),
        ("12°C", "cp1252"),
        ("Trade Price £ Each", "cp1252"),
        ("İmza", "cp1254"),
    ],
)
def test_a_letter_that_fits_several_encodings_is_doubted_until_one_is_named(
    tmp_path, text, encoding
):
    (tmp_path / "a.csv").write_bytes(f"id,{text}\n1,2\n".encode(encoding))
    [guessed], [named] = read_tabs(tmp_path / "a.csv"), read_tabs(tmp_path / "a.csv", encoding)
    assert "--encoding" in guessed.doubt
    assert (texts(named.sheet)[0, 1], named.doubt) == (text, None)


def test_a_sign_between_spaces_is_not_taken_for_a_russian_word(tmp_path):
    assert read_csv(tmp_path, "name,size\nBolt,3 × 4\n".encode("cp1252"))[1, 1] == "3 × 4"


def test_a_damaged_byte_is_doubted_and_the_named_encoding_reads_the_rest():
    [guessed] = read_tabs(FAULTS / "utf8_one_bad_byte.csv")
    [named] = read_tabs(FAULTS / "utf8_one_bad_byte.csv", "utf-8")
    assert "--encoding" in guessed.doubt
    assert texts(named.sheet)[0, 0] == "项目"
    assert "is not utf-8" in named.doubt


@pytest.mark.parametrize("rows", [b'1,"x\n2,y\n3,"z"\n', b'1,"x', b'1,"x""\n2,y'])
def test_a_stray_quote_cannot_join_lines(tmp_path, rows):
    with pytest.raises(DocumentError, match="a quote in line 3 is not closed"):
        read_csv(tmp_path, b"sep=,\nid,name\n0,w\n" + rows)


def test_a_quoted_cell_may_hold_lines_beside_a_name_in_quotes(tmp_path):
    found = read_csv(tmp_path, b'a,b,c\n"Elm" Ltd, "x\n""y""" ,3\n4,5,6')
    assert [found[1, col] for col in range(3)] == ["Elm Ltd", 'x\n"y"', "3"]


def test_html_keeps_its_titles_merges_and_declared_encoding(tmp_path):
    page = (
        "<meta charset=koi8-r><title>no</title><style>td {}</style><h1>Акт</h1>"
        "<table><tr><th rowspan=2>Town<th colspan=2>Plan<tr><th>A<br>B<th>C &amp;\n D"
        "<tr><td><b>E</b>lm<td>&nbsp;<td>007</table>End"
    )
    [tab] = read_xls(tmp_path, page, "koi8-r")
    assert texts(tab.sheet) == {
        **placed([["Акт"], ["Town", "Plan"]]),
        **{(2, 1): "A\nB", (2, 2): "C & D", (3, 0): "Elm", (3, 2): "007", (5, 0): "End"},
    }
    assert tab.sheet.merges.tolist() == [[1, 0, 2, 0], [1, 1, 1, 2]]


@pytest.mark.parametrize(
    "mark", ["style='height:0;DISPLAY: none'", "style='mso-hide:all'", "class='a xl65'", "hidden"]
)
def test_html_marks_its_hidden_rows_and_columns(tmp_path, mark):
    style = "<!-- .xl64, .xl65 {display:none} @media print {.b {color:red} .a {display:none}} -->"
    row = f"<td>a<td>b<td>c<td>d<td {mark}>e"
    page = (
        f"<style>{style}</style><table><col span=2><col {mark}><tr class=a>{row}<tr {mark}>{row}"
        f"<tr>{row}</table><div {mark}><table><tr><td>f</table></div>"
    )
    [(_, sheet, *_)] = read_xls(tmp_path, page)
    assert (sheet.hidden_rows.tolist(), sheet.hidden_cols.tolist()) == ([1, 4], [2, 4])
    assert len(texts(sheet)) == 16


@pytest.mark.parametrize(
    ("css", "hidden_rows"),
    [
        ("#old {display: none}", [1]),
        ("#t .x td {display: none}", [1, 2]),
        ("table > tbody > tr:last-child, #old::after {visibility: collapse}", [2]),
        ("#old {display: table-row} .x {display: none}", [2]),
        ("#old {display: table-row} .x {display: none !important}", [1, 2]),
        ("@media screen {[id=old] {display: none}} @media print {tr {display: none}}", [1]),
        ("a:::b {display: none} #other tr {display: none} section {display: none}", [0, 1, 2]),
        ("#old, input:invalid, ::-webkit-scrollbar {display: none}", [1]),
        ("@layer base {@media screen and (min-width: 0) {#old {display: none}}}", [1]),
        (".x {display: none} @media (min-width: 1px) {tr.x {display: table-row}}", []),
        ("@media (max-width: 600px) {#old {display: none}}", []),
        ("</style><style media=print>tr {display: none}", []),
    ],
)
def test_html_hides_the_rows_that_any_selector_hides(tmp_path, css, hidden_rows):
    rows = "<tr><td>a<td>b<tr id=old class=x><td>c<td>d<tr class=x><td>e<td>f"
    page = f"<html><p></html><section><table id=t>{rows}</table></section><style>{css}</style>"
    [tab] = read_xls(tmp_path, page)
    assert (tab.sheet.hidden_rows.tolist(), len(tab.sheet.rows), tab.doubt) == (
        hidden_rows,
        6,
        None,
    )


@pytest.mark.parametrize(
    ("cell", "text", "is_struck"),
    [
        ("<td> <s>1 <b>200</b></s> ", "1 200", True),
        ("<td>12.<sup>50</sup>", "12.50", False),
        ("<td>$7<sup>.25</sup>", "$7.25", False),
        ("<td><del>120<br>net</del>", "120\nnet", True),
        ("<td><strike>120", "120", True),
        ("<td class=old><a style='text-decoration: none'>120</a>", "120", True),
        ("<td><span style='TEXT-DECORATION: underline line-through red'>120</span>", "120", True),
        ("<td class=old style='text-decoration-line: none'>120", "120", False),
        ("<td><s style='text-decoration: none'>120</s>", "120", False),
        ("<td><s>&nbsp;</s>1&#0;", "1\ufffd", False),
        ("<td><s>100 </s>900", "~~100~~ 900", False),
    ],
)
def test_html_keeps_its_strikes(tmp_path, cell, text, is_struck):
    style = "<style>.old {text-decoration: line-through}</style>"
    page = f"{style}<table><tr>{cell}<td>90<tbody class=old><tr><td>80</table>"
    [(_, sheet, *_)] = read_xls(tmp_path, page)
    assert texts(sheet) == placed([[text, "90"], ["80"]])
    assert sheet.is_struck.tolist() == [is_struck, False, True]


def test_html_too_deep_for_its_selectors_fails(tmp_path):
    with pytest.raises(DocumentError, match="nested too deeply"):
        read_xls(tmp_path, f"<style>.a {{display:none}}</style>{'<b>' * 3000}<table><tr><td>a")


def test_html_hides_nothing_that_shows_beside_a_hidden_cell(tmp_path):
    page = (
        "<h1>Title</h1><table><tr><td hidden>id<td>a<td>b<div hidden>secret</div>"
        "<tr><td hidden>7<td hidden>secret<td>Cut sh<span style='display:none'>ort</span></table>"
    )
    [tab] = read_xls(tmp_path, page)
    sheet = tab.sheet
    assert (tab.doubt, tab.hidden_cells.nonzero()[0].tolist()) == (None, [5])
    assert (sheet.hidden_rows.tolist(), sheet.hidden_cols.tolist()) == ([], [0])
    assert texts(sheet) == {
        **{(0, 1): "Title", (1, 0): "id", (1, 1): "a", (1, 2): "b"},
        **{(2, 0): "7", (2, 1): "secret", (2, 2): "Cut short"},
    }


def test_a_title_that_is_merged_out_of_a_hidden_column_shows(tmp_path):
    page = "<table><col hidden><tr><td colspan=3>Title<tr><td>id<td>a<td>b</table>"
    [(_, sheet, *_)] = read_xls(tmp_path, page)
    assert (sheet.hidden_rows.tolist(), sheet.hidden_cols.tolist()) == ([], [0])


def test_a_table_inside_a_cell_starts_in_its_place(tmp_path):
    inner = "<table><tr><td>a<td>b<tr><td>c<td>d</table>"
    [tab] = read_xls(tmp_path, f"<table><tr><td>L<td>{inner}<td>R<tr><td>next</table>")
    assert texts(tab.sheet) == {
        **placed([["L", "a", "b", "R"]]),
        **{(1, 1): "c", (1, 2): "d", (2, 0): "next"},
    }


def test_a_page_with_no_table_fails(tmp_path):
    with pytest.raises(DocumentError, match="with no table; export it again"):
        read_xls(tmp_path, "<html><body>Please log in")


def test_xml_2003_keeps_its_places_types_and_merges(tmp_path):
    row = (
        '<Row ss:Index="3"><Cell ss:Index="2" ss:MergeAcross="1"><Data ss:Type="String">007</Data>'
        '</Cell><Cell><Data ss:Type="Number">1.5E1</Data></Cell>'
        '<Cell><Data ss:Type="DateTime">2025-03-05T00:00:00.000</Data></Cell></Row>'
    )
    [tab] = read_xls(tmp_path, WORKBOOK.format(WORKSHEET.format(row)))
    assert texts(tab.sheet) == {(2, 1): "007", (2, 3): "15", (2, 4): "2025-03-05"}
    assert tab.sheet.kinds.tolist() == [TEXT, NUMBER, DATE]
    assert tab.sheet.merges.tolist() == [[2, 1, 2, 2]]


def test_xml_2003_marks_its_hidden_rows_and_columns(tmp_path):
    cells = '<Cell><Data ss:Type="String">a</Data></Cell>' * 5
    columns = '<Column/><Column ss:Hidden="1"/><Column ss:Index="4" ss:Span="1" ss:Hidden="1"/>'
    rows = f'<Row ss:Hidden="0">{cells}</Row><Row ss:Index="3" ss:Hidden="1">{cells}</Row>'
    sheets = WORKSHEET.format(columns + rows) + WORKSHEET.format(f"<Row>{cells}</Row>")
    first, second = (tab.sheet for tab in read_xls(tmp_path, WORKBOOK.format(sheets)))
    assert (first.hidden_rows.tolist(), first.hidden_cols.tolist()) == ([2], [1, 3, 4])
    assert (second.hidden_rows.tolist(), second.hidden_cols.tolist()) == ([], [])


def test_entities_are_not_expanded(tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    entities = f'<!DOCTYPE Workbook [<!ENTITY a SYSTEM "{other.as_uri()}"><!ENTITY b "long">]>'
    row = '<Row><Cell><Data ss:Type="String">&a;&b;</Data></Cell></Row>'
    [tab] = read_xls(tmp_path, entities + WORKBOOK.format(WORKSHEET.format(row)))
    assert texts(tab.sheet) == {(0, 0): "&a;&b;"}


def test_truncated_xml_is_called_damaged(tmp_path):
    with pytest.raises(DocumentError, match="the workbook is damaged"):
        read_xls(tmp_path, (FAULTS / "xml2003.xls").read_text()[:900])
