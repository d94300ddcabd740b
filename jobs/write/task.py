"""A worker's part of `write`: some documents of one shard, from Parquet to their folders."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from tablemill import sql
from tablemill.engine.writers.table import FormatLimitError, Table
from tablemill.jobs.options import Options
from tablemill.jobs.outputs.folder import BLOCKED, own_files, update_folder
from tablemill.jobs.outputs.formats import (
    files_of,
    manifest,
    needs_readings,
    single_files,
    table_files,
)
from tablemill.jobs.stages.records import COLUMNS, READING_COLUMNS, table_records
from tablemill.jobs.store.layout import Store
from tablemill.jobs.store.paths import as_duckdb_sees, patterns
from tablemill.jobs.store.shards import relation_file
from tablemill.jobs.summary import Problem


class Request(NamedTuple):
    store: Store
    output: Path
    where: str | None
    single: bool
    options: Options


class Order(NamedTuple):
    """A document to write, as sql/outputs/orders.sql lists it."""

    doc_id: str
    root: str
    path: str
    output: str
    shard: str
    edited: list[str]  # as the ledger knows them
    numbers: list[int]  # of the chosen tables
    n_places: int


@dataclass
class Written:
    """A batch's counts, and only those of its documents that need a word."""

    n_documents: int = 0
    n_tables: int = 0
    problems: list[Problem] = field(default_factory=list)
    blocked: list[str] = field(default_factory=list)
    edited: dict[str, list[str]] = field(default_factory=dict)


def write_batch(orders: Sequence[Order], request: Request) -> Written:
    written = Written()
    for order, tables in _stored_tables(orders, request):
        try:
            _write_document(order, tables, request, written)
        except (*BLOCKED, FormatLimitError) as error:
            detail = f"its outputs cannot be written ({error})"
            written.problems.append(Problem("failed", order.root, order.path, detail))
            written.blocked.append(order.doc_id)
    return written


def _write_document(
    order: Order, tables: Sequence[Table], request: Request, written: Written
) -> None:
    folder, options, numbers = request.output / order.output, request.options, set(order.numbers)
    chosen = [table for table in tables if table.number in numbers]
    files = (single_files if request.single else table_files)(chosen, options)
    spared = own_files(folder, among=files_of(tables)) - files.keys()
    name = order.path.rpartition("/")[2]
    files |= manifest(name, tables, files.keys() | spared, chosen, options)
    edited = update_folder(folder, files, options.force, spared)

    written.n_documents += 1
    written.n_tables += len(chosen)
    for name in edited:
        detail = f"kept the edited {folder / name}; --force replaces it"
        written.problems.append(Problem("edited", order.root, order.path, detail))
    if edited or order.edited:
        written.edited[order.doc_id] = sorted({*edited, *spared.intersection(order.edited)})


def _stored_tables(
    orders: Sequence[Order], request: Request
) -> Iterator[tuple[Order, Sequence[Table]]]:
    unseen = {order.doc_id: order for order in orders}
    with_readings = needs_readings(request.options)
    columns = [*COLUMNS, *(READING_COLUMNS if with_readings else ())]
    stored = _read(as_duckdb_sees(request.store).shards / orders[0].shard, list(unseen), columns)
    for doc_id, tables in table_records(stored, with_readings):
        yield unseen.pop(doc_id), tables
    yield from ((order, []) for order in unseen.values())


def _read(shard: Path, doc_ids: list[str], columns: list[str]) -> dict[str, pa.Table]:
    query = sql.text("outputs/stored_rows")
    wanted = {"doc_ids": doc_ids, "first": min(doc_ids), "last": max(doc_ids), "columns": columns}
    with sql.connect() as db:
        db.execute("set threads = 1")  # the workers already fill the cores
        return {
            name: db.sql(
                query, params=wanted | {"files": patterns([relation_file(shard, name)])}
            ).to_arrow_table()
            for name in ("tables", "cells")
        }
