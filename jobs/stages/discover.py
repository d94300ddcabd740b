"""The discover stage: find the source files. `plan.py` then chooses which of them to read.

DuckDB holds the lists, so memory does not grow with the number of files.
"""

import hashlib
import os
import stat
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import pyarrow as pa

from tablemill.engine.file_types import SHEET_TYPES
from tablemill.engine.sheets.sheet import has_tabbed_rows, read_head
from tablemill.jobs.errors import JobError
from tablemill.jobs.outputs.files import write_if_changed
from tablemill.jobs.stages.identity import TemplatesFor, identify_files
from tablemill.jobs.store.layout import MARKER
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.recipe import corrections_stamp
from tablemill.jobs.user_files import MAX_NAME_BYTES, as_text, clipped

EXTENSIONS = (".pdf", *SHEET_TYPES)
SIDECARS = ("~$", "._")  # Office's lock files and macOS's resource forks

MAX_OUTPUT_BYTES = 2000  # leaves room for the store's own path under the system's limit
CHUNK_ROWS = 2000


class FoundFile(NamedTuple):
    root: str
    path: str
    location: bytes  # exact, where root and path only spell out a name that is not UTF-8
    size: int
    mtime_ns: int
    wanted_output: str


class UnreadablePath(NamedTuple):
    """A folder or file that could not be examined. Nothing in it counts as missing."""

    root: str
    path: str
    reason: str

    @property
    def full_path(self) -> str:
        return f"{self.root.rstrip('/')}/{self.path}"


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
        self.offline: list[UnreadablePath] = []  # how a folder looks when it is not mounted
        self._searched = {str(root) for root in self.roots}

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
        links: list[str] = []
        yield from self._search_tree(root, "", str(root), links)
        while links:
            links.sort(reverse=True)
            link = root / (start := links.pop())
            target = link.resolve()
            leads_back = any(own.is_relative_to(target) for own in (root, link.parent.resolve()))
            if not leads_back and self._searched.isdisjoint(map(str, [target, *target.parents])):
                self._searched.add(str(target))
                yield from self._search_tree(root, start, str(target), links)

    def _search_tree(
        self, root: Path, start: str, target: str, links: list[str]
    ) -> Iterator[FoundFile]:
        """Search the folder `target`, which lies at `start`, but for the parts searched before."""
        folders = [(start, target)]
        while folders:
            folder, real_folder = folders.pop()
            for entry in self._entries(root, folder):
                path = f"{folder}/{entry.name}" if folder else entry.name
                if not _is_folder(entry):
                    yield from self._examine(root, path)
                    if entry.is_symlink() and _is_broken(entry):
                        self._note_offline(root, path, "the link leads nowhere")
                elif entry.is_symlink():
                    links.append(path)
                elif (real_path := f"{real_folder}/{entry.name}") not in self._searched:
                    folders.append((path, real_path))

    def _entries(self, root: Path, folder: str) -> Iterator[os.DirEntry[str]]:
        try:
            if not (root / folder / MARKER).exists():  # a store is never input
                with os.scandir(root / folder) as entries:
                    if first := next(entries, None):
                        yield first
                        yield from entries
                    else:
                        self._note_offline(root, folder, "the folder is empty")
        except OSError as error:
            self._note_unreadable(root, folder, error)

    def _examine(self, root: Path, path: str) -> Iterator[FoundFile]:
        name = path.rpartition("/")[2].lower()
        wanted = name.endswith(EXTENSIONS) and not name.startswith(SIDECARS)
        if wanted and (status := self._status(root, path)) and stat.S_ISREG(status.st_mode):
            text, location = as_text(path), os.fsencode(f"{root}/{path}")
            size, mtime_ns = status.st_size, status.st_mtime_ns
            yield FoundFile(as_text(root), text, location, size, mtime_ns, _output_name(text))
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

    def _note_offline(self, root: Path, path: str, reason: str) -> None:
        self.offline.append(UnreadablePath(as_text(root), as_text(path), reason))


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that leads to itself
        return False


def _is_broken(link: os.DirEntry[str]) -> bool:
    return not os.path.exists(link)  # noqa: PTH110 - Path.exists raises on a dead mount


FOUND = pa.schema(
    {
        "root": pa.string(),
        "path": pa.string(),
        "location": pa.binary(),
        "size": pa.int64(),
        "mtime_ns": pa.int64(),
        "wanted_output": pa.string(),
    }
)


def enter_found_files(ledger: Ledger, search: SourceSearch, templates_for: TemplatesFor) -> None:
    """List the sources' files in the table `found`, and bring the ledger's paths up to date."""
    ledger.execute("seen")
    files = _without_prose(search, ledger.store.text_verdicts)
    while chunk := list(islice(files, CHUNK_ROWS)):
        ledger.db.from_arrow(pa.table([*zip(*chunk, strict=True)], FOUND)).insert_into("seen")
    ledger.execute("corrected", names=list(ledger.corrections.by_name))
    ledger.execute("forget_former_names")
    identify_files(ledger, search.roots, templates_for)
    ledger.execute("found", **_follow_corrections(ledger))
    ledger.execute(
        "mark_missing",
        roots=[as_text(root) for root in search.roots],
        unreadable=[each.full_path for each in search.unreadable],
    )


def _without_prose(search: SourceSearch, saved: Path) -> Iterator[FoundFile]:
    """Skip each .txt that is no table. The verdicts are saved, so only new files are opened."""
    lines = saved.read_text("ascii", "replace").splitlines() if saved.exists() else []
    known = {line[1:]: line.startswith("+") for line in lines}
    verdicts = {}
    for file in search:
        if file.path.lower().endswith(".txt"):
            # A digest, so that no name outlives the erasure of its document.
            key = hashlib.sha256(
                b"%b %d %d" % (file.location, file.size, file.mtime_ns)
            ).hexdigest()
            location = Path(os.fsdecode(file.location))
            try:
                verdicts[key] = known[key] if key in known else has_tabbed_rows(read_head(location))
            except OSError as error:
                reason = error.strerror or "unreadable"
                search.unreadable.append(UnreadablePath(file.root, file.path, reason))
                continue
            if not verdicts[key]:
                search.n_skipped += 1
                continue
        yield file
    if verdicts:
        marked = (("+" if is_table else "-") + key for key, is_table in sorted(verdicts.items()))
        write_if_changed(saved, "\n".join(marked).encode())


def _follow_corrections(ledger: Ledger) -> dict[str, list[str]]:
    """Give moved documents the corrections of their former names, and stamp all corrected ones."""
    doc_ids, stamps = [], []
    if ledger.corrections.by_name:
        ledger.corrections = ledger.corrections.following(ledger.rows("renamed"))
        for doc_id, root, path in ledger.rows("corrected_files"):
            doc_ids.append(doc_id)
            stamps.append(corrections_stamp(ledger.corrections.about(root, path)))
    return {"doc_ids": doc_ids, "stamps": stamps}


def _output_name(path: str) -> str:
    """Name a document's output folder after its path, cut to what the file system allows."""
    if len(path.encode()) <= MAX_NAME_BYTES:
        return path
    name = path if len(path.encode()) <= MAX_OUTPUT_BYTES else PurePosixPath(path).name
    return "/".join(map(clipped, name.split("/")))
