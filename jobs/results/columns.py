"""A column is numbers or dates only if that loses nothing that was printed. Else it is text."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

import pyarrow as pa

from tablemill.jobs.results.cell import Cell

PRECISION = 38  # that of `cells.value`
NOTHING = re.compile(r"[\s\-‐-―−－]*")  # a blank, or the dash that stands for one
FIGURE = re.compile(r"[\d\s.,'’()+\-‐-―−，．（）＋－]+")
DAY = re.compile(r"(?:[\d\s.,/\-年月日]|[^\W\d_²³¹⁰-⁹一-鿿])+")


def column_array(name: str, cells: Sequence[Cell]) -> pa.Array:
    filled = [cell for cell in cells if not NOTHING.fullmatch(cell.text)]
    if filled and all(_is_only_its_value(cell, name) for cell in filled):
        return _decimals([cell.value for cell in cells])
    if filled and all(cell.date and DAY.fullmatch(cell.text) for cell in filled):
        return pa.array([cell.date for cell in cells], pa.date32())
    return pa.array([cell.text or None for cell in cells], pa.string())


def _is_only_its_value(cell: Cell, column_name: str) -> bool:
    """No footnote mark, and no unit but one that the column's name gives too."""
    if cell.value is None:
        return False
    is_named = cell.value_unit and cell.value_unit in re.findall(r"\w+|\S", column_name)
    text = cell.text.replace(cell.value_unit or "", "") if is_named else cell.text
    return bool(FIGURE.fullmatch(text)) and _digits(text) == _digits(f"{cell.value:f}")


def _digits(text: str) -> str:
    return "".join(str(unicodedata.decimal(mark, "")) for mark in text).strip("0")


def _decimals(values: Sequence[Decimal | None]) -> pa.Array:
    """With no more decimal places than the column needs."""
    fractions = (f"{value:f}".partition(".")[2].rstrip("0") for value in values if value)
    return pa.array(values, pa.decimal128(PRECISION, max(map(len, fractions), default=0)))
