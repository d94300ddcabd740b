"""`tablemill write` on one core, from Parquet to files: python -m tests.benchmarks.write STORE

Times are the processor's, after the imports. The long tables are invented.
"""

import sys
import tempfile
import time
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

import tablemill
from tablemill.jobs.options import FORMATS
from tests.benchmarks.docx import report_table
from tests.jobs.pdfs import make_pdf

LONG_ROWS = (5_000, 20_000, 80_000)
ROUNDS = 2


def time_write(store, formats):
    """The best time, and the number of tables."""
    times = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as output:
            start = time.process_time()
            summary = tablemill.write(store, output, formats=formats, jobs=1)
            times.append(time.process_time() - start)
    return min(times), summary.tables


def store_table(store, table):
    """Put `table` in the place of a store's only one."""
    [shard] = store.glob("parquet/*")
    shape = {"n_rows": table.n_rows, "n_cols": table.n_cols, "widths": table.widths}
    _replace_rows(shard / "tables.parquet", [shape])
    _replace_rows(shard / "cells.parquet", [cell._asdict() for cell in table.cells])


def _replace_rows(file, changes):
    stored = pq.read_table(file)
    [first] = stored.slice(0, 1).to_pylist()
    pq.write_table(pa.Table.from_pylist([first | row for row in changes], stored.schema), file)


def main():
    for name in FORMATS:
        seconds, n_tables = time_write(sys.argv[1], name)
        print(f"{name:<6}{n_tables:,} tables{seconds:8.2f} s{n_tables / seconds:8,.0f} tables/s")
    with tempfile.TemporaryDirectory() as scratch:
        store = Path(scratch, "store")
        tablemill.run(make_pdf(Path(scratch, "a.pdf"), "a"), store, jobs=1, formats="none")
        for n_rows in LONG_ROWS:
            store_table(store, report_table(n_rows))
            print(f"docx  {n_rows:,} rows with merges{time_write(store, 'docx')[0]:8.2f} s")


if __name__ == "__main__":
    main()
