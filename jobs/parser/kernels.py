"""Where the kernels are not cached yet, one process compiles them for all."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, cast

import platformdirs
from filelock import FileLock
from numba.core import event

from tablemill.engine.warm_up import last_kernel, warm_up

NOTICE = "Compiling the extraction kernels. This takes a minute or two, once after an install."
UNKEPT_NOTICE = (
    "Compiling the extraction kernels, in every worker, as no folder is writable to keep them. "
    "Name one in NUMBA_CACHE_DIR."
)


class NotCached(BaseException):
    """Not an Exception, so that no handler on the way up takes it for a bad page."""


class RefuseToCompile(event.Listener):
    def on_start(self, _: event.Event) -> None:
        raise NotCached

    def on_end(self, _: event.Event) -> None:
        pass


def compile_kernels() -> None:
    if _are_cached():
        return
    with _compiler_lock():
        if not _are_cached():  # the process that held the lock may have filled the cache
            is_kept = cast(Any, last_kernel).stats.cache_path
            print(NOTICE if is_kept else UNKEPT_NOTICE, file=sys.stderr, flush=True)
            warm_up()


def _are_cached() -> bool:
    numba_events: Any = event
    try:
        with numba_events.install_listener("numba:compile", RefuseToCompile()):
            last_kernel()
    except NotCached:
        return False
    return True


def _compiler_lock() -> AbstractContextManager[object]:
    try:
        folder: Path = platformdirs.user_cache_path("tablemill", ensure_exists=True)
        return FileLock(folder / "compile.lock").acquire()
    except OSError:  # a read-only home costs only the sharing
        return nullcontext()
