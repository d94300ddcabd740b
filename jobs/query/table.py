"""Define the tables and cells that `tablemill.read` returns."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from tablemill.engine.writers import table as printed
from tablemill.engine.writers.html import table_html
from tablemill.engine.writers.markdown import table_markdown
from tablemill.jobs.interpreter import collector_paused

if TYPE_CHECKING:
    import pyarrow as pa
    from pandas import DataFrame

# It begins with row, col, row_span and col_span.
Placed = TypeVar("Placed", bound=tuple[Any, ...])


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
    stored_text: str | None = None
    is_struck: bool | None = False
    is_hidden: bool | None = False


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
    section_path: Sequence[str]
    lead_in: str | None
    notes: Sequence[str]
    unit: str | None
    confidence: float
    doubts: Sequence[str]
    sheet: str | None
    sheet_range: str | None
    is_main: bool | None
    cells: Sequence[Cell] = field(repr=False)
    _printed: printed.TableRecord = field(repr=False)
    _is_amount: Callable[[str], bool] = field(repr=False)  # of a column, by its name

    def rows(self, *, body_only: bool = False) -> list[list[Cell]]:
        """Return the rows below the header. A merged cell is in each place that it covers.

        `body_only` leaves out section headings, subtotals and totals.
        """
        return self._rows_of(self.cells, body_only)

    def _rows_of(self, cells: Iterable[Cell], body_only: bool) -> list[list[Cell]]:
        rows = spread(cells, self.n_rows, self.n_cols)[self.header_rows :]
        return [row for row in rows if not body_only or _kind(row) == "body"]

    def to_arrow(self, *, body_only: bool = False) -> "pa.Table":
        """Return `rows` under the names in `header`: exact decimals, dates, or printed text.

        A merged amount is null in all but its first place, so that a sum counts it once.
        Struck text is marked as in csv, and so is never a number.
        """
        from tablemill.jobs.query.columns import typed_table

        merged_amounts = {
            (cell.row, cell.col)
            for cell in self.cells
            if cell.row_span * cell.col_span > 1
            and cell.value is not None
            and self._is_amount(self.header[cell.col])
        }
        with collector_paused():
            rows = self._rows_of(self._with_strikes_marked(), body_only)
            return typed_table(self.header, rows, merged_amounts)

    def _with_strikes_marked(self) -> Iterable[Cell]:
        if not any(cell.is_struck for cell in self.cells):  # a long table's records are lazy
            return self.cells
        return (
            cell._replace(text=shown.plain_text(), value=None, date=None)
            if cell.is_struck
            else cell
            for cell, shown in zip(self.cells, self._printed.cells, strict=True)
        )

    def to_pandas(self, *, body_only: bool = False) -> "DataFrame":
        """Return `to_arrow` as a DataFrame.

        Numbers are Int64 or float64, or Decimal if those would round them.
        """
        from tablemill.jobs.query.columns import data_frame

        return data_frame(self.to_arrow(body_only=body_only))

    def to_markdown(self) -> str:
        """Return the table under its caption, as `--format md` writes it."""
        return table_markdown(self._printed)

    def _repr_html_(self) -> str:
        # The classes keep a notebook from typesetting the text between two $ signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{table_html(self._printed)}</div>'


def _kind(row: Sequence[Cell]) -> str:
    """Return a row's kind. A cell that reaches down from above has that of its own first row."""
    return max(row, key=attrgetter("row")).row_kind


class Tables(list[Table]):
    """A list that a notebook shows as its tables."""

    def _repr_html_(self) -> str | None:
        return "".join(table._repr_html_() for table in self) or None


def spread(cells: Iterable[Placed], n_rows: int, n_cols: int) -> list[list[Placed]]:
    """Lay cells out as rows, with a merged cell in every place that it covers."""
    grid: list[list[Any]] = [[None] * n_cols for _ in range(n_rows)]
    for cell in cells:
        row, col, row_span, col_span = cell[:4]
        if row_span == 1 == col_span:
            grid[row][col] = cell
            continue
        for places in grid[row : row + row_span]:
            places[col : col + col_span] = [cell] * col_span
    return grid
