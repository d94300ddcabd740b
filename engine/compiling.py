"""Compile the kernels that a kind of file needs, on every core.

numba learns a kernel's types only when it is called, and compiles in one thread. So one process
runs the warm-up as plain Python, which takes a second, and lists the calls that it makes. One
process for each core then compiles those calls into the shared cache.
"""

import gc
import hashlib
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from types import FrameType
from typing import IO, Any, cast

import numba
import platformdirs
from filelock import FileLock
from numba.core import event

from tablemill.engine.arrays import IS_INTERPRETED
from tablemill.engine.file_types import FileKind
from tablemill.engine.kernel import KERNELS, kernel
from tablemill.engine.warm_up import warm_up

NOTICE = "Compiling the kernels for {}. This takes up to half a minute, once after an install."
UNKEPT_NOTICE = (
    "Compiling the kernels for {}, in every worker, as no folder is writable to keep them. "
    "Name one in NUMBA_CACHE_DIR."
)
FILES = {"pdf": "PDFs", "sheet": "spreadsheets"}
TICK_SECONDS = 0.1
MAX_COMPILERS = 8  # the longest chain of kernels leaves more with nothing to do

Call = tuple[str, str, tuple[Any, ...]]  # a kernel's module and name, and its arguments' types


def source_digest() -> int:
    engine = Path(__file__).parent
    files = {*engine.rglob("*.py"), *engine.glob("*.toml")} - {*engine.glob("writers/**/*.py")}
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(files)))).digest()
    return int.from_bytes(digest[:7])


SOURCE_DIGEST = source_digest()


# These are compiled last, and any edit outdates them. So if one is cached, all of its kind are.
@kernel
def pdf_marker() -> int:
    return SOURCE_DIGEST


@kernel
def sheet_marker() -> int:
    return SOURCE_DIGEST


MARKERS = {"pdf": pdf_marker, "sheet": sheet_marker}


def compile_kernels(kind: FileKind, tick: Callable[[], None] = lambda: None) -> None:
    """Fill the cache, unless it is full. `tick` is called all the while, to show progress."""
    if IS_INTERPRETED or is_cached(kind):
        return
    with ExitStack() as stack:
        stack.enter_context(ticking(tick))
        with suppress(OSError):  # a read-only home costs only the sharing
            folder = platformdirs.user_cache_path("tablemill", ensure_exists=True)
            stack.enter_context(FileLock(folder / "compile.lock"))
        if is_cached(kind):  # by the process that held the lock
            return
        is_kept = cast(Any, pdf_marker).entry.stats.cache_path
        notice = NOTICE if is_kept else UNKEPT_NOTICE
        print(notice.format(FILES[kind]), file=sys.stderr, flush=True)
        if is_kept:
            compile_in_parallel(kind)
        warm_up(kind)  # compiles whatever is still missing, and raises any error
        MARKERS[kind]()


@contextmanager
def ticking(tick: Callable[[], None]) -> Iterator[None]:
    def repeat() -> None:
        while not is_over.wait(TICK_SECONDS):
            tick()

    is_over = threading.Event()
    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


class NotCached(BaseException):
    """Not an Exception, which numba would catch."""


class RefuseToCompile(event.Listener):
    def on_start(self, _: event.Event) -> None:
        raise NotCached

    def on_end(self, _: event.Event) -> None:
        pass


def is_cached(kind: FileKind) -> bool:
    marker = cast(Any, MARKERS[kind]).entry
    if not marker.signatures:
        with (
            suppress(NotCached),
            cast(Any, event).install_listener("numba:compile", RefuseToCompile()),
        ):
            marker()
    return bool(marker.signatures)


def compile_in_parallel(kind: FileKind) -> None:
    from joblib import cpu_count  # which knows a container's quota

    command = [sys.executable, "-P", "-m", __name__]
    with tempfile.TemporaryDirectory() as taken:
        count = min(cpu_count(), MAX_COMPILERS)
        compilers = [
            subprocess.Popen([*command, "compile", taken, str(n / count)], stdin=subprocess.PIPE)
            for n in range(count)
        ]
        interpreted = os.environ | {"NUMBA_DISABLE_JIT": "1"}
        calls = subprocess.run([*command, "list", kind], env=interpreted, stdout=subprocess.PIPE)
        for compiler in compilers:
            with cast(IO[bytes], compiler.stdin) as pipe:
                pipe.write(calls.stdout)
        for compiler in compilers:
            compiler.wait()


def list_calls(kind: FileKind) -> list[Call]:
    """Run the warm-up as plain Python, and list its calls into kernels from outside them."""
    calls: dict[Call, None] = {}
    outermost: FrameType | None = None

    def on_call(frame: FrameType, *_: object) -> Any:
        nonlocal outermost
        code, names = frame.f_code, frame.f_globals
        if outermost or (names.get("__name__"), code.co_name) not in KERNELS:
            return None
        arguments = [frame.f_locals[name] for name in code.co_varnames[: code.co_argcount]]
        calls[names["__name__"], code.co_name, tuple(map(numba.typeof, arguments))] = None
        outermost, frame.f_trace_lines = frame, False
        return on_return

    def on_return(*_: object) -> None:
        nonlocal outermost
        outermost = None

    warnings.simplefilter("ignore")  # NumPy remarks on hashes that are meant to overflow
    sys.settrace(on_call)
    warm_up(kind)
    sys.settrace(None)
    return list(calls)


def compile_calls(calls: list[Call], taken: Path, start: float) -> None:
    """Compile each call that no other process has taken, from a share of the way down the list.

    Neighbours in the list reach the same kernels, which a process compiles only once.
    """
    first = int(start * len(calls))
    for number in [*range(first, len(calls)), *reversed(range(first))]:
        module, name, types = calls[number]
        with suppress(FileExistsError):
            (taken / str(number)).mkdir()
            getattr(import_module(module), name).entry.compile(types)


if __name__ == "__main__":
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # end in silence if the reader is gone
    gc.disable()
    # Where SciPy is installed, numba would import it for a BLAS that no kernel uses.
    sys.modules["scipy.linalg.cython_blas"] = None  # type: ignore[assignment]
    if sys.argv[1] == "list":
        sys.stdout.buffer.write(pickle.dumps(list_calls(cast(FileKind, sys.argv[2]))))
        sys.stdout.flush()
    elif listed := sys.stdin.buffer.read():
        compile_calls(pickle.loads(listed), Path(sys.argv[2]), float(sys.argv[3]))
    os._exit(0)  # unloading the kernels is slow
