"""A workbook with a sheet for each table, whose cells lie where they do in the catalog."""

from collections.abc import Sequence

from tablemill.engine.style import visible_on
from tablemill.engine.writers.spreadsheet import SheetLimitError
from tablemill.engine.writers.table import Cell, FormatLimitError, Table
from tablemill.engine.writers.xlsx.cells import BLANK, column_letters, figure_content
from tablemill.engine.writers.xlsx.figures import figure_of
from tablemill.engine.writers.xlsx.styles import Format
from tablemill.engine.writers.xlsx.workbook import Sheet, Workbook

POINTS_PER_CHARACTER = 5.0  # a little under the truth, since a number that does not fit shows ###
PADDING = 0.7  # characters; Excel counts a cell's margins in its column's width


def write_xlsx(tables: Sequence[Table]) -> bytes:
    workbook = Workbook()
    for table in tables:
        try:
            workbook.add(_sheet(table, workbook))
        except FormatLimitError as error:
            message = f"table {table.number} does not fit: {error}; leave xlsx out of --format"
            raise SheetLimitError(message) from error
    return workbook.packed()


def _sheet(table: Table, workbook: Workbook) -> Sheet:
    rows, merges = _placed(table, workbook)
    widths = [width / POINTS_PER_CHARACTER + PADDING for width in table.widths]
    header_rows = table.header_rows if table.header_rows < table.n_rows else 0
    name = f"Table {table.number}"
    return Sheet(name, widths, rows, table.n_rows, header_rows, merges, table.title)


def _placed(table: Table, workbook: Workbook) -> tuple[list[list[str]], list[str]]:
    """The hot loop. Gives the XML of each place in the grid, and the merged ranges."""
    rows, merges = table.blank_rows(BLANK), []
    starts: dict[tuple[object, ...], str] = {}
    for cell in table.cells:
        row, col, n_rows, n_cols, text, style, _, _, fill, sides, align, valign, angle, found = cell
        value, code = (found and figure_of(text, found)) or (None, None)
        if (start := starts.get(key := (code, style, fill, sides, align, valign, angle))) is None:
            look = Format(code, visible_on(fill, style), *key[2:], wraps=not code)
            start = starts[key] = f' s="{workbook.styles.index(look)}"'
        if n_rows > 1 or n_cols > 1:
            merges.append(_merge(cell, rows, start + BLANK))
        if value is not None:
            rows[row][col] = start + figure_content(value)
        else:
            rows[row][col] = start + (workbook.strings.content(text, row, col) if text else BLANK)
    return rows, merges


def _merge(cell: Cell, rows: list[list[str]], blank: str) -> str:
    """Each covered place takes the cell's format, since it draws its own part of the border."""
    end_row, end_col = cell.row + cell.row_span, cell.col + cell.col_span
    for places in rows[cell.row : end_row]:
        places[cell.col : end_col] = [blank] * cell.col_span
    return f"{column_letters(cell.col)}{cell.row + 1}:{column_letters(end_col - 1)}{end_row}"
