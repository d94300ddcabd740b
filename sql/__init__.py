"""The SQL files, and the one way to open DuckDB."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import duckdb

FOLDER = Path(__file__).parent
FETCH_ROWS = 1000


@cache
def text(name: str) -> str:
    """The contents of a file such as `link/page_links`."""
    return (FOLDER / f"{name}.sql").read_text(encoding="utf-8")


def names(folder: str) -> list[str]:
    return sorted(file.stem for file in (FOLDER / folder).glob("*.sql"))


def script(folder: str) -> list[str]:
    """Every file of a folder, in the order of their names."""
    return [text(f"{folder}/{name}") for name in names(folder)]


def connect() -> duckdb.DuckDBPyConnection:
    # DuckDB would otherwise download any extension that a query mentions, and spill to the
    # working folder. A caller that may need to spill names a folder.
    return duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": ""})


def fetched_rows(result: duckdb.DuckDBPyConnection) -> Iterator[tuple[Any, ...]]:
    """Yield a result's rows, a few at a time. No other statement may run until the last one."""
    while rows := result.fetchmany(FETCH_ROWS):
        yield from rows
