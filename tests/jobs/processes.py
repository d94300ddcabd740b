"""The real command in a process of its own, and the processes that it starts."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from tests.jobs.sites import Site

FAULTS = Path(__file__).with_name("faults")
TAG = "TABLEMILL_TEST_STORE"  # every descendant inherits it, so even orphans can be found


def faulty_path() -> str:
    return os.pathsep.join(filter(None, [str(FAULTS), os.environ.get("PYTHONPATH")]))


def start(
    site: Site, *flags: object, faulty: bool = False, **settings: object
) -> subprocess.Popen[str]:
    faults = {"PYTHONPATH": faulty_path()} if faulty else {}
    command = [sys.executable, "-m", "tablemill", "run", site.share, "-o", site.store, *flags]
    return subprocess.Popen(
        list(map(str, command)),
        env=os.environ | {TAG: str(site.store)} | faults,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        **settings,
    )


def finish(process: subprocess.Popen[str], status: int = 0) -> str:
    try:
        output = process.communicate(timeout=300)[0]
    finally:
        process.kill()
    assert process.returncode == status, output
    return output


def survivors(site: Site) -> list[psutil.Process]:
    """The live processes of the runs that `start` began on this store."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.environ().get(TAG) == str(site.store):
                found.append(process)
    return found


def wait_until(condition: Callable[[], object], seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)


def readers_of(file: Path, site: Site) -> set[int]:
    """The ids of the run's processes that have the file open just now."""
    readers = set()
    for process in survivors(site):
        with suppress(psutil.Error):
            readers |= {process.pid for held in process.open_files() if held.path == str(file)}
    return readers
