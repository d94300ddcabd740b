"""Let joblib run tasks on a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from typing import Any

from distributed import Client, KilledWorker
from distributed.comm import CommClosedError
from joblib import ParallelBackendBase

from tablemill.jobs.errors import JobError

WAIT_FOR_WORKERS_SECONDS = 60


class DaskBackend(ParallelBackendBase):  # type: ignore[misc]
    """Submits joblib's calls to Dask.

    joblib's own back end is private, and waits for ever on a task that Dask gave up.
    """

    supports_retrieve_callback = True

    def __init__(self, client: Client) -> None:
        super().__init__(nesting_level=0)
        self._client = client
        self._running: set[Any] = set()  # Dask cancels a task whose future nobody holds

    def effective_n_jobs(self, n_jobs: int) -> int:
        """Count the cluster's threads. Told of just one, joblib would work in this process."""
        return max(int(sum(self._client.nthreads().values())), 2)

    def submit(self, func: Callable[[], object], callback: Callable[[Any], None]) -> Any:
        future: Any
        try:
            future = self._client.submit(func, pure=False)
        except Exception as error:  # noqa: BLE001 - raised in a callback's thread, it would be lost
            future = Future()
            future.set_exception(error if self._client.status == "running" else CancelledError())
        self._running.add(future)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Any) -> object:
        self._running.discard(future)
        return future.result()


@contextmanager
def connect(address: str) -> Iterator[DaskBackend]:
    with _client(address) as client:
        try:
            client.wait_for_workers(1, timeout=WAIT_FOR_WORKERS_SECONDS)
        except TimeoutError as error:
            raise JobError(f"The scheduler at {address} has no workers. Start some.") from error
        try:
            yield DaskBackend(client)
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
