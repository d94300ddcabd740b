"""CSV in which a document's text never becomes a spreadsheet's formula."""

import csv
import io
import re
from collections.abc import Sequence

from tablemill.engine.writers.table import Table

FORMULA = re.compile(r"\s*[-+=@]|[\t\r]")
SIGNED_NUMBER = re.compile(r"[-+][\d.,'\N{NO-BREAK SPACE} ]*%?|-+")  # or dashes that mean none


def write_csv(tables: Sequence[Table]) -> bytes:
    """An empty line parts the tables. Without the byte order mark, Excel misreads UTF-8."""
    return "\n".join(map(_lines, tables)).encode("utf-8-sig")


def defused(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) and not SIGNED_NUMBER.fullmatch(text) else text


def csv_line(fields: Sequence[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(fields)
    return line.getvalue().removesuffix("\r\n") + "\n"


def _lines(table: Table) -> str:
    return "".join(csv_line([defused(text) for text in row]) for row in table.text_rows())
