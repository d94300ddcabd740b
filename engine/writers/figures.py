"""A cell's number or date in a spreadsheet, formatted to look as it was printed."""

import re
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from tablemill.engine.writers.spreadsheet import is_held_exactly
from tablemill.engine.writers.table import Cell

NUMERAL = re.compile(r"(\D*?)([.,．]?\d(?:[\d\s.,'’，．]*\d)?)(\D*)")
FRACTION = re.compile(r"(.*)[.,，．](\d+)")
SIGNS = re.compile(r"[-+−–－＋()（）\s]")
OPENING_BRACKET = re.compile("[(（]")
TIME = re.compile(r"\d[:：时]")


class Figure(NamedTuple):
    value: Decimal | date
    number_format: str


def figure_of(cell: Cell) -> Figure | None:
    """None where a figure would drop something printed: a digit, a footnote mark, a time."""
    if cell.reading is None or not is_held_exactly(cell.reading.value):
        return None
    value, unit = cell.reading
    if isinstance(value, date):
        return None if TIME.search(cell.text) else Figure(value, "yyyy-mm-dd")
    if not (match := NUMERAL.fullmatch(cell.text)):
        return None
    before, numeral, after = match.groups()
    if SIGNS.sub("", before + after) != SIGNS.sub("", unit or ""):
        return None
    shown = _with_unit(_digit_places(numeral, value), before, after, unit)
    is_bracketed = value < 0 and OPENING_BRACKET.search(before)
    return Figure(value, f"{shown};({shown})" if is_bracketed else shown)


def _digit_places(numeral: str, value: Decimal) -> str:
    """The value tells whether the last mark is a decimal one."""
    whole, fraction = numeral, ""
    match = FRACTION.fullmatch(numeral)
    if match and int("0" + re.sub(r"\D", "", match[1])) == int(abs(value)):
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
