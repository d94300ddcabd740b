"""Print one table for `tablemill show`, and a store's state for `tablemill status`."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.engine.writers.table import TableRecord
from tablemill.jobs.errors import JobError
from tablemill.jobs.query.formats import table_lines
from tablemill.jobs.query.table import spread
from tablemill.jobs.query.values import QueryResult, named_rows
from tablemill.jobs.store.catalog import open_catalog, rebind_if_moved
from tablemill.jobs.store.layout import Store
from tablemill.jobs.store.settings import read_settings
from tablemill.jobs.summary import FileProblem, counted, describe_table, printable

CELL_COLUMNS = "row, col, row_span, col_span, text, value is not null"
TEXT, IS_NUMBER = -2, -1

LISTED_RUNS = 10  # in the text; JSON has them all
RUN_COLUMNS = ("run", "started", "documents", "failed", "pages", "tables", "unchanged", "seconds")


def table_text(store: Store, table_id: str) -> Iterator[str]:
    facts, cells = _load(store, table_id)
    table = TableRecord._make(map(facts.get, TableRecord._fields))
    unit = facts["unit"] and f"Unit: {facts['unit']}"
    for line in filter(None, [f"{facts['path']}: {describe_table(table)}", table.caption, unit]):
        yield printable(line) + "\n"
    yield "\n"
    rows = spread(cells, table.n_rows, table.n_cols)[table.header_rows :]
    numeric = {col for col, column in enumerate(zip(*rows, strict=True)) if _is_numeric(column)}
    texts = [[cell[TEXT] for cell in row] for row in rows]
    yield from table_lines(QueryResult(facts["header"], texts), to_right=numeric)


def _load(store: Store, table_id: str) -> tuple[dict[str, Any], list[tuple[Any, ...]]]:
    with open_catalog(store) as db:
        tables, cells = (
            db.sql(sql.text(f"store/shown_{name}"), params=[table_id])
            for name in ("tables", "cells")
        )
        if found := named_rows(tables):
            return found[0], cells.project(CELL_COLUMNS).fetchall()
    raise JobError(
        f"The store has no table {table_id!r}. "
        'List the ids with: tablemill sql STORE "select table_id, caption from tables"'
    )


def _is_numeric(column: Sequence[tuple[Any, ...]]) -> bool:
    are_numbers = [cell[IS_NUMBER] for cell in column if cell[TEXT]]
    return 2 * sum(are_numbers) > len(are_numbers)


class Status(NamedTuple):
    unfinished_run: bool  # one is under way, or was killed
    documents: dict[str, int]
    runs: list[dict[str, Any]]
    problems: list[dict[str, Any]]
    settings: dict[str, Any]  # those that are not at their defaults

    def lines(self) -> Iterator[str]:
        counts = ", ".join(f"{count:,} {status}" for status, count in self.documents.items())
        yield f"{counted(sum(self.documents.values()), 'document')}: {counts}\n"
        listed = (
            f"{name} = {json.dumps(value, ensure_ascii=False)}"
            for name, value in self.settings.items()
        )
        yield printable(f"Settings: {', '.join(listed) or 'the defaults'}") + "\n\n"
        yield from table_lines(_recent(self.runs))
        if self.unfinished_run:
            yield "\nA later run is under way, or was cut short.\n"
        if self.problems:
            yield "\n"
            yield from (f"{FileProblem(**problem)}\n" for problem in self.problems)


def read_status(store: Store) -> Status:
    unfinished_run = store.work.exists()
    rebind_if_moved(store)
    with open_catalog(store) as db:
        return Status(
            unfinished_run,
            _records(db, "status_counts")[0],
            _records(db, "status_runs"),
            _records(db, "problems", since_run=0, at_most=None),
            json.loads(json.dumps(read_settings(store), default=str)),
        )


def _records(db: DuckDBPyConnection, name: str, **parameters: object) -> list[dict[str, Any]]:
    return named_rows(db.sql(sql.text(f"store/{name}"), params=parameters))


def _recent(runs: list[dict[str, Any]]) -> QueryResult:
    stages = list(runs[-1]["stage_seconds"])
    rows = [
        [*map(run.get, RUN_COLUMNS), *map(run["stage_seconds"].get, stages)]
        for run in runs[-LISTED_RUNS:]
    ]
    return QueryResult([*RUN_COLUMNS, *stages], rows)
