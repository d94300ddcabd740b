"""A workbook of one sheet, with real numbers and dates under a frozen header."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from duckdb import DuckDBPyRelation
from rich.cells import cell_len

from tablemill.engine.writers.spreadsheet import (
    CellValue,
    SheetLimitError,
    SheetWriter,
    new_workbook,
)
from tablemill.jobs.errors import JobError
from tablemill.jobs.results.values import as_plain_text, fetch

MEASURED_ROWS = 200  # the columns are as wide as these need
MAX_WIDTH = 60  # characters
PADDING = 2

Row = Sequence[CellValue]


def write_xlsx(relation: DuckDBPyRelation, file: IO[bytes]) -> int:
    """Returns how many numbers and dates had to be written as text."""
    with TemporaryDirectory() as scratch, new_workbook(file, Path(scratch)) as workbook:
        writer = SheetWriter(workbook, "result")
        try:
            _fill(writer, relation.columns, _rows(relation))
        except SheetLimitError as error:
            remedy = "Narrow the query, or write csv or parquet."
            raise JobError(f"The result does not fit in xlsx: {error}. {remedy}") from error
    return writer.n_kept_as_text


def _fill(writer: SheetWriter, names: Sequence[str], rows: Iterator[Row]) -> None:
    first_rows = list(islice(rows, MEASURED_ROWS))
    writer.sheet.freeze_panes(1, 0)
    for col, name in enumerate(names):
        writer.sheet.set_column(col, col, _width([name, *(row[col] for row in first_rows)]))
        writer.write(0, col, name, bold=True)
    for number, row in enumerate(chain(first_rows, rows), start=1):
        for col, value in enumerate(row):
            writer.write(number, col, value)


def _width(values: Iterable[CellValue]) -> int:
    texts = (str(value) if isinstance(value, date) else as_plain_text(value) for value in values)
    return min(max(map(cell_len, texts)) + PADDING, MAX_WIDTH)


def _rows(relation: DuckDBPyRelation) -> Iterator[Row]:
    kinds = [kind.id for kind in relation.types]
    return (list(map(_cell_value, row, kinds)) for row in fetch(relation).rows)


def _cell_value(value: object, kind: str) -> CellValue:
    """Dates arrive as DuckDB spells them, and `infinity` or a year BC stays that way."""
    if isinstance(value, str) and kind.startswith(("date", "timestamp")):
        with suppress(ValueError):
            return (date if kind == "date" else datetime).fromisoformat(value)
    return value if isinstance(value, CellValue) else as_plain_text(value)
