"""`tablemill sql` reading its query from a file, and writing xlsx and Parquet."""

import zipfile
from datetime import date, datetime
from decimal import Decimal

import pyarrow.parquet as pq
import pytest
from python_calamine import CalamineWorkbook

from tablemill.engine.writers.xlsx import cells
from tests.jobs.sites import tablemill


@pytest.fixture
def ask(sample):
    return lambda *arguments: tablemill("sql", sample.store, *arguments)


@pytest.fixture
def book(tmp_path):
    return tmp_path / "a.xlsx"


def rows_of(book):
    return (
        CalamineWorkbook.from_path(book).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_query_file_may_hold_comments_and_several_statements(ask, tmp_path, encoding):
    query = "-- 注\r\nset variable v = '分值';\r\nselect getvariable('v') as a;\r\n"
    (tmp_path / "q.sql").write_bytes(query.encode(encoding))
    assert ask("-f", tmp_path / "q.sql", "--format", "csv").stdout == "a\n分值\n"


def test_a_query_file_in_a_code_page_is_refused_with_the_remedy(ask, tmp_path):
    (tmp_path / "q.sql").write_bytes("select '分值'".encode("gbk"))
    assert "q.sql is not Unicode text. Save it as UTF-8" in ask("-f", tmp_path / "q.sql").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a QUERY or -f"),
        (["select 1", "-f", __file__], "either a QUERY or -f"),
        (["-", "--format", "xlsx"], "Name a file with -o"),
        (["/* later */"], "The query is empty"),
    ],
)
def test_wrong_usage_has_status_2(ask, arguments, message):
    result = ask(*arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_xlsx_holds_real_numbers_and_dates(ask, book):
    query = """select 1234567890123.45::decimal(38, 10), 0.1::double + 0.2, date '2024-03-05',
        timestamp '2024-03-05 10:30:00', true, [1, 2], '007'"""
    assert ask(query, "-o", book).stderr == ""
    day, moment = date(2024, 3, 5), datetime(2024, 3, 5, 10, 30)
    assert rows_of(book)[1] == [1234567890123.45, 0.1 + 0.2, day, moment, True, "[1, 2]", "007"]


def test_text_in_xlsx_is_never_a_formula_a_link_or_markup(ask, book):
    texts = ["=1+1", "{=A1}", "http://example.com", "<r><t>a</t></r>", "_x0041_", " a\nb "]
    ask(f"""select unnest(['{"', '".join(texts)}']) as "=A2" """, "-o", book)
    assert rows_of(book) == [[text] for text in ["=A2", *texts]]
    sheet = zipfile.ZipFile(book).read("xl/worksheets/sheet1.xml")
    assert b"<f>" not in sheet and b"<f " not in sheet and b"hyperlink" not in sheet


def test_what_a_cell_would_round_is_text_and_is_counted(ask, book):
    query = """select 999999999999999, 1234567890123456, 123456789012345.6::decimal(38, 10),
        date '1899-12-31', 'inf'::double, 'infinity'::date"""
    assert "Wrote as text 4 values" in ask(query, "-o", book).stderr
    texts = ["1234567890123456", "123456789012345.6", "1899-12-31", "inf", "infinity"]
    assert rows_of(book)[1] == [999999999999999, *texts]


def test_a_text_too_long_for_a_cell_leaves_no_file(ask, book):
    assert "row 2, column 1 has more" in ask("select repeat('😀', 16384)", "-o", book).stderr
    assert list(book.parent.iterdir()) == []


def test_the_header_counts_toward_a_sheets_rows(ask, book, monkeypatch):
    monkeypatch.setattr(cells, "MAX_ROWS", 3)
    assert ask("from range(2)", "-o", book).exit_code == 0
    assert "a sheet holds 3 rows" in ask("from range(3)", "-o", book).stderr
    assert rows_of(book) == [["range"], [0], [1]]


def test_parquet_keeps_types_digits_and_repeated_names(ask, tmp_path):
    query = "select sum(9007199254740993) as a, 0.1 as a, date '2024-03-05' as d, [1] as l"
    ask(query, "-o", tmp_path / "a.parquet")
    assert pq.read_table(tmp_path / "a.parquet").to_pylist() == [
        {"a": 9007199254740993, "a_1": Decimal("0.1"), "d": date(2024, 3, 5), "l": [1]}
    ]
