"""Run tasks in this process, in loky's processes or on a Dask cluster, all through joblib."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed
from joblib.parallel import LokyBackend

from tablemill.jobs.errors import JobError
from tablemill.jobs.options import Options
from tablemill.jobs.parser.child import follow_parent
from tablemill.jobs.parser.supervisor import SUPERVISOR

MAX_LOSSES = 3  # of one task, with its worker

Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    count: int
    backend: Any

    def run(self, tasks: Iterable[Callable[[], Result]]) -> Iterator[Result]:
        """Yield results as they are ready. Tasks are drawn just ahead of the workers.

        If a worker is killed, the tasks under way go to new workers, as they do on Dask.
        """
        numbered, n_losses = enumerate(tasks), Counter[int]()
        under_way: dict[int, Callable[[], Result]] = {}

        def draw() -> Iterator[Any]:
            for number, task in chain(list(under_way.items()), numbered):
                under_way[number] = task
                yield delayed(_call)(number, task)

        while True:
            pool = Parallel(self.count, self.backend, return_as="generator_unordered", batch_size=1)
            try:
                for number, result in pool(draw()):
                    del under_way[number]
                    yield result
                return
            except BrokenProcessPool as error:
                n_losses.update(list(under_way))
                if max(n_losses.values(), default=MAX_LOSSES) >= MAX_LOSSES:
                    raise JobError(
                        "Workers keep being killed, perhaps for lack of memory. Run again with "
                        "fewer --jobs; finished work is kept."
                    ) from error


def _call(number: int, task: Callable[[], Result]) -> tuple[int, Result]:
    return number, task()


@contextmanager
def open_workers(options: Options, n_wanted: int) -> Iterator[Workers]:
    """Provide the workers. On one machine at most `n_wanted`, as each takes seconds to start."""
    if options.scheduler:
        with _cluster_backend(options.scheduler) as backend:
            yield Workers(backend.effective_n_jobs(-1), backend)
    else:
        backend = LokyBackend(nesting_level=0, initializer=_start_worker, initargs=(os.getpid(),))
        yield Workers(min(options.jobs or cpu_count(), n_wanted), backend)


def _start_worker(coordinator_pid: int) -> None:
    follow_parent(coordinator_pid)
    SUPERVISOR.start_child()  # so that it is ready when another worker hands pages back


def _cluster_backend(address: str) -> Any:
    try:
        from tablemill.jobs.workers.cluster import connect
    except ImportError as error:
        raise JobError("--scheduler needs Dask: pip install 'tablemill[cluster]'") from error
    return connect(address)
