"""Convert a table's columns to Arrow and pandas.

A column becomes numbers or dates only if that loses nothing that was printed. Else it stays text.
"""

import re
import unicodedata
from collections.abc import Container, Sequence, Set
from decimal import Decimal
from importlib.util import find_spec
from itertools import repeat
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from tablemill.engine import lexicon
from tablemill.engine.writers.numbers import unrounded
from tablemill.jobs.query.table import Cell

if TYPE_CHECKING:
    from pandas import DataFrame

PRECISION = 38  # that of `cells.value`
NOTHING = re.compile(r"(?:[$€£¥]\s*(?=\S))?[\s\-‐-―−－]*")  # a blank, or a dash for one: $ —
FIGURE = re.compile(r"[\d\s.,'’()+\-‐-―−，．（）＋－]+")
NOT_DIGITS = bytes(code for code in range(128) if not chr(code).isdigit())
DAY = re.compile(r"(?:[\d\s.,/\-年月日]|[^\W\d_²³¹⁰-⁹一-鿿])+")
CURRENCY = re.compile(lexicon.pattern("currency"))

INTEGER_LIMIT = 1 << 63


def typed_table(
    names: Sequence[str], rows: Sequence[Sequence[Cell]], merged_amounts: Set[tuple[int, int]]
) -> pa.Table:
    """Type each column. A merged amount stays a number only in its first place, to count once."""
    columns = {}
    for col, name in enumerate(names):
        cells = [row[col] for row in rows]
        columns[name] = column = column_array(name, cells)
        if merged_amounts and pa.types.is_decimal(column.type):
            is_repeat = [
                cell[:2] in merged_amounts and (cell.col < col or cell is above)
                for above, cell in zip([None, *cells], cells, strict=False)
            ]
            columns[name] = pc.if_else(is_repeat, None, column)
    return pa.table(columns)


def column_array(name: str, cells: Sequence[Cell]) -> pa.Array:
    filled = [cell for cell in cells if cell.value or not NOTHING.fullmatch(cell.text)]
    if filled and all(cell.value is not None for cell in filled):
        named_units = {*re.findall(r"\w+|\S", name), *_sole_currency(filled)}
        values = [
            None if cell.value is None else unrounded(cell.stored_text or cell.text, cell.value)
            for cell in cells
        ]
        if all(map(_is_only, cells, values, repeat(named_units))) and (kind := _type_for(values)):
            return pa.array(values, kind)
    if filled and all(cell.date and DAY.fullmatch(cell.text) for cell in filled):
        return pa.array([cell.date for cell in cells], pa.date32())
    return pa.array([cell.text or None for cell in cells], pa.string())


def _sole_currency(cells: Sequence[Cell]) -> set[str]:
    """Return the column's unit, if it has just one and that is a currency."""
    units = {cell.value_unit for cell in cells if cell.value_unit}
    return set(filter(CURRENCY.fullmatch, units)) if len(units) == 1 else set()


def _is_only(cell: Cell, value: Decimal | None, named_units: Container[str]) -> bool:
    """Tell whether a cell holds only its number.

    It may have no footnote mark, and no unit but one that speaks for the whole column.
    """
    if value is None or cell.stored_text:
        return True
    unit = cell.value_unit
    text = cell.text.replace(unit, "") if unit and unit in named_units else cell.text
    return bool(FIGURE.fullmatch(text)) and _digits(text) == _digits(f"{value:f}")


def _digits(text: str) -> bytes:
    if not text.isascii():
        text = "".join(str(unicodedata.decimal(mark, "")) for mark in text)
    return text.encode().translate(None, NOT_DIGITS).strip(b"0")


def _type_for(values: Sequence[Decimal | None]) -> pa.DataType | None:
    """Choose the decimal type with the fewest places that holds the values, if any does."""
    numbers = list(filter(None, values))
    scale = max((len(f"{each:f}".partition(".")[2].rstrip("0")) for each in numbers), default=0)
    n_whole_digits = max(map(Decimal.adjusted, numbers), default=0) + 1
    return pa.decimal128(PRECISION, scale) if max(n_whole_digits, 0) + scale <= PRECISION else None


def data_frame(table: pa.Table) -> "DataFrame":
    """Convert to pandas, whose own number types are used wherever they round nothing."""
    if not find_spec("pandas"):
        remedy = "pip install 'tablemill[pandas]'. to_arrow() works without it."
        raise ModuleNotFoundError(f"to_pandas() needs pandas: {remedy}", name="pandas")
    from pandas import Int64Dtype

    native = pa.table(list(map(_native, table.columns)), names=table.column_names)
    frame: DataFrame = native.to_pandas(
        date_as_object=False, types_mapper={pa.int64(): Int64Dtype()}.get
    )
    return frame


def _native(column: pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    if not pa.types.is_decimal(column.type):
        return column
    values = column.drop_null().to_pylist()
    if column.type.scale == 0 and all(abs(value) < INTEGER_LIMIT for value in values):
        return column.cast(pa.int64())
    if all(Decimal(repr(float(value))) == value for value in values):
        return column.cast(pa.string()).cast(pa.float64())  # Arrow's direct cast can be a bit off
    return column
