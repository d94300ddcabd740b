"""A file appears whole or not at all: it is written as a hidden draft, and then renamed."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def draft_of(path: Path) -> Path:
    """Always the same name, so that a second try takes over the draft that a crash left."""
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
