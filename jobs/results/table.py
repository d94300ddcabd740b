"""A table as users see it: from `tablemill.read`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING

from tablemill.engine.writers import table as printed
from tablemill.engine.writers.html import table_html
from tablemill.jobs.results.cell import Cell
from tablemill.jobs.results.grid import spread

if TYPE_CHECKING:
    import pyarrow as pa
    from pandas import DataFrame


@dataclass(frozen=True)
class Table:
    """A whole table, joined across pages. Its fields are those of the catalog's `tables`."""

    number: int
    pages: Sequence[int]
    n_rows: int
    n_cols: int
    header_rows: int
    header: Sequence[str]
    caption: str | None
    unit: str | None
    confidence: float
    sheet: str | None
    sheet_range: str | None
    is_main: bool | None
    cells: Sequence[Cell] = field(repr=False)
    _printed: printed.Table = field(repr=False)

    def rows(self, *, body_only: bool = False) -> list[list[Cell]]:
        """The rows below the header. A merged cell is in each place that it covers.

        `body_only` leaves out section headings, subtotals and totals.
        """
        rows = spread(self.cells, self.n_rows, self.n_cols)[self.header_rows :]
        return [row for row in rows if not body_only or _kind(row) == "body"]

    def to_arrow(self, *, body_only: bool = False) -> "pa.Table":
        """`rows` under the names in `header`: exact decimals, dates, or the text as printed."""
        from tablemill.jobs.results.columns import typed_table

        return typed_table(self.header, self.rows(body_only=body_only))

    def to_pandas(self, *, body_only: bool = False) -> "DataFrame":
        """As `to_arrow`. Numbers are Int64 or float64, or Decimal if those would round them."""
        from tablemill.jobs.results.frames import data_frame

        return data_frame(self.to_arrow(body_only=body_only))

    def _repr_html_(self) -> str:
        # The classes keep a notebook from typesetting the text between two $ signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{table_html(self._printed)}</div>'


def _kind(row: Sequence[Cell]) -> str:
    """A cell that reaches down from above has the kind of the row where it starts."""
    return max(row, key=attrgetter("row")).row_kind


class Tables(list[Table]):
    """A list that a notebook shows as its tables."""

    def _repr_html_(self) -> str | None:
        return "".join(table._repr_html_() for table in self) or None
