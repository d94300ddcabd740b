"""Stores that earlier versions wrote keep working. freezing.py made the archives.

format_1.tar.xz was written by commit 3aa2d30. Only it has corrections.
"""

import json
import shutil
import tarfile
from pathlib import Path

import duckdb
import pytest

from tablemill import connect
from tablemill.jobs.options import FORMATS
from tablemill.jobs.stages import identity
from tablemill.jobs.store.layout import Store
from tests.jobs.pdfs import SAMPLE
from tests.jobs.sites import Site, tablemill
from tests.jobs.store.old_stores.freezing import HOME, rows_of
from tests.jobs.store.traces import traces

pytestmark = pytest.mark.system  # each test runs the job several times

ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))
TEMPLATE = "appeals.toml"


@pytest.fixture(params=ARCHIVES, ids=lambda archive: archive.name)
def old(request, tmp_path) -> Site:
    with tarfile.open(request.param) as tar:
        tar.extractall(tmp_path, filter="data")
    return Site(tmp_path / "share", tmp_path / "store")


def lost_rows(old: Site) -> dict[str, int]:
    """How many of the rows that the release read are not read now, by relation."""
    then = json.loads(old.store.with_name("rows.json").read_bytes())
    with connect(old.store) as db:
        lost = {
            name: set(map(tuple, relation["rows"])) - set(rows_of(db, name, relation["columns"]))
            for name, relation in then.items()
        }
    return {name: len(rows) for name, rows in lost.items() if rows}


def pretend_share_never_moved(old: Site, monkeypatch) -> None:
    document_id = identity.document_id
    monkeypatch.setattr(identity, "document_id", lambda _, path: document_id(HOME / "share", path))
    with duckdb.connect(old.store / "catalog.duckdb") as db:
        db.execute("update ledger.documents set root = ?", [str(old.share)])


def test_an_old_store_opens_whole_and_takes_new_documents_beside_its_own(old, tmp_path):
    assert lost_rows(old) == {}
    assert old.query("select count(*) from tables") == [(13,)]
    more = Site(tmp_path / "more", old.store)
    more.add("new.pdf", "carrot")
    assert "0 failed" in more.run()
    assert lost_rows(old) == {}
    assert {("changed.pdf", "avocado"), ("new.pdf", "carrot")} <= set(old.words())
    assert ("changed.pdf", "apple") not in old.words()


def test_the_commands_that_read_a_store_read_an_old_one(old, tmp_path):
    water = SAMPLE.with_name("maps") / "water.toml"
    for command, *arguments, expected in [
        ("status", "11 documents: 9 ok, 0 partial, 1 failed, 1 missing"),
        ("cards", "--files", "stock.csv", "North | South"),
        ("load", water, "-o", tmp_path / "water.duckdb", "from 3 tables into water"),
        ("write", "--format", ",".join(FORMATS), "-o", tmp_path / "all", "13 tables"),
        ("review", "review.html"),
    ]:
        result = tablemill(command, old.store, *arguments)
        assert (result.exit_code, expected in result.output) == (0, True), result.output


def test_the_next_night_leaves_an_old_store_as_a_new_one_would_be(old, tmp_path, monkeypatch):
    pretend_share_never_moved(old, monkeypatch)
    new = Site(old.share, tmp_path / "new")
    Store.create_or_open(new.store)
    for corrections in old.store.glob("corrections.toml"):
        shutil.copy(corrections, new.store)
    for site in (old, new):
        site.run("--records", old.share / TEMPLATE, "--prune", "--retry-failed", status=3)
    assert old.contents() == new.contents()
    assert old.query("select run, pruned from runs order by run") == [(1, 0), (2, 0), (3, 1)]


@pytest.mark.parametrize("old", [Path(__file__).with_name("format_1.tar.xz")], indirect=True)
def test_a_night_keeps_the_corrections_and_the_rows_of_a_missing_source(old, monkeypatch):
    pretend_share_never_moved(old, monkeypatch)
    old.run("--records", old.share / TEMPLATE, "--retry-failed", status=3)
    assert ("gone.pdf", "bean") in old.words()
    assert old.query("""
        select path, status, n_tables from documents
        where path in ('changed.pdf', 'gone.pdf', 'tender_monitoring.pdf') order by path
    """) == [
        ("changed.pdf", "ok", 1),
        ("gone.pdf", "missing", 1),
        ("tender_monitoring.pdf", "ok", 3),
    ]


def test_find_searches_an_old_stores_tables_beside_new_ones(old, tmp_path):
    more = Site(tmp_path / "more", old.store)
    more.add("new.pdf", "avocado")
    more.run()
    found = json.loads(tablemill("find", old.store, "avocados", "--format", "json").stdout)
    holders = old.query("select table_id from cells where text = 'avocado' order by all")
    assert sorted((each["table_id"],) for each in found) == holders
    assert {each["path"] for each in found} == {"changed.pdf", "new.pdf"}


def test_an_old_stores_workbook_is_not_written_while_its_hidden_cells_are_unknown(old, tmp_path):
    with duckdb.connect(old.store / "catalog.duckdb") as db:
        db.execute("update ledger.documents set path = 'stock.xlsx' where path = 'stock.csv'")
    before, sent = old.outputs(), tmp_path / "sent"
    result = tablemill("write", old.store, "-o", sent)
    assert (result.exit_code, "12 tables" in result.output) == (3, True)
    assert "stock.xlsx: its outputs cannot be written (an earlier release" in result.output
    assert not (sent / "stock.csv").exists()
    assert "13 tables" in tablemill("write", old.store, "-o", sent, "--include-hidden").output
    tablemill("review", old.store)
    assert "may hide some of it" in (old.store / "review.html").read_text()
    more = Site(tmp_path / "more", old.store)
    more.add("new.pdf", "carrot")
    assert "did not note its hidden rows" in more.run("--format", "docx,csv")
    kept = {name: content for name, content in old.outputs().items() if "stock" in name}
    assert kept == {name: content for name, content in before.items() if "stock" in name}


def test_diff_says_that_an_old_stores_runs_recorded_no_changes(old, tmp_path):
    result = tablemill("diff", old.store)
    assert (result.exit_code, "The changes are not known" in result.output) == (1, True)
    more = Site(tmp_path / "more", old.store)
    more.add("new.pdf", "carrot")
    more.run()
    assert tablemill("diff", old.store).stderr == ""
    assert "2 runs are left out" in tablemill("diff", old.store, "--since", 0).stderr


def test_forget_works_on_an_old_store(old):
    assert traces(old.store, "gone.pdf")
    records = old.query("from records.appeals order by all")
    assert tablemill("forget", old.store, "gone.pdf").output.endswith("1 document forgotten\n")
    assert traces(old.store, "gone.pdf", "bean") == set()
    assert old.query("select count(*) from tables") == [(12,)]
    assert old.query("from records.appeals order by all") == records


def test_a_run_raises_the_format_and_gives_a_missing_source_new_outputs(old, tmp_path):
    more, marker = Site(tmp_path / "more", old.store), old.store / "tablemill-store.json"
    more.add("new.pdf", "carrot")
    assert json.loads(marker.read_bytes()) == {"format": 1}
    more.run("--format", "csv,xlsx,jsonl")
    assert json.loads(marker.read_bytes()) == {"format": 2}
    assert b"bean" in old.outputs()["gone.pdf/tables/table_001.csv"]
    assert b"bean" in old.outputs()["gone.pdf/tables/table_001.jsonl"]
    assert {"appeals.pdf/records.json", "gone.pdf/tables/table_001.docx"} <= {*old.outputs()}
    assert lost_rows(old) == {}
