"""The child compiles kernels for the kind of file at hand, and no document pays for it."""

import os
import signal

import pytest

from tablemill.jobs.parser.messages import CompileRequest
from tablemill.jobs.parser.process import Child
from tests.jobs.processes import finish, start, survivors, wait_until

pytestmark = pytest.mark.system  # many whole runs


@pytest.mark.usefixtures("faulty_parser")
def test_a_pdf_asks_only_for_the_kernels_of_pdfs_and_only_once(site, monkeypatch):
    send, sent = Child.send, []
    monkeypatch.setattr(Child, "send", lambda child, what: sent.append(what) or send(child, what))
    site.add("a.pdf", "apple")
    site.add("b.pdf", "bean")
    site.run()
    assert [each.kind for each in sent if isinstance(each, CompileRequest)] == ["pdf"]


@pytest.mark.usefixtures("faulty_parser")
def test_slow_compiling_counts_against_no_timeout_and_no_turn(site, monkeypatch):
    monkeypatch.setenv("TABLEMILL_TEST_COMPILER", "slow")
    site.add("a.pdf", "apple")
    site.run("--timeout", 4)
    assert site.last_run()["stage_seconds"]["extract"] < 5


@pytest.mark.usefixtures("faulty_parser")
def test_a_failure_to_compile_stops_the_run_and_blames_no_document(site, monkeypatch):
    monkeypatch.setenv("TABLEMILL_TEST_COMPILER", "broken")
    site.add("a.pdf", "apple")
    assert "The parser could not start" in site.run(status=1)


@pytest.mark.system
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_during_the_first_compile_ends_the_compilers_in_silence(site, monkeypatch, jobs):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(site.share.with_name("kernels")))
    site.add("a.pdf", "apple")
    site.add("b.pdf", "bean")
    process = start(site, "--jobs", jobs)
    wait_until(lambda: any("list" in other.cmdline() for other in survivors(site)))
    os.killpg(process.pid, signal.SIGINT)
    assert finish(process, status=1).split("install.")[1].strip() == "Aborted!"
    wait_until(lambda: not survivors(site), seconds=5)
