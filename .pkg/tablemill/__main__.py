"""The `tablemill` program, and `python -m tablemill`: the command line in a process of its own."""

import atexit
import gc
import os
import sys

from tablemill.jobs import cli
from tablemill.jobs.interpreter import hide_pandas


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads spin as it loads
    if sys.argv[1:2] in (["convert"], ["run"], ["write"]):
        hide_pandas()
    atexit.register(gc.freeze)  # a last search for garbage would only delay the end
    cli.main()


if __name__ == "__main__":
    main()
