"""Neither a vanished source nor a rerun destroys data or a person's work."""

import json
import os
import shutil
import subprocess
import sys

import duckdb
import pytest

from tablemill.jobs.store.layout import MARKER, Store
from tests.jobs.sites import Site, tablemill

pytestmark = pytest.mark.system  # many whole runs


@pytest.fixture
def stocked(site):
    site.add("a.pdf", "apple")
    site.add("sub/b.pdf", "bean")
    site.run()
    return site


def test_a_vanished_source_keeps_its_data_and_can_come_back(stocked, tmp_path):
    before = stocked.contents()
    (stocked.share / "sub").rename(tmp_path / "away")
    assert stocked.run().endswith("1 unchanged, 1 missing\n")
    assert stocked.statuses() == {"a.pdf": "ok", "sub/b.pdf": "missing"}
    assert stocked.words() == [("a.pdf", "apple"), ("sub/b.pdf", "bean")]
    (tmp_path / "away").rename(stocked.share / "sub")
    assert stocked.run().startswith("0 documents")
    assert stocked.contents() == before


def test_prune_deletes_a_missing_sources_rows_and_outputs(stocked):
    shutil.rmtree(stocked.share / "sub")
    assert stocked.run("--prune").endswith("1 pruned\n")
    assert stocked.query("select count(distinct doc_id) from cells") == [(1,)]
    assert [path.name for path in (stocked.store / "output").iterdir()] == ["a.pdf"]


def test_prune_refuses_an_empty_source_and_spares_roots_that_are_not_named(stocked, tmp_path):
    shutil.rmtree(stocked.share)
    stocked.share.mkdir()
    assert "holds no documents" in stocked.run("--prune", status=1)
    other = Site(tmp_path / "other", stocked.store)
    other.add("c.pdf", "carrot")
    other.run("--prune")
    assert stocked.statuses() == {"a.pdf": "ok", "sub/b.pdf": "ok", "c.pdf": "ok"}


def test_a_folder_that_cannot_be_read_loses_nothing(stocked, monkeypatch):
    scandir = os.scandir

    def refuse_sub(path):
        if str(path).endswith("/sub"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse_sub)  # root, as in CI, can read any folder
    assert f"unreadable: {stocked.share}/sub: Permission denied" in stocked.run("--prune")
    assert stocked.statuses() == {"a.pdf": "ok", "sub/b.pdf": "ok"}


def test_an_edited_output_is_kept_and_named_until_force(stocked):
    word_file = stocked.store / "output/a.pdf/tables/table_001.docx"
    word_file.write_text("my edit")
    stocked.add("a.pdf", "avocado")
    assert "kept the edited output/a.pdf/tables/table_001.docx" in stocked.run()
    assert (word_file.read_text(), stocked.words()[0]) == ("my edit", ("a.pdf", "avocado"))
    assert stocked.run("--force").startswith("1 document")
    assert word_file.read_bytes().startswith(b"PK")


def test_prune_keeps_edited_outputs_and_other_peoples_files(stocked):
    folder = stocked.store / "output/sub/b.pdf"
    (folder / "tables.json").write_text("my edit")
    (folder / "tables/notes.txt").write_text("my notes")
    shutil.rmtree(stocked.share / "sub")
    assert "kept the edited output/sub/b.pdf/tables.json" in stocked.run("--prune")
    assert {name for name in stocked.outputs() if "b.pdf" in name} == {
        "sub/b.pdf/tables.json",
        "sub/b.pdf/tables/notes.txt",
    }


def test_a_folder_that_holds_something_else_is_refused_untouched(site):
    site.store.mkdir()
    (site.store / "thesis.docx").touch()
    assert "holds other files" in site.run(status=1)
    assert [path.name for path in site.store.iterdir()] == ["thesis.docx"]


def test_a_newer_store_is_refused_by_its_format(site):
    Store.create_or_open(site.store)
    (site.store / MARKER).write_text(json.dumps({"format": 99}))
    assert "has format 99" in site.run(status=1)
    assert "has format 99" in tablemill("sql", site.store, "select 1").stderr


def test_a_second_run_on_one_store_is_refused(site):
    with Store.create_or_open(site.store).locked():
        assert "Another run is using the store" in site.run(status=1)


def test_an_analyst_keeps_the_catalog_open_through_a_run(stocked):
    with duckdb.connect(stocked.store / "catalog.duckdb", read_only=True) as analyst:
        stocked.add("a.pdf", "avocado")
        stocked.add("sub/b.pdf", "broccoli")
        stocked.run()
        assert analyst.sql("select count(*) from cells where text = 'apple'").fetchall() == [(1,)]
        assert stocked.words() == [("a.pdf", "avocado"), ("sub/b.pdf", "broccoli")]


def test_a_client_that_locks_the_catalog_for_writing_blocks_nothing(stocked):
    script = "import duckdb, sys; db = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    command = [sys.executable, "-c", script, stocked.store / "catalog.duckdb"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
        client.stdout.readline()
        assert len(stocked.words()) == 2
        stocked.add("c.pdf", "carrot")
        stocked.run()
        client.communicate(b"\n")
    assert len(stocked.words()) == 3


def test_a_moved_store_works_at_once_and_in_other_clients_after_status(stocked, tmp_path):
    contents = stocked.contents()
    moved = Site(stocked.share, stocked.store.rename(tmp_path / "moved"))
    assert moved.contents() == contents
    tablemill("status", moved.store)
    with duckdb.connect(moved.store / "catalog.duckdb", read_only=True) as db:
        assert db.sql("select count(*) from tables").fetchall() == [(2,)]


def test_an_output_that_is_blocked_is_named_and_written_once_it_is_free(stocked):
    obstacle = stocked.store / "output/c.pdf"
    obstacle.write_text("someone's file")
    stocked.add("c.pdf", "carrot")
    assert "c.pdf: its outputs cannot be written (Not a directory)" in stocked.run()
    obstacle.unlink()
    stocked.run()
    assert stocked.statuses()["c.pdf"] == "ok"
    assert "c.pdf/tables.json" in stocked.outputs()
