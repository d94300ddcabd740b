"""Bring a document's folder of outputs up to date, sparing what people have changed."""

import hashlib
import re
from collections.abc import Container, Mapping, Set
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
    """Those that we wrote and that are still there, edited or not, and the files of records.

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


def _delete(path: Path, within: Path) -> None:
    path.unlink(missing_ok=True)
    draft_of(path).unlink(missing_ok=True)
    with suppress(OSError):  # the first folder that holds something else ends the climb
        for parent in path.relative_to(within).parents[:-1]:
            (within / parent).rmdir()
