"""The SQL files, and the one way to open DuckDB."""

from functools import cache
from pathlib import Path

import duckdb

FOLDER = Path(__file__).parent


@cache
def text(name: str) -> str:
    """The contents of a file such as `link/page_links`."""
    return (FOLDER / f"{name}.sql").read_text(encoding="utf-8")


def names(folder: str) -> list[str]:
    return sorted(file.stem for file in (FOLDER / folder).glob("*.sql"))


def script(folder: str) -> list[str]:
    """Every file of a folder, in the order of their names."""
    return [text(f"{folder}/{name}") for name in names(folder)]


def connect(path: str | Path = ":memory:", read_only: bool = False) -> duckdb.DuckDBPyConnection:
    # DuckDB would otherwise download any extension that a query mentions, and spill to the
    # working folder. A caller that may need to spill names a folder.
    return duckdb.connect(
        path, read_only, config={"autoinstall_known_extensions": False, "temp_directory": ""}
    )
