"""Find the source files, without holding their list in memory."""

import base64
import hashlib
import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tablemill.engine.sheets.sheet import SHEET_TYPES
from tablemill.jobs.errors import JobError
from tablemill.jobs.names import as_text
from tablemill.jobs.store.layout import MARKER

EXTENSIONS = (".pdf", *SHEET_TYPES)
SIDECARS = ("~$", "._")  # Office's lock files and macOS's resource forks


class Found(NamedTuple):
    doc_id: str
    root: str
    path: str
    location: bytes  # exact, where root and path only spell out a name that is not UTF-8
    size: int
    mtime_ns: int


class Blind(NamedTuple):
    """A folder or file that could not be examined. Nothing in it counts as missing."""

    root: str
    path: str
    reason: str


def document_id(root: Path, path: str) -> str:
    digest = hashlib.sha256(os.fsencode(f"{root}\0{path}")).digest()
    return base64.urlsafe_b64encode(digest).translate(None, b"-_")[:12].decode()


def check_sources(sources: Sequence[Path]) -> list[Path]:
    """The sources as absolute paths, without those that another one contains."""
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


class Search:
    """Iterate once; the counts are complete afterwards."""

    def __init__(self, sources: Sequence[Path]) -> None:
        self.sources = sources
        self.roots = [source for source in sources if source.is_dir()]
        self.n_skipped = 0
        self.blind: list[Blind] = []

    def __iter__(self) -> Iterator[Found]:
        roots = set(self.roots)
        for source in self.sources:
            if source in roots:
                yield from self._search_root(source)
            else:
                yield from self._examine(source.parent, source.name)

    def _search_root(self, root: Path) -> Iterator[Found]:
        """Links to folders come last and in order, so a folder is always met by the same name."""
        searched: list[Path] = []
        links = [""]
        while links:
            links.sort(reverse=True)
            start = links.pop()
            target = (root / start).resolve()
            if not any(_overlap(target, other) for other in searched):
                searched.append(target)
                yield from self._search_tree(root, start, links)

    def _search_tree(self, root: Path, start: str, links: list[str]) -> Iterator[Found]:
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
            self._note_blind(root, folder, error)

    def _examine(self, root: Path, path: str) -> Iterator[Found]:
        name = path.rpartition("/")[2].lower()
        wanted = name.endswith(EXTENSIONS) and not name.startswith(SIDECARS)
        if wanted and (status := self._status(root, path)) and stat.S_ISREG(status.st_mode):
            identity = document_id(root, path), as_text(root), as_text(path)
            location = os.fsencode(f"{root}/{path}")
            yield Found(*identity, location, status.st_size, status.st_mtime_ns)
        else:
            self.n_skipped += 1

    def _status(self, root: Path, path: str) -> os.stat_result | None:
        try:
            return os.stat(f"{root}/{path}")  # noqa: PTH116 - a Path for each file is slow
        except FileNotFoundError:  # a broken link, or a file that has just gone
            return None
        except OSError as error:
            self._note_blind(root, path, error)
            return None

    def _note_blind(self, root: Path, path: str, error: OSError) -> None:
        self.blind.append(Blind(as_text(root), as_text(path), error.strerror or "unreadable"))


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that leads to itself
        return False


def _overlap(one: Path, other: Path) -> bool:
    return one.is_relative_to(other) or other.is_relative_to(one)
