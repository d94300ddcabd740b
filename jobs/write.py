"""Write outputs again from a store's tables and cells, without the sources."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.engine.writers.table import FormatLimitError, TableRecord
from tablemill.jobs.errors import JobError
from tablemill.jobs.options import Options
from tablemill.jobs.outputs.files import BLOCKED, UNWRITTEN
from tablemill.jobs.outputs.formats import (
    check_template,
    needs_readings,
)
from tablemill.jobs.records.views import bind_record_views
from tablemill.jobs.stages.hidden import UnmarkedError
from tablemill.jobs.stages.table_records import COLUMNS, READING_COLUMNS
from tablemill.jobs.stages.write import TableChoice, tables_by_document, write_folder
from tablemill.jobs.store.catalog import bind_views, check_published, next_catalog, open_catalog
from tablemill.jobs.store.claims import undo_claims
from tablemill.jobs.store.layout import Store, as_duckdb_sees, open_workspace, patterns
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.recipe import WITH_HIDDEN, file_kinds
from tablemill.jobs.store.shards import relation_file
from tablemill.jobs.summary import FileProblem, Stopwatch, WriteSummary

BATCH_PLACES = 200_000  # of the tables' grids: a second or two of work, as a worker's start is


class WriteRequest(NamedTuple):
    store: Store
    output: Path
    where: str | None
    single: bool
    options: Options


class WriteTask(NamedTuple):
    """A document to write, as sql/write/tasks.sql lists it."""

    doc_id: str
    root: str
    path: str
    output: str
    shard: str
    edited: list[str]  # as the ledger knows them
    numbers: list[int]  # of the chosen tables
    n_places: int


@dataclass
class BatchReport:
    """A batch's counts, and those of its documents that had a problem."""

    n_documents: int = 0
    n_tables: int = 0
    problems: list[FileProblem] = field(default_factory=list)
    blocked: list[str] = field(default_factory=list)
    edited: dict[str, list[str]] = field(default_factory=dict)


def write(
    folder: Path, output: Path | None, where: str | None, single: bool, options: Options
) -> WriteSummary:
    """Write the chosen tables. Writing outside the store only reads it, and takes no lock."""
    watch, store = Stopwatch(), Store.existing(folder)
    request = WriteRequest(
        store, (output or store.output).resolve(), where, single, options.anchored()
    )
    _check(request)
    if request.output == store.output.resolve():
        written = _write_into_store(request)
    else:
        with open_catalog(store) as db:
            _check_outside_sources(db, request)
            choose(db, where)
            written = _write_chosen(db, request)
    return WriteSummary(
        documents=sum(batch.n_documents for batch in written),
        tables=sum(batch.n_tables for batch in written),
        failed=sum(len(batch.blocked) for batch in written),
        seconds=watch.elapsed,
        problems=sorted(problem for batch in written for problem in batch.problems),
    )


def _check(request: WriteRequest) -> None:
    if not request.options.formats:
        raise ValueError("Name at least one format to write.")
    if request.output.is_file():
        raise JobError(f"The output {request.output} is a file. Name a folder with -o.")
    check_published(request.store)
    check_template(request.options.layout)


def _check_outside_sources(db: DuckDBPyConnection, request: WriteRequest) -> None:
    if request.output.is_relative_to(request.store.folder):  # no run searches a store
        return
    for (source,) in db.sql("select distinct unnest(sources) from runs order by all").fetchall():
        if request.output.is_relative_to(Path(source).resolve()):
            raise JobError(
                f"The output {request.output} lies in the source {source}, where the next run "
                "would read it. Name another folder with -o."
            )


def _write_into_store(request: WriteRequest) -> list[BatchReport]:
    """Write into the store's own output folder.

    The catalog is published before and after, so that even a crash leaves it truthful.
    """
    with open_workspace(request.store) as workspace:
        with next_catalog(workspace, bind_record_views) as db:
            ledger = Ledger(db, request.store)
            ledger.adopt_shards()  # of a run that wrote its files, and died
            undo_claims(ledger)
            bind_views(db, request.store)
            choose(db, request.where)
            forget_files(db, request)
        with next_catalog(workspace, bind_record_views) as db:
            choose(db, request.where)
            written = _write_chosen(db, request)
            enter_files(db, request, written)
    return written


def _write_chosen(db: DuckDBPyConnection, request: WriteRequest) -> list[BatchReport]:
    n_batches = count_batches(db)
    if 1 in (n_batches, request.options.jobs):
        return [write_batch(batch, request) for batch in batches(db)]
    from tablemill.jobs.workers.pool import open_workers  # joblib is slow to import

    with open_workers(request.options, n_batches) as workers:
        return list(workers.run(partial(write_batch, batch, request) for batch in batches(db)))


def choose(db: DuckDBPyConnection, where: str | None) -> None:
    """Make the table `chosen`. The condition may use the columns of tables and documents."""
    tables = db.sql("from tables join documents using (doc_id)")
    try:
        matching = tables if where is None else tables.filter(where)
        db.register("matching", matching)
        db.execute(sql.text("write/chosen"), {"with_tableless": where is None})
    except (duckdb.ProgrammingError, duckdb.DataError) as error:
        if where is None:
            raise
        raise JobError(f"--where must be a condition on tables and documents. {error}") from error


def count_batches(db: DuckDBPyConnection) -> int:
    [(n_places,)] = db.sql("select coalesce(sum(n_places), 0) from chosen").fetchall()
    return int(n_places) // BATCH_PLACES + 1


def batches(db: DuckDBPyConnection) -> Iterator[list[WriteTask]]:
    """Cut the chosen documents into batches, each within one shard."""
    batch: list[WriteTask] = []
    n_places = 0
    for task in map(WriteTask._make, sql.fetched_rows(db.execute(sql.text("write/tasks")))):
        if batch and (n_places >= BATCH_PLACES or task.shard != batch[0].shard):
            yield batch
            batch, n_places = [], 0
        batch.append(task)
        n_places += task.n_places
    if batch:
        yield batch


def forget_files(db: DuckDBPyConnection, request: WriteRequest) -> None:
    """Strike the files that are about to change from the ledger, so a run would redo them."""
    hidden = {"mark": WITH_HIDDEN, "is_included": request.options.include_hidden}
    db.execute(sql.text("write/mark_hidden"), hidden)
    if not request.single:  # a run knows only the files of one table each
        changes = {"kinds": file_kinds(request.options), "formats": list(request.options.formats)}
        db.execute(sql.text("write/forget_files"), changes)


def enter_files(
    db: DuckDBPyConnection, request: WriteRequest, written: Sequence[BatchReport]
) -> None:
    """Enter the written files in the ledger, so that the next run does not redo them."""
    if request.single:
        return
    blocked = [doc_id for batch in written for doc_id in batch.blocked]
    edited = {doc_id: names for batch in written for doc_id, names in batch.edited.items()}
    kinds = file_kinds(request.options)
    db.execute(sql.text("write/enter_files"), {"kinds": kinds, "blocked": blocked})
    db.execute(
        sql.text("write/enter_edited"), {"doc_ids": list(edited), "edited": list(edited.values())}
    )


def write_batch(tasks: Sequence[WriteTask], request: WriteRequest) -> BatchReport:
    """Write some documents of one shard, from Parquet to their folders. A worker runs this."""
    written = BatchReport()
    for task, tables in _stored_tables(tasks, request):
        try:
            _write_document(task, tables, request, written)
        except (*BLOCKED, FormatLimitError, UnmarkedError) as error:
            detail = f"{UNWRITTEN} ({error})"
            written.problems.append(FileProblem("failed", task.root, task.path, detail))
            written.blocked.append(task.doc_id)
    return written


def _write_document(
    task: WriteTask, tables: Sequence[TableRecord], request: WriteRequest, written: BatchReport
) -> None:
    folder, choice = request.output / task.output, TableChoice(set(task.numbers), request.single)
    edited, spared = write_folder(folder, task.path, tables, request.options, choice=choice)
    written.n_documents += 1
    written.n_tables += len(task.numbers)
    for name in edited:
        detail = f"kept the edited {folder / name}; --force replaces it"
        written.problems.append(FileProblem("edited", task.root, task.path, detail))
    if edited or task.edited:
        written.edited[task.doc_id] = sorted({*edited, *(spared & set(task.edited))})


def _stored_tables(
    tasks: Sequence[WriteTask], request: WriteRequest
) -> Iterator[tuple[WriteTask, Sequence[TableRecord]]]:
    by_id = {task.doc_id: task for task in tasks}
    columns = [*COLUMNS, *(READING_COLUMNS if needs_readings(request.options) else ())]
    stored = _read(as_duckdb_sees(request.store).shards / tasks[0].shard, list(by_id), columns)
    for doc_id, tables in tables_by_document(stored, by_id, request.options):
        yield by_id[doc_id], tables


def _read(shard: Path, doc_ids: list[str], columns: list[str]) -> dict[str, pa.Table]:
    query = sql.text("write/stored_rows")
    wanted = {"doc_ids": doc_ids, "first": min(doc_ids), "last": max(doc_ids), "columns": columns}
    with sql.connect() as db:
        db.execute("set threads = 1")  # the workers already fill the cores
        return {
            name: db.sql(
                query, params=wanted | {"files": patterns([relation_file(shard, name)])}
            ).to_arrow_table()
            for name in ("tables", "cells")
        }
