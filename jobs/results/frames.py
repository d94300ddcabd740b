"""Arrow to pandas, whose own number types are used wherever they round nothing."""

from decimal import Decimal
from importlib.util import find_spec
from typing import TYPE_CHECKING

import pyarrow as pa

if TYPE_CHECKING:
    from pandas import DataFrame

INTEGER_LIMIT = 1 << 63


def data_frame(table: pa.Table) -> "DataFrame":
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
