"""End a helper process with its parent, even when the parent is killed outright."""

import os
import signal
import threading
import time

import psutil

POLL_SECONDS = 0.1


def follow_parent(parent_pid: int) -> None:
    """Ctrl-C is left to the parent, which stops its helpers in good order."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_when_orphaned, args=(parent_pid,), daemon=True).start()


def _exit_when_orphaned(parent_pid: int) -> None:
    # POSIX gives an orphan a new parent; Windows goes on naming the dead one.
    while os.getppid() == parent_pid and psutil.pid_exists(parent_pid):
        time.sleep(POLL_SECONDS)
    os._exit(1)
