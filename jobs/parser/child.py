"""Answer requests on standard input until that closes. This is the child's main program."""

import gc
import logging
import os
import pickle
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from tablemill.jobs.interpreter import hide_pandas
from tablemill.jobs.parser.messages import (
    AnyRequest,
    Called,
    CallRequest,
    Compiled,
    CompileRequest,
    Heartbeat,
    Signal,
)

HEARTBEAT_SECONDS = 0.1  # a message for every page would cost as much as a simple page
PARENT_POLL_SECONDS = 0.1


class Channel:
    def __init__(self) -> None:
        # Whatever a library prints must not land among the messages.
        self._out: BinaryIO = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        self._last_sent, self._in_scan = 0.0, False

    def requests(self) -> Iterator[AnyRequest]:
        with suppress(EOFError):
            while True:
                request = pickle.load(sys.stdin.buffer)
                self._last_sent = time.monotonic()
                yield request

    def send(self, message: object) -> None:
        try:
            pickle.dump(message, self._out, pickle.HIGHEST_PROTOCOL)
            self._out.flush()
        except BrokenPipeError:
            os._exit(1)
        self._last_sent = time.monotonic()

    def beat(self, page: int | None, is_scan: bool = False) -> None:
        """Tell the supervisor that work goes on.

        A scan has other limits, so its start and its end are always sent.
        """
        if is_scan or self._in_scan or time.monotonic() - self._last_sent > HEARTBEAT_SECONDS:
            self.send(Heartbeat(page, is_scan))
        self._in_scan = is_scan


def serve(parent_pid: int) -> None:
    follow_parent(parent_pid)
    channel = Channel()
    # The readers remark on every oddity of a file. What matters comes back as a failure.
    logging.disable()
    warnings.simplefilter("ignore")

    gc.disable()
    hide_pandas()
    # Where SciPy is installed, numba would import it for a BLAS that no kernel uses.
    sys.modules["scipy.linalg.cython_blas"] = None  # type: ignore[assignment]
    # Importing numba takes a second, in which the parent could die unnoticed.
    from tablemill.engine.compiling import compile_kernels
    from tablemill.jobs.parser.document import answer

    gc.freeze()  # what the imports made stays for good, and need not be searched again and again
    gc.enable()
    channel.send(Signal.READY)
    for request in channel.requests():
        if isinstance(request, CompileRequest):
            compile_kernels(request.kind, lambda: channel.beat(None))
            channel.send(Compiled(request.kind))
        elif isinstance(request, CallRequest):
            channel.send(_call(request))
        else:
            channel.send(answer(request, channel.beat))


def _call(request: CallRequest) -> Called:
    try:
        return Called(request.function())
    except Exception as error:  # noqa: BLE001 - the parent raises it
        return Called(None, error)


def follow_parent(parent_pid: int) -> None:
    """End this process with its parent, even if the parent is killed outright.

    Ctrl-C is left to the parent, which stops its children in good order.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_when_orphaned, args=(parent_pid,), daemon=True).start()


def _exit_when_orphaned(parent_pid: int) -> None:
    while os.getppid() == parent_pid:
        time.sleep(PARENT_POLL_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    serve(int(sys.argv[1]))
    os._exit(0)  # nothing is left to save, and unloading the kernels is slow
