"""Parsed documents, set aside in the run's workspace until there are enough for a shard."""

import pickle
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from tablemill.jobs.parsing.messages import Parsed, Reply
from tablemill.jobs.store.attempts import Source
from tablemill.jobs.store.workspace import Workspace
from tablemill.jobs.work.outcome import Document, judge

ROWS_PER_DOCUMENT = 30  # what its folder and its entry in the ledger cost, in extracted rows


class Piece(NamedTuple):
    """The parser's reply about a document, or about some of its pages."""

    source: Source
    first_page: int
    reply: Reply

    @property
    def is_final(self) -> bool:
        """Whether this alone decides the document, whatever became of its other pieces."""
        return not isinstance(self.reply, Parsed) or self.reply.is_whole


class Parcel(NamedTuple):
    """The files that hold some pieces. Only this much goes through the coordinator."""

    files: tuple[Path, ...]
    n_rows: int  # stands for the time and memory that the later stages will take
    seconds: float  # that the parsing took, and a crash would lose


def pack(pieces: Sequence[Piece], seconds: float, workspace: Workspace) -> Parcel:
    file = workspace.fresh_path()
    with file.open("wb") as out:
        pickle.dump(pieces, out, pickle.HIGHEST_PROTOCOL)
    replies = [piece.reply for piece in pieces if isinstance(piece.reply, Parsed)]
    n_rows = sum(part.n_rows for reply in replies for part in reply.parts)
    return Parcel((file,), n_rows + ROWS_PER_DOCUMENT * len(pieces), seconds)


def bundled(parcels: Sequence[Parcel]) -> Parcel:
    files = tuple(file for parcel in parcels for file in parcel.files)
    return Parcel(files, sum(each.n_rows for each in parcels), sum(p.seconds for p in parcels))


def unpack(parcel: Parcel) -> list[Document]:
    """The parcel must hold every piece of its documents. They come in the order of their ids."""
    pieces = [piece for file in parcel.files for piece in _load(file)]
    pieces.sort(key=lambda piece: (piece.source.doc_id, piece.first_page))
    return [judge(source, _joined(own)) for source, own in groupby(pieces, lambda p: p.source)]


def discard(parcel: Parcel) -> None:
    for file in parcel.files:
        file.unlink()


def _load(file: Path) -> list[Piece]:
    with file.open("rb") as pickled:
        return list(pickle.load(pickled))


def _joined(pieces: Iterable[Piece]) -> Reply:
    """Only a document's first piece is sure to have its hash."""
    first, *others = pieces
    for piece in [first, *others]:
        if piece.is_final:
            return piece.reply._replace(sha256=first.reply.sha256)  # type: ignore[arg-type]
    replies = [piece.reply for piece in [first, *others] if isinstance(piece.reply, Parsed)]
    parts = [part for reply in replies for part in reply.parts]
    return replies[0]._replace(parts=parts, cause=next((r.cause for r in replies if r.cause), None))
