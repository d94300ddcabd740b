"""A workbook with a sheet for each table, whose cells lie where they do in the catalog."""

import io
from collections.abc import Sequence

from tablemill.engine.style import BOTTOM, LEFT, NO_COLOR, RIGHT, TOP, unpack_style, visible_on
from tablemill.engine.writers.figures import figure_of
from tablemill.engine.writers.spreadsheet import SheetLimitError, SheetWriter, new_workbook
from tablemill.engine.writers.table import Cell, Table

POINTS_PER_CHARACTER = 5.0  # a little under the truth, since a number that does not fit shows ###
WIDEST_COLUMN = 255  # characters
LONGEST_CAPTION = 120  # a page's header holds 255 characters, and each & is doubled
SIDES = {"top": TOP, "right": RIGHT, "bottom": BOTTOM, "left": LEFT}
VERTICAL_ALIGNMENTS = {"top": "top", "center": "vcenter", "bottom": "bottom"}
ROTATIONS = {90: -90, 270: 90}


def write_xlsx(tables: Sequence[Table]) -> bytes:
    file = io.BytesIO()
    with new_workbook(file) as workbook:
        for table in tables:
            try:
                _fill(SheetWriter(workbook, f"Table {table.number}"), table)
            except SheetLimitError as error:
                message = f"table {table.number} does not fit: {error}; leave xlsx out of --format"
                raise SheetLimitError(message) from error
    return file.getvalue()


def _fill(writer: SheetWriter, table: Table) -> None:
    for col, width in enumerate(table.widths):
        writer.sheet.set_column(col, col, min(width / POINTS_PER_CHARACTER, WIDEST_COLUMN))
    if 0 < table.header_rows < table.n_rows:
        writer.sheet.freeze_panes(table.header_rows, 0)
        writer.sheet.repeat_rows(0, table.header_rows - 1)
    if table.caption:
        writer.sheet.set_header("&C" + table.caption[:LONGEST_CAPTION].replace("&", "&&"))
    for cell in table.cells:
        _write_cell(writer, cell)


def _write_cell(writer: SheetWriter, cell: Cell) -> None:
    look = _look(cell)
    if cell.row_span > 1 or cell.col_span > 1:
        writer.merge(cell.row, cell.col, cell.row_span, cell.col_span, **look)
    if figure := figure_of(cell):
        writer.write(cell.row, cell.col, figure.value, num_format=figure.number_format, **look)
    else:
        writer.write(cell.row, cell.col, cell.text or None, text_wrap=True, **look)


def _look(cell: Cell) -> dict[str, object]:
    style = unpack_style(visible_on(cell.fill, cell.style))
    look: dict[str, object] = {
        "bold": style.bold,
        "italic": style.italic,
        "font_size": style.size,
        "font_color": style.color and f"#{style.color:06X}",
        "bg_color": cell.fill != NO_COLOR and f"#{cell.fill:06X}",
        "align": cell.align,
        "valign": VERTICAL_ALIGNMENTS[cell.valign],
        "rotation": ROTATIONS.get(cell.angle),
        **{name: 1 for name, side in SIDES.items() if cell.borders & side},
    }
    return {name: setting for name, setting in look.items() if setting}
