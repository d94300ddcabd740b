"""Fetch a result as plain values, and spell each one without losing a digit."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import duckdb

FETCH_ROWS = 2000
KEPT_TYPES = re.compile(r"u?(tiny|small|big|huge)int|u?integer|decimal|double|boolean")
# json.dumps leaves these as they are, and a terminal would obey them.
CONTROLS = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Result(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Sequence[object]]


def fetch(relation: duckdb.DuckDBPyRelation) -> Result:
    """Dates and the like come as DuckDB spells them; a FLOAT 0.1 does not become 0.10000000149."""
    casts = [
        f"#{position}::{_plain(kind, 'varchar')}::{_plain(kind, 'double')}"
        for position, kind in enumerate(relation.types, start=1)
    ]
    return Result(relation.columns, _rows(relation.project(", ".join(casts))))


def _rows(relation: duckdb.DuckDBPyRelation) -> Iterator[Sequence[object]]:
    for batch in relation.to_arrow_reader(FETCH_ROWS):
        yield from zip(
            *(column.to_pylist(maps_as_pydicts="strict") for column in batch.columns), strict=True
        )


def _plain(kind: Any, for_float: str) -> Any:
    """The type with every leaf a number, a boolean or text."""
    match kind.id:
        case "list" | "array":
            return duckdb.list_type(_plain(kind.children[0][1], for_float))
        case "map":
            return duckdb.map_type(
                duckdb.sqltype("varchar"), _plain(kind.children[1][1], for_float)
            )
        case "struct" if all(name for name, _ in kind.children):
            return duckdb.struct_type(
                {name: _plain(part, for_float) for name, part in kind.children}
            )
        case "float":
            return duckdb.sqltype(for_float)
    return kind if KEPT_TYPES.fullmatch(kind.id) else duckdb.sqltype("varchar")


def distinct(names: Sequence[str]) -> list[str]:
    """A repeated name would hide a column from whoever reads the file."""
    keys: list[str] = []
    for name in names:
        key, repeat = name, 0
        while key in keys or (repeat and key in names):
            repeat += 1
            key = f"{name}_{repeat}"
        keys.append(key)
    return keys


def is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def as_plain_text(value: object) -> str:
    if value is None:
        return ""
    return str(value) if isinstance(value, str | float) else as_json(value)


def as_json(value: object) -> str:
    match value:
        case Decimal():
            digits = f"{value:f}"
            return digits.rstrip("0").rstrip(".") if "." in digits else digits
        case float() if not math.isfinite(value):
            return "null"
        case list():
            return f"[{', '.join(map(as_json, value))}]"
        case dict():
            return "{" + ", ".join(f"{as_json(k)}: {as_json(v)}" for k, v in value.items()) + "}"
    text = json.dumps(value, ensure_ascii=False)
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
