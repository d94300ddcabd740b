"""A card as text, in as much detail as its budget allows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tablemill.jobs.cards.card import Card, Column, Row
from tablemill.jobs.cards.listing import Listed
from tablemill.jobs.names import counted, printable

MAX_TOKENS = 1000
TITLE_TOKENS = 50  # for each of the path, the sheet, the caption and the unit
NAME_TOKENS = 24
# Roughly what a multilingual tokenizer takes as one token. A digit or a Chinese character is one.
TOKEN = re.compile(r" ?[A-Za-z]{1,4}| ?[А-яЁё]{1,2}| ?[!-/:-@\[-`{-~]|.", re.DOTALL)


@dataclass(frozen=True)
class Detail:
    cell_tokens: int
    n_examples: int
    n_columns: int  # described in full; the others are named while there is room
    row_tokens: int


DETAILS = (Detail(24, 3, 16, 120), Detail(12, 2, 24, 50), Detail(12, 1, 24, 25))
LEAST_DETAIL = Detail(10, 1, 6, 16)


def card_text(card: Card) -> str:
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
    yield f"Table {table.table_id}: {_end_of(table.path)}, {_place(table)}"
    for label, text in (("Caption", table.caption), ("Unit", table.unit)):
        if text:
            yield f"{label}: {_clipped(text, TITLE_TOKENS)}"
    counts = {"body": card.n_body_rows} | card.n_marked
    rows = ", ".join(counted(count, f"{kind} row") for kind, count in counts.items())
    yield f"Size: {counted(len(card.columns), 'column')}; {rows}"


def _place(table: Listed) -> str:
    if table.sheet is not None:
        rank = ", main" if table.is_main else ""
        return f"sheet {_clipped(table.sheet, TITLE_TOKENS)} {table.sheet_range}{rank}"
    first, last = table.pages[0], table.pages[-1]
    return f"page {first}" if first == last else f"pages {first}-{last}"


def _column_line(column: Column, card: Card, detail: Detail) -> str:
    line = f"  {_clipped(column.name, NAME_TOKENS)}: {column.type}"
    if not column.n_filled:
        return line
    # Rounded down, so that 100% means every row. A merged cell may reach into a total's row.
    percent = min(100, 100 * column.n_filled // max(1, card.n_body_rows))
    examples = (_clipped(text, detail.cell_tokens) for text in column.examples[: detail.n_examples])
    return f"{line}, {percent or '<1'}% filled: {' | '.join(examples)}"


def _row_line(row: Row, n_columns: int, detail: Detail) -> str:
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
