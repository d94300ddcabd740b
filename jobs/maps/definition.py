"""Read and check a map's file."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tablemill.jobs.user_files import (
    SQL_TYPES,
    TomlEntry,
    checked_format,
    checked_pattern,
    read_toml,
)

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
class ColumnSource:
    """Says where one column's values come from."""

    headers: tuple[str, ...] = ()  # the first of these that a table has
    origin: str = "cell"
    pattern: str | None = None
    format: str | None = None


@dataclass(frozen=True)
class Layout:
    """One way in which the data is printed."""

    columns: dict[str, ColumnSource]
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
    """Return the first name that is reserved or repeated. DuckDB's names ignore case."""
    seen: set[str] = set(SOURCE_COLUMNS)
    for name in names:
        if name.lower() in seen:
            return name
        seen.add(name.lower())
    return None


def read_map(path: Path) -> Map:
    top = read_toml(path).table(("table", "columns", "layout"), ("columns", "layout"))
    types = _types(top["columns"])
    if not (layouts := [_layout(entry, types) for entry in top["layout"].items()]):
        top["layout"].refuse("a map needs at least one [[layout]].")
    return Map(types, layouts, _table_name(top["table"]) if "table" in top else Map.table)


def _table_name(entry: TomlEntry) -> str:
    if entry.text().lower() in REPORT_TABLES:
        entry.refuse("the load writes a table of this name itself. Choose another.")
    return entry.text()


def _types(entry: TomlEntry) -> dict[str, str]:
    columns = entry.table()
    if name := taken_name(columns):
        columns[name].refuse("another column has this name. Choose another.")
    return {name: column.text(SQL_TYPES) for name, column in columns.items()}


def _layout(entry: TomlEntry, types: dict[str, str]) -> Layout:
    readers: dict[str, Callable[[TomlEntry], Any]] = {
        "columns": lambda e: {name: _source(s, types[name]) for name, s in e.table(types).items()},
        "files": TomlEntry.text,
        "caption": TomlEntry.text,
        "sheet": TomlEntry.text,
        "header": TomlEntry.texts,
        "main_only": TomlEntry.flag,
        "skip_kinds": lambda e: e.texts(MARKED_KINDS),
        "skip": lambda e: {name: checked_pattern(p) for name, p in e.table(types).items()},
        "fill_down": lambda e: e.texts(types),
        "required": lambda e: e.texts(types),
        "decimal_mark": lambda e: e.text((".", ",")),
    }
    entries = entry.table(readers, needed=["columns"])
    layout = Layout(**{key: readers[key](value) for key, value in entries.items()})
    for key in ("skip", "fill_down", "required"):
        if absent := [name for name in getattr(layout, key) if name not in layout.columns]:
            entries[key].refuse(f"{absent[0]!r} is not among this layout's columns.")
    if not any(source.headers for source in layout.columns.values()):
        entries["columns"].refuse("at least one column must name a header.")
    return layout


def _source(entry: TomlEntry, type_name: str) -> ColumnSource:
    if not isinstance(entry.value, dict):
        entry = TomlEntry({"header": entry.value}, entry.file, entry.keys)
    keys = entry.table(("header", "from", "pattern", "format"))
    source = ColumnSource(
        keys["header"].texts() if "header" in keys else (),
        keys["from"].text(ORIGINS) if "from" in keys else ColumnSource.origin,
        checked_pattern(keys["pattern"]) if "pattern" in keys else None,
        checked_format(keys["format"], type_name) if "format" in keys else None,
    )
    if source.origin != "unit" and bool(source.headers) != (source.origin == "cell"):
        entry.refuse("give either 'header' or 'from'.")
    return source
