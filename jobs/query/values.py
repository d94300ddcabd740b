"""Fetch a result as plain values, and spell each one without losing a digit."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from json.encoder import encode_basestring
from types import NoneType
from typing import Any, NamedTuple

import duckdb

from tablemill.engine.writers.numbers import plain_digits

FETCH_ROWS = 2000
KEPT_TYPES = re.compile(r"u?(tiny|small|big|huge)int|u?integer|decimal|double|boolean")
# JSON leaves these as they are, and a terminal would obey them.
CONTROLS = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class QueryResult(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Sequence[object]]


def fetch(relation: duckdb.DuckDBPyRelation) -> QueryResult:
    """Fetch a result's rows as plain values.

    Dates and the like come as DuckDB spells them, and a FLOAT 0.1 does not become 0.10000000149.
    """
    casts = [f"#{position}::{_cast(kind)}" for position, kind in enumerate(relation.types, start=1)]
    rows = relation.project(", ".join(casts)).iter_rows(FETCH_ROWS)
    decimal_cols = [col for col, kind in enumerate(relation.types) if kind.id == "decimal"]
    return QueryResult(
        relation.columns, _with_decimals(rows, decimal_cols) if decimal_cols else rows
    )


def named_rows(relation: duckdb.DuckDBPyRelation) -> list[dict[str, Any]]:
    columns, rows = fetch(relation)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _cast(kind: Any) -> str:
    """Choose the type in which a column is fetched.

    A decimal travels as text, from which Python makes it far faster than DuckDB does.
    """
    if kind.id == "decimal":
        return "varchar"
    return f"{_plain(kind, 'varchar')}::{_plain(kind, 'double')}"


def _with_decimals(rows: Iterable[Sequence[Any]], cols: Sequence[int]) -> Iterator[list[object]]:
    for row in map(list, rows):
        for col in cols:
            row[col] = row[col] and Decimal(row[col])
        yield row


def _plain(kind: Any, for_float: str) -> Any:
    """Return the type with every leaf a number, a boolean or text."""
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
    """Number the repeated names, which would hide a column from whoever reads the file."""
    keys: dict[str, None] = {}
    given, repeats = set(names), Counter[str]()
    for name in names:
        key = name
        while key in keys or (key != name and key in given):
            repeats[name] += 1
            key = f"{name}_{repeats[name]}"
        keys[key] = None
    return list(keys)


def as_plain_text(value: object) -> str:
    return PLAIN_SPELLERS.get(type(value), str)(value)


def as_json(value: object) -> str:
    return JSON_SPELLERS[type(value)](value)


def _json_string(text: str) -> str:
    quoted = encode_basestring(text)
    if text.isprintable():
        return quoted
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)


def _json_object(pairs: dict[str, object]) -> str:
    members = [f"{as_json(key)}: {as_json(value)}" for key, value in pairs.items()]
    return f"{{{', '.join(members)}}}"


# A look-up by type, as a result may have millions of values.
JSON_SPELLERS: dict[type, Callable[[Any], str]] = {
    NoneType: lambda _: "null",
    bool: lambda truth: "true" if truth else "false",
    int: str,
    float: lambda number: str(number) if math.isfinite(number) else "null",
    Decimal: plain_digits,
    str: _json_string,
    list: lambda values: f"[{', '.join(map(as_json, values))}]",
    dict: _json_object,
}
PLAIN_SPELLERS = JSON_SPELLERS | {NoneType: lambda _: "", float: str, str: str}
