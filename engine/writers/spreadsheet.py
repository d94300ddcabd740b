"""What goes into a spreadsheet's cell: never a formula, a rounded number or a cut text."""

import math
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

from xlsxwriter import Workbook

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_TEXT = 32_767  # UTF-16 units
MAX_DIGITS = 15  # significant ones
GENERAL_DIGITS = 11  # a longer number is shown as 1.23457E+11, unless its cell has a format
FIRST_DAY = (1900, 3)  # spreadsheets disagree about the days before it
MICROSECONDS_KEPT = 1000
CREATED = datetime(1980, 1, 1)  # so that equal content gives equal bytes

CellValue = str | bool | int | float | Decimal | date | None


class SheetLimitError(ValueError):
    """The message says which of a sheet's limits the content is past."""


class _Double(float):
    """XlsxWriter prints 16 digits, and a double may need 17."""

    def __format__(self, _: str) -> str:
        return repr(self).upper()


def new_workbook(file: IO[bytes], scratch: Path | None = None) -> Any:
    """With a scratch folder, rows are not kept in memory, and must be written in order."""
    options = {"constant_memory": True, "tmpdir": scratch} if scratch else {"in_memory": True}
    workbook = Workbook(file, options | {"use_zip64": True})
    workbook.set_properties({"created": CREATED})
    return workbook


class SheetWriter:
    """Adds a sheet. A number or a date that a cell cannot hold exactly is written as text."""

    def __init__(self, workbook: Any, name: str) -> None:
        self.sheet = workbook.add_worksheet(name)
        self.n_kept_as_text = 0
        self._workbook = workbook
        self._formats: dict[tuple[object, ...], Any] = {}

    def write(self, row: int, col: int, value: CellValue, **look: object) -> None:
        """`look` takes the properties of an XlsxWriter format."""
        if not is_held_exactly(value):
            value = _spelled(value)
            self.n_kept_as_text += 1
        _check_limits(row, col, value)
        match value:
            case None:
                self.sheet.write_blank(row, col, None, self._format(look))
            case str() if value.startswith("<r>") and value.endswith("</r>"):
                # XlsxWriter would take it for its own XML. Cut into runs, it is escaped.
                runs = [value[0], value[1], value[2:], *filter(None, [self._format(look)])]
                self.sheet.write_rich_string(row, col, *runs)
            case str():
                self.sheet.write_string(row, col, value, self._format(look))
            case bool():
                self.sheet.write_boolean(row, col, value, self._format(look))
            case date():
                self.sheet.write_datetime(row, col, value, self._format(_date_look(value) | look))
            case float():
                self.sheet.write_number(row, col, _Double(value), self._format(look))
            case _:
                look = _number_look(value) | look
                self.sheet.write_number(row, col, float(value), self._format(look))

    def merge(self, row: int, col: int, n_rows: int, n_cols: int, **look: object) -> None:
        """Write the value afterwards, to the first place."""
        last_row, last_col = row + n_rows - 1, col + n_cols - 1
        _check_limits(last_row, last_col, None)
        self.sheet.merge_range(row, col, last_row, last_col, "", self._format(look))

    def _format(self, look: dict[str, object]) -> Any:
        if look and (key := tuple(look.items())) not in self._formats:
            self._formats[key] = self._workbook.add_format(look)
        return self._formats[key] if look else None


def is_held_exactly(value: CellValue) -> bool:
    match value:
        case float():
            return math.isfinite(value)
        case int() | Decimal():
            return Decimal(f"{float(value):.{MAX_DIGITS}g}") == value
        case datetime() if value.tzinfo or value.microsecond % MICROSECONDS_KEPT:
            return False
        case date():
            return (value.year, value.month) >= FIRST_DAY
    return True


def _spelled(value: CellValue) -> str:
    if not isinstance(value, Decimal):
        return str(value)
    whole, _, fraction = f"{value:f}".partition(".")
    return f"{whole}.{fraction.rstrip('0')}".removesuffix(".")


def _check_limits(row: int, col: int, value: CellValue) -> None:
    if row >= MAX_ROWS or col >= MAX_COLUMNS:
        raise SheetLimitError(f"a sheet holds {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns")
    if isinstance(value, str) and len(value.encode("utf-16-le")) > 2 * MAX_TEXT:
        place = f"row {row + 1}, column {col + 1}"
        raise SheetLimitError(f"a cell holds {MAX_TEXT:,} characters, and {place} has more")


def _date_look(day: date) -> dict[str, object]:
    return {"num_format": "yyyy-mm-dd hh:mm:ss" if isinstance(day, datetime) else "yyyy-mm-dd"}


def _number_look(number: int | Decimal) -> dict[str, object]:
    if len(digits := _spelled(number)) <= GENERAL_DIGITS:
        return {}
    n_decimals = len(digits.partition(".")[2])
    return {"num_format": f"0.{'0' * n_decimals}".removesuffix(".")}
