"""Write files whole or not at all, and never overwrite one that a person wrote or edited.

A file is written as a hidden draft, and then renamed. A receipt, a line with the file's hash and
name, is appended before the rename, so after a crash at any moment both the old content and the new
are known to be ours.
"""

import hashlib
import os
import re
import zlib
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from tablemill.jobs.errors import JobError

LONE_NAME = "file"  # each path has receipts of its own, so they need not spell it

RECEIPTS = ".tablemill"
UNWRITTEN = "its outputs cannot be written"
MANIFEST = "tables.json"
RECORDS_FILE = "records.json"
IMAGES_FOLDER = "images/"
# Receipts lie where anyone can edit them, and must not lead outside their folder.
OWN_NAME = re.compile(r"(\w+/)?\w+\.\w+")
# Trouble with one folder, such as a file that Word holds open. A full disk stops the whole job.
BLOCKED = (PermissionError, FileExistsError, IsADirectoryError, NotADirectoryError)


def table_file(number: int, extension: str) -> str:
    return f"tables/table_{number:03}.{extension}"


def draft_of(path: Path) -> Path:
    """Name a file's draft.

    The name is fixed, so a second try takes over the draft that a crash left.
    """
    return path.with_name(f".{zlib.crc32(os.fsencode(path.name)):08x}.draft")


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    draft = draft_of(path)
    try:
        yield draft
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def write_whole(path: Path, content: bytes) -> None:
    with drafting(path) as draft:
        draft.write_bytes(content)


def write_if_changed(path: Path, content: bytes) -> None:
    if not path.exists() or path.read_bytes() != content:
        write_whole(path, content)


class Receipts:
    """Knows the hash of each file that tablemill wrote in one place."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._hashes: defaultdict[str, set[str]] = defaultdict(set)
        with suppress(FileNotFoundError):
            for line in path.read_text(encoding="ascii", errors="replace").splitlines():
                sha256, _, name = line.partition(" ")
                self._hashes[name].add(sha256)

    @property
    def names(self) -> set[str]:
        return set(self._hashes)

    def allow_loss(self, name: str, sha256: str | None) -> bool:
        """Tell whether a file with this hash may be replaced: it is ours, or there is none."""
        return sha256 is None or sha256 in self._hashes.get(name, ())

    def add(self, hashes: Mapping[str, str]) -> None:
        # Each begins with a newline, which ends a line that a full disk cut short.
        lines = "".join(
            f"\n{sha256} {name}"
            for name, sha256 in hashes.items()
            if not self.allow_loss(name, sha256)
        )
        if lines:
            with self._path.open("ab") as file:
                file.write(lines.encode("ascii"))


def file_hash(path: Path) -> str | None:
    """Return a file's SHA-256, or None if there is no file."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return None


def write_lone_file(path: Path, chunks: Iterable[bytes], force: bool) -> None:
    """Write one file into a user's own folder. Its receipts are kept out of their way."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise JobError(f"{path} is not a plain file. Name another with -o.")
    target.parent.mkdir(parents=True, exist_ok=True)
    receipts = _receipts_for(target)
    with drafting(target) as draft:
        sha256 = _write(draft, chunks)
        found = file_hash(target)
        is_ours = receipts.allow_loss(LONE_NAME, found) if receipts else not found
        if not (is_ours or force or found == sha256):
            raise JobError(
                f"{path} was edited, or tablemill did not write it. "
                "Name another file with -o, or overwrite it with --force."
            )
        if receipts:
            receipts.add({LONE_NAME: sha256})


def _write(path: Path, chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    with path.open("wb") as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
    return digest.hexdigest()


def _receipts_for(target: Path) -> Receipts | None:
    """Open a lone file's receipts.

    There are none under a read-only home, where every existing file then counts as someone else's.
    """
    with suppress(OSError):
        folder = platformdirs.user_state_path("tablemill", ensure_exists=True)
        path = folder / f"{hashlib.sha256(os.fsencode(target)).hexdigest()}.receipts"
        path.touch()
        return Receipts(path)
    return None


def update_folder(
    folder: Path, contents: Mapping[str, bytes], force: bool, spared: Set[str] = frozenset()
) -> list[str]:
    """Write `contents`, and delete our other files but `spared`. Returns the kept edited files."""
    wanted = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
    receipts = Receipts(folder / RECEIPTS)
    names = wanted.keys() | filter(OWN_NAME.fullmatch, receipts.names - spared)
    found = {name: file_hash(folder / name) for name in names}
    changed = {name for name in names if found[name] != wanted.get(name)}
    edited = {name for name in changed if not (force or receipts.allow_loss(name, found[name]))}
    for parent in {(folder / name).parent for name in contents}:
        parent.mkdir(parents=True, exist_ok=True)
    receipts.add(wanted)
    for name, content in contents.items():
        if name in changed and name not in edited:
            write_whole(folder / name, content)
    for name in names - wanted.keys() - edited:
        _delete(folder / name, within=folder)
    return sorted(edited)


def own_files(folder: Path, among: Container[str]) -> set[str]:
    """List the files that we wrote and that are still there, edited or not, and those of records.

    Only a run can write the latter, since they need the source.
    """
    return {
        name
        for name in Receipts(folder / RECEIPTS).names
        if name == RECORDS_FILE
        or name.startswith(IMAGES_FOLDER)
        or (name in among and (folder / name).is_file())
    }


def remove_folder(folder: Path, force: bool, within: Path) -> list[str]:
    """Delete our files, and the folders that this empties. Returns the edited files."""
    edited = update_folder(folder, {}, force)
    if not edited:
        _delete(folder / RECEIPTS, within)
    return edited


def move_folder(folder: Path, destination: Path, within: Path) -> None:
    """Move a folder with all that it holds, if it is there. Nothing is replaced."""
    if folder == destination or not folder.is_dir():
        return
    if destination.is_relative_to(folder) or (
        destination.exists() and not destination.samefile(folder)
    ):
        raise FileExistsError(destination)
    destination.parent.mkdir(parents=True, exist_ok=True)
    folder.rename(destination)
    _remove_empty_parents(folder, within)


def _delete(path: Path, within: Path) -> None:
    path.unlink(missing_ok=True)
    draft_of(path).unlink(missing_ok=True)
    _remove_empty_parents(path, within)


def _remove_empty_parents(path: Path, within: Path) -> None:
    with suppress(OSError):  # the first folder that holds something else ends the climb
        for parent in path.relative_to(within).parents[:-1]:
            (within / parent).rmdir()
