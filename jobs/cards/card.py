"""What is known of each table, gathered by one query for all of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.cards.listing import Listed

DASH = "[-‐‑‒–—―−－]+"  # printed in place of a figure
EDGE_ROWS = 3  # shown from each end of a table, and of each kind
MAX_CHARACTERS = 64  # of a cell: more than a card ever shows
TYPED_SHARE = 0.8  # of a column's cells must be numbers, or dates, to give it that type


@dataclass(frozen=True)
class Column:
    name: str
    type: str = "empty"
    n_filled: int = 0
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class Row:
    row: int
    kind: str
    texts: dict[int, str]


@dataclass(frozen=True)
class Card:
    table: Listed
    columns: list[Column]
    rows: list[Row]
    n_marked: dict[str, int]  # the rows of each kind but body

    @property
    def n_body_rows(self) -> int:
        return self.table.n_rows - self.table.header_rows - sum(self.n_marked.values())


def cards_of(db: DuckDBPyConnection, tables: Sequence[Listed]) -> Iterator[Card]:
    if not tables:
        return
    keys = ("doc_id", "table_id", "n_rows", "header_rows")
    chosen = {key: [getattr(table, key) for table in tables] for key in keys}
    db.register("chosen", pa.table(chosen | {"place": range(len(tables))}))
    limits = {"edge_rows": EDGE_ROWS, "n_characters": MAX_CHARACTERS, "dash": DASH}
    profiles = db.execute(sql.text("cards/profiles"), limits)
    for table, (columns, rows) in zip(tables, iter(profiles.fetchone, None), strict=True):
        yield _card(table, columns, rows)


def _card(table: Listed, columns: list[dict[str, Any]], rows: list[dict[str, Any]]) -> Card:
    profiles = {column["col"]: column for column in columns}
    rows = sorted(rows, key=lambda row: row["row"])
    return Card(
        table,
        [_column(name, profiles.get(col)) for col, name in enumerate(table.header)],
        [Row(r["row"], r["kind"], {c["col"]: c["text"] for c in r["texts"]}) for r in rows],
        {row["kind"]: row["n_of_kind"] for row in rows if row["kind"] != "body"},
    )


def _column(name: str, profile: dict[str, Any] | None) -> Column:
    if not profile or not profile["n_stated"]:
        return Column(name)
    counts = {"date": profile["n_dates"], "number": profile["n_numbers"]}
    types = (kind for kind, n in counts.items() if n >= TYPED_SHARE * profile["n_stated"])
    examples = tuple(dict.fromkeys(profile["examples"]))
    return Column(name, next(types, "text"), profile["n_filled"], examples)
