"""A store's state: its documents, what each run did, and what needs a person's attention."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.names import counted
from tablemill.jobs.results.as_table import table_lines
from tablemill.jobs.results.values import Result, named_rows
from tablemill.jobs.store.catalog import open_catalog, rebind_if_moved
from tablemill.jobs.store.layout import Store
from tablemill.jobs.summary import Problem

LISTED_RUNS = 10  # in the text; JSON has them all
RUN_COLUMNS = ("run", "started", "documents", "failed", "pages", "tables", "unchanged", "seconds")


class Status(NamedTuple):
    unfinished_run: bool  # one is under way, or was killed
    documents: dict[str, int]
    runs: list[dict[str, Any]]
    problems: list[dict[str, Any]]

    def lines(self) -> Iterator[str]:
        counts = ", ".join(f"{count:,} {status}" for status, count in self.documents.items())
        yield f"{counted(sum(self.documents.values()), 'document')}: {counts}\n\n"
        yield from table_lines(_recent(self.runs))
        if self.unfinished_run:
            yield "\nA later run is under way, or was cut short.\n"
        if self.problems:
            yield "\n"
            yield from (f"{Problem(**problem)}\n" for problem in self.problems)


def read_status(store: Store) -> Status:
    unfinished_run = store.work.exists()
    rebind_if_moved(store)
    with open_catalog(store) as db:
        return Status(
            unfinished_run,
            _records(db, "status_counts")[0],
            _records(db, "status_runs"),
            _records(db, "problems", since_run=0, at_most=None),
        )


def _records(db: DuckDBPyConnection, name: str, **parameters: object) -> list[dict[str, Any]]:
    return named_rows(db.sql(sql.text(f"store/{name}"), params=parameters))


def _recent(runs: list[dict[str, Any]]) -> Result:
    stages = list(runs[-1]["stage_seconds"])
    rows = [
        [*map(run.get, RUN_COLUMNS), *map(run["stage_seconds"].get, stages)]
        for run in runs[-LISTED_RUNS:]
    ]
    return Result([*RUN_COLUMNS, *stages], rows)
