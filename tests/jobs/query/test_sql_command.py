import json
import subprocess
import sys

import pytest

from tests.jobs.sites import tablemill


@pytest.fixture
def ask(sample):
    return lambda query, *flags: tablemill("sql", sample.store, query, *flags)


def test_a_table_stays_aligned_with_chinese_text(ask):
    assert ask("from (values ('评审因素', 5), ('a', 100), (null, null)) t(name, n)").stdout == (
        "name        n\n--------  ---\n评审因素    5\na         100\n\n"
    )


def test_text_is_never_markup_or_a_terminal_escape(ask):
    query = "select '[red]a' || chr(27) || '[2J' || chr(155) || chr(10) as text"
    assert ask(query).stdout.splitlines()[2] == r"[red]a\x1b[2J\x9b\n"
    assert r'"[red]a\u001b[2J\u009b\n"' in ask(query, "--format", "json").stdout


def test_json_keeps_every_digit_of_a_decimal(ask):
    query = """select 1234567890123456789012.0123456789::decimal(38, 10) as a,
        map {'k': 1200::decimal(38, 10)} as b, [0.1::float] as c, 'nan'::double as d,
        date '2024-03-05' as e, {'x': true} as f, 1 as a"""
    assert ask(query, "--format", "json").stdout == (
        '[\n{"a": 1234567890123456789012.0123456789, "b": {"k": 1200}, "c": [0.1], "d": null, '
        '"e": "2024-03-05", "f": {"x": true}, "a_1": 1}\n]\n'
    )


def test_no_rows_are_an_empty_array(ask):
    assert json.loads(ask("from cells where false", "--format", "json").stdout) == []


def test_csv_disarms_formulas_and_leaves_negative_numbers(ask):
    query = """select '=1+1' as "@a", '-2+3' as b, '-1,200.5' as c, -5 as d, '-' as e, null as f"""
    assert ask(query, "--format", "csv").stdout == "'@a,b,c,d,e,f\n'=1+1,'-2+3,\"-1,200.5\",-5,-,\n"


def test_a_files_extension_picks_its_format_and_a_strangers_file_is_spared(ask, tmp_path):
    ask("select 1 as n", "-o", tmp_path / "a.csv")
    ask("select 2 as n", "-o", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == "n\n2\n"
    (tmp_path / "b.csv").write_text("mine")
    assert ask("select 1", "-o", tmp_path / "b.csv").exit_code == 1
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "a.csv": "n\n2\n",
        "b.csv": "mine",
    }


@pytest.mark.parametrize(
    ("query", "message"),
    [("select nonesuch from cells", '"nonesuch" not found'), ("drop table runs", "read-only")],
)
def test_a_query_that_cannot_run_has_status_1_and_duckdbs_reason(ask, query, message):
    result = ask(query)
    assert result.exit_code == 1
    assert message in result.stderr


def test_a_folder_that_is_no_store_is_named(tmp_path):
    assert f"{tmp_path} is not a store" in tablemill("sql", tmp_path, "select 1").stderr


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"duckdb", "numpy"}),
        (["sql", "{store}", "select 1"], {"joblib", "onnxruntime"}),
        (
            ["write", "{store}", "--format", "docx,xlsx", "-o", "out"],
            {"docx", "pandas.core", "xlsxwriter"},
        ),
    ],
)
def test_a_command_imports_only_the_libraries_that_it_needs(sample, tmp_path, arguments, unwanted):
    arguments = [each.format(store=sample.store) for each in arguments]
    command = [sys.executable, "-X", "importtime", "-m", "tablemill", *arguments]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported and imported & unwanted == set()


def test_a_printed_query_does_not_wait_for_arrow(sample):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "tablemill",
        "sql",
        sample.store,
        "select 1",
    ]
    assert (
        " pyarrow\n"
        not in subprocess.run(command, capture_output=True, check=True, text=True).stderr
    )
