"""Choose the tables to write, and cut their documents into batches. DuckDB holds the lists."""

from collections.abc import Iterator

import duckdb
from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.errors import JobError
from tablemill.jobs.store.ledger import fetched_rows
from tablemill.jobs.write.task import Order

BATCH_PLACES = 200_000  # of the tables' grids: a second or two of work, as a worker's start is


def choose(db: DuckDBPyConnection, where: str | None) -> None:
    """Make the table `chosen`. The condition may use the columns of tables and documents."""
    tables = db.sql("from tables join documents using (doc_id)")
    try:
        matching = tables if where is None else tables.filter(where)
        db.register("matching", matching)
        db.execute(sql.text("outputs/chosen"), {"with_tableless": where is None})
    except (duckdb.ProgrammingError, duckdb.DataError) as error:
        if where is None:
            raise
        raise JobError(f"--where must be a condition on tables and documents. {error}") from error


def count_batches(db: DuckDBPyConnection) -> int:
    [(n_places,)] = db.sql("select coalesce(sum(n_places), 0) from chosen").fetchall()
    return int(n_places) // BATCH_PLACES + 1


def batches(db: DuckDBPyConnection) -> Iterator[list[Order]]:
    """A batch lies within one shard."""
    batch: list[Order] = []
    n_places = 0
    for order in map(Order._make, fetched_rows(db.execute(sql.text("outputs/orders")))):
        if batch and (n_places >= BATCH_PLACES or order.shard != batch[0].shard):
            yield batch
            batch, n_places = [], 0
        batch.append(order)
        n_places += order.n_places
    if batch:
        yield batch
