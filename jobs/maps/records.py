"""A map, once it is read and checked."""

from collections.abc import Iterable
from dataclasses import dataclass, field

SQL_TYPES = {"text": "varchar", "number": "decimal(38, 10)", "integer": "bigint", "date": "date"}
ORIGINS = ("cell", "file", "path", "caption", "sheet", "section", "unit")
MARKED_KINDS = ("section", "subtotal", "total")
SOURCE_COLUMNS = (
    "source_path",
    "source_table",
    "source_sheet",
    "source_page",
    "source_row",
    "source_sheet_row",
)
REPORT_TABLES = ("rejects", "skipped", "unmatched")


@dataclass(frozen=True)
class Source:
    """Where one column's values come from."""

    headers: tuple[str, ...] = ()  # the first of these that a table has
    origin: str = "cell"
    pattern: str | None = None
    format: str | None = None


@dataclass(frozen=True)
class Layout:
    """One way in which the data is printed."""

    columns: dict[str, Source]
    files: str = "*"
    caption: str = "*"
    sheet: str = "*"
    header: tuple[str, ...] = ()
    main_only: bool = False
    skip_kinds: tuple[str, ...] = MARKED_KINDS
    skip: dict[str, str] = field(default_factory=dict)
    fill_down: tuple[str, ...] = ()
    required: tuple[str, ...] = ()
    decimal_mark: str | None = None


@dataclass(frozen=True)
class Map:
    types: dict[str, str]
    layouts: list[Layout]
    table: str = "data"


def taken_name(names: Iterable[str]) -> str | None:
    """The first that a loaded table could not have. DuckDB's names ignore case."""
    seen: set[str] = set(SOURCE_COLUMNS)
    for name in names:
        if name.lower() in seen:
            return name
        seen.add(name.lower())
    return None
