"""A cell as users see it."""

import datetime
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple


class Cell(NamedTuple):
    """A row of the catalog's `cells`. A merged cell is listed once, at its top left corner."""

    row: int
    col: int
    row_span: int
    col_span: int
    text: str
    value: Decimal | None
    value_unit: str | None
    date: datetime.date | None
    column_name: str
    row_kind: str
    page: int | None
    bbox: Sequence[float] | None
    sheet_row: int | None = None
    sheet_col: int | None = None
