"""Pages per second of tablemill, tablers, pdfplumber and bare PDFium, on one core.

    python -m tests.benchmarks.speed CORPUS... --peer-python PEERS/bin/python

Each contestant runs in its own process, after an untimed warm-up, and is timed by the wall clock.
They take turns, so that a busy spell on the machine does not fall on one of them alone.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

import pypdfium2

from tests.benchmarks.contestants import FLOOR, PDFPLUMBER, TABLEMILL, TABLERS, Pages, Timing

ROOT = Path(__file__).resolve().parents[2]
PDFPLUMBER_STRIDE = 10  # it would need minutes for the pages that the others read in seconds


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", nargs="+", type=Path, help="a folder of PDFs")
    parser.add_argument(
        "--peer-python", required=True, type=Path, help="an interpreter that has tablers"
    )
    parser.add_argument("--rounds", type=int, default=3, help="turns for each (default: 3)")
    parser.add_argument("--skip-pdfplumber", action="store_true", help="leave out the slowest")
    parser.add_argument("--core", type=int, help="the core to run on (default: the last)")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    return arguments


def pin_to_core(core: int | None) -> None:
    """Child processes inherit the affinity, so no contestant gains from threads or workers."""
    if not hasattr(os, "sched_setaffinity"):
        sys.exit("This benchmark pins itself to one core, which needs Linux.")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0)) if core is None else core})


def list_pages(folders: list[Path]) -> Pages:
    pages = {}
    for folder in folders:
        for path in sorted(folder.resolve().rglob("*.[pP][dD][fF]")):
            try:
                with closing(pypdfium2.PdfDocument(path)) as pdf:
                    pages[str(path)] = list(range(1, len(pdf) + 1))
            except pypdfium2.PdfiumError as error:
                sys.exit(f"{path}: {error} Take it out of the corpus.")
    return pages


def every_nth_page(pages: Pages, stride: int) -> Pages:
    """Count on through the corpus: starting afresh in each document would favour its cover."""
    in_order = [(path, number) for path, numbers in pages.items() for number in numbers]
    sample = defaultdict(list)
    for path, number in in_order[::stride]:
        sample[path].append(number)
    return sample


def take_turn(python: Path, name: str, **request: object) -> list[Timing]:
    finished = subprocess.run(
        [python.absolute(), "-m", "tests.benchmarks.contestants"],
        input=json.dumps({"name": name, **request}),
        capture_output=True,
        text=True,
        cwd=ROOT,
    )
    if finished.returncode:
        sys.exit(f"{name} failed under {python}:\n{finished.stderr}")
    return [Timing(**fields) for fields in json.loads(finished.stdout.splitlines()[-1])]


def race(arguments: argparse.Namespace, pages: Pages) -> Iterator[Timing]:
    python = Path(sys.executable)
    folders = [str(folder.resolve()) for folder in arguments.corpus]
    for _ in range(arguments.rounds):
        yield from take_turn(python, FLOOR, pages=pages)
        yield from take_turn(arguments.peer_python, TABLERS, pages=pages)
        yield from take_turn(python, TABLEMILL, folders=folders)
    if not arguments.skip_pdfplumber:
        yield from take_turn(python, PDFPLUMBER, pages=every_nth_page(pages, PDFPLUMBER_STRIDE))


def print_report(timings: dict[str, list[Timing]]) -> None:
    speeds = {name: [t.pages / t.seconds for t in turns] for name, turns in timings.items()}
    print(f"{'':26}{'pages':>7}{'pages/s':>10}{'slowest':>10}{'fastest':>10}{'× tablers':>11}")
    for name, rounds in speeds.items():
        print(
            f"{name:26}{timings[name][0].pages:7}{median(rounds):10.1f}{min(rounds):10.1f}"
            f"{max(rounds):10.1f}{median(rounds) / median(speeds[TABLERS]):11.2f}"
        )


def main() -> None:
    arguments = parse_arguments()
    pin_to_core(arguments.core)
    pages = list_pages(arguments.corpus)
    if not pages:
        sys.exit("The corpus holds no PDF files.")
    timings = defaultdict(list)
    for timing in race(arguments, pages):
        print(f"{timing.name}: {timing.seconds:.2f} s", file=sys.stderr)
        timings[timing.name].append(timing)
    print_report(timings)


if __name__ == "__main__":
    main()
