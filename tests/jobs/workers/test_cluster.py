"""A real `dask scheduler` and two `dask worker` processes, all on 127.0.0.1."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

import pytest

from tablemill.jobs.errors import JobError
from tablemill.jobs.options import Options
from tablemill.jobs.workers.pool import open_workers
from tests.jobs.parser.test_bad_files import LIMITS, add_troublemakers, check_troublemakers
from tests.jobs.pdfs import make_corpus
from tests.jobs.processes import faulty_path, finish, start, wait_until
from tests.jobs.sites import Site
from tests.jobs.workers.test_memory import check_that_a_killer_fails_alone

pytestmark = pytest.mark.system

LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


@pytest.fixture
def cluster(tmp_path, request):
    from distributed import Client

    def dask(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOCAL, "--scheduler-file", contact]
        process = stack.enter_context(subprocess.Popen(command, env=environment, cwd=tmp_path))
        stack.callback(process.kill)
        return process

    contact = tmp_path / "scheduler.json"
    environment = os.environ | {
        "PYTHONPATH": faulty_path(),
        "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1",
    }
    supervision = getattr(request, "param", "--no-nanny")
    with ExitStack() as stack:
        scheduler = dask("scheduler", "--port", "0")
        workers = [dask("worker", "--nthreads", "1", supervision) for _ in range(2)]
        with Client(scheduler_file=str(contact), set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield Cluster(json.loads(contact.read_text())["address"], scheduler, workers)


@pytest.mark.parametrize("cluster", ["--nanny"], indirect=True)  # its workers are daemonic
def test_a_crash_a_hang_and_a_blow_up_each_cost_one_document_on_dask(site, cluster):
    add_troublemakers(site)
    summary = finish(start(site, "--scheduler", cluster.address, *LIMITS), status=3)
    check_troublemakers(site, summary)


def test_a_document_that_kills_its_worker_fails_alone_on_dask(site, cluster):
    check_that_a_killer_fails_alone(site, "--scheduler", cluster.address)


def test_a_worker_killed_in_mid_run_changes_nothing(site, cluster, tmp_path):
    make_corpus(site.share, 120, n_pages=8)
    site.run()
    remote = Site(site.share, tmp_path / "remote")
    process = start(remote, "--scheduler", cluster.address)
    wait_until(lambda: any(remote.store.glob("output/*/*/tables.json")))
    cluster.workers[0].kill()
    assert not (remote.store / "catalog.duckdb").exists()
    assert finish(process).startswith("120 documents, 960 pages")
    assert remote.contents() == site.contents()


def test_a_task_that_keeps_killing_its_worker_ends_the_run(cluster):
    with (
        pytest.raises(JobError, match="workers kept dying"),
        open_workers(Options(scheduler=cluster.address), n_wanted=2) as workers,
    ):
        list(workers.run([partial(os._exit, 1)]))


def test_a_lone_worker_does_the_work_and_the_end_of_its_scheduler_is_named(cluster):
    cluster.workers[1].kill()
    cluster.workers[1].wait()
    with (
        pytest.raises(JobError, match="Start it and run again"),
        open_workers(Options(scheduler=cluster.address), n_wanted=1) as workers,
    ):
        assert list(workers.run([os.getpid])) == [cluster.workers[0].pid]
        cluster.scheduler.kill()
        list(workers.run([os.getpid]))
