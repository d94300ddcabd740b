"""Compare what was found with the ledger, and list the work. DuckDB holds the lists."""

from collections.abc import Iterator
from itertools import islice
from pathlib import PurePosixPath

import pyarrow as pa

from tablemill.jobs.discovery import Found, Search
from tablemill.jobs.names import MAX_NAME_BYTES, as_text, clipped
from tablemill.jobs.options import Options
from tablemill.jobs.store.attempts import Recipe, Source
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.recipe import corrections_stamp

MAX_TRIES = 4  # the first, and three more nights for a failure that may pass
MAX_OUTPUT_BYTES = 2000  # leaves room for the store's own path under the system's limit
CHUNK_ROWS = 2000
FOUND = pa.schema(
    zip(Found._fields, [*[pa.string()] * 3, pa.binary(), *[pa.int64()] * 2], strict=True)
)


def enter_findings(ledger: Ledger, search: Search) -> None:
    ledger.execute("found")
    found = iter(search)
    while chunk := list(islice(found, CHUNK_ROWS)):
        rows = pa.table([*zip(*chunk, strict=True)], schema=FOUND)
        wishes = pa.array([_output_name(file.path) for file in chunk], pa.string())
        stamps = [
            corrections_stamp(ledger.corrections.about(file.root, file.path)) for file in chunk
        ]
        rows = rows.append_column("wish", wishes).append_column("corrections_stamp", [stamps])
        ledger.db.from_arrow(rows).insert_into("found")
    ledger.execute("corrected", names=list(ledger.corrections.by_name))
    ledger.execute(
        "mark_missing",
        roots=[as_text(root) for root in search.roots],
        blind=[f"{blind.root}/{blind.path}".rstrip("/") + "/" for blind in search.blind],
    )


def make_plan(ledger: Ledger, recipe: Recipe, options: Options) -> int:
    """Returns the number of documents that are due."""
    ledger.execute(
        "plan",
        run=ledger.run,
        max_tries=MAX_TRIES,
        retry_failed=options.retry_failed,
        force=options.force,
        **recipe._asdict(),
    )
    _name_outputs(ledger)
    return int(ledger.value("select count(*) from plan"))


def planned_sources(ledger: Ledger) -> Iterator[Source]:
    for row in ledger.rows("planned_sources"):
        source = Source._make((*row, ()))
        yield source._replace(corrections=ledger.corrections.about(source.root, source.path))


def _name_outputs(ledger: Ledger) -> None:
    ledger.execute("named")
    n_unnamed, choice = ledger.value("select count(*) from plan where output is null"), 0
    while n_unnamed:
        [(n_named,)] = ledger.rows("name_outputs", choice=choice)
        n_unnamed, choice = n_unnamed - n_named, choice + 1


def _output_name(path: str) -> str:
    """The source's own path, unless that is too long for the file system."""
    if len(path.encode()) <= MAX_NAME_BYTES:
        return path
    name = path if len(path.encode()) <= MAX_OUTPUT_BYTES else PurePosixPath(path).name
    return "/".join(map(clipped, name.split("/")))
