"""A rerun does what has changed, and only that."""

import os
import shutil

import pytest

from tablemill.jobs.parser.messages import Cause
from tablemill.jobs.stages import plan
from tablemill.jobs.store import ledger, recipe
from tablemill.jobs.workers import tasks

pytestmark = pytest.mark.system  # each test runs the job several times


def test_a_rerun_reads_only_new_and_changed_files(site):
    site.add("same.pdf", "apple")
    site.add("changed.pdf", "bean", n_pages=2)
    site.run()
    ids = site.query("select path, doc_id from documents order by path")
    site.add("changed.pdf", "carrot")
    site.add("z_new.pdf", "date")
    assert site.run().endswith("0 failed, 1 unchanged\n")
    assert site.words() == [("changed.pdf", "carrot"), ("same.pdf", "apple"), ("z_new.pdf", "date")]
    assert site.query("select path, doc_id from documents order by path")[:2] == ids
    assert sorted(name for name in site.outputs() if name.startswith("changed")) == [
        "changed.pdf/tables.json",
        "changed.pdf/tables/table_001.docx",
    ]


def test_a_touched_file_is_hashed_once_and_not_converted(site):
    source = site.add("a.pdf", "apple")
    site.run()
    os.utime(source, (0, 0))
    assert site.run().startswith("0 documents")
    site.run()
    assert site.last_run()["stage_seconds"]["extract"] == 0
    assert site.words() == [("a.pdf", "apple")]


def test_options_redo_a_document_just_when_its_result_would_differ(site, monkeypatch):
    site.add("a.pdf", "apple")
    site.run("--format", "none")
    assert site.run("--format", "docx").startswith("1 document")
    assert site.run("--timeout", 9, "--format", "none").startswith("0 documents")
    assert len(site.outputs()) == 2
    assert site.run("--margin", 1, "--format", "docx").startswith("1 document")
    monkeypatch.setattr(recipe, "EXTRACTOR_VERSION", -1)
    assert site.run("--margin", 1).startswith("1 document")


def test_a_half_copied_file_keeps_its_old_results_marked_stale(site):
    source = site.add("a.pdf", "apple")
    site.run()
    outputs = site.outputs()
    whole = site.add("a.pdf", "bean").read_bytes()
    source.write_bytes(whole[:500])
    assert "its earlier results are kept" in site.run(status=3)
    assert site.query("select status, stale, n_tables from documents") == [("failed", True, 1)]
    assert (site.words(), site.outputs()) == ([("a.pdf", "apple")], outputs)
    source.write_bytes(whole)
    site.run()
    assert site.query("select status, stale, error from documents") == [("ok", False, None)]
    assert site.words() == [("a.pdf", "bean")]


def test_a_damaged_file_is_tried_again_only_on_request(site):
    (site.share / "a.pdf").write_text("not a PDF")
    site.run(status=3)
    assert site.run().startswith("0 documents")
    assert site.run("--retry-failed", status=3).startswith("failed: ")


def test_a_page_that_keeps_breaking_a_limit_is_not_tried_for_ever(site, monkeypatch):
    def parse_but_for_a_scan(*arguments, **more):
        return parse(*arguments, **more)._replace(cause=Cause.TIME)

    parse = tasks.parse
    monkeypatch.setattr(tasks, "parse", parse_but_for_a_scan)
    monkeypatch.setattr(plan, "MAX_TRIES", 2)
    site.add("a.pdf", "apple", scanned_pages=1)
    for _ in range(3):
        site.run()
    assert site.query("select partial from runs order by run") == [(1,), (1,), (0,)]


def test_small_shards_are_merged_and_deleted_a_run_later(site, monkeypatch):
    monkeypatch.setattr(ledger, "MAX_SMALL_SHARDS", 3)
    for night in range(4):
        site.add(f"{night}.pdf", f"night{night}")
        site.run()
    contents = site.contents()
    assert len(site.shards()) == 5  # three retired, their merger and the last night's
    site.run()
    assert len(site.shards()) == 2
    assert site.contents() == contents
    assert site.words() == [(f"{night}.pdf", f"night{night}") for night in range(4)]


def test_a_mostly_superseded_shard_is_rewritten(site):
    for name in "abc":
        site.add(f"{name}.pdf", f"old {name}")
    site.run()
    (first,) = site.shards()
    site.add("a.pdf", "newer")
    site.add("b.pdf", "newest")
    site.run()
    site.run()
    assert first not in site.shards()
    assert site.words() == [("a.pdf", "newer"), ("b.pdf", "newest"), ("c.pdf", "old c")]


def test_a_deleted_catalog_loses_no_merged_rows_of_a_source_that_is_gone(site):
    gone = site.add("c.pdf", "old c")
    for age in ("old", "newer"):
        site.add("a.pdf", f"{age} a")
        site.add("b.pdf", f"{age} b")
        site.run()
    gone.unlink()
    site.run()
    contents = site.contents()
    (site.store / "catalog.duckdb").unlink()
    site.run()
    assert ("c.pdf", "old c") in site.words()
    assert site.contents() == contents


def test_a_deleted_catalog_or_shard_is_made_good(site):
    site.add("a.pdf", "apple")
    site.run()
    contents, shards = site.contents(), site.shards()
    (site.store / "catalog.duckdb").unlink()
    site.run()
    assert (site.contents(), site.shards()) == (contents, shards)
    shutil.rmtree(site.store / "parquet")
    site.run()
    assert site.contents() == contents
