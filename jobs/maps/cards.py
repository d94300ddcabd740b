"""List a store's tables, and describe each on a card of about a thousand tokens at most."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.summary import counted, page_span, printable
from tablemill.jobs.user_files import path_fits

DASH = "[-‐‑‒–—―−－]+"  # printed in place of a figure
EDGE_ROWS = 3  # shown from each end of a table, and of each kind
MAX_CHARACTERS = 64  # of a cell: more than a card ever shows
TYPED_SHARE = 0.8  # of a column's cells must be numbers, or dates, to give it that type

MAX_TOKENS = 1000
TITLE_TOKENS = 50  # for each of the path, the sheet, the caption and the unit
NAME_TOKENS = 24
# Roughly what a multilingual tokenizer takes as one token. A digit or a Chinese character is one.
TOKEN = re.compile(r" ?[A-Za-z]{1,4}| ?[А-яЁё]{1,2}| ?[!-/:-@\[-`{-~]|.", re.DOTALL)


@dataclass(frozen=True)
class ListedTable:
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
    duplicate_of: str | None = None
    banner: str | None = None  # a title in a first row across the whole table


def list_tables(db: DuckDBPyConnection, files: str = "*") -> list[ListedTable]:
    tables = (ListedTable(*row) for row in db.sql(sql.text("maps/listing")).fetchall())
    return [table for table in tables if path_fits(table.path, files)]


@dataclass(frozen=True)
class ColumnProfile:
    name: str
    type: str = "empty"
    n_filled: int = 0
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class SampleRow:
    row: int
    kind: str
    texts: dict[int, str]


@dataclass(frozen=True)
class Card:
    table: ListedTable
    columns: list[ColumnProfile]
    rows: list[SampleRow]
    n_marked: dict[str, int]  # the rows of each kind but body

    @property
    def n_body_rows(self) -> int:
        return self.table.n_rows - self.table.header_rows - sum(self.n_marked.values())


def cards_of(db: DuckDBPyConnection, tables: Sequence[ListedTable]) -> Iterator[Card]:
    """Make a card for each table, with one query for all of them."""
    if not tables:
        return
    keys = ("doc_id", "table_id", "n_rows", "header_rows")
    chosen = {key: [getattr(table, key) for table in tables] for key in keys}
    db.register("chosen", pa.table(chosen | {"place": range(len(tables))}))
    limits = {"edge_rows": EDGE_ROWS, "n_characters": MAX_CHARACTERS, "dash": DASH}
    profiles = db.execute(sql.text("maps/profiles"), limits)
    for table, (columns, rows) in zip(tables, iter(profiles.fetchone, None), strict=True):
        yield _card(table, columns, rows)


def _card(table: ListedTable, columns: list[dict[str, Any]], rows: list[dict[str, Any]]) -> Card:
    profiles = {column["col"]: column for column in columns}
    rows = sorted(rows, key=lambda row: row["row"])
    return Card(
        table,
        [_column(name, profiles.get(col)) for col, name in enumerate(table.header)],
        [SampleRow(r["row"], r["kind"], {c["col"]: c["text"] for c in r["texts"]}) for r in rows],
        {row["kind"]: row["n_of_kind"] for row in rows if row["kind"] != "body"},
    )


def _column(name: str, profile: dict[str, Any] | None) -> ColumnProfile:
    if not profile or not profile["n_stated"]:
        return ColumnProfile(name)
    counts = {"date": profile["n_dates"], "number": profile["n_numbers"]}
    types = (kind for kind, n in counts.items() if n >= TYPED_SHARE * profile["n_stated"])
    examples = tuple(dict.fromkeys(profile["examples"]))
    return ColumnProfile(name, next(types, "text"), profile["n_filled"], examples)


@dataclass(frozen=True)
class Detail:
    cell_tokens: int
    n_examples: int
    n_columns: int  # described in full; the others are named while there is room
    row_tokens: int


DETAILS = (Detail(24, 3, 16, 120), Detail(12, 2, 24, 50), Detail(12, 1, 24, 25))
LEAST_DETAIL = Detail(10, 1, 6, 16)


def card_text(card: Card) -> str:
    """Spell a card in as much detail as fits in MAX_TOKENS."""
    attempts = (_text(card, detail) for detail in DETAILS)
    fitting = (text for text in attempts if count_tokens(text) <= MAX_TOKENS)
    return next(fitting, None) or _text(card, LEAST_DETAIL)


def count_tokens(text: str) -> int:
    return len(TOKEN.findall(text))


def _text(card: Card, detail: Detail) -> str:
    columns = card.columns[: detail.n_columns]
    above = [*_titles(card), "Columns:", *(_column_line(c, card, detail) for c in columns)]
    below = ["Rows:", *(_row_line(row, len(card.columns), detail) for row in card.rows)]
    if rest := card.table.header[detail.n_columns :]:
        room = MAX_TOKENS - count_tokens("\n".join(above + below)) - NAME_TOKENS
        above.append(f"  and {len(rest):,} more: {_joined(rest, NAME_TOKENS, room)}")
    return "\n".join(above + below) + "\n"


def _titles(card: Card) -> Iterator[str]:
    table = card.table
    yield f"Table {table.table_id}: {_end_of(table.path)}, {_location(table)}"
    for label, text in (("Caption", table.caption), ("Unit", table.unit)):
        if text:
            yield f"{label}: {_clipped(text, TITLE_TOKENS)}"
    counts = {"body": card.n_body_rows} | card.n_marked
    rows = ", ".join(counted(count, f"{kind} row") for kind, count in counts.items())
    yield f"Size: {counted(len(card.columns), 'column')}; {rows}"


def _location(table: ListedTable) -> str:
    if table.sheet is not None:
        rank = ", main" if table.is_main else ""
        return f"sheet {_clipped(table.sheet, TITLE_TOKENS)} {table.sheet_range}{rank}"
    return page_span(table.pages)


def _column_line(column: ColumnProfile, card: Card, detail: Detail) -> str:
    line = f"  {_clipped(column.name, NAME_TOKENS)}: {column.type}"
    if not column.n_filled:
        return line
    # Rounded down, so that 100% means every row. A merged cell may reach into a total's row.
    percent = min(100, 100 * column.n_filled // max(1, card.n_body_rows))
    examples = (_clipped(text, detail.cell_tokens) for text in column.examples[: detail.n_examples])
    return f"{line}, {percent or '<1'}% filled: {' | '.join(examples)}"


def _row_line(row: SampleRow, n_columns: int, detail: Detail) -> str:
    if row.kind == "body":
        label, texts = str(row.row), [row.texts.get(col, "") for col in range(n_columns)]
    else:
        label, texts = f"{row.row} {row.kind}", [row.texts[col] for col in sorted(row.texts)]
    return f"  {label}: {_joined(texts, detail.cell_tokens, detail.row_tokens)}"


def _joined(texts: Iterable[str], tokens_each: int, room: int) -> str:
    shown: list[str] = []
    for text in texts:
        short = _clipped(text, tokens_each)
        room -= count_tokens(f" | {short}")
        if room < 0:
            return " | ".join([*shown, "…"])
        shown.append(short)
    return " | ".join(shown)


def _clipped(text: str, n_tokens: int) -> str:
    line = printable(" ".join(text.split()))
    if len(line) <= n_tokens or len(tokens := TOKEN.findall(line)) <= n_tokens:
        return line
    return "".join(tokens[:n_tokens]) + "…"


def _end_of(path: str) -> str:
    tokens = TOKEN.findall(printable(path))
    return "…" * (len(tokens) > TITLE_TOKENS) + "".join(tokens[-TITLE_TOKENS:])
