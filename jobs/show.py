"""One table of a store, as lines for a terminal."""

from collections.abc import Iterator, Sequence
from typing import Any

from tablemill import sql
from tablemill.engine.writers.table import Table
from tablemill.jobs.errors import JobError
from tablemill.jobs.names import describe_table, printable
from tablemill.jobs.results.as_table import table_lines
from tablemill.jobs.results.grid import spread
from tablemill.jobs.results.values import Result, named_rows
from tablemill.jobs.store.catalog import open_catalog
from tablemill.jobs.store.layout import Store

CELL_COLUMNS = "row, col, row_span, col_span, text, value is not null"
TEXT, IS_NUMBER = -2, -1


def show(store: Store, table_id: str) -> Iterator[str]:
    facts, cells = _load(store, table_id)
    table = Table._make(map(facts.get, Table._fields))
    unit = facts["unit"] and f"Unit: {facts['unit']}"
    for line in filter(None, [f"{facts['path']}: {describe_table(table)}", table.caption, unit]):
        yield printable(line) + "\n"
    yield "\n"
    rows = spread(cells, table.n_rows, table.n_cols)[table.header_rows :]
    numeric = {col for col, column in enumerate(zip(*rows, strict=True)) if _is_numeric(column)}
    texts = [[cell[TEXT] for cell in row] for row in rows]
    yield from table_lines(Result(facts["header"], texts), to_right=numeric)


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
