"""Write a table a line, with its context, as Markdown and as cells."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice
from json.encoder import encode_basestring

from tablemill.engine.style import STRUCK
from tablemill.engine.writers.manifest import as_json
from tablemill.engine.writers.markdown import table_markdown
from tablemill.engine.writers.numbers import plain_digits, unrounded
from tablemill.engine.writers.table import CellRecord, TableRecord

# JSON allows these in a string, but many readers end a line at them.
LINE_ENDS = "\x85\u2028\u2029"
CELLS_A_PIECE = 1000


def write_jsonl(tables: Sequence[TableRecord], source: str) -> bytes:
    return b"".join(_encoded(piece) for table in tables for piece in _line(table, source))


def _encoded(text: str) -> bytes:
    for mark in LINE_ENDS:
        text = text.replace(mark, f"\\u{ord(mark):04x}")
    return text.encode(errors="backslashreplace")  # a path may hold lone surrogates


def _line(table: TableRecord, source: str) -> Iterator[str]:
    """Yield a table's line in pieces, as a long sheet's would be copied many times."""
    members = {
        "path": source,
        "number": table.number,
        "pages": table.pages,
        "sheet": table.sheet,
        "sheet_range": table.sheet_range,
        "caption": table.caption,
        "section_path": table.section_path,
        "lead_in": table.lead_in,
        "notes": table.notes,
        "unit": table.unit,
        "n_rows": table.n_rows,
        "n_cols": table.n_cols,
        "header_rows": table.header_rows,
        "markdown": table_markdown(table),
    }
    yield as_json(members).removesuffix("}") + ', "cells": ['
    cells, separator = map(_cell, table.cells), ""
    while piece := ", ".join(islice(cells, CELLS_A_PIECE)):
        yield separator + piece
        separator = ", "
    yield "]}\n"


def _cell(cell: CellRecord) -> str:
    """Spell a cell by hand, as `json` cannot write a number with all its digits."""
    value = unit = date = "null"
    match cell.reading:
        case (Decimal() as number, printed_unit, stored_text):
            value = plain_digits(unrounded(stored_text or cell.text, number))
            unit = encode_basestring(printed_unit) if printed_unit else "null"
        case (day, *_):
            date = f'"{day}"'
    struck = ', "is_struck": true' if cell.has_style(STRUCK) else ""
    return (
        f'{{"row": {cell.row}, "col": {cell.col}, "row_span": {cell.row_span}, '
        f'"col_span": {cell.col_span}, "text": {encode_basestring(cell.text)}, '
        f'"value": {value}, "value_unit": {unit}, "date": {date}{struck}}}'
    )
