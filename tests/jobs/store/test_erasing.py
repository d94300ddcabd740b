import shutil
import sys

import pytest

import tablemill as api
from tests.jobs.sites import Site, tablemill
from tests.jobs.store.traces import traces

pytestmark = pytest.mark.system  # each test runs the job several times

SECRET = "hr/payroll.csv"
MARKERS = ("Quixote", "payroll")
KEPT = [("kept.csv", "North")]
ROWS = "select path, text from cells join documents using (doc_id) where row = 1 and col = 0"


def stock(site: Site, path: str, word: str) -> None:
    (site.share / path).parent.mkdir(exist_ok=True)
    (site.share / path).write_text(f"Name,Pay\n{word},10\nSouth,7\nWest,5\n")


@pytest.fixture(scope="module")
def history(tmp_path_factory) -> Site:
    """The secret is in a shard in use, as a dead version, in a retired one, and in `changes`."""
    folder = tmp_path_factory.mktemp("history")
    site = Site(folder / "share", folder / "store")
    site.share.mkdir()
    stock(site, "kept.csv", "North")
    for word in ("Quixote A", "Quixote BB", "Quixote CCC"):
        stock(site, SECRET, word)
        site.run()
    places = {name.split("/")[0] for name in traces(site.store, "Quixote")}
    assert places == {"parquet", "output", "catalog.duckdb"}
    return site


@pytest.fixture
def used(history, tmp_path) -> Site:
    stock(history, SECRET, "Quixote CCC")
    return Site(history.share, shutil.copytree(history.store, tmp_path / "store"))


def test_forget_leaves_no_byte_and_says_that_the_source_is_still_there(used):
    (used.store / "work").mkdir()
    (used.store / "work" / "parsed").write_text("Quixote")
    (used.store / "catalog.duckdb.wal").write_text("Quixote")
    result = tablemill("forget", used.store, used.share / "hr")
    assert f"source: {used.share / SECRET}: it is still there" in result.output
    assert traces(used.store, *MARKERS) == set()
    assert used.query(ROWS) == KEPT
    assert used.query("select path from changes") == [("kept.csv",)]
    assert used.run().startswith("1 document,")


def test_a_pdf_that_was_a_source_by_itself_leaves_the_runs_and_the_review_page(site):
    source = site.add("payroll.pdf", "Quixote")
    Site(source, site.store).run()
    tablemill("review", site.store)
    assert "review.html" in traces(site.store, "Quixote")
    assert api.forget(site.store, "payroll.pdf").forgotten == [str(source)]
    assert traces(site.store, *MARKERS) == set()
    assert site.query("select count(*) from cells") == [(0,)]


def test_a_moved_document_leaves_neither_name_and_its_copy_is_named(site):
    stock(site, SECRET, "North")
    stock(site, "kept.csv", "North")
    entry = f'[[split]]\ndocument = "{SECRET}"\nsha256 = "{"0" * 16}"\npage = 2\n'
    site.run()
    (site.store / "corrections.toml").write_text(entry)
    (site.share / SECRET).rename(site.share / "Quixote.csv")
    site.run()
    said = tablemill("forget", site.store, "Quixote.csv").output
    assert f"copy: {site.share}/kept.csv: it has the same content" in said
    assert "corrections.toml names it" in said
    assert traces(site.store, *MARKERS) == {"corrections.toml"}
    assert site.query(ROWS) == KEPT


def test_forget_deletes_a_damaged_shard_that_holds_the_document(used):
    for file in used.store.glob("parquet/*/cells.parquet"):
        file.write_bytes(file.read_bytes()[:-20])
    api.forget(used.store, SECRET)
    assert traces(used.store, *MARKERS) == set()
    used.run()
    assert KEPT[0] in used.query(ROWS)


def test_prune_leaves_no_byte(used):
    shutil.rmtree(used.share / "hr")
    used.run("--prune")
    assert traces(used.store, *MARKERS) == set()
    assert used.query(ROWS) == KEPT
    assert "pruned, of which nothing is kept" in tablemill("diff", used.store).output


@pytest.mark.parametrize(
    "step", ["store.erasure.remove_folder", "stages.erase.tidy_shards", "stages.erase._delete"]
)
def test_the_next_run_finishes_an_erasure_that_was_cut_short(used, step, monkeypatch):
    (used.share / SECRET).unlink()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(f"tablemill.jobs.{step}", lambda *_, **__: 1 / 0)
        api.forget(used.store, used.share / SECRET)
    assert traces(used.store, "Quixote")
    assert used.run().startswith("0 documents")
    assert traces(used.store, *MARKERS) == set()
    assert used.query(ROWS) == KEPT


def run_until(step: str, site: Site, monkeypatch) -> None:
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(f"tablemill.jobs.{step}", lambda *_, **__: sys.exit())
        api.run(site.share, site.store, jobs=1)


@pytest.mark.parametrize("command", ["forget", "prune"])
def test_erasing_finds_the_folders_that_a_killed_run_made_or_moved(site, command, monkeypatch):
    stock(site, "kept.csv", "North")
    stock(site, "draft.csv", "Quixote A")
    site.run()
    (site.share / "draft.csv").rename(site.share / "payroll.csv")
    stock(site, SECRET, "Quixote BB")
    run_until("store.shards.ShardDraft.commit", site, monkeypatch)
    assert {"payroll.csv/tables.json", f"{SECRET}/tables.json"} <= {*site.outputs()}
    with (site.store / "claims.jsonl").open("a") as claims:
        claims.write('{"doc_id": "cut sh')
    shutil.rmtree(site.share / "hr")
    (site.share / "payroll.csv").unlink()
    site.run("--prune") if command == "prune" else api.forget(site.store, "draft.csv")
    assert traces(site.store, *MARKERS) == set()
    assert [folder.name for folder in site.store.glob("output/*")] == ["kept.csv"]


def test_an_edited_file_follows_a_move_that_a_killed_run_began(site, monkeypatch):
    stock(site, "a.csv", "North")
    site.run()
    (site.store / "output/a.csv/tables/table_001.docx").write_text("mine")
    (site.share / "a.csv").rename(site.share / "b.csv")
    run_until("run.make_plan", site, monkeypatch)
    (site.share / "b.csv").rename(site.share / "c.csv")
    site.run()
    assert site.outputs()["c.csv/tables/table_001.docx"] == b"mine"
    assert [folder.name for folder in site.store.glob("output/*")] == ["c.csv"]


@pytest.mark.parametrize("force", [False, True])
def test_forget_names_edited_outputs_and_corrections_which_are_the_users(used, force):
    (used.store / "output" / SECRET / "tables.json").write_text("Quixote, edited")
    entry = f'[[split]]\ndocument = "{SECRET}"\nsha256 = "{"0" * 16}"\npage = 2\n'
    (used.store / "corrections.toml").write_text(entry)
    said = tablemill("forget", used.store, used.share / SECRET, *["--force"] * force).output
    assert "corrections.toml names it" in said
    assert (f"kept the edited output/{SECRET}/tables.json" in said) is not force
    assert traces(used.store, "Quixote") == (set() if force else {f"output/{SECRET}/tables.json"})
    assert (used.store / "corrections.toml").read_text() == entry


def test_a_name_that_means_another_file_in_the_working_folder_is_refused(site, monkeypatch):
    stock(site, "a.csv", "North")
    stock(site, "sub/a.csv", "East")
    site.run()
    monkeypatch.chdir(site.share / "sub")
    assert "could mean several places" in tablemill("forget", site.store, "a.csv").output
    assert len(site.statuses()) == 2


@pytest.mark.parametrize("wrong", ["h", "hr/pay", "", ".", "%"])
def test_one_wrong_name_forgets_nothing(used, wrong):
    assert tablemill("forget", used.store, "kept.csv", wrong).exit_code == 1
    assert KEPT[0] in used.query(ROWS)
