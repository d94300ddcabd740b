"""Start a child process, and hold it to the limits of time and memory while it works."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import IO, NoReturn

import psutil

from tablemill.engine.file_types import FileKind
from tablemill.jobs.errors import JobError
from tablemill.jobs.options import Options
from tablemill.jobs.parser.messages import (
    AnyReply,
    AnyRequest,
    Cause,
    CompileRequest,
    Failure,
    Heartbeat,
    Signal,
)

# Idle BLAS threads spin, on cores that other workers need.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# Arrow's own pool cannot reuse what calamine and NumPy have freed.
ONE_POOL = {"ARROW_DEFAULT_MEMORY_POOL": "system"}
# PDFium makes and frees millions of small objects. A longer free list, and a heap that grows in
# huge pages and is not given back after each page, save a twentieth of the time.
MALLOC = {"tcache_count": 8000, "hugetlb": 1, "top_pad": 1 << 25, "mmap_threshold": 1 << 25}
QUICK_MALLOC = {"GLIBC_TUNABLES": ":".join(f"glibc.malloc.{k}={v}" for k, v in MALLOC.items())}

POLL_SECONDS = 0.05
STOPPED_FROM_OUTSIDE = (-9, -15)  # SIGKILL, as from a system that is out of memory, and SIGTERM
MIB = 1 << 20
BEFORE_ANY_PAGE = Heartbeat(None)
COMPILING_LIMITS = Options(max_memory=sys.maxsize)  # the user's limits are for documents


class Child:
    """Runs a child process.

    It uses subprocess, since multiprocessing refuses children to Dask's workers.
    """

    def __init__(self) -> None:
        self._process = psutil.Popen(
            [sys.executable, "-P", "-m", "tablemill.jobs.parser.child", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=QUICK_MALLOC | os.environ | ONE_THREAD | ONE_POOL,
            start_new_session=True,  # or Ctrl-C could be taken for a document's crash
        )
        self._inbox: SimpleQueue[AnyReply | Heartbeat | Signal] = SimpleQueue()
        self._kinds: set[FileKind] = set()
        self._n_compiling = 0
        self.idle_memory = 0  # before any file; known once the child is ready
        listened = self._process.stdout, self._inbox
        threading.Thread(target=_listen, args=listened, daemon=True).start()
        # A thread that ends drops its child, which would otherwise idle until the program ends.
        self._end = weakref.finalize(self, _end, self._process, os.getpid())

    def ask_for_kernels(self, kind: FileKind) -> None:
        """Have the child compile the kernels for a kind of file, unless it was asked before."""
        if kind not in self._kinds:
            self._kinds.add(kind)
            self._n_compiling += 1
            self.send(CompileRequest(kind))

    def wait_until_ready(self) -> None:
        """Wait for the child's imports and kernels. No document is to blame if these fail."""
        is_new = not self.idle_memory
        if is_new and self._inbox.get() is not Signal.READY:
            self._fail_to_start()
        while self._n_compiling:
            if isinstance(await_reply(self, COMPILING_LIMITS), Failure):
                self._fail_to_start()
            self._n_compiling -= 1
        if is_new:
            self.idle_memory = self.memory()

    def send(self, request: AnyRequest) -> None:
        with suppress(BrokenPipeError):  # the listener reports the child's end
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()

    def receive(self, seconds: float) -> AnyReply | Heartbeat | Signal | None:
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
        """Kill the child and return its exit status.

        That is None while a read from a dead share keeps the child from ending.
        """
        return self._end()

    def _fail_to_start(self) -> NoReturn:
        raise JobError(f"The parser could not start (exit status {self.stop()}). See above.")


def _end(process: psutil.Popen, parent_pid: int) -> int | None:
    if os.getpid() != parent_pid:  # a fork must leave its parent's child alone
        return None
    if process.poll() is None:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses one that just ended
            os.killpg(process.pid, signal.SIGKILL)  # with any compilers that it started
    with suppress(OSError):
        process.stdin.close()
    with suppress(psutil.TimeoutExpired):
        return int(process.wait(timeout=5))
    return None


def _listen(pipe: IO[bytes], inbox: SimpleQueue[AnyReply | Heartbeat | Signal]) -> None:
    try:
        with pipe, suppress(EOFError, pickle.UnpicklingError):
            while True:
                inbox.put(pickle.load(pipe))
    finally:
        inbox.put(Signal.ENDED)


@dataclass
class Watchdog:
    """Follows the child's progress on one request, and says when it breaks a limit."""

    options: Options
    work: str  # as a failure names it
    last: Heartbeat = BEFORE_ANY_PAGE
    silence: float = 0.0  # counted in polls, so a machine that was asleep blames no document
    has_scanned: bool = False  # the model then stays in memory

    def hear(self, beat: Heartbeat) -> None:
        self.last, self.silence = beat, 0.0
        self.has_scanned |= beat.is_scan

    def broken_limit(self, memory: int) -> Failure | None:
        options = self.options
        room = options.max_memory + self.has_scanned * options.ocr_memory
        if memory > room:
            flag = "--ocr-memory" if self.last.is_scan else "--max-memory"
            return self._failure(Cause.MEMORY, f"took over {room // MIB:,} MiB", f"raise {flag}")
        if self.last.is_scan and self.silence > (limit := options.ocr_timeout):
            return self._failure(Cause.TIME, f"took over {limit:g} s", "raise --ocr-timeout")
        if not self.last.is_scan and self.silence > (limit := options.timeout):
            return self._failure(Cause.TIME, f"made no progress for {limit:g} s", "raise --timeout")
        return None

    def death(self, status: int | None) -> Failure:
        if status in STOPPED_FROM_OUTSIDE:
            remedy = "memory may have run out, so use fewer --jobs"
            return self._failure(Cause.MEMORY, "was killed", remedy)
        return self._failure(Cause.CRASH, f"crashed (exit status {status})", "save the file anew")

    def _failure(self, cause: Cause, what: str, remedy: str) -> Failure:
        page, is_scan = self.last
        if is_scan:
            return Failure(cause, f"recognition {what}; {remedy}", scan=page)
        place = f" at or after page {page}" if page else ""
        return Failure(cause, f"{self.work} {what}{place}; {remedy}")


def await_reply(child: Child, options: Options, work: str = "parsing") -> AnyReply:
    watchdog = Watchdog(options, work)
    while True:
        match child.receive(POLL_SECONDS):
            case None:
                watchdog.silence += POLL_SECONDS
            case Heartbeat() as beat:
                watchdog.hear(beat)
            case Signal():
                return watchdog.death(child.stop())
            case reply:
                return reply
        if failure := watchdog.broken_limit(child.memory()):
            child.stop()
            return failure
