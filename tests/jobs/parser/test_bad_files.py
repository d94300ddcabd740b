"""A bad file costs that file only, and is named with its cause and remedy."""

import re

import pytest

from tablemill.jobs.options import Options
from tablemill.jobs.parser.supervisor import parse
from tablemill.jobs.user_files import read_passwords
from tablemill.jobs.workers import shard
from tests.jobs.processes import finish, start, survivors, wait_until
from tests.jobs.sites import Site

pytestmark = pytest.mark.system  # many whole runs

LIMITS = ("--timeout", 3, "--max-memory", "600M")


def add_troublemakers(site: Site) -> None:
    for name in ("crash", "hang", "balloon", "good1", "good2", "good3"):
        site.add(f"{name}.pdf", name)


def check_troublemakers(site: Site, summary: str) -> None:
    assert site.words() == [(f"good{k}.pdf", f"good{k}") for k in (1, 2, 3)]
    assert f"{site.share}/crash.pdf: parsing crashed (exit status -11)" in summary
    assert f"{site.share}/hang.pdf: parsing made no progress for 3 s; raise --timeout" in summary
    assert f"{site.share}/balloon.pdf: parsing took over 600 MiB; raise --max-memory" in summary


def test_a_crash_a_hang_and_a_blow_up_each_cost_one_document_on_loky(site):
    add_troublemakers(site)
    check_troublemakers(site, finish(start(site, "--jobs", 2, *LIMITS, faulty=True), status=3))
    wait_until(lambda: not survivors(site), seconds=5)


def test_a_failure_of_io_is_tried_on_three_more_runs(site, faulty_parser):
    site.add("offline.pdf", "apple")
    for _ in range(4):
        assert "cannot be read (Input/output error)" in site.run(status=3)
    assert site.run().startswith("0 documents")


def test_a_file_that_crashes_pdfium_is_read_by_pdfplumber(site, faulty_parser):
    site.add("pdfium_crash.pdf", "apple")
    site.run()
    assert site.words() == [("pdfium_crash.pdf", "apple")]


def test_a_file_that_pdfium_refuses_is_read_by_pdfplumber(site):
    source = site.add("a.pdf", "apple")
    # Without a page tree, pdfplumber still finds the pages among the objects.
    source.write_bytes(re.sub(rb"/Pages (\d+ 0 R)", rb"/Pagez \1", source.read_bytes()))
    site.run()
    assert site.words() == [("a.pdf", "apple")]


def test_one_bad_page_makes_a_document_partial(site):
    source = site.add("a.pdf", "apple", n_pages=3)
    lost_page = rb"(/Kids \[ \d+ 0 R )\d( 0 R)", rb"\g<1>0\2"
    source.write_bytes(re.sub(*lost_page, source.read_bytes()))
    assert "a.pdf: unreadable: page 2 (" in site.run()
    assert site.statuses() == {"a.pdf": "partial"}
    assert site.query("select status from pages order by page") == [("ok",), ("failed",), ("ok",)]


def test_the_time_limit_follows_progress(site):
    source, options = site.add("long.pdf", "apple", n_pages=2500), Options(timeout=0.3)
    assert parse(source, options).n_pages == 2500


def test_a_memory_limit_below_the_parsers_own_size_stops_the_run(site):
    site.add("a.pdf", "apple")
    refusal = site.run("--max-memory", "10M", status=1)
    site.run("--max-memory", refusal.partition("Raise --max-memory to ")[2].split()[0])
    assert site.words() == [("a.pdf", "apple")]


def test_a_document_that_breaks_a_later_stage_costs_its_shard_nothing(site, monkeypatch):
    write_folder = shard.write_folder

    def choke_on_b(folder, name, *more, **keywords):
        if name == "b.pdf":
            raise ValueError("choked")
        return write_folder(folder, name, *more, **keywords)

    monkeypatch.setattr(shard, "write_folder", choke_on_b)
    for name in "abc":
        site.add(f"{name}.pdf", name)
    assert "b.pdf: its tables could not be assembled (ValueError('choked'))" in site.run(status=3)
    assert site.words() == [("a.pdf", "a"), ("c.pdf", "c")]


def test_a_new_password_opens_its_file_and_is_written_nowhere(site, tmp_path):
    site.add("a.pdf", "apple", password="open sesame")
    passwords = tmp_path / "passwords.txt"
    passwords.write_text("wrong mellon\n")
    output = site.run("--password-file", passwords, status=3)
    assert "a.pdf: the PDF needs a password" in output
    passwords.write_text("wrong mellon\nopen sesame\n")
    output += site.run("--password-file", passwords)
    assert site.words() == [("a.pdf", "apple")]
    stored = b"".join(path.read_bytes() for path in site.store.rglob("*") if path.is_file())
    assert not re.search(b"sesame|mellon", stored + output.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_password_file_may_come_from_windows(tmp_path, encoding):
    (tmp_path / "passwords").write_bytes("密码\r\n\r\nspace \r\n".encode(encoding))
    assert read_passwords(tmp_path / "passwords") == ["密码", "space ", "space"]
