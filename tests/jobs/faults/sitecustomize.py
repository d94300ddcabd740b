"""With this folder on PYTHONPATH, a parser misbehaves on files whose names ask for it.

Python imports the module at start-up, so the product needs no hook for it.
"""

import ctypes
import errno
import os
import resource
import signal
import sys
import time
from functools import cache
from pathlib import Path


def misbehave(name: str) -> None:
    if name.startswith("crash") or (name.startswith("pdfium_crash") and is_in("pdfium.py")):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        ctypes.string_at(0)
    if name.startswith("hang"):
        time.sleep(3600)
    if name.startswith("balloon"):
        hoard = []
        for _ in range(100):
            hoard.append(b"x" * (20 << 20))
            time.sleep(0.005)
    if name.startswith("slow"):
        slow_down_pages()
    if name.startswith("offline"):
        raise OSError(errno.EIO, os.strerror(errno.EIO))


@cache
def slow_down_pages() -> None:
    from tablemill.engine.pdf.readers.pdfium import Reader

    read = Reader.read
    Reader.read = lambda pdf, number: time.sleep(0.1) or read(pdf, number)


def faulty_compiler(*_: object) -> None:
    if os.environ["TABLEMILL_TEST_COMPILER"] == "broken":
        raise RuntimeError("no kernel compiles")
    time.sleep(5)


def misbehave_in_writing(event: str, arguments: tuple[object, ...]) -> None:
    """End whichever process makes the output folder of a document that is named for it."""
    if event == "os.mkdir" and "/output/" in str(arguments[0]) and "killer" in str(arguments[0]):
        os.kill(os.getpid(), signal.SIGKILL)


def is_in(module_file: str) -> bool:
    frame = sys._getframe()
    while frame := frame.f_back:
        if Path(frame.f_code.co_filename).name == module_file:
            return True
    return False


def on_event(event: str, arguments: tuple[object, ...]) -> None:
    if event == "open" and str(arguments[0]).endswith(".pdf"):
        misbehave(Path(str(arguments[0])).name)


sys.addaudithook(misbehave_in_writing)
if "tablemill.jobs.parser.child" in sys.orig_argv:
    sys.addaudithook(on_event)
    if "TABLEMILL_TEST_COMPILER" in os.environ:
        from tablemill.engine import compiling

        compiling.compile_kernels = faulty_compiler
