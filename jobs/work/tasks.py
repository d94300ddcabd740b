"""What a worker can be asked to do. Each task leaves its results in the store."""

import pickle
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tablemill.engine.extracted import Part, Spreadsheet
from tablemill.jobs.parsing.messages import Cause, Failure, Parsed, TooLong
from tablemill.jobs.parsing.supervisor import parse
from tablemill.jobs.stopwatch import Stopwatch
from tablemill.jobs.store.attempts import Source
from tablemill.jobs.work.job import Job
from tablemill.jobs.work.outcome import Document, judge
from tablemill.jobs.work.shard import finish

SHARD_SECONDS = 60  # the most work that a crash loses, in each worker
SHARD_PAGES = 10_000  # bounds a worker's memory
CELLS_PER_PAGE = 50  # of a spreadsheet, which has no pages


class LongDocument(NamedTuple):
    source: Source
    sha256: str | None
    n_pages: int


class Piece(NamedTuple):
    """Some pages of a long document, parsed and set aside in the workspace."""

    doc_id: str
    first_page: int
    file: Path


class Report(NamedTuple):
    stage_seconds: dict[str, float]
    deferred: Sequence[LongDocument] = ()
    pieces: Sequence[Piece] = ()


def convert_batch(sources: Sequence[Source], job: Job, max_pages: int | None) -> Report:
    """Documents of over `max_pages` are handed back, for all the workers to share."""
    watch, deferred = Stopwatch(), []
    documents: list[Document] = []
    n_pages, deadline = 0, time.monotonic() + SHARD_SECONDS
    for source in sources:
        with watch.timing("extract"):
            reply = parse(
                source.file,
                job.options,
                known_sha256=source.known_sha256,
                max_pages=max_pages,
                corrections=source.corrections,
                whole_text=bool(job.templates_for(source)),
            )
        if isinstance(reply, TooLong):
            deferred.append(LongDocument(source, *reply))
            continue
        documents.append(judge(source, reply))
        job.workspace.tick()
        n_pages += _size_in_pages(documents[-1])
        if n_pages >= SHARD_PAGES or time.monotonic() > deadline:
            finish(documents, job, watch)
            documents, n_pages, deadline = [], 0, time.monotonic() + SHARD_SECONDS
    if documents:
        finish(documents, job, watch)
    return Report(watch.seconds, deferred)


def _size_in_pages(document: Document) -> int:
    books = [part for part in document.parts if isinstance(part, Spreadsheet)]
    n_cells = sum(len(book.relations["sheet_cells"]) for book in books)
    return document.attempt.n_pages or n_cells // CELLS_PER_PAGE


def parse_piece(source: Source, pages: range, job: Job) -> Report:
    watch, file = Stopwatch(), job.workspace.fresh_path()
    with watch.timing("extract"):
        corrections = tuple(found for found in source.corrections if found.page in pages)
        reply = parse(
            source.file,
            job.options,
            pages=pages,
            corrections=corrections,
            whole_text=bool(job.templates_for(source)),
        )
        file.write_bytes(pickle.dumps(reply))
    return Report(watch.seconds, pieces=[Piece(source.doc_id, pages.start, file)])


def finish_long_document(document: LongDocument, pieces: Sequence[Piece], job: Job) -> Report:
    watch = Stopwatch()
    replies = [pickle.loads(piece.file.read_bytes()) for piece in sorted(pieces)]
    finish([judge(document.source, _joined(document, replies))], job, watch)
    job.workspace.tick()
    return Report(watch.seconds)


def _joined(document: LongDocument, replies: Sequence[Parsed | Failure]) -> Parsed | Failure:
    if _has_changed(document.source):
        return Failure(Cause.IO, "the file changed while it was read; run again")
    parts: list[Part] = []
    for reply in replies:
        if isinstance(reply, Failure):
            return reply._replace(sha256=document.sha256)
        parts += reply.parts
    return Parsed(document.sha256, document.n_pages, parts)


def _has_changed(source: Source) -> bool:
    try:
        status = source.file.stat()
    except OSError:
        return True
    return (status.st_size, status.st_mtime_ns) != (source.size, source.mtime_ns)
