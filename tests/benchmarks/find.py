"""Time `tablemill find` on a large store: python -m tests.benchmarks.find STORE QUESTION...

The large store holds copies of the tables of STORE. Each time includes starting the program.
"""

import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from tablemill.jobs.store.catalog import next_catalog
from tablemill.jobs.store.layout import Store, open_workspace
from tests.benchmarks.examples import N_SHARDS, add_shard

COPIED = ("tables", "cells", "table_texts")
N_TRIES = 3


@click.command()
@click.argument("original", type=click.Path(exists=True, path_type=Path))
@click.argument("questions", nargs=-1, required=True)
@click.option("--tables", default=100_000, show_default=True)
def main(original: Path, questions: tuple[str, ...], tables: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "store")
        store = Store.existing(shutil.copytree(original, copy))
        grow(store, tables)
        for question in questions:
            wall, cpu = min(time_find(copy, question) for _ in range(N_TRIES))
            print(f"{wall:5.2f} s, {cpu:.2f} s of CPU: {question}")


def grow(store: Store, n_tables: int) -> None:
    with open_workspace(store) as workspace, next_catalog(workspace) as db:
        [(n_own,)] = db.sql("select count(*) from tables").fetchall()
        for number in range(N_SHARDS):
            add_shard(db, store, f"copy{number}", n_tables // n_own // N_SHARDS + 1, COPIED)
    with open_workspace(store) as workspace, next_catalog(workspace) as db:
        [sizes] = db.sql("select count(distinct table_id), count(*) from cells").fetchall()
    print("{:,} tables, {:,} cells".format(*sizes))


def time_find(store: Path, question: str) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), children_cpu()
    command = [sys.executable, "-m", "tablemill", "find", str(store), question]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - wall, children_cpu() - cpu


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main()
