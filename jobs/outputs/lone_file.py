"""Write one file into a user's own folder. Its receipts are kept out of their way."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs

from tablemill.jobs.errors import JobError
from tablemill.jobs.outputs.drafts import drafting
from tablemill.jobs.outputs.receipts import Receipts, file_hash

NAME = "file"  # each path has receipts of its own, so they need not spell it


def write_lone_file(path: Path, chunks: Iterable[bytes], force: bool) -> None:
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise JobError(f"{path} is not a plain file. Name another with -o.")
    target.parent.mkdir(parents=True, exist_ok=True)
    receipts = _receipts_for(target)
    with drafting(target) as draft:
        sha256 = _write(draft, chunks)
        found = file_hash(target)
        is_ours = receipts.allow_loss(NAME, found) if receipts else not found
        if not (is_ours or force or found == sha256):
            raise JobError(
                f"{path} was edited, or tablemill did not write it. "
                "Name another file with -o, or overwrite it with --force."
            )
        if receipts:
            receipts.add({NAME: sha256})


def _write(path: Path, chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    with path.open("wb") as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
    return digest.hexdigest()


def _receipts_for(target: Path) -> Receipts | None:
    """None under a read-only home, where every existing file then counts as someone else's."""
    with suppress(OSError):
        folder = platformdirs.user_state_path("tablemill", ensure_exists=True)
        path = folder / f"{hashlib.sha256(os.fsencode(target)).hexdigest()}.receipts"
        path.touch()
        return Receipts(path)
    return None
