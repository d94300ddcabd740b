"""A document stays itself, and counts once, while its share changes."""

import random
import shutil

import pytest

from tablemill.jobs.workers import tasks
from tests.jobs.sites import Site, tablemill

pytestmark = pytest.mark.system  # each test runs the job several times

STOCK = "Item,Amount\nnails,12\nscrews,30\n"
MAP = """
table = "stock"
columns = {{ amount = "number" }}
layout = [{{ files = "{files}", columns.amount = "Amount" }}]
"""
IDS = "select path, doc_id from documents"


@pytest.fixture
def stocked(site):
    site.add("a.pdf", "apple")
    site.add("sub/b.pdf", "bean")
    site.run()
    return site


@pytest.fixture
def parsed(monkeypatch):
    """The names of the files that are handed to the parser from now on."""
    names, parse = [], tasks.parse

    def noting(file, *arguments, **more):
        names.append(file.name)
        return parse(file, *arguments, **more)

    monkeypatch.setattr(tasks, "parse", noting)
    return names


def fresh_like(site, tmp_path):
    fresh = Site(site.share, tmp_path / "fresh")
    fresh.run()
    return fresh


def test_a_moved_file_keeps_its_id_and_takes_its_outputs_along(stocked, parsed):
    ids = dict(stocked.query(IDS))
    (stocked.store / "output/sub/b.pdf/tables/table_001.docx").write_text("my edit")
    (stocked.share / "sub").rename(stocked.share / "other")
    assert stocked.run("--prune").endswith("0 failed, 2 unchanged\n")
    assert dict(stocked.query(IDS)) == {"a.pdf": ids["a.pdf"], "other/b.pdf": ids["sub/b.pdf"]}
    assert stocked.outputs()["other/b.pdf/tables/table_001.docx"] == b"my edit"
    assert not (stocked.store / "output/sub").exists()
    assert parsed == []


def test_a_renamed_file_has_the_outputs_of_its_new_name(stocked, parsed, tmp_path):
    (stocked.share / "a.pdf").rename(stocked.share / "z.pdf")
    stocked.run()
    assert stocked.words() == [("sub/b.pdf", "bean"), ("z.pdf", "apple")]
    assert parsed == []
    assert stocked.outputs() == fresh_like(stocked, tmp_path).outputs()


def test_a_new_file_at_the_path_of_a_moved_one_is_another_document(stocked):
    (stocked.share / "a.pdf").rename(stocked.share / "sub/a.pdf")
    stocked.run()
    stocked.add("a.pdf", "carrot")
    stocked.run()
    assert stocked.words() == [("a.pdf", "carrot"), ("sub/a.pdf", "apple"), ("sub/b.pdf", "bean")]


def test_corrections_follow_a_file_through_its_moves(stocked, parsed):
    [(sha256,)] = stocked.query("select sha256 from documents where path = 'sub/b.pdf'")
    (stocked.store / "corrections.toml").write_text(
        f'[[drop]]\ndocument = "sub/b.pdf"\nsha256 = "{sha256}"\npage = 1\narea = [0, 0, 600, 800]'
    )
    stocked.run()
    parsed.clear()
    for former, folder in [("sub", "second"), ("second", "third")]:
        (stocked.share / former).rename(stocked.share / folder)
        assert stocked.run().startswith("0 documents")
    assert parsed == []
    assert "correction" not in stocked.run("--reader", "pdfplumber")
    assert stocked.words() == [("a.pdf", "apple")]


def test_a_share_mounted_elsewhere_takes_along_its_changed_and_deleted_files(stocked, tmp_path):
    stocked.add("c.pdf", "carrot")
    stocked.add("d.pdf", "date")
    stocked.run()
    ids = dict(stocked.query(IDS))
    moved = Site(stocked.share.rename(tmp_path / "mount"), stocked.store)
    moved.add("c.pdf", "celery")
    (moved.share / "d.pdf").unlink()
    assert moved.run().endswith("2 unchanged, 1 missing\n")
    assert dict(moved.query(IDS)) == ids
    moved.run("--prune")
    assert moved.words() == [("a.pdf", "apple"), ("c.pdf", "celery"), ("sub/b.pdf", "bean")]


def test_a_share_that_is_offline_does_not_follow_one_file_that_another_also_has(stocked, tmp_path):
    stocked.add("c.pdf", "carrot")
    stocked.run()
    stocked.share.rename(tmp_path / "away")
    other = Site(tmp_path / "other", stocked.store)
    other.add("a.pdf", "apple")
    other.run("--prune")
    assert [word for _, word in other.words()] == ["apple", "carrot", "bean"]


@pytest.mark.parametrize("part", ["sub", "sub/b.pdf"])
def test_a_run_on_a_part_of_the_share_changes_nothing(stocked, parsed, part):
    before = stocked.contents()
    Site(stocked.share / part, stocked.store).run("--prune")
    assert (stocked.contents(), parsed) == (before, [])


def test_a_run_on_the_whole_share_takes_over_its_folders_documents(site, parsed):
    site.add("sub/b.pdf", "bean")
    Site(site.share / "sub", site.store).run()
    site.run()
    assert (site.words(), parsed) == ([("sub/b.pdf", "bean")], ["b.pdf"])
    assert "sub/b.pdf/tables.json" in site.outputs()


def test_links_to_a_folder_and_into_it_read_every_file_once(site, tmp_path):
    outer = Site(tmp_path / "outer", site.store)
    outer.add("a.pdf", "apple")
    outer.add("inner/b.pdf", "bean")
    (site.share / "z").symlink_to(outer.share)
    site.run()
    (site.share / "first").symlink_to(outer.share / "inner")
    site.run("--prune")
    assert site.words() == [("first/b.pdf", "bean"), ("z/a.pdf", "apple")]


@pytest.mark.parametrize("reason", ["the link leads nowhere", "the folder is empty"])
def test_prune_keeps_the_documents_of_a_folder_that_is_offline(stocked, tmp_path, reason):
    folder = stocked.share / "sub"
    shutil.rmtree(folder)
    folder.symlink_to(tmp_path / "unmounted") if "link" in reason else folder.mkdir()
    outputs = stocked.outputs()
    assert f"offline: {folder}: {reason}, so --prune keeps its 1 document" in stocked.run("--prune")
    assert (len(stocked.words()), stocked.outputs()) == (2, outputs)
    folder.unlink() if "link" in reason else folder.rmdir()
    assert stocked.run("--prune").endswith("1 pruned\n")


def test_the_summary_names_a_share_that_is_not_mounted(stocked):
    shutil.rmtree(stocked.share)
    stocked.share.mkdir()
    assert stocked.run().splitlines()[0] == (
        f"offline: {stocked.share}/: the folder is empty, "
        "so the store keeps its 2 documents as missing; check its mount"
    )


@pytest.mark.parametrize("rest", ["", "\r\n", "\ufeff"])
def test_an_emptied_csv_file_keeps_its_rows_and_is_reported(site, rest):
    (site.share / "stock.csv").write_text(STOCK)
    site.run()
    (site.share / "stock.csv").write_text(rest, encoding="utf-8")
    assert "stock.csv: the file is empty" in site.run(status=3)
    assert site.query("select sum(value) from facts") == [(42,)]


def counted_paths(site):
    found = tablemill("find", site.store, "screws", "--format", "csv").stdout.splitlines()[1:]
    [(path, total)] = site.query("select path, sum(value) from facts group by path")
    assert (total, len(found), path in found[0]) == (42, 1, True)
    return path


def test_copies_count_once_whatever_becomes_of_the_first(site, parsed):
    for name in "abcde":
        (site.share / f"{name}.csv").write_text(STOCK)
    site.run()
    assert parsed == ["a.csv"]
    first = dict(site.query(IDS))["a.csv"]
    assert site.query("select duplicate_of from documents order by path") == [
        (None,),
        *[(first,)] * 4,
    ]
    assert site.query("select count(distinct doc_id), count(*) from cells") == [(5, 30)]
    assert b'"e.csv"' in site.outputs()["e.csv/tables.json"]
    assert counted_paths(site) == "a.csv"
    (site.share / "a.csv").unlink()
    site.run()
    assert counted_paths(site) == "b.csv"
    (site.share / "b.csv").write_text("Name,Town\nAnn,Oslo\n")
    (site.share / "c.csv").write_text("")
    site.run("--prune", status=3)
    assert counted_paths(site) == "d.csv"


def test_a_later_copy_is_not_parsed_and_has_the_rows_of_a_fresh_run(stocked, parsed, tmp_path):
    shutil.copy(stocked.share / "a.pdf", stocked.share / "z.pdf")
    assert stocked.run().startswith("1 document, 1 page, 1 table")
    assert parsed == []
    assert stocked.contents() == fresh_like(stocked, tmp_path).contents()


def test_each_copy_of_a_damaged_file_is_reported(site):
    for name in "ab":
        (site.share / f"{name}.pdf").write_text("not a PDF")
    site.run(status=3)
    assert site.statuses() == {"a.pdf": "failed", "b.pdf": "failed"}


@pytest.mark.parametrize("files", ["*", "b.csv"])
def test_load_takes_one_of_the_copies_that_its_map_names(site, tmp_path, files):
    for name in "ab":
        (site.share / f"{name}.csv").write_text(STOCK)
    site.run("--format", "none")
    (tmp_path / "map.toml").write_text(MAP.format(files=files))
    result = tablemill("load", site.store, tmp_path / "map.toml", "-o", tmp_path / "out.duckdb")
    assert "2 rows from 1 table" in result.output


def change_at_random(site, rng, tmp_path):
    """Make one change, and return the site as it is afterwards."""
    files = sorted(site.share.rglob("*.pdf"))
    file, path = rng.choice(files), f"{rng.choice(['x', 'y', 'x/z'])}/{rng.choice('abcd')}.pdf"
    target = site.share / path
    target.parent.mkdir(parents=True, exist_ok=True)
    match rng.choice(["write", "move", "move", "copy", "delete", "mount", "part"]):
        case "write":
            site.add(path, f"word{rng.randrange(6)}")
        case "move":
            file.replace(target)
        case "copy":
            target.write_bytes(file.read_bytes())
        case "delete" if len(files) > 2:
            file.unlink()
        case "mount":
            site.run()
            return Site(site.share.rename(tmp_path / f"mount{rng.random()}"), site.store)
        case "part":
            Site(file.parent, site.store).run()
    return site


def live_rows(site):
    return [
        site.query(f"{query} order by all")
        for query in (
            "select root, path, sha256, status, duplicate_of is null from documents",
            "select path, row, col, text from cells join documents using (doc_id)",
            "select path, row, col, value from facts",
        )
    ]


@pytest.mark.parametrize("seed", [2])
def test_any_changes_and_runs_leave_the_rows_of_one_fresh_run(site, tmp_path, seed):
    rng = random.Random(seed)
    for number, folder in enumerate(["x", "y", "x/z", "x", "y"]):
        site.add(f"{folder}/{number}.pdf", f"word{number}")
        (site.share / folder / "notes.txt").touch()  # an empty folder would count as offline
    for _ in range(4):
        site.run(*["--prune"] * rng.randrange(2))
        for _ in range(3):
            site = change_at_random(site, rng, tmp_path)
    site.run("--prune")
    assert live_rows(site) == live_rows(fresh_like(site, tmp_path))
    assert len([name for name in site.outputs() if "tables.json" in name]) == len(site.statuses())
