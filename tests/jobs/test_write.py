import json
import shutil

import docx
import pytest
from python_calamine import CalamineWorkbook

import tablemill as api
from tablemill.jobs import write as job
from tablemill.jobs.store.layout import Store
from tests.jobs.pdfs import SAMPLE, make_pdf
from tests.jobs.sites import Site, tablemill

pytestmark = pytest.mark.system  # many whole runs

EVERY_FORMAT = "docx,xlsx,csv,html,md,jsonl"
TENDER = "tender_property.pdf"
SECOND_TABLE = f"path = '{TENDER}' and number = 2"


@pytest.fixture
def copy(sample, tmp_path):
    return Site(SAMPLE, shutil.copytree(sample.store, tmp_path / "store"))


def write(site, *flags, status=0):
    result = tablemill("write", site.store, *flags)
    assert result.exit_code == status, result.output
    return result.output


def listed(folder):
    return [entry["file"] for entry in json.loads((folder / "tables.json").read_bytes())["tables"]]


def changed(before, after):
    return {name for name in before.keys() | after.keys() if before.get(name) != after.get(name)}


def n_redone(site, *flags):
    site.run(*flags)
    return site.last_run()["documents"]


def test_every_format_comes_back_byte_for_byte_with_the_sources_gone(site):
    site.add("a/b.pdf", "apple", n_pages=2)
    site.add("c.pdf", "old")
    site.run("--format", "none")
    site.add("c.pdf", "cherry", n_pages=3)
    site.run("--format", EVERY_FORMAT)
    from_run = site.outputs()
    shutil.rmtree(site.share)
    shutil.rmtree(site.store / "output")
    assert write(site, "--format", EVERY_FORMAT).startswith("5 tables of 2 documents")
    assert site.outputs() == from_run and len(from_run) == 5 * 6 + 2


def test_workers_mirror_the_outputs_elsewhere_while_the_store_is_busy(copy, tmp_path, monkeypatch):
    monkeypatch.setattr(job, "BATCH_PLACES", 100)
    mirror = Site(SAMPLE, tmp_path / "mirror")
    with Store.existing(copy.store).locked():
        assert "Another run is using" in write(copy, status=1)
        write(copy, "-o", mirror.store / "output", "--jobs", 2)
    assert mirror.outputs() == copy.outputs()


def test_where_leaves_the_other_files_and_the_list_as_they_were(copy):
    before = copy.outputs()
    write(copy, "--where", SECOND_TABLE, "--margin", 1, "--format", "docx,csv")
    names = {f"{TENDER}/tables/table_002.{extension}" for extension in ("docx", "csv")}
    assert changed(before, copy.outputs()) == names
    assert n_redone(copy) == 1  # it restores the store's own margin, and keeps the added format
    assert changed(before, copy.outputs()) == {f"{TENDER}/tables/table_002.csv"}


def test_the_list_in_another_folder_names_only_the_files_that_are_there(sample, tmp_path):
    summary = api.write(sample.store, tmp_path, where=SECOND_TABLE, formats="md")
    assert (summary.documents, summary.tables, summary.failed) == (1, 1, 0)
    assert [path.name for path in tmp_path.iterdir()] == [TENDER]
    assert listed(tmp_path / TENDER) == [None, "tables/table_002.md"]


def test_single_writes_one_file_for_each_document(sample, tmp_path):
    write(sample, "--single", "--format", "docx,xlsx", "-o", tmp_path)
    book = CalamineWorkbook.from_path(tmp_path / TENDER / "tables.xlsx")
    assert book.sheet_names == ["Table 1", "Table 2"]
    assert len(docx.Document(tmp_path / TENDER / "tables.docx").tables) == 2
    assert listed(tmp_path / TENDER) == ["tables.docx"] * 2


def test_a_run_accepts_the_files_that_write_made_or_added(copy):
    write(copy, "--margin", 1)
    write(copy, "--format", "csv")
    write(copy, "--single")
    assert n_redone(copy, "--margin", 1) == 0
    assert n_redone(copy, "--margin", 1, "--format", "csv,docx") == 0
    assert n_redone(copy, "--margin", 2) == 6


def test_a_run_renews_the_files_that_write_added_until_they_are_deleted(site):
    source, folder = site.share / "a.csv", site.store / "output/a.csv"
    source.write_text("Name,Pay\nNorth,10\nSouth,7\n")
    site.run("--format", "none")
    write(site, "--format", "xlsx,html")
    write(site, "--format", "md", "--single")
    (folder / "tables/table_001.html").unlink()
    source.write_text("Name,Pay\nNorth,10\nSouth,750\n")
    site.run()
    assert {*site.outputs()} == {
        f"a.csv/{name}" for name in ("tables.json", "tables.md", "tables/table_001.xlsx")
    }
    book = CalamineWorkbook.from_path(folder / "tables/table_001.xlsx")
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python()[-1] == ["South", 750]
    assert "750" in (folder / "tables.md").read_text()


def test_an_edited_file_is_kept_and_remembered_until_forced(copy):
    before = copy.outputs()
    file = copy.store / "output" / TENDER / "tables/table_001.docx"
    file.write_text("mine")
    assert f"kept the edited {file}" in write(copy)
    write(copy, "--format", "csv")
    assert file.read_text() == "mine"
    assert "kept the edited" in tablemill("status", copy.store).output
    write(copy, "--force")
    assert file.read_bytes() == before[f"{TENDER}/tables/table_001.docx"]
    assert "kept the edited" not in tablemill("status", copy.store).output


def test_a_blocked_folder_fails_only_its_own_document(sample, tmp_path):
    (tmp_path / TENDER).touch()
    assert "7 tables of 5 documents" in write(sample, "-o", tmp_path, status=3)


@pytest.mark.parametrize(
    "where", ["colour = 1", "n_rows >", "true; drop table runs", "path > 1", ""]
)
def test_a_wrong_condition_is_explained_and_changes_nothing(copy, where):
    before = copy.outputs()
    assert "--where must be" in write(copy, "--where", where, "--margin", 1, status=1)
    assert copy.outputs() == before


def test_a_condition_may_match_nothing_or_look_into_cells(copy):
    assert write(copy, "--where", "false").startswith("0 tables of 0 documents")
    long = "table_id in (select table_id from cells where row = 13)"
    assert write(copy, "--where", long).startswith("2 tables of 2 documents")


def test_convert_takes_its_formats_from_the_flag_or_the_name(tmp_path):
    pdf = make_pdf(tmp_path / "a.pdf", "apple")
    tablemill("convert", pdf, "--format", "csv,md")
    tablemill("convert", pdf, "-o", tmp_path / "b.xlsx")
    names = {"a.pdf", "a_tables.csv", "a_tables.md", "b.xlsx"}
    assert {path.name for path in tmp_path.iterdir()} == names
    sheet = CalamineWorkbook.from_path(tmp_path / "b.xlsx").get_sheet_by_index(
        0, load_merged_cells=True
    )
    assert sheet.to_python()[-1] == ["apple", 1]
    assert tablemill("convert", pdf, "-o", tmp_path / "c.csv", "--format", "md").exit_code == 2
