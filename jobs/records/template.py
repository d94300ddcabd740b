"""Read and check record templates, before any work starts."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from tablemill.jobs.user_files import (
    SQL_TYPES,
    TomlEntry,
    checked_format,
    checked_pattern,
    path_fits,
    read_toml,
)

EXTENTS = ("key", "paragraph")
OWN_COLUMNS = ("record_id", "doc_id", "page")
OWN_VIEWS = ("rejects", "images")

Readers = dict[str, Callable[[TomlEntry], Any]]


# Compared by identity, as they are looked up for every printed field.
@dataclass(frozen=True, eq=False)
class Field:
    name: str
    keys: tuple[str, ...]
    type: str = "text"
    required: bool = False
    terminal: bool = False
    until: str = "key"
    pattern: str | None = None
    format: str | None = None

    @property
    def columns(self) -> dict[str, str]:
        """Give the type of each of the field's columns.

        5万元 is not 5, so a number keeps its unit beside it.
        """
        unit = {f"{self.name}_unit": "text"} if self.type == "number" else {}
        return {self.name: self.type} | unit


@dataclass(frozen=True, eq=False)
class Template:
    name: str
    fields: tuple[Field, ...]
    start: str | None = None  # without one, a document is one record
    files: tuple[str, ...] = ("*",)
    numbered: bool = False
    cell_keys: bool = False
    pictures: bool = True
    decimal_mark: str | None = None

    def settings(self) -> dict[str, object]:
        """Give the template as plain values. Its attributes are named after its file's keys."""
        return asdict(self)

    def applies_to(self, path: str) -> bool:
        return any(path_fits(path, pattern) for pattern in self.files)


def read_templates(paths: Sequence[Path]) -> tuple[Template, ...]:
    """Read the templates, sorted by name so that the order of the flags redoes nothing."""
    names = set(OWN_VIEWS)
    templates = [_template(read_toml(path), names) for path in dict.fromkeys(paths)]
    return tuple(sorted(templates, key=lambda template: template.name))


def _template(top: TomlEntry, names: set[str]) -> Template:
    readers: Readers = {
        "name": lambda e: _claim(e.text(), names, e, "view in the schema `records`"),
        "fields": _fields,
        "start": lambda e: e.text(entries["fields"].table()),
        "files": _some_texts,
        "numbered": TomlEntry.flag,
        "cell_keys": TomlEntry.flag,
        "pictures": TomlEntry.flag,
        "decimal_mark": lambda e: e.text((".", ",")),
    }
    entries = top.table(readers, needed=("name", "fields"))
    return Template(**{key: readers[key](entry) for key, entry in entries.items()})


def _fields(entry: TomlEntry) -> tuple[Field, ...]:
    columns, fields = set(OWN_COLUMNS), []
    owners: dict[str, str] = {}
    for name, own in entry.table().items():
        fields.append(field := _field(name, own))
        for column in field.columns:
            _claim(column, columns, own, "column")
        for key in field.keys:
            if not bare_key(key):
                own.refuse(f"the key {key!r} has no words.")
            if owners.setdefault(bare_key(key), name) != name:
                own.refuse(f"{key!r} is already a key of {owners[bare_key(key)]!r}. Remove one.")
    return tuple(fields)


def _field(name: str, entry: TomlEntry) -> Field:
    readers: Readers = {
        "keys": _some_texts,
        "type": lambda e: e.text(SQL_TYPES),
        "required": TomlEntry.flag,
        "terminal": TomlEntry.flag,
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


def _some_texts(entry: TomlEntry) -> tuple[str, ...]:
    return entry.texts() or entry.refuse("the list is empty.")


def _claim(name: str, taken: set[str], entry: TomlEntry, what: str) -> str:
    """Reserve a name, or refuse it if it is taken. DuckDB's names ignore case."""
    if name.lower() in taken:
        entry.refuse(f"another {what} is called {name!r}. Choose another name.")
    taken.add(name.lower())
    return name


def bare_key(key: str) -> str:
    """Strip a key of its spaces and colon.

    Typesetters space a short key out to the width of the others, as in "项 目 名 称".
    """
    return "".join(key.split()).rstrip(":：")


def templates_for(templates: Sequence[Template], path: str) -> list[Template]:
    return [template for template in templates if template.applies_to(path)]
