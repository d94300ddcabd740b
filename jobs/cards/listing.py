"""A store's tables, without their cells."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from duckdb import DuckDBPyConnection

from tablemill import sql


@dataclass(frozen=True)
class Listed:
    doc_id: str
    table_id: str
    path: str
    number: int
    pages: list[int]
    sheet: str | None
    sheet_range: str | None
    is_main: bool | None
    n_rows: int
    header_rows: int
    header: list[str]
    caption: str | None
    unit: str | None


def list_tables(db: DuckDBPyConnection, files: str = "*") -> list[Listed]:
    tables = (Listed(*row) for row in db.sql(sql.text("cards/listing")).fetchall())
    return [table for table in tables if path_fits(table.path, files)]


def path_fits(path: str, pattern: str) -> bool:
    """By the whole path, or by the file's name in any folder."""
    return fits(path, pattern) or fits(PurePosixPath(path).name, pattern)


def fits(text: str | None, pattern: str) -> bool:
    """Only * and ? are special, since names often hold brackets."""
    return fnmatchcase((text or "").casefold(), pattern.casefold().replace("[", "[[]"))
