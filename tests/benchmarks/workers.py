"""Two workers against one, on a corpus and on one long PDF. It needs two idle cores.

    python -m tests.benchmarks.workers CORPUS [--copies 10] [--pages 5000]

The time is the whole command's, start-up included. One worker is pinned to one core and two to
two, so that neither gains from DuckDB's threads or from a parser that has a core to itself.
"""

import argparse
import os
import shutil
import tempfile
import time
from pathlib import Path

from tests.benchmarks.memory import build_pdf
from tests.jobs.pdfs import SAMPLE
from tests.jobs.processes import finish, readers_of, start
from tests.jobs.sites import Site


def timed_run(share: Path, scratch: Path, jobs: int) -> tuple[float, int]:
    """The seconds, and how many processes read the share if it is a single file."""
    site, readers = Site(share, scratch / "store"), set()
    cores = sorted(os.sched_getaffinity(0))[:jobs]
    began = time.perf_counter()
    process = start(site, "--jobs", jobs, preexec_fn=lambda: os.sched_setaffinity(0, cores))
    while share.is_file() and len(readers) < jobs and process.poll() is None:
        readers |= readers_of(share, site)
        time.sleep(0.5)
    finish(process)
    seconds = time.perf_counter() - began
    shutil.rmtree(site.store)
    return seconds, len(readers)


def compare(name: str, share: Path, scratch: Path) -> None:
    (one, _), (two, n_readers) = timed_run(share, scratch, 1), timed_run(share, scratch, 2)
    readers = f", read by {n_readers} processes" if n_readers else ""
    print(f"{name}: one worker {one:.1f} s, two {two:.1f} s, {one / two:.2f}×{readers}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path, help="a folder of PDFs")
    parser.add_argument("--copies", type=int, default=10, help="of the corpus, to dwarf start-up")
    parser.add_argument("--pages", type=int, default=5000, help="of the long PDF")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        for copy in range(arguments.copies):
            copied = shutil.copytree(arguments.corpus, scratch / "share" / str(copy))
            for pdf in copied.rglob("*.pdf"):  # files with the same bytes would be parsed once
                pdf.write_bytes(pdf.read_bytes() + b"\n" * copy)
        build_pdf(scratch / "long.pdf", arguments.pages)
        timed_run(SAMPLE, scratch, 1)  # compiles the kernels, if they are not cached
        compare(f"{arguments.copies} copies of the corpus", scratch / "share", scratch)
        compare(f"one PDF of {arguments.pages:,} pages", scratch / "long.pdf", scratch)


if __name__ == "__main__":
    main()
