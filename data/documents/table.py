"""A table as its author wrote it, before it is cut into pages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from data.documents.text import Align, Font

# Written in place of a cell's text, these merge it with its neighbour.
MERGE_LEFT = "<"
MERGE_UP = "^"


@dataclass(frozen=True)
class Column:
    width: float
    align: Align = "center"


@dataclass(frozen=True)
class Cell:
    row: int
    col: int
    row_span: int
    col_span: int
    text: str


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Sequence[str]]
    font: Font
    header_font: Font
    header_rows: int = 1
    repeats_header: bool = False


def cells_of(table: Table) -> list[Cell]:
    """Every cell in reading order, a merged one once."""
    return [
        Cell(
            row,
            col,
            row_span=1 + count_leading(MERGE_UP, (below[col] for below in table.rows[row + 1 :])),
            col_span=1 + count_leading(MERGE_LEFT, texts[col + 1 :]),
            text=text,
        )
        for row, texts in enumerate(table.rows)
        for col, text in enumerate(texts)
        if text not in (MERGE_LEFT, MERGE_UP)
    ]


def count_leading(marker: str, texts: Iterable[str]) -> int:
    return len(list(takewhile(marker.__eq__, texts)))
