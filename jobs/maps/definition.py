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

ORIGINS = ("cell", "file", "path", "caption", "sheet", "section", "unit", "heading", "unpivoted")
MARKED_KINDS = ("section", "subtotal", "total")
SOURCE_COLUMNS = (
    "source_path",
    "source_table",
    "source_sheet",
    "source_page",
    "source_row",
    "source_sheet_row",
)
REPORT_TABLES = ("rejects", "skipped", "unmatched", "reconciliation")
TYPED_KEYS = {"year": "date", "side": "number", "flag": "number", "negate": "number"}
SIDES = ("debit", "credit")
BALANCE = "running balance"  # stands for a layout's `balance` where columns go by name

Header = str | int  # a column's heading, or its position from 1


@dataclass(frozen=True)
class ColumnSource:
    """Says where one column's values come from."""

    headers: tuple[Header, ...] = ()  # the first of these that a table has
    origin: str = "cell"
    pattern: str | None = None
    format: str | None = None
    text: str | None = None  # the constant, or the key, where that is the origin
    year: str | int | None = None  # "period", or the year itself
    side: str | None = None  # of an amount that may be a debit or a credit
    flag: tuple[Header, ...] = ()  # the column that names the side
    negate: bool = False


@dataclass(frozen=True)
class Unpivot:
    """Says which columns are turned into rows: those named, or those that fit the pattern."""

    headers: tuple[Header, ...] = ()
    pattern: str | None = None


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
    balance: tuple[Header, ...] = ()
    positive: str = "credit"  # the side of an amount with no sign or flag, or "balance"
    join_rows: bool = False
    skip_balances: bool = False
    unpivot: Unpivot | None = None

    @property
    def cells(self) -> dict[str, tuple[Header, ...]]:
        """Map a name for each cell that is read from a row to the headers that it may have."""
        own = {name: source.headers for name, source in self.columns.items()}
        flags = {flag_of(name): source.flag for name, source in self.columns.items()}
        named = own | flags | {BALANCE: self.balance}
        return {name: headers for name, headers in named.items() if headers}


@dataclass(frozen=True)
class Map:
    types: dict[str, str]
    layouts: list[Layout]
    table: str = "data"


def flag_of(name: str) -> str:
    return f"flag of {name}"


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
        "balance": _headers,
        "positive": lambda e: e.text([*SIDES, "balance"]),
        "join_rows": TomlEntry.flag,
        "skip_balances": TomlEntry.flag,
        "unpivot": _unpivot,
    }
    entries = entry.table(readers, needed=["columns"])
    layout = Layout(**{key: readers[key](value) for key, value in entries.items()})
    for key in ("skip", "fill_down", "required"):
        if absent := [name for name in getattr(layout, key) if name not in layout.columns]:
            entries[key].refuse(f"{absent[0]!r} is not among this layout's columns.")
    origins = {source.origin for source in layout.columns.values()}
    if bool(layout.unpivot) != ("unpivoted" in origins) or (
        "heading" in origins and not layout.unpivot
    ):
        entry.refuse("'unpivot' and a column { from = \"unpivoted\" } need each other.")
    if layout.positive == "balance" and not layout.balance:
        entries["positive"].refuse("name the column of the running balance in 'balance'.")
    if layout.unpivot and layout.join_rows:
        entries["join_rows"].refuse("this cannot go with 'unpivot'. Remove one of them.")
    if not any(source.headers for source in layout.columns.values()):
        entries["columns"].refuse("at least one column must name a header.")
    return layout


def _headers(entry: TomlEntry) -> tuple[Header, ...]:
    return tuple(
        _whole(item, 1, "a position") if isinstance(item.value, int) else item.text()
        for item in entry.items()
    )


def _whole(entry: TomlEntry, least: int, what: str) -> int:
    if type(entry.value) is not int or not least <= entry.value <= 9999:
        entry.refuse(f"expected {what} from {least} to 9999, not {entry.value!r}.")
    return entry.value


def _unpivot(entry: TomlEntry) -> Unpivot:
    if isinstance(entry.value, dict):
        return Unpivot(pattern=checked_pattern(entry.table(["pattern"])["pattern"]))
    return Unpivot(_headers(entry))


def _source(entry: TomlEntry, type_name: str) -> ColumnSource:
    if not isinstance(entry.value, dict):
        entry = TomlEntry({"header": entry.value}, entry.file, entry.keys)
    stated = ("constant", "key")
    keys = entry.table(("header", "from", *stated, "pattern", "format", *TYPED_KEYS))
    origins = [keys["from"].text(ORIGINS)] if "from" in keys else []
    origins += [key for key in stated if key in keys]
    origin = origins[0] if origins else ColumnSource.origin
    if len(origins) > 1 or (origin != "unit" and ("header" in keys) != (origin == "cell")):
        entry.refuse("give either 'header' or 'from', or else 'constant' or 'key'.")
    for key, needed in TYPED_KEYS.items():
        if key in keys and type_name != needed:
            keys[key].refuse(f"only a {needed} has this, and this column's type is {type_name}.")
    if "flag" in keys and "side" not in keys:
        keys["flag"].refuse('this needs \'side\' too: "debit" or "credit".')
    year = _year(keys["year"]) if "year" in keys else None
    return ColumnSource(
        _headers(keys["header"]) if "header" in keys else (),
        origin,
        checked_pattern(keys["pattern"]) if "pattern" in keys else None,
        _format(keys["format"], type_name, year) if "format" in keys else None,
        keys[origin].text() if origin in stated else None,
        year,
        keys["side"].text([*SIDES, "net"]) if "side" in keys else None,
        _headers(keys["flag"]) if "flag" in keys else (),
        "negate" in keys and keys["negate"].flag(),
    )


def _year(entry: TomlEntry) -> str | int:
    return entry.text(["period"]) if isinstance(entry.value, str) else _whole(entry, 1000, "a year")


def _format(entry: TomlEntry, type_name: str, year: str | int | None) -> str:
    if not year:
        return checked_format(entry, type_name)
    if "%y" in entry.text().lower():
        entry.refuse("this format has a year of its own. Remove 'year'.")
    checked_format(TomlEntry(f"{entry.text()} %Y", entry.file, entry.keys), type_name)
    return entry.text()
