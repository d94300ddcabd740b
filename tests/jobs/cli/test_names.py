"""Any name that a file system allows, in the sources and in the store's own path."""

import os

import pytest

from tests.jobs.sites import Site, tablemill

pytestmark = pytest.mark.system  # many whole runs

NOT_UTF8 = os.fsdecode(b"\xb1\xed\xb8\xf1")
NAMES = [
    "UPPER.PDF",
    "two words.pdf",
    'it\'s "quoted".pdf',
    "[a]*?{b}.pdf",
    "招标/文件.pdf",
    "отчёт.pdf",
    "-dash.pdf",
    "line\nbreak.pdf",
    "长" * 83 + ".pdf",
]


def test_ordinary_names_are_converted_under_their_own_paths(site):
    for name in NAMES:
        site.add(name, "apple")
    site.run()
    assert site.statuses() == dict.fromkeys(NAMES, "ok")
    assert {f"{name}/tables.json" for name in NAMES} <= site.outputs().keys()


def test_names_that_are_not_utf8_are_spelled_out_and_kept_apart(site):
    site.add(os.fsdecode(b"\xff.pdf"), "bytes")
    site.add("\\xff.pdf", "letters")
    site.add(f"{NOT_UTF8 * 60}.pdf", "long")
    site.run()
    assert site.words()[1:] == [("\\xff.pdf", "bytes"), ("\\xff.pdf", "letters")]
    assert len(site.outputs()) == 6
    assert site.run().endswith("3 unchanged\n")


@pytest.mark.parametrize("name", ["it's [a]* {b} k=v 库", "why?", NOT_UTF8, "back\\slash[1]"])
def test_the_store_and_the_source_may_have_any_path(tmp_path, name):
    site = Site(tmp_path / name / f"in {name}", tmp_path / name / name)
    site.add("a.pdf", "apple")
    site.add("b.pdf", "bean")
    site.run()
    site.add("b.pdf", "broccoli")
    site.run()
    assert site.words() == [("a.pdf", "apple"), ("b.pdf", "broccoli")]


def test_lock_files_forks_pipes_and_links_that_loop_are_passed_over(site, tmp_path):
    site.add("sub/a.pdf", "apple")
    Site(tmp_path / "elsewhere", site.store).add("b.pdf", "bean")
    (site.share / "~$a.pdf").write_text("lock")
    (site.share / "._a.pdf").write_text("fork")
    os.mkfifo(site.share / "pipe.pdf")
    links = {"sub/loop": "..", "again": "sub", "up": "..", "gone.pdf": "nowhere", "self": "self"}
    for link, target in (links | {"linked": "../elsewhere"}).items():
        (site.share / link).symlink_to(target)
    assert site.run().endswith("0 failed, 5 skipped\n")
    assert site.words() == [("linked/b.pdf", "bean"), ("sub/a.pdf", "apple")]


def test_a_store_inside_its_source_is_not_input(site):
    inner = Site(site.share, site.share / "store")
    inner.add("a.pdf", "apple")
    inner.run()
    inner.add("store/output/printed.pdf", "bean")
    assert inner.run().endswith("0 failed, 1 unchanged\n")


def test_two_sources_never_share_an_output_folder(tmp_path):
    sites = [Site(tmp_path / parent / "in", tmp_path / "store") for parent in "xyz"]
    for site in sites:
        site.add("a.pdf", "apple")
    for name in ("B.pdf", "b.pdf"):
        sites[0].add(name, "bean")
    tablemill("run", *(site.share for site in sites), "-o", tmp_path / "store", "--jobs", 1)
    *plain, (last, doc_id) = site.query("select output, doc_id from documents order by root, path")
    assert [output for output, _ in plain] == ["B.pdf", "a.pdf", "in/b.pdf", "in/a.pdf"]
    assert last == f"{doc_id}-2/a.pdf"
    assert len(site.outputs()) == 10
