"""Hand out the plan: batches of whole documents first, and then the very long ones in pieces."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from tablemill.jobs.stopwatch import Stopwatch
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.planning import planned_sources
from tablemill.jobs.work.batches import batches, expected_seconds
from tablemill.jobs.work.job import Job
from tablemill.jobs.work.tasks import (
    LongDocument,
    Report,
    convert_batch,
    finish_long_document,
    parse_piece,
)
from tablemill.jobs.work.workers import Workers, open_workers

LONG_PAGES = 1000
PIECE_PAGES = 250
SMALLEST_PAGE_BYTES = 100  # says how many pieces a plan could come to


def carry_out(ledger: Ledger, job: Job, watch: Stopwatch) -> None:
    n_documents, n_bytes = ledger.value("select (count(*), sum(size)) from plan")
    most_tasks = max(n_documents, n_bytes // (SMALLEST_PAGE_BYTES * LONG_PAGES))
    with open_workers(job.options, most_tasks) as workers:
        max_pages = LONG_PAGES if workers.count > 1 else None
        plan = batches(
            planned_sources(ledger), expected_seconds(n_documents, n_bytes), workers.count
        )
        reports = _run(
            (partial(convert_batch, batch, job, max_pages) for batch in plan), workers, watch
        )
        deferred = sorted(document for report in reports for document in report.deferred)
        # A few at a time, so that pieces never pile up and a crash loses few.
        for start in range(0, len(deferred), workers.count):
            _share(deferred[start : start + workers.count], job, workers, watch)


def _share(documents: Sequence[LongDocument], job: Job, workers: Workers, watch: Stopwatch) -> None:
    parsing = [
        partial(parse_piece, document.source, pages, job)
        for document in documents
        for pages in _page_ranges(document.n_pages)
    ]
    pieces = [piece for report in _run(parsing, workers, watch) for piece in report.pieces]
    finishing = [
        partial(
            finish_long_document,
            document,
            [piece for piece in pieces if piece.doc_id == document.source.doc_id],
            job,
        )
        for document in documents
    ]
    _run(finishing, workers, watch)
    for piece in pieces:
        piece.file.unlink()


def _page_ranges(n_pages: int) -> list[range]:
    pages = range(1, n_pages + 1)
    return [pages[start : start + PIECE_PAGES] for start in range(0, n_pages, PIECE_PAGES)]


def _run(tasks: Iterable[Callable[[], Report]], workers: Workers, watch: Stopwatch) -> list[Report]:
    reports = list(workers.run(tasks))
    for report in reports:
        watch.add(report.stage_seconds)
    return reports
