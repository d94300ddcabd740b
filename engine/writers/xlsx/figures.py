"""A cell's number or date in a spreadsheet, formatted to look as it was printed."""

import re
from datetime import date
from decimal import Decimal
from functools import lru_cache

from tablemill.engine.writers.spreadsheet import Figure, is_held_exactly
from tablemill.engine.writers.table import Reading
from tablemill.engine.writers.unrounding import unrounded

NUMERAL = re.compile(r"(\D*?)([.,．]?\d(?:[\d\s.,'’，．]*\d)?)(\D*)")
FRACTION = re.compile(r"(.*)[.,，．](\d+)")
SIGNS = re.compile(r"[-+−–－＋()（）\s]")
OPENING_BRACKET = re.compile("[(（]")
TIME = re.compile(r"\d[:：时]")
DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
DATE_FORMAT = "yyyy-mm-dd"


def figure_of(text: str, reading: Reading) -> tuple[Figure, str] | None:
    """The value and its number format. None where they would drop a digit, a mark or a time."""
    value, unit = reading
    if isinstance(value, date):
        return (value, DATE_FORMAT) if is_held_exactly(value) and not TIME.search(text) else None
    shape = text.encode().translate(DIGITS_TO_ZERO)
    code = _shape_format(shape, unit, value.adjusted() + 1 if value else 0, value < 0)
    if not code:
        return None
    if (printed := unrounded(text, value)) is not value:
        # Such a number was a double in its source, and may need 17 digits.
        return (float(printed), code) if Decimal(repr(float(printed))) == printed else None
    return (value, code) if is_held_exactly(value) else None


@lru_cache(maxsize=4096)
def _shape_format(
    shape: bytes, unit: str | None, n_whole_digits: int, is_negative: bool
) -> str | None:
    """A column's numbers have few shapes, such as `(0,000.00)`."""
    if not (match := NUMERAL.fullmatch(shape.decode())):
        return None
    before, numeral, after = match.groups()
    if SIGNS.sub("", before + after) != SIGNS.sub("", unit or ""):
        return None
    shown = _with_unit(_digit_places(numeral, n_whole_digits), before, after, unit)
    return f"{shown};({shown})" if is_negative and OPENING_BRACKET.search(before) else shown


def _digit_places(numeral: str, n_whole_digits: int) -> str:
    """The last mark is a decimal one if the value's whole part fits before it."""
    whole, fraction = numeral, ""
    match = FRACTION.fullmatch(numeral)
    if match and n_whole_digits <= sum(map(str.isdecimal, match[1])):
        whole, fraction = match[1] or "0", "." + "0" * len(match[2])
    return ("0" if whole.isdecimal() else "#,##0") + fraction


def _with_unit(places: str, before: str, after: str, unit: str | None) -> str:
    """In quotes, a unit is shown and never applied."""
    if not unit:
        return places
    unit = unit.replace('"', '"\\""')
    if SIGNS.sub("", before):
        return f'"{unit}{" " * before[-1].isspace()}"{places}'
    return f'{places}"{" " * after[0].isspace()}{unit}"'
