"""A child process, seen from its supervisor."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cached_property
from queue import Empty, SimpleQueue
from typing import IO

import psutil

from tablemill.jobs.errors import JobError
from tablemill.jobs.parsing.messages import AnyRequest, Drawn, Heartbeat, Reply, Signal

# Idle BLAS threads spin, on cores that other workers need.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# Arrow's own pool cannot reuse what calamine and NumPy have freed.
ONE_POOL = {"ARROW_DEFAULT_MEMORY_POOL": "system"}
# PDFium makes and frees millions of small objects. A longer free list, and a heap that grows in
# huge pages and is not given back after each page, save a twentieth of the time.
MALLOC = {"tcache_count": 100, "hugetlb": 1, "top_pad": 1 << 25, "mmap_threshold": 1 << 25}
QUICK_MALLOC = {"GLIBC_TUNABLES": ":".join(f"glibc.malloc.{k}={v}" for k, v in MALLOC.items())}


class Child:
    """Started with subprocess, since multiprocessing refuses children to Dask's workers."""

    def __init__(self) -> None:
        self._process = psutil.Popen(
            [sys.executable, "-P", "-m", "tablemill.jobs.parsing.child", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=QUICK_MALLOC | os.environ | ONE_THREAD | ONE_POOL,
            start_new_session=True,  # or Ctrl-C could be taken for a document's crash
        )
        self._inbox: SimpleQueue[Reply | Drawn | Heartbeat | Signal] = SimpleQueue()
        threading.Thread(target=self._listen, args=(self._process.stdout,), daemon=True).start()

    @cached_property
    def idle_memory(self) -> int:
        """The first to ask waits until the child is ready."""
        if self._inbox.get() is not Signal.READY:
            raise JobError(f"The parser could not start (exit status {self.stop()}). See above.")
        return self.memory()

    def send(self, request: AnyRequest) -> None:
        with suppress(BrokenPipeError):  # the listener reports the child's end
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()

    def receive(self, seconds: float) -> Reply | Drawn | Heartbeat | Signal | None:
        with suppress(Empty):
            return self._inbox.get(timeout=seconds)
        return None

    def is_running(self) -> bool:
        return self._process.poll() is None

    def memory(self) -> int:
        with suppress(psutil.Error):
            return int(self._process.memory_info().rss)
        return 0

    def stop(self) -> int | None:
        """The exit status; None while a read from a dead share keeps the child from ending."""
        with suppress(psutil.NoSuchProcess):
            self._process.kill()
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(psutil.TimeoutExpired):
            return int(self._process.wait(timeout=5))
        return None

    def _listen(self, pipe: IO[bytes]) -> None:
        try:
            with pipe, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    self._inbox.put(pickle.load(pipe))
        finally:
            self._inbox.put(Signal.ENDED)
