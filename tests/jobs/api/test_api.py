import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import tablemill
from tablemill.jobs.api.keywords import ReadKeywords, RunKeywords, WriteKeywords
from tablemill.jobs.options import OPTIONS, options_for
from tests.jobs.pdfs import SAMPLE

MANUAL = Path(__file__).parents[3] / "docs/python.md"


def test_importing_the_package_or_its_commands_loads_no_heavy_library():
    code = "import sys, tablemill.jobs.cli; print({'duckdb', 'numpy', 'pyarrow'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_read_gives_the_cells_that_a_run_stores(sample):
    tables = tablemill.read(str(SAMPLE / "tender_property.pdf"))
    assert [(table.number, len(table.pages)) for table in tables] == [(1, 1), (2, 3)]
    assert [tuple(cell) for cell in tables[1].cells] == sample.query(f"""
        select cells.{", cells.".join(tablemill.Cell._fields)}
        from cells join tables using (table_id) join documents on documents.doc_id = tables.doc_id
        where path = 'tender_property.pdf' and number = 2 order by row, col""")
    assert tables._repr_html_().count("<table>") == 2


def test_read_warns_of_scanned_pages_and_raises_for_a_file_it_cannot_read(site):
    with pytest.warns(tablemill.PartialWarning, match="a.pdf: .*OCR"):
        assert len(tablemill.read(site.add("a.pdf", "apple", scanned_pages=1))) == 1
    with pytest.raises(tablemill.ConversionError, match=r"nonesuch\.pdf"):
        tablemill.read(site.share / "nonesuch.pdf")


def test_run_takes_the_flags_as_keywords_and_counts_failures(site, tmp_path):
    site.add("a.pdf", "apple", password="secret")
    site.add("b.pdf", "beet", password="unknown")
    (passwords := tmp_path / "passwords").write_text("secret")
    summary = tablemill.run(
        str(site.share), site.store, jobs=1, formats=[], margin=1, password_file=str(passwords)
    )
    assert (summary.tables, summary.failed, site.outputs()) == (1, 1, {})


def test_every_option_is_a_documented_keyword():
    for function, typed in {
        "read": ReadKeywords,
        "run": RunKeywords,
        "write": WriteKeywords,
    }.items():
        assert typed.__annotations__.keys() == options_for(function).keys()
    assert [name for name in OPTIONS if f"`{name}`" not in MANUAL.read_text("utf-8")] == []
    with pytest.raises(TypeError, match="'prune' is not a known keyword"):
        tablemill.read("a.pdf", prune=True)


def test_a_connection_to_a_copy_reads_the_copy_and_cannot_write(sample, tmp_path):
    with tablemill.connect(shutil.copytree(sample.store, tmp_path / "copy")) as db:
        assert db.sql("select count(*) from tables").fetchall() == [(9,)]
        [(view,)] = db.sql("select sql from duckdb_views() where view_name = 'cells'").fetchall()
        assert str(tmp_path / "copy") in view and str(sample.store) not in view
        with pytest.raises(duckdb.Error, match="read-only"):
            db.execute("drop table documents")


def test_body_rows_are_those_of_table_rows(sample):
    tables = tablemill.read(SAMPLE / "tender_property.pdf")
    rows = [row for table in tables for row in table.rows(body_only=True)]
    assert [([cell.text for cell in row],) for row in rows] == sample.query("""
        select map_values(text) from table_rows join documents using (doc_id)
        where path = 'tender_property.pdf' order by table_id, row""")
