"""Receipts tell a file that tablemill wrote from one that a person wrote or edited.

A receipt is a line with a file's hash and name. It is appended before the file is put in place,
so after a crash at any moment both the old content and the new are known to be ours.
"""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path


class Receipts:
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
        """Whether what lies under this name is ours, or nothing."""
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
    """None where there is no file."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return None
