"""Do the two tasks of a run's workers: parse documents for one turn, and finish a shard.

Between the two, parsed documents wait in files in the run's workspace.
"""

import pickle
import time
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from tablemill.jobs.parser.messages import FILE_CHANGED, Parsed, Reply
from tablemill.jobs.parser.supervisor import SUPERVISOR, parse
from tablemill.jobs.stages.extract import ParsedDocument, document_from
from tablemill.jobs.store.layout import Workspace
from tablemill.jobs.store.shards import SourceFile
from tablemill.jobs.summary import Stopwatch
from tablemill.jobs.workers.job import Job

ROWS_PER_DOCUMENT = 30  # what its folder and its entry in the ledger cost, in extracted rows

# After this long, a worker hands back the documents or pages that it has not read.
TURN_SECONDS = 1.0
FIRST_TURN_SECONDS = 0.1  # of a document whose pages other workers are waiting for
PAUSE_SECONDS = 0.02


class ParsedPiece(NamedTuple):
    """The parser's reply about a document, or about some of its pages."""

    source: SourceFile
    first_page: int
    reply: Reply

    @property
    def is_final(self) -> bool:
        """Tell whether this alone decides the document, whatever became of its other pieces."""
        return not isinstance(self.reply, Parsed) or self.reply.is_whole


class ParsedBatch(NamedTuple):
    """The files in which parsed pieces wait. Only their names pass through the coordinator."""

    files: tuple[Path, ...]
    n_rows: int  # stands for the time and memory that the later stages will take
    seconds: float  # that the parsing took, and a crash would lose


def save_batch(pieces: Sequence[ParsedPiece], seconds: float, workspace: Workspace) -> ParsedBatch:
    file = workspace.fresh_path()
    with file.open("wb") as out:
        pickle.dump(pieces, out, pickle.HIGHEST_PROTOCOL)
    replies = [piece.reply for piece in pieces if isinstance(piece.reply, Parsed)]
    n_rows = sum(part.n_rows for reply in replies for part in reply.parts)
    return ParsedBatch((file,), n_rows + ROWS_PER_DOCUMENT * len(pieces), seconds)


def merge_batches(batches: Sequence[ParsedBatch]) -> ParsedBatch:
    files = tuple(file for batch in batches for file in batch.files)
    return ParsedBatch(files, sum(each.n_rows for each in batches), sum(p.seconds for p in batches))


def load_batch(batch: ParsedBatch) -> list[ParsedDocument]:
    """Load a batch's documents, in the order of their ids. It must hold all their pieces."""
    pieces = [piece for file in batch.files for piece in _load(file)]
    pieces.sort(key=lambda piece: (piece.source.doc_id, piece.first_page))
    return [
        document_from(source, _joined(own)) for source, own in groupby(pieces, lambda p: p.source)
    ]


def delete_batch(batch: ParsedBatch) -> None:
    for file in batch.files:
        file.unlink()


def _load(file: Path) -> list[ParsedPiece]:
    with file.open("rb") as pickled:
        return list(pickle.load(pickled))


def _joined(pieces: Iterable[ParsedPiece]) -> Reply:
    """Join a document's pieces into one reply.

    Only a document's first piece is sure to have its hash.
    """
    first, *others = pieces
    for piece in [first, *others]:
        if piece.is_final:
            return piece.reply._replace(sha256=first.reply.sha256)  # type: ignore[arg-type]
    replies = [piece.reply for piece in [first, *others] if isinstance(piece.reply, Parsed)]
    parts = [part for reply in replies for part in reply.parts]
    return replies[0]._replace(parts=parts, cause=next((r.cause for r in replies if r.cause), None))


class ParseTask(NamedTuple):
    """A document to parse, or some pages of one."""

    source: SourceFile
    pages: range | None = None


class ParseResult(NamedTuple):
    """The result of one turn on a document that takes several."""

    doc_id: str
    batch: ParsedBatch
    is_final: bool
    rest: ParseTask | None  # the pages for which there was no time


class TurnResult(NamedTuple):
    """The result of one turn: whole documents, parts of long ones, and tasks not begun."""

    seconds: float
    n_whole: int
    whole: ParsedBatch | None
    results: list[ParseResult]
    unopened: Sequence[ParseTask]


class ShardResult(NamedTuple):
    stage_seconds: dict[str, float]
    batch: ParsedBatch


def parse_turn(tasks: Sequence[ParseTask], job: Job) -> TurnResult:
    """Parse until the turn's time is up, and hand back the tasks and pages that are left."""
    seconds, whole, results = 0.0, [], []
    for task in tasks:
        SUPERVISOR.ready_child(task.source.file, job.options)  # starting is no part of the turn
        watch = Stopwatch()
        piece = ParsedPiece(task.source, task.pages[0] if task.pages else 1, _parse(task, job))
        if task.pages is None and piece.is_final:
            whole.append(piece)
        else:
            results.append(_parse_result(piece, watch.elapsed, job))
        seconds += watch.elapsed
        if seconds > TURN_SECONDS:
            break
    batch = save_batch(whole, seconds, job.workspace) if whole else None
    return TurnResult(seconds, len(whole), batch, results, tasks[len(whole) + len(results) :])


def finish_shard(batch: ParsedBatch, job: Job) -> ShardResult:
    from tablemill.jobs.workers.shard import finish  # these imports would delay the first parsing

    watch, begun = Stopwatch(), batch.files[0].with_suffix(".begun")
    is_suspect = begun.exists()  # a task comes again only if its worker died
    begun.touch()
    with watch.timing("extract"):
        documents = load_batch(batch)
    finish(documents, job, watch, is_suspect)
    return ShardResult(watch.seconds, batch)


def pause() -> None:
    time.sleep(PAUSE_SECONDS)


def _parse(task: ParseTask, job: Job) -> Reply:
    source, is_awaited = task.source, job.has_spare_workers and task.pages is None
    reply = parse(
        source.file,
        job.options,
        pages=task.pages,
        known_sha256=source.known_sha256,
        seconds=FIRST_TURN_SECONDS if is_awaited else TURN_SECONDS,
        corrections=source.corrections,
        whole_text=bool(job.templates_for(source)),
    )
    if task.pages and _has_changed(source):
        return FILE_CHANGED
    return reply


def _has_changed(source: SourceFile) -> bool:
    try:
        status = source.file.stat()
    except OSError:
        return True
    return (status.st_size, status.st_mtime_ns) != (source.size, source.mtime_ns)


def _parse_result(piece: ParsedPiece, seconds: float, job: Job) -> ParseResult:
    batch = save_batch([piece], seconds, job.workspace)
    unread = piece.reply.unread if isinstance(piece.reply, Parsed) else None
    rest = ParseTask(piece.source, unread) if unread else None
    return ParseResult(piece.source.doc_id, batch, piece.is_final, rest)
