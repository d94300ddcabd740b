"""Everything after extraction, on a small store and on large ones, in CPU seconds.

python -m tests.benchmarks.width [--scale 0.1] [--keep FOLDER]

Each command runs in a new process, so its imports count; a parsing child does not. With
`--scale 0.1`, no figure less the small store's should fall by much more than ten times.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import xlsxwriter
from reportlab.pdfgen.canvas import Canvas

import tablemill
from tablemill.jobs.options import FORMATS
from tests.benchmarks.long_sheet import TABLEMILL, write_trial_balance
from tests.jobs.pdfs import SAMPLE, make_corpus

CELLS = "select row, col, text, value from cells limit 1000000"
LARGEST = """
    select table_id, root || '/' || path from tables join documents using (doc_id)
    order by n_rows * n_cols desc, table_id limit 1
"""
API = """
import json, sys, time, tablemill
def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start
_, connect = timed(lambda: tablemill.connect(sys.argv[1]))
tables, read = timed(lambda: tablemill.read(sys.argv[2]))
_, rows = timed(lambda: [table.rows() for table in tables])
_, arrow = timed(lambda: [table.to_arrow() for table in tables])
print(json.dumps({"connect()": connect, "read()": read, "rows()": rows, "to_arrow()": arrow}))
"""
QUICK_SECONDS = 1.0  # a quicker command is run three times, and its best time is given


def write_long_pdf(path: Path, n_pages: int) -> None:
    """One ruled table, with 120 cells on each page."""
    canvas = Canvas(str(path))
    for page in range(n_pages):
        canvas.grid(range(60, 541, 80), range(60, 781, 36))
        text = canvas.beginText()
        for place in range(120):
            text.setTextOrigin(66 + place % 6 * 80, 758 - place // 6 * 36)
            text.textOut(f"{page * 120 + place:,}")
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()


def write_many_sheets(path: Path, n_sheets: int) -> None:
    with xlsxwriter.Workbook(path) as book:
        for number in range(n_sheets):
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["Item", *(f"Week {week}" for week in range(1, 8))])
            for row in range(1, 40):
                sheet.write_row(row, 0, [f"Item {row}", *(number + row / 4 * n for n in range(7))])


def stores(folder: Path, scale: float) -> Iterator[tuple[str, Path]]:
    inputs = {
        "pages.pdf": (write_long_pdf, 5_000),
        "rows.xlsx": (write_trial_balance, 200_000),
        "sheets.xlsx": (write_many_sheets, 300),
        "files": (make_corpus, 2_000),
    }
    yield "sample", _store_of(SAMPLE, folder)
    for name, (write, full_size) in inputs.items():
        size = round(full_size * scale)
        if not (source := folder / f"{size}_{name}").exists():
            write(source, size)
        yield f"{size:,} {Path(name).stem}", _store_of(source, folder)


def _store_of(source: Path, folder: Path) -> Path:
    if not (store := folder / f"{source.stem}_store").exists():
        tablemill.run(source, store, jobs=1, formats="none")
    return store


def timings(store: Path) -> dict[str, float]:
    with tablemill.connect(store) as db:
        [(table_id, source)] = db.sql(LARGEST).fetchall()
    commands = {
        "--help": ["--help"],
        "status": ["status", store],
        "show": ["show", store, table_id],
        "sql, a count": ["sql", store, "select count(*) from cells"],
    }
    for name in ("table", "csv", "json"):
        commands[f"sql {name}"] = ["sql", store, CELLS, "--format", name]
    for name in ("csv", "xlsx", "parquet"):
        commands[f"sql -o {name}"] = ["sql", store, CELLS, "--format", name, "-o", "result"]
    for name in FORMATS:
        commands[f"write {name}"] = ["write", store, "--format", name, "-j", "1", "-o", "output"]
    measured = {name: best_seconds([*TABLEMILL, *command]) for name, command in commands.items()}
    return measured | json.loads(
        subprocess.check_output([sys.executable, "-c", API, store, source])
    )


def best_seconds(command: list[object]) -> float:
    first = cpu_seconds(command)
    return (
        first if first > QUICK_SECONDS else min(first, cpu_seconds(command), cpu_seconds(command))
    )


def cpu_seconds(command: list[object]) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(list(map(str, command)), cwd=scratch, stdout=subprocess.DEVNULL, check=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0, help="of the large inputs")
    parser.add_argument("--keep", type=Path, help="keep the inputs here, and use them again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        columns = {name: timings(store) for name, store in stores(folder, arguments.scale)}
    print(" " * 16 + "".join(f"{name:>14}" for name in columns))
    for task in columns["sample"]:
        print(f"{task:16}" + "".join(f"{column[task]:14.2f}" for column in columns.values()))


if __name__ == "__main__":
    main()
