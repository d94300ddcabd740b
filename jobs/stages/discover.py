"""The discover stage: find the source files, and plan which of them to read.

DuckDB holds the lists, so memory does not grow with the number of files.
"""

import base64
import hashlib
import os
import stat
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import pyarrow as pa

from tablemill.engine.sheets.sheet import SHEET_TYPES
from tablemill.jobs.errors import JobError
from tablemill.jobs.options import Options
from tablemill.jobs.store.layout import MARKER
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.recipe import Recipe, corrections_stamp
from tablemill.jobs.store.shards import SourceFile
from tablemill.jobs.user_files import MAX_NAME_BYTES, as_text, clipped

EXTENSIONS = (".pdf", *SHEET_TYPES)
SIDECARS = ("~$", "._")  # Office's lock files and macOS's resource forks

MAX_TRIES = 4  # the first, and three more nights for a failure that may pass
MAX_OUTPUT_BYTES = 2000  # leaves room for the store's own path under the system's limit
CHUNK_ROWS = 2000


class FoundFile(NamedTuple):
    doc_id: str
    root: str
    path: str
    location: bytes  # exact, where root and path only spell out a name that is not UTF-8
    size: int
    mtime_ns: int


class UnreadablePath(NamedTuple):
    """A folder or file that could not be examined. Nothing in it counts as missing."""

    root: str
    path: str
    reason: str


def document_id(root: Path, path: str) -> str:
    digest = hashlib.sha256(os.fsencode(f"{root}\0{path}")).digest()
    return base64.urlsafe_b64encode(digest).translate(None, b"-_")[:12].decode()


def check_sources(sources: Sequence[Path]) -> list[Path]:
    """Return the sources as absolute paths, without those that another one contains."""
    named = dict.fromkeys(map(_reach, sources))
    return [source for source in named if not any(parent in named for parent in source.parents)]


def _reach(source: Path) -> Path:
    try:
        if stat.S_ISDIR(source.stat().st_mode):
            os.scandir(source).close()
            return source.resolve()
    except OSError as error:
        raise JobError(
            f"The source {source} cannot be read ({error.strerror}). Check its name and its mount."
        ) from error
    return source.parent.resolve() / source.name


class SourceSearch:
    """Yields the documents under the sources. Iterate once; the counts are complete afterwards."""

    def __init__(self, sources: Sequence[Path]) -> None:
        self.sources = sources
        self.roots = [source for source in sources if source.is_dir()]
        self.n_skipped = 0
        self.unreadable: list[UnreadablePath] = []

    def __iter__(self) -> Iterator[FoundFile]:
        roots = set(self.roots)
        for source in self.sources:
            if source in roots:
                yield from self._search_root(source)
            else:
                yield from self._examine(source.parent, source.name)

    def _search_root(self, root: Path) -> Iterator[FoundFile]:
        """Search one source folder.

        Links to folders come last and in order, so a folder is always met by the same name.
        """
        searched: list[Path] = []
        links = [""]
        while links:
            links.sort(reverse=True)
            start = links.pop()
            target = (root / start).resolve()
            if not any(_overlap(target, other) for other in searched):
                searched.append(target)
                yield from self._search_tree(root, start, links)

    def _search_tree(self, root: Path, start: str, links: list[str]) -> Iterator[FoundFile]:
        folders = [start]
        while folders:
            folder = folders.pop()
            for entry in self._entries(root, folder):
                path = f"{folder}/{entry.name}" if folder else entry.name
                if _is_folder(entry):
                    (links if entry.is_symlink() else folders).append(path)
                else:
                    yield from self._examine(root, path)

    def _entries(self, root: Path, folder: str) -> Iterator[os.DirEntry[str]]:
        try:
            if not (root / folder / MARKER).exists():  # a store is never input
                with os.scandir(root / folder) as entries:
                    yield from entries
        except OSError as error:
            self._note_unreadable(root, folder, error)

    def _examine(self, root: Path, path: str) -> Iterator[FoundFile]:
        name = path.rpartition("/")[2].lower()
        wanted = name.endswith(EXTENSIONS) and not name.startswith(SIDECARS)
        if wanted and (status := self._status(root, path)) and stat.S_ISREG(status.st_mode):
            identity = document_id(root, path), as_text(root), as_text(path)
            location = os.fsencode(f"{root}/{path}")
            yield FoundFile(*identity, location, status.st_size, status.st_mtime_ns)
        else:
            self.n_skipped += 1

    def _status(self, root: Path, path: str) -> os.stat_result | None:
        try:
            return os.stat(f"{root}/{path}")  # noqa: PTH116 - a Path for each file is slow
        except FileNotFoundError:  # a broken link, or a file that has just gone
            return None
        except OSError as error:
            self._note_unreadable(root, path, error)
            return None

    def _note_unreadable(self, root: Path, path: str, error: OSError) -> None:
        self.unreadable.append(
            UnreadablePath(as_text(root), as_text(path), error.strerror or "unreadable")
        )


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that leads to itself
        return False


def _overlap(one: Path, other: Path) -> bool:
    return one.is_relative_to(other) or other.is_relative_to(one)


FOUND = pa.schema(
    zip(FoundFile._fields, [*[pa.string()] * 3, pa.binary(), *[pa.int64()] * 2], strict=True)
)


def enter_found_files(ledger: Ledger, search: SourceSearch) -> None:
    ledger.execute("found")
    found = iter(search)
    while chunk := list(islice(found, CHUNK_ROWS)):
        rows = pa.table([*zip(*chunk, strict=True)], schema=FOUND)
        names = pa.array([_output_name(file.path) for file in chunk], pa.string())
        stamps = [
            corrections_stamp(ledger.corrections.about(file.root, file.path)) for file in chunk
        ]
        rows = rows.append_column("wanted_output", names).append_column(
            "corrections_stamp", [stamps]
        )
        ledger.db.from_arrow(rows).insert_into("found")
    ledger.execute("corrected", names=list(ledger.corrections.by_name))
    ledger.execute(
        "mark_missing",
        roots=[as_text(root) for root in search.roots],
        unreadable=[
            f"{unreadable.root}/{unreadable.path}".rstrip("/") + "/"
            for unreadable in search.unreadable
        ],
    )


def make_plan(ledger: Ledger, recipe: Recipe, options: Options) -> int:
    """List the documents that are due in the table `plan`, and return their number."""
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


def planned_sources(ledger: Ledger) -> Iterator[SourceFile]:
    for row in ledger.rows("planned_sources"):
        source = SourceFile._make((*row, ()))
        yield source._replace(corrections=ledger.corrections.about(source.root, source.path))


def _name_outputs(ledger: Ledger) -> None:
    ledger.execute("named")
    n_unnamed, choice = ledger.value("select count(*) from plan where output is null"), 0
    while n_unnamed:
        [(n_named,)] = ledger.rows("name_outputs", choice=choice)
        n_unnamed, choice = n_unnamed - n_named, choice + 1


def _output_name(path: str) -> str:
    """Name a document's output folder after its path, cut to what the file system allows."""
    if len(path.encode()) <= MAX_NAME_BYTES:
        return path
    name = path if len(path.encode()) <= MAX_OUTPUT_BYTES else PurePosixPath(path).name
    return "/".join(map(clipped, name.split("/")))
