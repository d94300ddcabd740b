"""The functions work from several threads at once, and after a fork."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

import tablemill
from tablemill.jobs.parser.supervisor import SUPERVISOR
from tests.jobs.processes import wait_until
from tests.jobs.sites import WORDS

pytestmark = pytest.mark.system


def use_every_function(site, name: str) -> None:
    store = site.store / name
    assert len(tablemill.read(site.share / "a.pdf")) == 1
    assert tablemill.run(site.share, store, jobs=2).documents == 2
    assert tablemill.write(store, formats="csv").tables == 2
    assert len(tablemill.find(store, "apple")) == 1
    assert tablemill.connect(store).sql(WORDS).fetchall() == [("a.pdf", "apple"), ("b.pdf", "bean")]


@pytest.fixture(autouse=True)
def documents(site):
    site.add("a.pdf", "apple")
    site.add("b.pdf", "bean")


def parsers() -> set[int]:
    children = psutil.Process().children(recursive=True)
    return {each.pid for each in children if "tablemill.jobs.parser.child" in each.cmdline()}


def test_threads_work_at_once_and_leave_no_parser_behind(site):
    before = parsers()
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(partial(use_every_function, site), "xy"))
    wait_until(lambda: parsers() <= before, seconds=10)


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.parametrize("is_daemon", [False, True])
def test_a_fork_works_and_leaves_its_parents_parser_alone(site, is_daemon):
    use_every_function(site, "parent")
    parser = SUPERVISOR.start_child()
    fork = multiprocessing.get_context("fork").Process(
        target=use_every_function, args=(site, "fork"), daemon=is_daemon
    )
    fork.start()
    fork.join(timeout=120)
    fork.kill()
    assert fork.exitcode == 0
    assert len(tablemill.read(site.share / "a.pdf")) == 1
    assert SUPERVISOR.start_child() is parser
