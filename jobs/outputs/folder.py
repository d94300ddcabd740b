"""Bring a document's folder of outputs up to date, sparing what people have changed."""

import hashlib
import re
from collections.abc import Mapping, Set
from contextlib import suppress
from pathlib import Path

from tablemill.jobs.outputs.drafts import draft_of, write_whole
from tablemill.jobs.outputs.receipts import Receipts, file_hash

RECEIPTS = ".tablemill"
RECORDS_FILE = "records.json"
IMAGES_FOLDER = "images/"
# Receipts lie where anyone can edit them, and must not lead outside their folder.
OWN_NAME = re.compile(r"(\w+/)?\w+\.\w+")
# Trouble with one folder, such as a file that Word holds open. A full disk stops the whole job.
BLOCKED = (PermissionError, FileExistsError, IsADirectoryError, NotADirectoryError)


def update_folder(
    folder: Path, contents: Mapping[str, bytes], force: bool, spared: Set[str] = frozenset()
) -> list[str]:
    """Write `contents`, and delete our other files but `spared`. Returns the kept edited files."""
    receipts = Receipts(folder / RECEIPTS)
    wanted = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
    names = wanted.keys() | filter(OWN_NAME.fullmatch, receipts.names - spared)
    found = {name: file_hash(folder / name) for name in names} if folder.exists() else {}
    edited = {
        name
        for name, sha256 in found.items()
        if sha256 and sha256 != wanted.get(name) and not receipts.cover(name, sha256) and not force
    }
    for parent in {name.rpartition("/")[0] for name in wanted}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    receipts.add(wanted)
    for name, content in contents.items():
        if name not in edited and found.get(name) != wanted[name]:
            write_whole(folder / name, content)
    for name in names - wanted.keys() - edited:
        _delete(folder / name, within=folder)
    return sorted(edited)


def own_files(folder: Path, among: Set[str]) -> set[str]:
    """The files that we wrote and that are still there, edited or not."""
    names = Receipts(folder / RECEIPTS).names & among
    return {name for name in names if (folder / name).is_file()}


def record_files(folder: Path) -> set[str]:
    """Those that only a run can write, since they need the source."""
    names = Receipts(folder / RECEIPTS).names
    return {name for name in names if name == RECORDS_FILE or name.startswith(IMAGES_FOLDER)}


def remove_folder(folder: Path, force: bool, within: Path) -> list[str]:
    """Delete our files, and the folders that this empties. Returns the edited files."""
    edited = update_folder(folder, {}, force)
    if not edited:
        _delete(folder / RECEIPTS, within)
    return edited


def _delete(path: Path, within: Path) -> None:
    path.unlink(missing_ok=True)
    draft_of(path).unlink(missing_ok=True)
    with suppress(OSError):  # the first folder that holds something else ends the climb
        for parent in path.relative_to(within).parents[:-1]:
            (within / parent).rmdir()
