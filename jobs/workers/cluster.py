"""joblib's Dask back end."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from typing import Any

from distributed import Client, KilledWorker
from distributed.comm import CommClosedError
from joblib._dask import DaskDistributedBackend

from tablemill.jobs.errors import JobError

WAIT_FOR_WORKERS_SECONDS = 60


class Backend(DaskDistributedBackend):  # type: ignore[misc]
    """joblib's own waits for ever on a task that Dask gave up, as it is never told."""

    def effective_n_jobs(self, n_jobs: int) -> int:
        """Told of one thread, joblib would do the work in this process."""
        return max(int(super().effective_n_jobs(n_jobs)), 2)

    def submit(self, func: Any, callback: Callable[[object], None]) -> Future[Any]:
        def report_error(done: Future[Any]) -> None:
            if error := done.exception():
                callback(error)

        future: Future[Any] = super().submit(func, callback)
        future.add_done_callback(report_error)
        return future


@contextmanager
def connect(address: str) -> Iterator[Backend]:
    with _client(address) as client:
        try:
            client.wait_for_workers(1, timeout=WAIT_FOR_WORKERS_SECONDS)
        except TimeoutError as error:
            raise JobError(f"The scheduler at {address} has no workers. Start some.") from error
        try:
            yield Backend(client=client)
        except KilledWorker as error:
            raise JobError(
                "Dask gave up a task whose workers kept dying. Give them more memory and run "
                "again; finished work is kept."
            ) from error
        except (CancelledError, CommClosedError) as error:
            raise JobError(
                f"The scheduler at {address} stopped. Start it and run again."
            ) from error


def _client(address: str) -> Client:
    try:
        return Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise JobError(f"No Dask scheduler answers at {address}. Check the address.") from error
