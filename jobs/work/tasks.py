"""What a worker can be asked to do. Each task leaves its results in the store."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from tablemill.jobs.parsing.messages import FILE_CHANGED, Parsed, Reply
from tablemill.jobs.parsing.supervisor import SUPERVISOR, parse
from tablemill.jobs.stopwatch import Stopwatch
from tablemill.jobs.store.attempts import Source
from tablemill.jobs.work.job import Job
from tablemill.jobs.work.parcels import Parcel, Piece, pack, unpack

# After this long, a worker hands back the documents or pages that it has not read.
TURN_SECONDS = 1.0
PAUSE_SECONDS = 0.02


class Order(NamedTuple):
    """A document to parse, or some pages of one."""

    source: Source
    pages: range | None = None


class Delivery(NamedTuple):
    """A piece of a document that takes more than one turn."""

    doc_id: str
    parcel: Parcel
    is_final: bool
    rest: Order | None  # the pages for which there was no time


class Parsing(NamedTuple):
    """What came of a batch of orders."""

    seconds: float
    n_whole: int
    whole: Parcel | None
    deliveries: list[Delivery]
    unopened: Sequence[Order]


class Finishing(NamedTuple):
    stage_seconds: dict[str, float]
    parcel: Parcel


def parse_batch(orders: Sequence[Order], job: Job) -> Parsing:
    SUPERVISOR.ready_child(job.options)  # its start is no part of the turn
    watch, whole, deliveries = Stopwatch(), [], []
    for order in orders:
        began = watch.elapsed
        piece = Piece(order.source, order.pages[0] if order.pages else 1, _parse(order, job))
        if order.pages is None and piece.is_final:
            whole.append(piece)
        else:
            deliveries.append(_delivery(piece, watch.elapsed - began, job))
        if watch.elapsed > TURN_SECONDS:
            break
    parcel = pack(whole, watch.elapsed, job.workspace) if whole else None
    unopened = orders[len(whole) + len(deliveries) :]
    return Parsing(watch.elapsed, len(whole), parcel, deliveries, unopened)


def finish_shard(parcel: Parcel, job: Job) -> Finishing:
    from tablemill.jobs.work.shard import finish  # these imports would delay the first parsing

    watch = Stopwatch()
    with watch.timing("extract"):
        documents = unpack(parcel)
    finish(documents, job, watch)
    return Finishing(watch.seconds, parcel)


def pause() -> None:
    time.sleep(PAUSE_SECONDS)


def _parse(order: Order, job: Job) -> Reply:
    source = order.source
    reply = parse(
        source.file,
        job.options,
        pages=order.pages,
        known_sha256=source.known_sha256,
        seconds=TURN_SECONDS,
        corrections=source.corrections,
        whole_text=bool(job.templates_for(source)),
    )
    if order.pages and _has_changed(source):
        return FILE_CHANGED
    return reply


def _has_changed(source: Source) -> bool:
    try:
        status = source.file.stat()
    except OSError:
        return True
    return (status.st_size, status.st_mtime_ns) != (source.size, source.mtime_ns)


def _delivery(piece: Piece, seconds: float, job: Job) -> Delivery:
    parcel = pack([piece], seconds, job.workspace)
    unread = piece.reply.unread if isinstance(piece.reply, Parsed) else None
    rest = Order(piece.source, unread) if unread else None
    return Delivery(piece.source.doc_id, parcel, piece.is_final, rest)
