"""How a run grows with the number of documents: its time, its memory, a rerun, a move, a lookup.

python -m tests.benchmarks.nightly [--documents 2000 20000] [--jobs 2]
"""

import argparse
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tablemill.jobs.store.catalog import open_catalog
from tablemill.jobs.store.layout import Store
from tests.jobs.pdfs import make_corpus
from tests.jobs.processes import finish, start
from tests.jobs.sites import Site

LOOKUP = "select cells.* from cells join documents using (doc_id) where path = ?"
N_LOOKUPS = 20


class Cost(NamedTuple):
    seconds: float
    peak_mib: float  # of the coordinator alone, so use two jobs or more


def measure_run(site: Site, jobs: int) -> Cost:
    """The whole command, start-up included."""
    began, peak = time.perf_counter(), 0
    process = start(site, "--jobs", jobs)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, psutil.Process(process.pid).memory_info().rss)
        time.sleep(0.02)
    seconds = time.perf_counter() - began
    finish(process)
    return Cost(seconds, peak / 2**20)


def slowest_lookup(site: Site) -> float:
    """One document's cells by its path, each time on a connection that has cached nothing."""
    seconds = []
    for (path,) in site.query(f"select path from documents using sample {N_LOOKUPS} rows"):
        with open_catalog(Store.existing(site.store)) as db:
            began = time.perf_counter()
            assert len(db.execute(LOOKUP, [path]).fetchall()) == 6
            seconds.append(time.perf_counter() - began)
    return max(seconds)


def measure(folder: Path, n_documents: int, jobs: int) -> str:
    site = Site(make_corpus(folder / "share", n_documents), folder / "store")
    first, rerun = measure_run(site, jobs), measure_run(site, jobs)
    moved = measure_run(Site(site.share.rename(folder / "mount"), site.store), jobs)
    return (
        f"{n_documents:9,}{first.seconds:10.1f}{1000 * first.seconds / n_documents:8.2f}"
        f"{first.peak_mib:10.0f}{rerun.seconds:9.2f}{rerun.seconds / first.seconds:8.1%}"
        f"{1000 * slowest_lookup(site):11.0f}"
        f"{moved.seconds:9.2f}{moved.seconds / first.seconds:8.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", nargs="+", type=int, default=[2000, 20_000])
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch, "warm-up"), N_LOOKUPS, arguments.jobs)
        print("documents   first s  ms/doc  peak MiB  rerun s   share  lookup ms  moved s   share")
        for n_documents in arguments.documents:
            print(measure(Path(scratch, str(n_documents)), n_documents, arguments.jobs), flush=True)


if __name__ == "__main__":
    main()
