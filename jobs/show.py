"""One table of a store, as lines for a terminal."""

from collections.abc import Iterator, Sequence

from tablemill import sql
from tablemill.jobs.errors import JobError
from tablemill.jobs.names import describe_table, printable
from tablemill.jobs.results.as_table import table_lines
from tablemill.jobs.results.table import Cell, Table, tables_of
from tablemill.jobs.results.values import Result
from tablemill.jobs.store.catalog import open_catalog
from tablemill.jobs.store.layout import Store


def show(store: Store, table_id: str) -> Iterator[str]:
    path, table = _load(store, table_id)
    title = describe_table(table._printed)
    unit = table.unit and f"Unit: {table.unit}"
    for line in filter(None, [f"{path}: {title}", table.caption, unit]):
        yield printable(line) + "\n"
    yield "\n"
    yield from _grid_lines(table)


def _load(store: Store, table_id: str) -> tuple[str, Table]:
    with open_catalog(store) as db:
        found = {
            name: db.sql(sql.text(f"store/shown_{name}"), params=[table_id]).to_arrow_table()
            for name in ("tables", "cells")
        }
    if not found["tables"]:
        raise JobError(
            f"The store has no table {table_id!r}. "
            'List the ids with: tablemill sql STORE "select table_id, caption from tables"'
        )
    return found["tables"]["path"][0].as_py(), tables_of(found)[0]


def _grid_lines(table: Table) -> Iterator[str]:
    rows = table.rows()
    numeric = {col for col, cells in enumerate(zip(*rows, strict=True)) if _is_numeric(cells)}
    texts = [[cell.text for cell in row] for row in rows]
    return table_lines(Result(table.header, texts), to_right=numeric)


def _is_numeric(column: Sequence[Cell]) -> bool:
    are_values = [cell.value is not None for cell in column if cell.text]
    return 2 * sum(are_values) > len(are_values)
