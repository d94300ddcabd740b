from datetime import date
from decimal import Decimal

import duckdb
import pytest

from tablemill.jobs.store.catalog import open_catalog
from tablemill.jobs.store.layout import Store
from tests.drawing import Pen
from tests.jobs.maps.loads import LEDGER, ODD_HEADER, Loader
from tests.jobs.pdfs import SAMPLE

pytestmark = pytest.mark.system  # many whole runs

WATER = (SAMPLE.parent / "maps/water.toml").read_text(encoding="utf-8")


def one_column(kind: str, source: str, *lines: str) -> str:
    return "\n".join(["[columns]", f"x = '{kind}'", "[[layout]]", f"columns.x = {source}", *lines])


def test_the_example_map_makes_one_time_series_of_three_reports(sample, tmp_path):
    loader = Loader(sample.store, tmp_path)
    assert loader.load(WATER).splitlines()[:3] == [
        "Loaded 15 rows from 3 tables into water.",
        "Skipped 6: header row",
        "Skipped 3: total row",
    ]
    series = loader.rows("select month, intake, unit from water where station = '石桥站'")
    assert series[:2] == [
        (date(2025, 1, 1), Decimal("342.8"), "万立方米"),
        (date(2025, 2, 1), Decimal("318.45"), "万立方米"),
    ]
    assert series[2][0] == date(2025, 3, 1)


def test_the_manual_shows_the_example_map():
    assert WATER in (SAMPLE.parents[1] / "docs/maps.md").read_text(encoding="utf-8")


def test_every_row_is_loaded_rejected_or_skipped_with_its_source(loader):
    report = loader.load(LEDGER + "fill_down = 'date'\nskip.account = '^Memo'")
    assert loader.rows("select * exclude (source_table, source_sheet_row) from data") == [
        (date(2025, 1, 5), "0150", 10.5, None, "ledger_en.pdf", None, 1, 2),
        (date(2025, 1, 5), "0151", 20, 1.25, "ledger_en.pdf", None, 1, 3),
        (date(2025, 2, 3), "51", 7.25, 1.5, "ledger_ru.pdf", None, 1, 1),
        (date(2025, 2, 3), "62", 8.75, 2.5, "ledger_ru.pdf", None, 1, 2),
    ]
    assert loader.rows("select source_row, reason, printed['account'] from rejects") == [
        (5, "debit: n/a is not a number", "0152")
    ]
    assert loader.rows(
        "select source_row, reason from skipped where source_path ^@ 'ledger_e'"
    ) == [
        (0, "header row"),
        (1, "section row"),
        (4, "empty row"),
        (6, "account fits ^Memo"),
        (7, "total row"),
    ]
    assert "Rejected 1 row" in report


def test_what_nearly_matches_or_could_not_be_read_is_named(loader):
    report = loader.load(LEDGER)
    reasons = dict(loader.rows("select source_path, reason from unmatched"))
    assert reasons.pop("ledger_broken.pdf").startswith("the file failed: ")
    assert reasons == {
        "ledger_short.pdf": "layout 1: no column 'Credit'",
        "ledger_other.pdf": "no table of this file matches",
        "ledger_zh.pdf": "it holds dated amounts, but gave no row",
        "o'clock 2025-06.pdf": "it holds dated amounts, but gave no row",
    }
    assert all(path in report for path in reasons)


def test_a_table_that_two_layouts_fit_is_loaded_once(loader):
    loader.load(LEDGER + "[[layout]]\ncolumns.debit = 'Debit'")
    assert loader.rows("select account, debit from data where account is null") == [(None, 3)]


def test_layouts_that_are_read_alike_share_a_query_and_keep_their_own_columns(loader):
    text = "[columns]\nx = 'text'\nn = 'number'\n"
    text += "[[layout]]\ncolumns = { x = 'Счёт', n = 'Кредит' }\n"
    text += "[[layout]]\ncolumns = { x = 'Item' }\n"
    text += "[[layout]]\ncolumns = { x = '科目编码', n = '贷方金额' }\n"
    assert loader.load(text, "--show-sql").count("with matched") == 2
    loader.load(text)
    assert loader.rows("select x, n from data") == [
        *[("filler", None), ("apple", None)],
        *[("51", 1.5), ("62", 2.5), ("1001", 6), ("1002", 8)],
    ]


def test_a_blank_in_a_required_column_rejects_the_row(loader):
    loader.load(LEDGER + "required = ['date', 'credit']")
    assert loader.column("select reason from rejects")[:2] == ["credit is empty", "date is empty"]


def test_a_column_may_come_from_the_section_above(loader):
    loader.load(LEDGER.replace('["account", "Счёт"]', "{ from = 'section', pattern = '[^:]+' }"))
    assert set(loader.column("select account from data")) == {"Petty cash"}
    assert "account is empty" in loader.column("select reason from rejects")


@pytest.mark.parametrize(
    ("text", "loaded", "rejected"),
    [
        (one_column("number", "'Load'"), [], "x: 1.234 is ambiguous without decimal_mark"),
        (one_column("number", "'Weight'", "decimal_mark = '.'"), [1234, 2000], None),
        (one_column("integer", "'Weight'", "decimal_mark = ','"), [2], "x: 1,234 is not a whole"),
        (one_column("date", "'Day'"), [], "x: 01/02/2025 is not a date, or needs a format"),
        (
            one_column("date", "{ header = 'Day', format = '%m/%d/%Y' }"),
            [date(2025, 1, 2), date(2025, 3, 4)],
            None,
        ),
        (
            one_column("date", "{ header = 'Day', pattern = '.{8}', format = '%m/%d/%Y' }"),
            [],
            "x: 01/02/2025 holds no date",
        ),
        (
            one_column("number", "{ header = 'Weight', pattern = '.{3}' }", "decimal_mark = '.'"),
            [],
            "x: 1,234 holds no number",
        ),
        (
            one_column("number", "{ header = 'Weight', pattern = '.+' }", "decimal_mark = '.'"),
            [1234, 2000],
            None,
        ),
        (
            one_column("integer", rf"{{ header = '''{ODD_HEADER}''', pattern = 'No\. (\d+)' }}"),
            [7],
            "x: none holds no integer that fits the pattern",
        ),
    ],
)
def test_a_cell_converts_exactly_or_is_rejected_with_the_reason(loader, text, loaded, rejected):
    loader.load(text)
    assert loader.column("select x from data") == loaded
    first, *_ = loader.column("select reason from rejects") or [None]
    assert (first and first[: len(rejected)]) == rejected


def test_a_mark_after_a_lone_zero_is_decimal_whatever_the_map_says(site, tmp_path):
    pen = Pen(site.share / "shares.pdf")
    pen.table([["Fund", "Share"], ["North", "0,125"], ["South", "0,250"]], top=200, bold_rows=1)
    pen.canvas.save()
    site.run("--format", "none")
    loader = Loader(site.store, tmp_path)
    loader.load(one_column("number", "'Share'", "decimal_mark = '.'"))
    assert loader.column("select x from data") == [0.125, 0.25]


def test_figures_in_several_units_are_pointed_out_and_their_units_can_be_loaded(loader):
    text = one_column("number", "'借方金额'", "columns.u = { header = '借方金额', from = 'unit' }")
    report = loader.load(text.replace("[columns]", "[columns]\nu = 'text'"))
    assert "x is printed in several units, and none is applied: 万元, 元" in report
    assert loader.rows("select x, u from data") == [(5, "万元"), (7, "元")]


def test_names_that_look_like_sql_stay_names_and_the_shown_sql_does_the_same(loader):
    name = '"a\\"; drop table cells; --\' {b}"'
    text = f"table = {name}\n[columns]\n{name} = 'text'\n[[layout]]\n"
    text += f"columns.{name} = '''{ODD_HEADER}'''\nskip.{name} = \"'\""
    table = '"a""; drop table cells; --\' {b}"'
    script = loader.load(text, "--show-sql")
    assert not loader.output.exists()
    loader.load(text)
    assert loader.column(f"select {table} from {table}") == ["No. 7", "none"]
    with open_catalog(Store.existing(loader.store)) as db:
        db.execute(f"attach ':memory:' as output; {script}")
        assert db.sql(f"from output.{table}").fetchall() == loader.rows(f"from {table}")


def test_its_own_file_is_replaced_but_an_edited_one_only_by_force(loader):
    loader.load(LEDGER)
    loader.rows("from data")
    loader.load(LEDGER + "required = 'credit'")
    with duckdb.connect(loader.output) as db:
        db.execute("create table mine as select 1")
    assert "--force" in loader.load(LEDGER, status=1)
    assert loader.rows("from mine") == [(1,)]
    loader.load(LEDGER, "--force")
    assert loader.column("show tables") == [
        "data",
        "reconciliation",
        "rejects",
        "skipped",
        "unmatched",
    ]


def test_edits_that_are_still_in_the_log_count_as_edits(loader):
    loader.load(LEDGER)
    with duckdb.connect(loader.output) as db:
        db.execute("pragma disable_checkpoint_on_shutdown; create table mine as select 1")
    assert "unsaved changes" in loader.load(LEDGER, status=1)
    loader.load(LEDGER, "--force")
    assert "mine" not in loader.column("show tables")


def test_a_failed_load_leaves_the_old_file_and_says_what_came_near(loader):
    loader.load(LEDGER)
    before = loader.output.read_bytes()
    assert "the caption lacks 'absent'" in loader.load(LEDGER + "caption = 'absent'", status=1)
    assert loader.output.read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_saved_by_notepad_is_read(loader, encoding):
    assert "from 2 tables" in loader.load(LEDGER.replace("\n", "\r\n"), encoding=encoding)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LEDGER + "files = ", "line 14"),
        (LEDGER + "main_only =\xa0true", r"Correct 'main_only =\xa0true'"),
        (LEDGER.replace("\n", "\r") + "required = [", "Close what is left open"),
        (LEDGER + "fil_down = 'date'", "at layout 1: 'fil_down' is unknown. Did you mean 'fill_d"),
        (LEDGER + "required = ['date', 3]", "at layout 1 > required 2: expected some text"),
        (LEDGER + "skip.date = '('", "at layout 1 > skip > date: this is not a regular expr"),
        (LEDGER + "[[layout]]\nfiles = '*'", "at layout 2: 'columns' is missing"),
        (LEDGER.replace('"text"', '"money"'), "at columns > account: 'money' is unknown"),
        (LEDGER.replace("account =", "DATE =", 1), "at columns > DATE: another column"),
        ("table = 'Rejects'" + LEDGER, "at table: the load writes a table of this name"),
        (one_column("date", "{ header = 'a', format = '%Y%Q' }"), "format: this is not a date"),
        (one_column("date", "{ header = 'a', format = 'dd.mm' }"), "the format needs a year"),
        (one_column("text", "{ header = 'a', from = 'file' }"), "either 'header' or 'from'"),
        (one_column("text", "{ from = 'file' }"), "at least one column must name a header"),
        ("", "map.toml: expected"),
    ],
)
def test_a_mistake_is_reported_with_its_place(loader, text, message):
    assert message in loader.load(text, status=1)
