"""Write CSV in which a document's text never becomes a spreadsheet's formula."""

import re
from collections.abc import Iterable, Sequence

from tablemill.engine.writers.table import TableRecord

FORMULA = re.compile(r"\s*[-+=@]|[\t\r]")
SIGNED_NUMBER = re.compile(r"[-+][\d.,'\N{NO-BREAK SPACE} ]*%?|-+")  # or dashes that mean none
NEEDS_QUOTES = re.compile(r'[,"\r\n]')
NEEDS_CARE = re.compile(r'[-+=@\t,"\r\n]')


def write_csv(tables: Sequence[TableRecord]) -> bytes:
    """Write the tables with an empty line between, and the byte order mark that Excel needs."""
    return "\n".join(map(_lines, tables)).encode("utf-8-sig")


def csv_field(text: str) -> str:
    if not NEEDS_CARE.search(text):
        return text
    if FORMULA.match(text) and not SIGNED_NUMBER.fullmatch(text):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text


def csv_line(fields: Iterable[str]) -> str:
    """Join the fields. A lone empty field is quoted, since an empty line is not a row."""
    return (",".join(fields) or '""') + "\n"


def _lines(table: TableRecord) -> str:
    rows = ([text and csv_field(text) for text in row] for row in table.text_rows())
    return "".join(map(csv_line, rows))
