"""Peak memory of each PDF reader on a short and a long document: it should be about the same.

Run from the repository's root: python -m tests.benchmarks.memory
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path
from typing import TypeVar

from reportlab.pdfgen.canvas import Canvas

READERS = ("pdfium", "pdfplumber")
COLUMN_EDGES = range(60, 541, 80)
ROW_EDGES = range(100, 741, 32)
MAXRSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10  # bytes on macOS, KiB elsewhere

Result = TypeVar("Result")


def build_pdf(path: Path, n_pages: int) -> None:
    """One ruled table a page, each with its own figures."""
    canvas = Canvas(str(path))
    for page in range(n_pages):
        canvas.setFont("Helvetica", 9)
        canvas.grid(list(COLUMN_EDGES), list(ROW_EDGES))
        for x, y in product(COLUMN_EDGES[:-1], ROW_EDGES[:-1]):
            canvas.drawString(x + 6, y + 12, f"{page * 1000 + x + y:,}")
        canvas.showPage()
    canvas.save()


def peak_mib_after_reading(path: Path, reader: str) -> float:
    from tablemill.engine.pdf.readers import open_pdf

    with open_pdf(path, reader) as pdf:
        for number in range(1, pdf.n_pages + 1):
            pdf.read(number)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MIB


def in_fresh_process(function: Callable[..., Result], *arguments: object) -> Result:
    """A child's peak starts from its parent's size, so this process does no work itself."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def measure(folder: Path, readers: list[str], page_counts: list[int]) -> None:
    paths = {n_pages: folder / f"{n_pages}.pdf" for n_pages in (1, *page_counts)}
    for n_pages, path in paths.items():
        in_fresh_process(build_pdf, path, n_pages)
    print(f"{'reader':12}{'pages':>7}{'peak MiB':>10}")
    for reader in readers:
        # Fills numba's cache: the compiler would otherwise set the first peak.
        in_fresh_process(peak_mib_after_reading, paths[1], reader)
        for n_pages in page_counts:
            peak = in_fresh_process(peak_mib_after_reading, paths[n_pages], reader)
            print(f"{reader:12}{n_pages:7}{peak:10.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--readers", nargs="+", choices=READERS, default=list(READERS))
    parser.add_argument("--pages", nargs="+", type=int, default=[200, 2000])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), arguments.readers, arguments.pages)


if __name__ == "__main__":
    main()
