"""Write a cell's content as XML: the rest of an element that began as `<c r="B2" s="1"`.

A cell never holds a formula, a rounded number or a cut text.
"""

import math
import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from decimal import Context, Decimal

from tablemill.engine.writers.ooxml import escape
from tablemill.engine.writers.table import FormatLimitError

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_TEXT = 32_767  # UTF-16 units
SIGNIFICANT = Context(prec=15)  # the digits that a spreadsheet keeps
FIRST_DAY = (1900, 3)  # spreadsheets disagree about the days before it
MICROSECONDS_KEPT = 1000

Figure = int | float | Decimal | date

BLANK = "/>"
DAY_ZERO = datetime(1899, 12, 30)
DAY = timedelta(days=1)
# What XML cannot carry is spelled as in _x001B_, so text that looks like that is escaped too.
UNCARRIED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
NEEDS_ESCAPES = re.compile(r"[\x00-\x1f\ufffe\uffff_&<>]")


def is_held_exactly(value: Figure) -> bool:
    if isinstance(value, Decimal | int):
        return SIGNIFICANT.plus(value) == value
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, datetime) and (value.tzinfo or value.microsecond % MICROSECONDS_KEPT):
        return False
    return (value.year, value.month) >= FIRST_DAY


def check_size(n_rows: int, n_cols: int) -> None:
    if n_rows > MAX_ROWS or n_cols > MAX_COLUMNS:
        raise FormatLimitError(f"a sheet holds {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns")


def check_text(text: str, row: int, col: int) -> None:
    if 2 * len(text) > MAX_TEXT and len(text.encode("utf-16-le")) > 2 * MAX_TEXT:
        place = f"row {row + 1}, column {col + 1}"
        raise FormatLimitError(f"a cell holds {MAX_TEXT:,} characters, and {place} has more")


class SharedStrings:
    """A workbook's texts, each kept once. No program takes one for a formula or a link."""

    def __init__(self) -> None:
        self._contents: dict[str, str] = {}

    def content(self, text: str, row: int, col: int) -> str:
        if (content := self._contents.get(text)) is None:
            check_text(text, row, col)
            content = self._contents[text] = f' t="s"><v>{len(self._contents)}</v></c>'
        return content

    def xml(self) -> Iterator[str]:
        for text in self._contents:
            yield f'<si><t xml:space="preserve">{sheet_escape(text)}</t></si>'


def figure_content(value: Figure) -> str:
    """Write a value that `is_held_exactly`. A date becomes the days since `DAY_ZERO`."""
    if isinstance(value, Decimal):
        return f"><v>{SIGNIFICANT.normalize(value):f}</v></c>"
    if isinstance(value, datetime):
        value = (value - DAY_ZERO) / DAY
    elif isinstance(value, date):
        value = (value - DAY_ZERO.date()).days
    return f"><v>{value}</v></c>"


def truth_content(value: bool) -> str:
    return f' t="b"><v>{value:d}</v></c>'


def sheet_escape(text: str) -> str:
    if not NEEDS_ESCAPES.search(text):
        return text
    return escape(UNCARRIED.sub(lambda match: f"_x{ord(match[0]):04X}_", text))
