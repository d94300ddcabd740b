"""Write a workbook with a sheet for each table, whose cells lie where they do in the catalog.

Numbers and dates are real ones, formatted to look as they were printed.
"""

import math
import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache

from tablemill.engine.addresses import cell_address
from tablemill.engine.style import INDENT_STEP, NO_COLOR, SIZE_SHIFT, STRUCK, UNDERLINED, visible_on
from tablemill.engine.writers.numbers import NOT_DIGIT, NumberText, split_number, unrounded
from tablemill.engine.writers.table import CellRecord, CellValue, FormatLimitError, TableRecord
from tablemill.engine.writers.xlsx.cells import (
    BLANK,
    Figure,
    check_text,
    figure_content,
    is_held_exactly,
    sheet_escape,
)
from tablemill.engine.writers.xlsx.heights import row_heights
from tablemill.engine.writers.xlsx.styles import CellFormat, font_xml
from tablemill.engine.writers.xlsx.workbook import Workbook, Worksheet

POINTS_PER_CHARACTER = 5.0  # a little under the truth, since a number that does not fit shows ###
PADDING = 0.7  # characters; Excel counts a cell's margins in its column's width
MAX_INDENT = 250  # steps
NOTE_STYLE = 18 << SIZE_SHIFT

SIGNS = re.compile(r"[-+−–－＋()（）\s]")
OPENING_BRACKET = re.compile("[(（]")
TIME = re.compile(r"\d[:：时]")
DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
DATE_FORMAT = "yyyy-mm-dd"
GENERAL = "General"
HALF = 0.501  # of the last place shown, with room for the noise of floats


def write_xlsx(tables: Sequence[TableRecord]) -> bytes:
    workbook = Workbook(max(len(tables), 1))
    if not tables:  # Excel opens no workbook without a sheet
        workbook.add(Worksheet("No tables", [], []))
    for table in tables:
        try:
            workbook.add(_sheet(table, workbook))
        except FormatLimitError as error:
            message = f"table {table.number} does not fit: {error}; leave xlsx out of --format"
            raise FormatLimitError(message) from error
    return workbook.packed()


def _sheet(table: TableRecord, workbook: Workbook) -> Worksheet:
    header_rows = table.header_rows if table.header_rows < table.n_rows else 0
    table = _with_note_rows(table)
    rows, merged = _placed(table, workbook)
    merges, heights = list(map(_range, merged)), row_heights(table, merged)
    widths = [width / POINTS_PER_CHARACTER + PADDING for width in table.widths]
    name = f"Table {table.number}"
    return Worksheet(name, widths, rows, len(rows), header_rows, merges, table.title, heights)


def _placed(table: TableRecord, workbook: Workbook) -> tuple[list[list[str]], list[CellRecord]]:
    """Make the XML of each place in the grid, and list the merged cells. This is the hot loop."""
    rows, merged = table.blank_rows(BLANK), []
    starts: dict[tuple[object, ...], str] = {}
    for cell in table.cells:
        row, col, n_rows, n_cols, text, style, runs, _, fill, box, align, valign, angle = cell[:13]
        value, code = (cell.reading and figure_of(text, cell.reading)) or (None, None)
        has_ruled_runs = runs and cell.has_style(STRUCK | UNDERLINED)
        if has_ruled_runs and value is not None:  # a number has one font
            style |= STRUCK * cell.has_style(STRUCK) | UNDERLINED * cell.has_style(UNDERLINED)
        key = (code, style, fill, box, align, valign, angle, cell.indent)
        if (start := starts.get(key)) is None:
            steps = min(math.floor((cell.indent or 0) / INDENT_STEP + 0.5), MAX_INDENT)
            look = CellFormat(code, visible_on(fill, style), *key[2:7], not code, steps)
            start = starts[key] = f' s="{workbook.styles.index(look)}"'
        if n_rows > 1 or n_cols > 1:
            merged.append(cell)
            for places in rows[row : row + n_rows]:  # each draws its part of the border
                places[col : col + n_cols] = [start + BLANK] * n_cols
        if value is not None:
            rows[row][col] = start + figure_content(value)
        elif has_ruled_runs:
            rows[row][col] = start + _rich_content(cell)
        else:
            rows[row][col] = start + (workbook.strings.content(text, row, col) if text else BLANK)
    return rows, merged


def _with_note_rows(table: TableRecord) -> TableRecord:
    """Add a row for each note. An empty row keeps them out of the table's sorts and filters."""
    if not table.notes:
        return table
    notes = [
        CellRecord(
            row, 0, 1, table.n_cols, note, NOTE_STYLE, None, None, NO_COLOR, 0, "left", "top", 0
        )
        for row, note in enumerate(table.notes, start=table.n_rows + 1)
    ]
    return table._replace(n_rows=notes[-1].row + 1, cells=[*table.cells, *notes])


def _rich_content(cell: CellRecord) -> str:
    """Write a text whose runs each have a font."""
    check_text(cell.text, cell.row, cell.col)
    runs = "".join(
        f"<r>{font_xml(visible_on(cell.fill, style), 'rPr', 'rFont')}"
        f'<t xml:space="preserve">{sheet_escape(text)}</t></r>'
        for text, style in cell.runs()
        if text
    )
    return f' t="inlineStr"><is>{runs}</is></c>'


def _range(cell: CellRecord) -> str:
    last = cell_address(cell.row + cell.row_span - 1, cell.col + cell.col_span - 1)
    return f"{cell_address(cell.row, cell.col)}:{last}"


def figure_of(text: str, reading: CellValue) -> tuple[Figure, str] | None:
    """Return the value and a format like the text, or None if a digit, mark or time is lost."""
    value, unit, stored_text = reading
    if stored_text:
        return float(stored_text), _stored_format(text, unit, float(stored_text))
    if isinstance(value, date):
        return (value, DATE_FORMAT) if is_held_exactly(value) and not TIME.search(text) else None
    shape = text.encode().translate(DIGITS_TO_ZERO)
    code = _shape_format(shape, unit, value.adjusted() + 1 if value else 0, value < 0)
    if not code:
        return None
    if (printed := unrounded(text, value)) is not value:
        # Such a number was a double in its source, and may need 17 digits.
        return (float(printed), code) if Decimal(repr(float(printed))) == printed else None
    return (value, code) if is_held_exactly(value) else None


def _stored_format(text: str, unit: str | None, number: float) -> str:
    """Make a format that shows a workbook's number as its own did, or else shows it in full."""
    printed = split_number(text)
    digits = int(NOT_DIGIT.sub("", printed.numeral)) if printed else -1
    shape = text.encode().translate(DIGITS_TO_ZERO)
    for scale in (1, 100) if unit == "%" else (1,):
        for n_decimals in {len(printed.tail), 0} if printed else ():
            if abs(abs(number) * scale * 10**n_decimals - digits) <= HALF:
                n_whole_digits = len(str(digits)) - n_decimals
                code = _shape_format(shape, unit, n_whole_digits, number < 0) or GENERAL
                return code if scale == 1 else code.replace('%"', '"%').replace('""', "")
    return GENERAL


@lru_cache(maxsize=4096)
def _shape_format(
    shape: bytes, unit: str | None, n_whole_digits: int, is_negative: bool
) -> str | None:
    """Make the format for a shape such as `(0,000.00)`. A column's numbers have few shapes."""
    if not (number := split_number(shape.decode())):
        return None
    before, after = number.before, number.after
    if SIGNS.sub("", before + after) != SIGNS.sub("", unit or ""):
        return None
    shown = _with_unit(_digit_places(number, n_whole_digits), before, after, unit)
    return f"{shown};({shown})" if is_negative and OPENING_BRACKET.search(before) else shown


def _digit_places(number: NumberText, n_whole_digits: int) -> str:
    """Format the digits. The last mark is decimal if the value's whole part fits before it."""
    whole, fraction = number.numeral, ""
    if number.tail and n_whole_digits <= sum(map(str.isdecimal, number.head)):
        whole, fraction = number.head or "0", "." + "0" * len(number.tail)
    return ("0" if whole.isdecimal() else "#,##0") + fraction


def _with_unit(places: str, before: str, after: str, unit: str | None) -> str:
    """Add the unit in quotes, so that it is shown and never applied."""
    if not unit:
        return places
    unit = unit.replace('"', '"\\""')
    if SIGNS.sub("", before):
        return f'"{unit}{" " * before[-1].isspace()}"{places}'
    return f'{places}"{" " * after[0].isspace()}{unit}"'
