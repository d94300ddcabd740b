"""Read and write shards: a folder of Parquet files, one for each relation, for some documents.

A shard also records each attempt to convert a document, and the ledger is updated from those.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple, TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from tablemill.jobs.corrections import Correction
from tablemill.jobs.store.layout import Workspace
from tablemill.jobs.store.recipe import Recipe, edits_stamp

ATTEMPTS_SCHEMA = pa.schema(
    {
        **dict.fromkeys(["doc_id", "root", "path", "output"], pa.string()),
        **dict.fromkeys(["size", "mtime_ns"], pa.int64()),
        **dict.fromkeys(["status", "sha256", "error", "cause", "stages", "redone"], pa.string()),
        **dict.fromkeys(["n_pages", "n_tables"], pa.int32()),
        **dict.fromkeys(["edited", "unapplied"], pa.list_(pa.string())),
        "recipe": pa.struct(dict.fromkeys(["rows", "files", "allowance"], pa.string())),
    }
)

ATTEMPTS = "attempts"  # what happened to each document; the ledger is brought up to date from it
ROW_GROUP_ROWS = 1 << 16  # finding one document reads one group
# Dictionaries and statistics for every column would double the time of writing.
FREE_TEXTS = ("text", "raw_text", "stored_text")
SOUGHT_COLUMNS = ["doc_id", "table_id", "page", "row"]
NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC

Item = TypeVar("Item")


class SourceFile(NamedTuple):
    """A document to convert, as sql/store/plan.sql lists it."""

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


class Redone(StrEnum):
    """The first stage of an attempt that starts from the store, and opens no source."""

    DERIVE = auto()
    WRITE = auto()


class Attempt(NamedTuple):
    """The result of trying to convert a document."""

    source: SourceFile
    status: str  # ok, partial, failed or unchanged
    sha256: str | None
    error: str | None = None
    cause: str | None = None
    n_pages: int | None = None
    n_tables: int | None = None
    edited: Sequence[str] = ()
    unapplied: Sequence[str] = ()  # about corrections that had no effect
    has_scans: bool = False
    is_written: bool = True  # or else its outputs are to be tried again
    redone: Redone | None = None
    stored_recipe: Mapping[str, str] | None = None  # of the extraction that it starts from
    stale_sha256: str | None = None  # of the version that gave those rows, if a later one failed

    @property
    def corrections(self) -> list[Correction]:
        """List the corrections that were written for the version that its rows come from."""
        sha256 = self.stale_sha256 or self.sha256
        return [found for found in self.source.corrections if found.fits(sha256)]

    def flawed(self, note: str, cause: str) -> "Attempt":
        notes = "; ".join(filter(None, [self.error, note]))
        return self._replace(status="partial", error=notes, cause=cause)


def attempts_table(attempts: Sequence[Attempt], recipe: Recipe) -> pa.Table:
    return pa.Table.from_pylist([_row(attempt, recipe) for attempt in attempts], ATTEMPTS_SCHEMA)


def _row(attempt: Attempt, recipe: Recipe) -> dict[str, object]:
    scans = recipe.scans if attempt.has_scans else ""
    parsed = recipe._replace(rows=recipe.rows + attempt.source.corrections_stamp + scans)
    files = recipe.files if attempt.is_written else None
    own = {**(attempt.stored_recipe or parsed._asdict()), "files": files}
    stages = recipe.stages + edits_stamp(attempt.source.corrections)
    return attempt.source._asdict() | attempt._asdict() | {"recipe": own, "stages": stages}


class ShardDraft:
    """Writes a shard, which is invisible until `commit` and never changes afterwards."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.fresh_path()
        self._destination = workspace.store.shards / self._folder.name
        self._folder.mkdir()

    def write(self, relations: Mapping[str, pa.Table]) -> None:
        for name, rows in relations.items():
            # Arrow opens only UTF-8 paths itself, and would need the GIL for a Python file.
            descriptor = os.open(relation_file(self._folder, name), NEW_FILE, 0o666)
            with pa.OSFile(descriptor, "wb") as file:
                pq.write_table(
                    rows,
                    file,
                    ROW_GROUP_ROWS,
                    use_dictionary=_repetitive(rows.schema),
                    write_statistics=SOUGHT_COLUMNS,
                    write_page_checksum=True,
                )
                os.fsync(descriptor)

    @contextmanager
    def writing(self, relations: Mapping[str, pa.Table]) -> Iterator[None]:
        """Write in another thread, while the block runs."""
        with ThreadPoolExecutor(1) as thread:
            written = thread.submit(self.write, relations)
            yield
            written.result()

    def commit(self) -> Path:
        return self._folder.rename(self._destination)


def _repetitive(schema: pa.Schema) -> list[str]:
    return [
        each.name for each in schema if each.type == pa.string() and each.name not in FREE_TEXTS
    ]


def relation_file(shard: Path, name: str) -> Path:
    return shard / f"{name}.parquet"


def relations_in(shard: Path) -> list[str]:
    files = shard.glob("[!.]*.parquet")
    return sorted(file.stem for file in files if file.stem != ATTEMPTS)


def read_relation(shard: Path, name: str) -> pa.Table:
    with relation_file(shard, name).open("rb") as file:  # Arrow opens only UTF-8 paths itself
        return pq.ParquetFile(file).read()


def size_in_bytes(shard: Path) -> int:
    return sum(file.stat().st_size for file in shard.iterdir())


def cut_by_weight(
    items: Iterable[Item], weigh: Callable[[Item], float], target: float
) -> Iterator[list[Item]]:
    """Cut the items into consecutive lists, each ending when its weight reaches the target."""
    run: list[Item] = []
    weight = 0.0
    for item in items:
        run.append(item)
        weight += weigh(item)
        if weight >= target:
            yield run
            run, weight = [], 0.0
    if run:
        yield run
