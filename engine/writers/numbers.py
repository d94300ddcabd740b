"""Recover from a number's text what its stored value lacks: its layout and its last decimals.

The value itself comes from the one parser, `read_numbers` in sql/macros/numbers.sql.
"""

import re
from decimal import Decimal
from typing import NamedTuple

STORED_PLACES = 10
LAST_STORED_PLACE = Decimal(10) ** -STORED_PLACES
NUMERAL = re.compile(r"(\D*?)([.,．]?\d(?:[\d\s.,'’，．]*\d)?)(\D*)")
LAST_MARK = re.compile(r"(.*)[.,，．](\d+)")
NOT_DIGIT = re.compile(r"\D")
MINUS = re.compile("[-−–－(（]")


class NumberText(NamedTuple):
    """The pieces of a printed number. The comments show those of `($1,200.50)`."""

    before: str  # ($
    numeral: str  # 1,200.50
    after: str  # )
    head: str  # 1,200: up to the last point or comma, or else the whole numeral
    tail: str  # 50: the digits after that mark, which may or may not be decimals


def split_number(text: str) -> NumberText | None:
    """Split a text that holds one numeral and no other digit."""
    if not (match := NUMERAL.fullmatch(text)):
        return None
    before, numeral, after = match.groups()
    head, tail = halves.groups() if (halves := LAST_MARK.fullmatch(numeral)) else (numeral, "")
    return NumberText(before, numeral, after, head, tail)


def unrounded(text: str, value: Decimal) -> Decimal:
    """Return the value with every decimal place that its text prints, as many sheets have more."""
    number = split_number(text) if len(text) > STORED_PLACES else None
    if not number or len(number.tail) <= STORED_PLACES:
        return value
    sign = "-" if (value < 0 if value else MINUS.search(text)) else ""
    printed = Decimal(f"{sign}0{NOT_DIGIT.sub('', number.head)}.{number.tail}")
    return printed if abs(printed - value) <= LAST_STORED_PLACE else value


def plain_digits(value: Decimal) -> str:
    """Spell a number with no exponent, and no zeros at the end of its decimals."""
    digits = f"{value:f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits
