"""File names and other people's text, made fit to store and to print."""

import os
import re
from collections.abc import Sequence

# Control characters, and those that reorder or break a line of a terminal.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
MAX_NAME_BYTES = 255


def as_text(path: str | os.PathLike[str]) -> str:
    """Valid Unicode for any name: a byte that is not UTF-8 is spelled out, as in `\\xff`."""
    return os.fsencode(path).decode(errors="backslashreplace")


def printable(text: str) -> str:
    """One line that a terminal shows and does not obey."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def clipped(name: str, n_bytes: int = MAX_NAME_BYTES) -> str:
    return name.encode()[:n_bytes].decode(errors="ignore")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def describe_table(number: int, pages: Sequence[int], n_rows: int, n_cols: int) -> str:
    where = f"page {pages[0]}" if pages[0] == pages[-1] else f"pages {pages[0]}-{pages[-1]}"
    return f"Table {number}, {where}: {counted(n_rows, 'row')}, {counted(n_cols, 'column')}"
