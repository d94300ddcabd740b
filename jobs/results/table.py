"""A table as users see it: from `tablemill.read`, and behind `tablemill show`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import pyarrow as pa

from tablemill.engine.writers import table as printed
from tablemill.engine.writers.html import table_html
from tablemill.jobs.results.cell import Cell
from tablemill.jobs.results.columns import column_array
from tablemill.jobs.results.frames import data_frame
from tablemill.jobs.stages.records import table_records

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["Cell", "Table", "Tables", "tables_of"]

FROM_CATALOG = (
    "number",
    "pages",
    "n_rows",
    "n_cols",
    "header_rows",
    "header",
    "caption",
    "unit",
    "confidence",
    "sheet",
    "sheet_range",
    "is_main",
)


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
        grid: list[dict[int, Cell]] = [{} for _ in range(self.n_rows)]
        for cell in self.cells:
            for places in grid[cell.row : cell.row + cell.row_span]:
                places.update(dict.fromkeys(range(cell.col, cell.col + cell.col_span), cell))
        rows = [[places[col] for col in range(self.n_cols)] for places in grid[self.header_rows :]]
        return [row for row in rows if not body_only or _kind(row) == "body"]

    def to_arrow(self, *, body_only: bool = False) -> pa.Table:
        """`rows` under the names in `header`: exact decimals, dates, or the text as printed."""
        rows = self.rows(body_only=body_only)
        return pa.table(
            {
                name: column_array(name, [row[col] for row in rows])
                for col, name in enumerate(self.header)
            }
        )

    def to_pandas(self, *, body_only: bool = False) -> "DataFrame":
        """As `to_arrow`. Numbers are Int64 or float64, or Decimal if those would round them."""
        return data_frame(self.to_arrow(body_only=body_only))

    def _repr_html_(self) -> str:
        # The classes keep a notebook from typesetting the text between two $ signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{table_html(self._printed)}</div>'


def _kind(row: Sequence[Cell]) -> str:
    """A cell that reaches down from above has the kind of the row where it starts."""
    return max(row, key=lambda cell: cell.row).row_kind


class Tables(list[Table]):
    """A list that a notebook shows as its tables."""

    def _repr_html_(self) -> str | None:
        return "".join(table._repr_html_() for table in self) or None


def tables_of(relations: Mapping[str, pa.Table]) -> Tables:
    """From the catalog's `tables` and `cells`, which must list tables in the same order."""
    cells = defaultdict(list)
    for cell in relations["cells"].select(["table_id", *Cell._fields]).to_pylist():
        cells[cell.pop("table_id")].append(Cell(**cell))
    records = (record for _, found in table_records(relations) for record in found)
    return Tables(
        Table(
            **{name: row[name] for name in FROM_CATALOG},
            cells=cells[row["table_id"]],
            _printed=record,
        )
        for row, record in zip(relations["tables"].to_pylist(), records, strict=True)
    )
