"""A map's file, checked."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from tablemill.jobs.entries import Entry, read_toml
from tablemill.jobs.maps.records import (
    MARKED_KINDS,
    ORIGINS,
    REPORT_TABLES,
    SQL_TYPES,
    Layout,
    Map,
    Source,
    taken_name,
)
from tablemill.jobs.patterns import checked_format, checked_pattern


def read_map(path: Path) -> Map:
    top = read_toml(path).table(("table", "columns", "layout"), ("columns", "layout"))
    types = _types(top["columns"])
    if not (layouts := [_layout(entry, types) for entry in top["layout"].items()]):
        top["layout"].refuse("a map needs at least one [[layout]].")
    return Map(types, layouts, _table_name(top["table"]) if "table" in top else Map.table)


def _table_name(entry: Entry) -> str:
    if entry.text().lower() in REPORT_TABLES:
        entry.refuse("the load writes a table of this name itself. Choose another.")
    return entry.text()


def _types(entry: Entry) -> dict[str, str]:
    columns = entry.table()
    if name := taken_name(columns):
        columns[name].refuse("another column has this name. Choose another.")
    return {name: column.text(SQL_TYPES) for name, column in columns.items()}


def _layout(entry: Entry, types: dict[str, str]) -> Layout:
    readers: dict[str, Callable[[Entry], Any]] = {
        "columns": lambda e: {name: _source(s, types[name]) for name, s in e.table(types).items()},
        "files": Entry.text,
        "caption": Entry.text,
        "sheet": Entry.text,
        "header": Entry.texts,
        "main_only": Entry.flag,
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


def _source(entry: Entry, type_name: str) -> Source:
    if not isinstance(entry.value, dict):
        entry = Entry({"header": entry.value}, entry.file, entry.keys)
    keys = entry.table(("header", "from", "pattern", "format"))
    source = Source(
        keys["header"].texts() if "header" in keys else (),
        keys["from"].text(ORIGINS) if "from" in keys else Source.origin,
        checked_pattern(keys["pattern"]) if "pattern" in keys else None,
        checked_format(keys["format"], type_name) if "format" in keys else None,
    )
    if source.origin != "unit" and bool(source.headers) != (source.origin == "cell"):
        entry.refuse("give either 'header' or 'from'.")
    return source
