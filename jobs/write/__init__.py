"""Write outputs again from a store's tables and cells, without the sources."""

from functools import partial
from pathlib import Path

from duckdb import DuckDBPyConnection

from tablemill.jobs.errors import JobError
from tablemill.jobs.options import Options
from tablemill.jobs.outputs.formats import check_template
from tablemill.jobs.stopwatch import Stopwatch
from tablemill.jobs.store.catalog import check_published, next_catalog, open_catalog
from tablemill.jobs.store.layout import Store
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.views import bind_views
from tablemill.jobs.store.workspace import open_workspace
from tablemill.jobs.summary import WriteSummary
from tablemill.jobs.write.bookkeeping import enter_files, forget_files
from tablemill.jobs.write.choosing import batches, choose, count_batches
from tablemill.jobs.write.task import Request, Written, write_batch


def write(
    folder: Path, output: Path | None, where: str | None, single: bool, options: Options
) -> WriteSummary:
    """Writing elsewhere only reads the store, so it takes no lock."""
    watch, store = Stopwatch(), Store.existing(folder)
    request = Request(store, (output or store.output).resolve(), where, single, options.anchored())
    _check(request)
    if request.output == store.output.resolve():
        written = _write_into_store(request)
    else:
        with open_catalog(store) as db:
            choose(db, where)
            written = _carry_out(db, request)
    return WriteSummary(
        documents=sum(batch.n_documents for batch in written),
        tables=sum(batch.n_tables for batch in written),
        failed=sum(len(batch.blocked) for batch in written),
        seconds=watch.elapsed,
        problems=sorted(problem for batch in written for problem in batch.problems),
    )


def _check(request: Request) -> None:
    if not request.options.formats:
        raise ValueError("Name at least one format to write.")
    if request.output.is_file():
        raise JobError(f"The output {request.output} is a file. Name a folder with -o.")
    check_published(request.store)
    check_template(request.options.layout)


def _write_into_store(request: Request) -> list[Written]:
    """The catalog is published before and after, so that even a crash leaves it truthful."""
    with open_workspace(request.store) as workspace:
        with next_catalog(workspace) as db:
            Ledger(db, request.store).adopt_shards()  # of a run that wrote its files, and died
            bind_views(db, request.store)
            choose(db, request.where)
            forget_files(db, request)
        with next_catalog(workspace) as db:
            choose(db, request.where)
            written = _carry_out(db, request)
            enter_files(db, request, written)
    return written


def _carry_out(db: DuckDBPyConnection, request: Request) -> list[Written]:
    n_batches = count_batches(db)
    if 1 in (n_batches, request.options.jobs):
        return [write_batch(batch, request) for batch in batches(db)]
    from tablemill.jobs.work.workers import open_workers  # joblib is slow to import

    with open_workers(request.options, n_batches) as workers:
        return list(workers.run(partial(write_batch, batch, request) for batch in batches(db)))
