"""The catalog keeps ten decimal places of a number. Its text may have more, as in many sheets."""

import re
from decimal import Decimal

STORED_PLACES = 10
LAST_STORED_PLACE = Decimal(10) ** -STORED_PLACES
LONG_FRACTION = re.compile(rf"(.*)[.,，．](\d{{{STORED_PLACES + 1},}})\D*")
NOT_DIGIT = re.compile(r"\D")
MINUS = re.compile("[-−–－(（]")


def unrounded(text: str, value: Decimal) -> Decimal:
    """The value with every decimal place that its text prints."""
    if len(text) <= STORED_PLACES or not (match := LONG_FRACTION.fullmatch(text)):
        return value
    is_negative = value < 0 if value else MINUS.search(text)
    printed = Decimal(f"{'-' if is_negative else ''}0{NOT_DIGIT.sub('', match[1])}.{match[2]}")
    return printed if abs(printed - value) <= LAST_STORED_PLACE else value
