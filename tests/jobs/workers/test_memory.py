"""A document that outgrows the memory after parsing fails alone."""

import os
import shutil
from functools import partial
from pathlib import Path

import duckdb
import pytest

from tablemill.jobs.errors import JobError
from tablemill.jobs.options import Options
from tablemill.jobs.stages import memory
from tablemill.jobs.stages.steps import StepRunner
from tablemill.jobs.workers.pool import open_workers
from tests.jobs.processes import finish, start
from tests.jobs.sites import Site

pytestmark = pytest.mark.system  # many whole runs

SPARSE = Path(__file__).parents[2] / "faults/values/sparse_2800.xlsx"


def check_that_a_killer_fails_alone(site: Site, *flags: object) -> None:
    site.add("a.pdf", "apple")
    site.add("killer.pdf", "kiwi")
    summary = finish(start(site, *flags, faulty=True), status=3)
    assert "killer.pdf: building its tables was killed" in summary
    assert site.statuses() == {"a.pdf": "ok", "killer.pdf": "failed"}
    assert site.words() == [("a.pdf", "apple")]


def test_a_huge_table_that_is_nearly_empty_is_refused(site):
    shutil.copy(SPARSE, site.share)
    assert "2,801 rows and 2,801 columns has only 8,401 filled cells" in site.run(status=3)


def test_a_document_that_outgrows_the_limit_after_parsing_fails_alone(site):
    size = 1200
    rows = [f"Guest {n},{',' * n}1{',' * (size - n - 1)}" for n in range(size)]
    header = ",".join(f"Room {n}" for n in range(size + 1))
    (site.share / "rooms.csv").write_text("\n".join([header, *rows]))
    site.add("a.pdf", "apple")
    summary = site.run("--max-memory", "600M", status=3)
    assert "rooms.csv: building its tables took over 600 MiB; raise --max-memory" in summary
    assert site.words() == [("a.pdf", "apple")]


def test_a_large_document_that_fits_gives_the_same_rows_in_its_own_process(
    site, tmp_path, monkeypatch
):
    site.add("a.pdf", "apple")
    site.run()
    monkeypatch.setattr(memory, "BYTES_PER_SLOT", 1 << 40)
    monkeypatch.setattr(StepRunner, "build", None)  # so this process cannot do the work
    apart = Site(site.share, tmp_path / "apart")
    apart.run()
    assert apart.contents() == site.contents()


def test_a_step_is_held_to_the_limit():
    with StepRunner({}, 50 << 20) as runner, pytest.raises(duckdb.OutOfMemoryException):
        runner.db.execute("create table pairs as from range(10_000) a, range(10_000) b")


def test_a_document_that_kills_its_worker_fails_alone(site):
    check_that_a_killer_fails_alone(site, "--jobs", 2)


def test_a_task_that_keeps_killing_its_worker_ends_the_run():
    with (
        pytest.raises(JobError, match="Workers keep being killed"),
        open_workers(Options(jobs=2), n_wanted=2) as workers,
    ):
        list(workers.run([partial(os._exit, 1)]))
