"""However a run ends, readers see a complete state and the next run finishes the work."""

import errno
import os
import random
import resource
import signal
import subprocess
import threading
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from tablemill import sql
from tablemill.jobs.workers import backlog, shard, tasks
from tests.jobs.kills import Night
from tests.jobs.pdfs import make_corpus
from tests.jobs.processes import finish, readers_of, start, survivors, wait_until
from tests.jobs.sites import Site

pytestmark = pytest.mark.system  # each test runs the job several times


def fill_disk_at(monkeypatch, nth_rename: int) -> None:
    """Every file and shard takes effect by a rename, so these are all the points that matter."""
    renames = count(1)

    def until_full(rename):
        def wrapper(path, target):
            if next(renames) >= nth_rename:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(target))
            return rename(path, target)

        return wrapper

    monkeypatch.setattr(Path, "rename", until_full(Path.rename))
    monkeypatch.setattr(Path, "replace", until_full(Path.replace))


@pytest.mark.parametrize("nth_rename", [2, 4, 5], ids=["an output", "the shard", "the catalog"])
def test_a_full_disk_changes_no_row_and_the_next_run_finishes(site, monkeypatch, nth_rename):
    site.add("a.pdf", "apple")
    site.run()
    site.add("a.pdf", "avocado", n_pages=2)
    with monkeypatch.context() as patch:
        fill_disk_at(patch, nth_rename)
        assert "No space left on device" in site.run(status=1)
    assert site.words() == [("a.pdf", "apple")]
    assert site.run().startswith("1 document, 2 pages, 2 tables")
    assert (site.words(), len(site.outputs())) == ([("a.pdf", "avocado")], 3)


def test_finished_shards_are_taken_over_and_not_redone(site, monkeypatch):
    make_corpus(site.share, 3)
    monkeypatch.setattr(tasks, "TURN_SECONDS", 0)
    monkeypatch.setattr(backlog, "SHARD_ROWS", 2 * tasks.ROWS_PER_DOCUMENT)
    with monkeypatch.context() as patch:
        fill_disk_at(patch, 7)  # after the marker, two documents' files and their shard
        site.run(status=1)
    (finished,) = site.shards()
    assert site.run().startswith("3 documents")
    assert site.query("select shard, n_documents from ledger.shards order by shard") == [
        (finished, 2),
        (max(site.shards()), 1),
    ]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("how", ["ctrl-c", "kill -9"])
def test_no_process_outlives_a_run_that_is_stopped_in_a_hanging_parse(site, how, jobs):
    make_corpus(site.share, 4)
    site.add("hang.pdf", "apple")
    process = start(site, "--jobs", jobs, faulty=True)
    wait_until(lambda: any("child" in str(other.cmdline()) for other in survivors(site)))
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(timeout=4)
    if how == "ctrl-c":
        os.killpg(process.pid, signal.SIGINT)
        assert finish(process, status=1).strip() == "Aborted!"
    else:
        process.kill()
        finish(process, status=-signal.SIGKILL)
    wait_until(lambda: not survivors(site), seconds=5)
    site.run()
    assert set(site.statuses().values()) == {"ok"}


def test_a_rerun_after_kill_9_ends_as_an_undisturbed_run_does(tmp_path):
    night, moments = Night.rehearse(tmp_path), random.Random(4)
    for _ in range(5):
        night.kill_and_rerun(moments.uniform(0.3, 1))


def test_two_workers_share_a_long_document_and_give_the_rows_of_one(site, tmp_path):
    slow = site.add("slow.pdf", "apple", n_pages=50)
    make_corpus(site.share, 6)
    site.run()
    shared = Site(site.share, tmp_path / "shared")
    process, readers = start(shared, "--jobs", 2, faulty=True), set()
    while process.poll() is None:
        readers |= readers_of(slow, shared)
    finish(process)
    assert len(readers) == 2
    assert shared.contents() == site.contents()


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("room", [1000, 100_000], ids=["for no shard", "for no catalog"])
def test_writes_that_the_system_really_refuses_end_the_run_cleanly(site, room, jobs):
    make_corpus(site.share, 4)
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
    output = finish(start(site, "--jobs", jobs, preexec_fn=limit), status=1)
    assert output.startswith("Error: ") and "File too large" in output
    assert site.run().startswith("4 documents, 4 pages, 4 tables")


def test_ctrl_c_in_a_query_stops_the_run_and_blames_no_document(site, monkeypatch):
    def slow_query(*_, **__):
        db = sql.connect().execute("set threads = 1")  # as the stages do
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        db.sql("select sum(hash(range)) from range(3_000_000_000)").fetchall()

    site.add("a.pdf", "apple")
    monkeypatch.setattr(shard, "derive_corrected", slow_query)
    assert site.run(status=1).strip() == "Aborted!"
    assert site.shards() == set()
