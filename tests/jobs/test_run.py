import hashlib
import json

import docx
import duckdb
import pytest

from tests.drawing.pen import Pen
from tests.jobs.pdfs import SAMPLE
from tests.jobs.sites import Site, tablemill


def test_a_folder_becomes_a_catalog_of_documents(sample):
    assert sample.query(
        "select root, path, status, error, n_pages, n_tables, sha256 from documents"
        " where path = 'water_2025_01.pdf'"
    ) == [
        (
            *(str(SAMPLE), "water_2025_01.pdf", "ok", None, 1, 1),
            hashlib.sha256((SAMPLE / "water_2025_01.pdf").read_bytes()).hexdigest(),
        )
    ]
    assert sample.query("select count(*) from tables") == [(9,)]


def test_each_table_has_a_word_file_that_tables_json_names(sample):
    folder = sample.store / "output" / "annual_report.pdf"
    manifest = json.loads((folder / "tables.json").read_bytes())
    tables = [docx.Document(folder / entry["file"]).tables[0] for entry in manifest["tables"]]
    assert manifest["pdf_file"] == "annual_report.pdf"
    assert [(len(table.rows), len(table.columns)) for table in tables] == [(8, 3), (9, 5)]


def test_any_duckdb_client_reads_the_catalog_from_any_folder(sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with duckdb.connect(sample.store / "catalog.duckdb", read_only=True) as db:
        assert db.sql("select count(distinct doc_id) from cells").fetchall() == [(6,)]


def test_the_summary_counts_documents_pages_tables_and_skipped_files(site):
    site.add("a.pdf", "apple", n_pages=2)
    (site.share / "notes.txt").write_text("not a document")
    summary = site.run()
    assert summary.startswith("1 document, 2 pages, 2 tables in ")
    assert summary.endswith("; 0 failed, 1 skipped\n")


def test_the_summary_counts_the_documents_whose_figures_reached_no_cell(site):
    site.add("a.pdf", "apple")
    pen = Pen(site.share / "b.pdf")
    pen.text(190, pen.table([["Item", "Cost"], ["Rent", "1,200"]], top=300) + 12, "1,510")
    pen.canvas.save()
    notice, _ = site.run("--tables", "ruled").splitlines()
    assert notice.startswith("Figures reached no cell in 1 document. ")
    assert site.query(notice.split('"')[1]) == [
        ("b.pdf", 1, "Figures at the table are in no cell: 1,510")
    ]
    assert "Figures" not in site.run("--tables", "ruled")


def test_format_none_builds_only_the_catalog(site):
    site.add("a.pdf", "apple")
    site.run("--format", "none")
    assert (site.words(), site.outputs()) == ([("a.pdf", "apple")], {})


def test_an_empty_folder_gives_a_catalog_with_empty_relations(site):
    site.run()
    assert site.query("select count(*) from cells join tables using (table_id)") == [(0,)]


def test_a_file_named_beside_its_own_folder_is_read_once(site):
    site.run(site.add("sub/a.pdf", "apple"))
    assert site.words() == [("sub/a.pdf", "apple")]


def test_a_single_file_is_a_source_and_leaves_its_neighbours_alone(site):
    Site(site.add("a.pdf", "apple"), site.store).run()
    Site(site.add("b.pdf", "bean"), site.store).run()
    assert site.statuses() == {"a.pdf": "ok", "b.pdf": "ok"}


def test_a_source_that_does_not_exist_is_refused_before_a_store_is_made(site):
    assert "cannot be read" in site.run(site.share.with_name("typo"), status=1)
    assert not site.store.exists()


def test_a_bad_template_is_refused_before_any_work(site, tmp_path):
    (tmp_path / "house.docx").write_text("not Word")
    assert "not a readable Word" in site.run("--template", tmp_path / "house.docx", status=1)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--format", "docx,rtf"], "'rtf' is not a known format"),
        (["--jobs", "0"], "jobs must be above 0"),
        (["--timeout", "nan"], "timeout must be above 0"),
        (["--max-memory", "lots"], "not a size such as 512M"),
        (["--margin", "15"], "The margin must be from 0 to 9.5 cm"),
    ],
)
def test_wrong_usage_has_status_2_and_says_what_is_allowed(site, flags, message):
    assert message in site.run(*flags, status=2)


def test_status_shows_each_run_and_each_problem(site):
    site.add("scan.pdf", "apple", scanned_pages=2)
    (site.share / "empty.pdf").touch()
    site.run(status=3)
    text = tablemill("status", site.store).stdout
    report = json.loads(tablemill("status", site.store, "--json").stdout)
    assert text.startswith("2 documents: 0 ok, 1 partial, 1 failed, 0 missing\n")
    assert f"failed: {site.share}/empty.pdf: the file is empty" in text
    assert f"partial: {site.share}/scan.pdf: needs OCR: pages 2, 3 (" in text
    assert [problem["path"] for problem in report["problems"]] == ["empty.pdf", "scan.pdf"]
    (run,) = report["runs"]
    assert (run["documents"], run["failed"], run["pages"], run["tables"]) == (2, 1, 3, 1)
    assert list(run["stage_seconds"]) == ["discover", "extract", "derive", "write", "publish"]
