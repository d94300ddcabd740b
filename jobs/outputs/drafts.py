"""A file appears whole or not at all: it is written as a hidden draft, and then renamed."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def draft_of(path: Path) -> Path:
    """Always the same name, so that a second try takes over the draft that a crash left."""
    return Path(_draft_of(path))


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    draft = draft_of(path)
    try:
        yield draft
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def write_whole(path: Path | str, content: bytes) -> None:
    """As with `drafting`, but without Path objects, which cost as much as a small file does."""
    draft = _draft_of(path)
    try:
        with open(draft, "wb") as file:  # noqa: PTH123
            file.write(content)
        os.replace(draft, path)  # noqa: PTH105
    except BaseException:
        Path(draft).unlink(missing_ok=True)
        raise


def _draft_of(path: Path | str) -> str:
    folder, slash, name = os.fspath(path).rpartition(os.sep)
    return f"{folder}{slash}.{zlib.crc32(os.fsencode(name)):08x}.draft"
