from datetime import date, datetime

import numba
import numpy as np
import pytest

from tablemill.engine.errors import DocumentError
from tablemill.engine.sheets.extraction import tile
from tablemill.engine.sheets.readers import read_tabs
from tablemill.engine.sheets.sheet import DATE, NUMBER, TEXT
from tablemill.engine.warm_up import warm_up_sheet
from tests.engine.sheets.books import Error, make_ods, make_workbook

RUSSIAN = [["Счёт", "Дебет", "Кредит"], ["Касса", "1,5", "2,25"], ["Расчётный счёт", "3,75", "4,5"]]
CHINESE = [["名称", "金额"], ["现金", "1.5"], ["银行存款", "2"]]
FRENCH = [["Désignation", "Prix"], ["Crème brûlée", "5,5 €"], ["Thé à la menthe", "2,25 €"]]


def read_sheets(path):
    return [tab.sheet for tab in read_tabs(path)]


def texts(sheet):
    utf8, offsets = sheet.utf8.tobytes(), sheet.offsets
    places = zip(sheet.rows.tolist(), sheet.cols.tolist(), strict=True)
    return {place: utf8[offsets[i] : offsets[i + 1]].decode() for i, place in enumerate(places)}


def placed(rows, top=0):
    return {(row, col): text for row, line in enumerate(rows, top) for col, text in enumerate(line)}


def read_csv(tmp_path, content):
    (tmp_path / "a.csv").write_bytes(content)
    (sheet,) = read_sheets(tmp_path / "a.csv")
    return texts(sheet)


def test_typed_cells_are_spelled_as_stored_without_binary_noise(tmp_path):
    cases = [
        (0.1 + 0.7, NUMBER, "0.8"),
        (1234.0, NUMBER, "1234"),
        (98765432109.87, NUMBER, "98765432109.87"),
        (1234567890123456, NUMBER, "1234567890123456"),
        (-2.5e-8, NUMBER, "-0.000000025"),
        (date(2025, 3, 5), DATE, "2025-03-05"),
        (datetime(2025, 3, 5, 14, 30), DATE, "2025-03-05 14:30:00"),
        (True, TEXT, "TRUE"),
        (Error("#DIV/0!"), TEXT, "#DIV/0!"),
        ("  two\r\nlines\x01 ", TEXT, "two\nlines"),
    ]
    row = [value for value, *_ in cases]
    (sheet,) = read_sheets(make_workbook(tmp_path / "a.xlsx", {"S": {"C4": [[*row, "  "]]}}))
    assert texts(sheet) == {(3, col): text for col, (*_, text) in enumerate(cases, 2)}
    assert sheet.kinds.tolist() == [kind for _, kind, _ in cases]


def test_far_apart_cells_keep_their_places(tmp_path):
    sheets = {"Far": {"B2": [["near"]], "XFD1048576": [[7]]}, "Plain": {"A3": [["a", "b"]]}}
    far, plain = read_sheets(make_workbook(tmp_path / "a.xlsx", sheets, merges=["B2:D3"]))
    assert texts(far) == {(1, 1): "near", (1_048_575, 16_383): "7"}
    assert far.merges.tolist() == [[1, 1, 2, 3]]
    assert texts(plain) == {(2, 0): "a", (2, 1): "b"}


@pytest.mark.parametrize(
    ("rows", "delimiter", "encoding"),
    [
        (RUSSIAN, ";", "cp1251"),
        (RUSSIAN, ";", "utf-8-sig"),
        (RUSSIAN, "\t", "utf-16"),
        (CHINESE, ",", "gbk"),
        (FRENCH, ";", "cp1252"),
    ],
)
def test_encodings_and_delimiters_are_recognised_under_a_title(tmp_path, rows, delimiter, encoding):
    text = "\r\n".join(["Report, 2025", "", *map(delimiter.join, rows)])
    found = read_csv(tmp_path, text.encode(encoding))
    assert {place: text for place, text in found.items() if place[0]} == placed(rows, top=2)
    assert found[0, 0].startswith("Report")


def test_utf8_that_first_shows_late_in_a_file_is_read(tmp_path):
    found = read_csv(tmp_path, ("name,n\n" + "plain,1\n" * 40_000 + "Zoë,2\n").encode())
    assert found[40_001, 0] == "Zoë"


def test_plain_ascii_is_not_taken_for_a_guessed_encoding(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"a,b\n1,2\n")
    assert [tab.encoding for tab in read_tabs(tmp_path / "a.csv")] == ["ascii"]


def test_every_reader_gives_the_types_that_the_kernels_were_warmed_up_for(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"a,b\n1,2\n")
    book = make_workbook(tmp_path / "a.xlsx", {"S": {"A1": [["a"], [1]]}, "T": {}}, ["A1:B1"])
    sheets = [*read_sheets(tmp_path / "a.csv"), *read_sheets(book)]
    assert set(map(numba.typeof, sheets)) == {numba.typeof(warm_up_sheet())}


def test_a_quote_that_is_never_closed_is_named(tmp_path):
    with pytest.raises(DocumentError, match="a quote in line 2 is not closed"):
        read_csv(tmp_path, b'a,b\n1,"x\n2,y\n')


def test_a_truncated_workbook_is_called_damaged(tmp_path):
    path = make_workbook(tmp_path / "a.xlsx", {"S": {"A1": RUSSIAN}})
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(DocumentError, match="the workbook is damaged"):
        read_sheets(path)


def test_a_merge_that_would_hide_a_value_is_ignored(tmp_path):
    rows = [["a", None, "b"], ["c", "under", "d"]]
    path = make_workbook(tmp_path / "a.xlsx", {"S": {"A1": rows}}, merges=["A1:B1", "A2:B2"])
    (sheet,) = read_sheets(path)
    assert tile(sheet, np.arange(5)).col_spans.tolist() == [2, 1, 1, 1, 1]


def test_an_ods_file_keeps_its_places_types_and_errors(tmp_path):
    cells = [
        '<table:table-cell table:number-columns-repeated="2"/>',
        '<table:table-cell office:value-type="float" office:value="12.5"/>',
        '<table:table-cell office:value-type="date" office:date-value="2025-03-05"/>',
        '<table:table-cell office:value-type="string" office:string-value="" '
        'calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>',
    ]
    (sheet,) = read_sheets(make_ods(tmp_path / "a.ods", "".join(cells)))
    assert texts(sheet) == {(0, 2): "12.5", (0, 3): "2025-03-05", (0, 4): "#DIV/0!"}


def test_far_apart_cells_of_an_ods_file_keep_their_places(tmp_path):
    word = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    above = rows.format(2, word.format("near")) + rows.format(999_998, "<table:table-cell/>")
    last = '<table:table-cell table:number-columns-repeated="16000"/>' + word.format("far")
    (sheet,) = read_sheets(make_ods(tmp_path / "a.ods", last, rows_above=above))
    assert texts(sheet) == {(0, 0): "near", (1, 0): "near", (1_000_000, 16_000): "far"}


def test_a_workbook_with_a_password_says_so(tmp_path):
    path = make_ods(tmp_path / "a.ods", "", about_content="<manifest:encryption-data/>")
    with pytest.raises(DocumentError, match="protected by a password; save a copy without one"):
        read_sheets(path)
