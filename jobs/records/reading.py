"""The templates' files, checked before any work starts."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tablemill.jobs.entries import Entry, read_toml
from tablemill.jobs.maps.records import SQL_TYPES
from tablemill.jobs.patterns import checked_format, checked_pattern
from tablemill.jobs.records.keys import bare
from tablemill.jobs.records.template import EXTENTS, OWN_COLUMNS, OWN_VIEWS, Field, Template

Readers = dict[str, Callable[[Entry], Any]]


def read_templates(paths: Sequence[Path]) -> tuple[Template, ...]:
    """In the order of their names, so that the order of the flags redoes nothing."""
    names = set(OWN_VIEWS)
    templates = [_template(read_toml(path), names) for path in dict.fromkeys(paths)]
    return tuple(sorted(templates, key=lambda template: template.name))


def _template(top: Entry, names: set[str]) -> Template:
    readers: Readers = {
        "name": lambda e: _claim(e.text(), names, e, "view in the schema `records`"),
        "fields": _fields,
        "start": lambda e: e.text(entries["fields"].table()),
        "files": _some_texts,
        "numbered": Entry.flag,
        "cell_keys": Entry.flag,
        "pictures": Entry.flag,
        "decimal_mark": lambda e: e.text((".", ",")),
    }
    entries = top.table(readers, needed=("name", "fields"))
    return Template(**{key: readers[key](entry) for key, entry in entries.items()})


def _fields(entry: Entry) -> tuple[Field, ...]:
    columns, fields = set(OWN_COLUMNS), []
    owners: dict[str, str] = {}
    for name, own in entry.table().items():
        fields.append(field := _field(name, own))
        for column in field.columns:
            _claim(column, columns, own, "column")
        for key in field.keys:
            if not bare(key):
                own.refuse(f"the key {key!r} has no words.")
            if owners.setdefault(bare(key), name) != name:
                own.refuse(f"{key!r} is already a key of {owners[bare(key)]!r}. Remove one.")
    return tuple(fields)


def _field(name: str, entry: Entry) -> Field:
    readers: Readers = {
        "keys": _some_texts,
        "type": lambda e: e.text(SQL_TYPES),
        "required": Entry.flag,
        "terminal": Entry.flag,
        "until": lambda e: e.text(EXTENTS),
        "pattern": checked_pattern,
        "format": lambda e: checked_format(e, entries["type"].text() if typed else Field.type),
    }
    entries = entry.table(readers, needed=["keys"])
    typed = "type" in entries
    field = Field(name, **{key: readers[key](value) for key, value in entries.items()})
    if field.terminal and "until" in entries:
        entries["until"].refuse("a terminal field runs until the next record. Remove one of them.")
    return field


def _some_texts(entry: Entry) -> tuple[str, ...]:
    return entry.texts() or entry.refuse("the list is empty.")


def _claim(name: str, taken: set[str], entry: Entry, what: str) -> str:
    """DuckDB's names ignore case."""
    if name.lower() in taken:
        entry.refuse(f"another {what} is called {name!r}. Choose another name.")
    taken.add(name.lower())
    return name
