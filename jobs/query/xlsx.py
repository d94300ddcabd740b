"""Write a result as one sheet, with real numbers and dates under a frozen header."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from itertools import chain, islice
from typing import IO

from duckdb import DuckDBPyRelation
from rich.cells import cell_len

from tablemill.engine.style import BOLD
from tablemill.engine.writers.table import FormatLimitError
from tablemill.engine.writers.xlsx.cells import (
    BLANK,
    Figure,
    figure_content,
    is_held_exactly,
    truth_content,
)
from tablemill.engine.writers.xlsx.styles import CellFormat
from tablemill.engine.writers.xlsx.tables import DATE_FORMAT
from tablemill.engine.writers.xlsx.workbook import Workbook, Worksheet
from tablemill.jobs.errors import JobError
from tablemill.jobs.query.values import as_plain_text, fetch

MEASURED_ROWS = 200  # the columns are as wide as these need
MAX_WIDTH = 60  # characters
PADDING = 2
GENERAL_DIGITS = 11  # a longer number is shown as 1.23457E+11, unless its cell has a format
LEAST_LONG_INTEGER = 10 ** (GENERAL_DIGITS - 1)  # with its sign


def write_xlsx(relation: DuckDBPyRelation, file: IO[bytes]) -> int:
    """Write the workbook. Returns how many numbers and dates had to be written as text."""
    workbook, rows = Workbook(), iter(fetch(relation).rows)
    cells = CellWriter(workbook, [kind.id for kind in relation.types])
    first_rows = list(islice(rows, MEASURED_ROWS))
    widths = list(map(_width, zip(relation.columns, *first_rows, strict=True)))
    try:
        xml = cells.rows(relation.columns, chain(first_rows, rows))
        workbook.add(Worksheet("result", widths, xml, header_rows=1))
    except FormatLimitError as error:
        remedy = "Narrow the query, or write csv or parquet."
        raise JobError(f"The result does not fit in xlsx: {error}. {remedy}") from error
    file.write(workbook.packed())
    return cells.n_kept_as_text


class CellWriter:
    """Spells values as XML.

    A number or a date that a cell cannot hold exactly is written as text.
    """

    def __init__(self, workbook: Workbook, kinds: Sequence[str]) -> None:
        self.n_kept_as_text = 0
        self._start = cache(lambda look: f' s="{workbook.styles.index(look)}"')
        self._text = workbook.strings.content
        self._dated = {
            col: date if kind == "date" else datetime
            for col, kind in enumerate(kinds)
            if kind.startswith(("date", "timestamp"))
        }

    def rows(self, names: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[list[str]]:
        bold = self._start(CellFormat(style=BOLD))
        yield [bold + self._text(name, 0, col) for col, name in enumerate(names)]
        for row, values in enumerate(rows, start=1):
            yield [self._cell(value, row, col) for col, value in enumerate(values)]

    def _cell(self, value: object, row: int, col: int) -> str:
        if value is None:
            return BLANK
        if isinstance(value, str) and col not in self._dated:
            return self._text(value, row, col)
        if type(value) is int and abs(value) < LEAST_LONG_INTEGER:
            return figure_content(value)
        return self._rarer_cell(value, row, col)

    def _rarer_cell(self, value: object, row: int, col: int) -> str:
        if isinstance(value, bool):
            return truth_content(value)
        if col in self._dated:
            with suppress(ValueError):  # `infinity` or a year BC stays as DuckDB spells it
                value = self._dated[col].fromisoformat(str(value))
        if isinstance(value, Figure):
            if is_held_exactly(value):
                code = _number_format(value)
                return (self._start(CellFormat(code)) if code else "") + figure_content(value)
            self.n_kept_as_text += 1
        return self._text(as_plain_text(value), row, col)


def _number_format(value: Figure) -> str | None:
    if isinstance(value, date):
        return f"{DATE_FORMAT} hh:mm:ss" if isinstance(value, datetime) else DATE_FORMAT
    if isinstance(value, float) or len(digits := as_plain_text(value)) <= GENERAL_DIGITS:
        return None
    return f"0.{'0' * len(digits.partition('.')[2])}".removesuffix(".")


def _width(values: Iterable[object]) -> int:
    return min(max(cell_len(as_plain_text(value)) for value in values) + PADDING, MAX_WIDTH)
