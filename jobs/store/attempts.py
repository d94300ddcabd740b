"""The work that the ledger hands out, and the record of it that comes back."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from tablemill.jobs.corrections.entry import Correction


class Source(NamedTuple):
    """A file that is due, as sql/store/plan.sql lists it."""

    doc_id: str
    root: str
    path: str
    output: str
    size: int
    mtime_ns: int
    location: bytes
    known_sha256: str | None  # with this content, there is nothing to do
    corrections_stamp: str  # ends the recipe of its rows
    corrections: tuple[Correction, ...]

    @property
    def file(self) -> Path:
        return Path(os.fsdecode(self.location))


class Recipe(NamedTuple):
    """Fingerprints of all that decides a result, besides the source."""

    rows: str
    files: str | None  # their kinds, parted by spaces; None where no files are asked for
    allowance: str  # the limits and passwords, which decide only whether a document fails
    scans: str  # ends the recipe of the rows, but only of a document with scanned pages


class Attempt(NamedTuple):
    source: Source
    status: str  # ok, partial, failed or unchanged
    sha256: str | None
    error: str | None = None
    cause: str | None = None
    n_pages: int | None = None
    n_tables: int | None = None
    edited: Sequence[str] = ()
    unapplied: Sequence[str] = ()  # about corrections that had no effect
    has_scans: bool = False

    def flawed(self, note: str, cause: str) -> "Attempt":
        notes = "; ".join(filter(None, [self.error, note]))
        return self._replace(status="partial", error=notes, cause=cause)


SCHEMA = pa.schema(
    {
        **dict.fromkeys(["doc_id", "root", "path", "output"], pa.string()),
        **dict.fromkeys(["size", "mtime_ns"], pa.int64()),
        **dict.fromkeys(["status", "sha256", "error", "cause"], pa.string()),
        **dict.fromkeys(["n_pages", "n_tables"], pa.int32()),
        **dict.fromkeys(["edited", "unapplied"], pa.list_(pa.string())),
        "recipe": pa.struct(dict.fromkeys(["rows", "files", "allowance"], pa.string())),
    }
)


def attempts_table(attempts: Sequence[Attempt], recipe: Recipe) -> pa.Table:
    return pa.Table.from_pylist([_row(attempt, recipe) for attempt in attempts], SCHEMA)


def _row(attempt: Attempt, recipe: Recipe) -> dict[str, object]:
    scans = recipe.scans if attempt.has_scans else ""
    own = recipe._replace(rows=recipe.rows + attempt.source.corrections_stamp + scans)
    return attempt.source._asdict() | attempt._asdict() | {"recipe": own._asdict()}
