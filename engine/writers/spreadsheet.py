"""What a spreadsheet's cell can hold: never a formula, a rounded number or a cut text."""

import math
from datetime import date, datetime
from decimal import Context, Decimal

from tablemill.engine.writers.table import FormatLimitError

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_TEXT = 32_767  # UTF-16 units
SIGNIFICANT = Context(prec=15)  # the digits that a spreadsheet keeps
FIRST_DAY = (1900, 3)  # spreadsheets disagree about the days before it
MICROSECONDS_KEPT = 1000

Figure = int | float | Decimal | date


class SheetLimitError(FormatLimitError):
    """The message says which of a sheet's limits the content is past."""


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
        raise SheetLimitError(f"a sheet holds {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns")


def check_text(text: str, row: int, col: int) -> None:
    if 2 * len(text) > MAX_TEXT and len(text.encode("utf-16-le")) > 2 * MAX_TEXT:
        place = f"row {row + 1}, column {col + 1}"
        raise SheetLimitError(f"a cell holds {MAX_TEXT:,} characters, and {place} has more")
