"""A run remembers its settings, and redoes from the store what needs no parsing."""

import json
import shutil

import pytest

import tablemill as api
from tablemill.jobs.store import recipe
from tablemill.jobs.workers import stored, tasks
from tests.jobs.pdfs import SAMPLE
from tests.jobs.sites import tablemill

pytestmark = pytest.mark.system  # each test runs the job several times


def settings(site):
    return json.loads(tablemill("status", site.store, "--json").stdout)["settings"]


@pytest.fixture
def records(site):
    for name in ("appeals.pdf", "appeals.toml"):
        shutil.copy(SAMPLE.with_name("records") / name, site.share)
    return site.share / "appeals.toml"


def test_new_stages_and_formats_need_no_parsing_and_no_source(site, records, monkeypatch):
    shutil.copy(SAMPLE / "tender_monitoring.pdf", site.share)
    (site.share / "stock.csv").write_text("Depot,In\nNorth,10\nSouth,7\n")
    gone = site.add("gone.pdf", "bean")
    site.run("--records", records)
    gone.unlink()
    site.run()
    contents, shards = site.contents(), site.shards()
    monkeypatch.delattr(tasks, "parse")
    monkeypatch.setattr(recipe, "stages_digest", lambda: "newer")
    assert site.run().splitlines()[-1].startswith("4 documents")
    assert site.contents() == contents
    assert not shards & {shard for (shard,) in site.query("select shard from ledger.documents")}
    assert site.run("--format", "docx,csv").splitlines()[-1].startswith("4 documents")
    assert b"bean" in site.outputs()["gone.pdf/tables/table_001.csv"]
    assert site.last_run()["stage_seconds"]["derive"] == 0
    assert site.run().startswith("0 documents")


def test_a_document_that_new_stages_fail_on_keeps_its_tables(site, monkeypatch):
    site.add("a.pdf", "apple")
    site.run()
    monkeypatch.setattr(recipe, "stages_digest", lambda: "newer")
    with monkeypatch.context() as broken:
        broken.delattr(stored, "derive_corrected")
        assert "its earlier tables are kept" in site.run()
    assert site.words() == [("a.pdf", "apple")]
    site.run()
    assert site.statuses() == {"a.pdf": "ok"}


def test_a_summary_names_each_missing_document_that_it_counts_as_partial(site):
    gone = site.add("gone.pdf", "bean", scanned_pages=1)
    (site.share / "notes.txt").touch()
    site.run()
    gone.unlink()
    named, headline = site.run("--format", "csv").splitlines()
    assert named.startswith(f"partial: {gone}: needs OCR")
    assert "1 partial" in headline


def test_deleted_outputs_are_written_again(site, records):
    for name in "abc":
        site.add(f"{name}.pdf", name)
    (site.share / "long.csv").write_text("Name,Sum\n" + "North,1\n" * 5001)
    site.run("--records", records)
    outputs = site.outputs()
    (site.share / "a.pdf").unlink()
    shutil.rmtree(site.store / "output/a.pdf")
    (site.store / "output/b.pdf/tables/table_001.docx").unlink()
    (site.store / "output/appeals.pdf/records.json").unlink()
    assert site.run().splitlines()[-1].startswith("3 documents")
    assert site.outputs() == outputs
    assert site.run().startswith("0 documents")


def test_a_dropped_table_is_not_taken_for_a_lost_output(site):
    shutil.copy(SAMPLE / "tender_monitoring.pdf", site.share)
    site.run()
    [(path, sha256)] = site.query("select path, sha256 from documents")
    drop = f'[[drop]]\ndocument = "{path}"\nsha256 = "{sha256}"\ntable = 1\n'
    (site.store / "corrections.toml").write_text(drop)
    site.run()
    assert f"{path}/tables/table_002.docx" in site.outputs()
    assert f"{path}/tables/table_001.docx" not in site.outputs()
    assert site.run().startswith("0 documents")


def test_a_template_is_not_blamed_for_documents_that_failed(site, records):
    (site.share / "appeals.pdf").write_text("cut short")
    assert "Template" not in site.run("--records", records, status=3)


def test_a_store_remembers_its_settings_until_a_flag_changes_one(site, records, tmp_path):
    passwords = tmp_path / "passwords"
    passwords.write_text("sesame")
    site.run("--records", records, "--format", "none", "--password-file", passwords, "--long-docx")
    assert site.run().startswith("0 documents")
    assert api.run(site.share, site.store, jobs=1, long_docx=False).documents == 0
    assert settings(site) == {
        "password_file": str(passwords),
        "formats": [],
        "records": [str(records)],
    }
    passwords.unlink()
    assert "--no-password-file" in site.run(status=1)
    site.run("--no-password-file", "--no-records", "--no-ocr", "--format", "csv")
    assert 'Settings: formats = ["csv"]\n' in tablemill("status", site.store).output


def overwrite_a_byte(shard):
    content = bytearray((shard / "cells.parquet").read_bytes().replace(b"apple", b"ample"))
    (shard / "cells.parquet").write_bytes(content)


@pytest.mark.parametrize(
    "harm", [shutil.rmtree, overwrite_a_byte, lambda shard: (shard / "tables.parquet").unlink()]
)
def test_a_lost_or_damaged_shard_is_named_and_made_good(site, harm):
    site.add("a.pdf", "apple")
    site.run()
    contents, (shard,) = site.contents(), site.shards()
    harm(site.store / "parquet" / shard)
    assert f"{shard}: this shard is" in site.run()
    assert site.contents() == contents
    assert not (site.store / "damaged").exists()


def test_a_damaged_shard_is_kept_if_a_source_is_gone(site):
    source = site.add("a.pdf", "apple")
    site.run()
    (shard,) = site.shards()
    source.unlink()
    (site.store / "parquet" / shard / "lines.parquet").write_bytes(b"")
    site.run(status=3)
    assert (site.store / "damaged" / shard / "cells.parquet").exists()


def test_stale_rows_are_mentioned_in_every_summary_and_get_new_outputs(site):
    source = site.add("a.pdf", "apple")
    site.run()
    source.write_text("not a PDF")
    site.run(status=3)
    assert "its earlier results are kept" in site.run("--format", "csv")
    assert b"apple" in site.outputs()["a.pdf/tables/table_001.csv"]
    assert site.query("select status, stale from documents") == [("failed", True)]


def test_workers_redo_stored_documents_within_the_memory_limit(site):
    (site.share / "long.csv").write_text("Name,Sum\n" + "North,1\n" * 5001)
    site.run("--format", "none")
    site.add("a.pdf", "apple")
    site.run()
    assert "raise --max-memory" in site.run("--format", "csv", "--max-memory", "1M", "--jobs", 2)
    assert site.statuses() == {"a.pdf": "ok", "long.csv": "partial"}
    assert site.run().splitlines()[-1].startswith("1 document")
    assert site.outputs()["long.csv/tables/table_001.csv"].count(b"North") == 5001
