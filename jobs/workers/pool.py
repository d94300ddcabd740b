"""Run tasks in this process, in loky's processes or on a Dask cluster, all through joblib."""

import atexit
import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from multiprocessing import current_process
from typing import Any, TypeVar

from joblib import Parallel, ParallelBackendBase, cpu_count, delayed
from joblib.externals.loky import ProcessPoolExecutor

from tablemill.jobs.errors import JobError
from tablemill.jobs.interpreter import hide_pandas
from tablemill.jobs.options import Options
from tablemill.jobs.parser.child import follow_parent
from tablemill.jobs.parser.process import ONE_THREAD
from tablemill.jobs.parser.supervisor import SUPERVISOR

MAX_LOSSES = 3  # of one task, with its worker

Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    count: int
    backend: Any
    n_cores: int = 1  # that the job may use, and so a worker while the others are idle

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
        most = 1 if current_process().daemon else n_wanted  # a daemon may have no workers
        n_cores = options.jobs or cpu_count()
        count = min(n_cores, most)
        backend = LocalBackend(nesting_level=0) if count > 1 else "sequential"
        yield Workers(count, backend, n_cores)


class LocalBackend(ParallelBackendBase):  # type: ignore[misc]
    """Submits joblib's calls to loky processes that end with the job.

    joblib's own back end keeps one pool for the whole program. Jobs in other threads would share
    its fate, and a forked process would wait five minutes for it before it could end.
    """

    supports_retrieve_callback = True

    def effective_n_jobs(self, n_jobs: int) -> int:
        return n_jobs

    def configure(self, n_jobs: int = 1, *_: object, **__: object) -> int:
        # loky replaces a worker that has grown, as a large shard makes it, and warns of a leak.
        warnings.filterwarnings("ignore", "A worker stopped while", module=r"joblib\.")
        self._pool = ProcessPoolExecutor(
            n_jobs, initializer=_start_worker, initargs=(os.getpid(),), env=ONE_THREAD
        )
        return n_jobs

    def submit(self, func: Callable[[], object], callback: Callable[[Any], None]) -> Any:
        future = self._pool.submit(func)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Any) -> object:
        return future.result()

    def abort_everything(self, ensure_ready: bool = True) -> None:
        self._pool.shutdown(kill_workers=True)

    def terminate(self) -> None:
        self._pool.shutdown()


def _start_worker(coordinator_pid: int) -> None:
    follow_parent(coordinator_pid)
    SUPERVISOR.start_child()  # so that it is ready when another worker hands pages back
    hide_pandas()
    atexit.register(_end_worker)


def _end_worker() -> None:
    SUPERVISOR.dismiss()
    os._exit(0)  # nothing is left to save, and the run would wait for the modules to be unloaded


def _cluster_backend(address: str) -> Any:
    try:
        from tablemill.jobs.workers.cluster import connect
    except ImportError as error:
        raise JobError("--scheduler needs Dask: pip install 'tablemill[cluster]'") from error
    return connect(address)
