"""File names and other people's text, made fit to store and to print."""

import os
import re

from tablemill.engine.writers.table import Table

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


def describe_table(table: Table) -> str:
    size = f"{counted(table.n_rows, 'row')}, {counted(table.n_cols, 'column')}"
    return f"Table {table.number}, {_place(table)}: {size}"


def _place(table: Table) -> str:
    if not table.pages:
        return printable(f"{table.sheet}!{table.sheet_range}")
    first, last = table.pages[0], table.pages[-1]
    return f"page {first}" if first == last else f"pages {first}-{last}"
