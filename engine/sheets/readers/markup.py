"""Read the HTML and the XML Spreadsheet 2003 that banks and old systems export as .xls.

Nothing that a file refers to is fetched, and no entity that it declares is expanded.
"""

import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

import numpy as np
from lxml import etree

from tablemill.engine.errors import DamagedWorkbookError, DocumentError
from tablemill.engine.sheets.readers.packing import pack
from tablemill.engine.sheets.sheet import ONLY_SHEET, Sheet, Tab

MAX_ROWS, MAX_COLUMNS = 1 << 24, 1 << 14

SPREADSHEET_XML = "urn:schemas-microsoft-com:office:spreadsheet"
SS = f"{{{SPREADSHEET_XML}}}"
VISIBILITY = "{urn:schemas-microsoft-com:office:excel}Visible"
TIME_ONLY = "1899-12-31T"

UNSHOWN_TAGS = {"script", "style", "title", "xml"}
BLOCK_TAGS = {"br", "p", "div", "li", "caption", "h1", "h2", "h3", "h4", "h5", "h6"}
HTML_SPACES = re.compile(r"[ \t\r\n]+")


class SheetBuilder:
    """Collects a sheet's values and merges, in any order."""

    def __init__(self) -> None:
        self._rows: dict[int, dict[int, object]] = {}
        self._merges: list[tuple[int, int, int, int]] = []
        self.hidden_rows: list[int] = []
        self.hidden_cols: list[int] = []

    def put(self, row: int, col: int, value: object, height: int = 1, width: int = 1) -> None:
        if not (0 <= row <= MAX_ROWS - height and 0 <= col <= MAX_COLUMNS - width):
            raise DamagedWorkbookError(f"row {row + 1:,}, column {col + 1:,} is outside the sheet")
        if value not in (None, ""):
            self._rows.setdefault(row, {})[col] = value
        if height > 1 or width > 1:
            self._merges.append((row, col, row + height - 1, col + width - 1))

    def sheet(self, name: str) -> Sheet:
        numbers = sorted(self._rows)
        rows = map(self._rows.pop, numbers)
        sheet = pack(name, (list(map(row.get, range(max(row) + 1))) for row in rows))
        return sheet._replace(
            rows=np.array(numbers, np.int32)[sheet.rows],
            merges=np.array(self._merges, np.int32).reshape(-1, 4),
            hidden_rows=np.unique(np.array(self.hidden_rows, np.int32)),
            hidden_cols=np.unique(np.array(self.hidden_cols, np.int32)),
        )


def read_markup(text: str) -> Iterator[Tab]:
    if SPREADSHEET_XML in text and re.search(r"<(\w+:)?Workbook\s", text):
        try:
            yield from _worksheets(text.lstrip().encode())
        except (etree.XMLSyntaxError, ValueError) as error:
            raise DamagedWorkbookError(error) from error
    else:
        parser = etree.HTMLParser(target=HtmlLayout(), encoding="utf-8", huge_tree=True)
        yield Tab(ONLY_SHEET, etree.fromstring(text.encode(), parser).sheet(ONLY_SHEET))


def _worksheets(xml: bytes) -> Iterator[Tab]:
    grid, row, col = SheetBuilder(), 0, 0
    for _, element in etree.iterparse(
        io.BytesIO(xml),
        tag=(f"{SS}Row", f"{SS}Column", f"{SS}Worksheet"),
        encoding="utf-8",
        resolve_entities=False,
    ):
        if element.tag == f"{SS}Row":
            row = _number(element, "Index", row + 1)
            _put_row(grid, row - 1, element)
            grid.hidden_rows += [row - 1] if len(element) and _is_hidden(element) else ()
            row += _number(element, "Span", 0)
        elif element.tag == f"{SS}Column":
            first = _number(element, "Index", col + 1)
            col = first + _number(element, "Span", 0)
            grid.hidden_cols += range(MAX_COLUMNS)[first - 1 : col] if _is_hidden(element) else ()
        else:
            name = element.get(f"{SS}Name", ONLY_SHEET)
            is_hidden = "Hidden" in element.findtext(f"*/{VISIBILITY}", "")
            yield Tab(name, grid.sheet(name), is_hidden)
            grid, row, col = SheetBuilder(), 0, 0
        element.clear()


def _put_row(grid: SheetBuilder, row: int, element: etree._Element) -> None:
    col = 0
    for cell in element.iterchildren(f"{SS}Cell"):
        col = _number(cell, "Index", col + 1)
        down, across = _number(cell, "MergeDown", 0), _number(cell, "MergeAcross", 0)
        grid.put(row, col - 1, _value(cell.find(f"{SS}Data")), down + 1, across + 1)
        col += across


def _number(element: etree._Element, name: str, default: int) -> int:
    return int(element.get(SS + name) or element.get(name) or default)


def _is_hidden(element: etree._Element) -> bool:
    return (element.get(f"{SS}Hidden") or element.get("Hidden")) in ("1", "true")


def _value(data: etree._Element | None) -> object:
    if data is None:
        return None
    text = "".join(data.itertext())
    with suppress(ValueError):  # a value that belies its type stays text
        match data.get(f"{SS}Type") or data.get("Type"):
            case "Number":
                return int(text) if text.isdecimal() else float(text)
            case "Boolean":
                return bool(int(text))
            case "DateTime":
                moment = datetime.fromisoformat(text)
                return moment.time() if text.startswith(TIME_ONLY) else moment
    return text


@dataclass
class OpenTable:
    """Where an HTML table has got to in the sheet. Ends are exclusive."""

    left: int = 0
    row: int = 0
    col: int = 0
    row_end: int = 0
    col_end: int = 0
    span: tuple[int, int] | None = None  # the height and width of the open cell
    cell_end: int = 0  # the first column after the open cell, and any table in it
    free_row: int = 0  # in the open cell
    covered_until: dict[int, int] = field(default_factory=dict)  # the row, for each column


class HtmlLayout:
    """A target for lxml's parser that lays a page out on one sheet, as Excel does.

    Each line outside the tables takes a row. A table inside a cell starts in that cell's place.
    """

    def __init__(self) -> None:
        self._grid = SheetBuilder()
        self._tables = [OpenTable()]  # the page, then the tables from the outermost
        self._pieces: list[str] = []
        self._n_unshown = 0
        self._has_cells = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        table = self._tables[-1]
        if tag == "table":
            self._put_lines()
            top, left = (table.free_row, table.col) if table.span else (table.row_end, table.left)
            self._tables.append(OpenTable(left, top, left, top))
        elif tag == "tr":
            self._end_cell()
            table.row, table.col = table.row_end, table.left
            table.row_end += 1
        elif tag in ("td", "th"):
            self._end_cell()
            while table.covered_until.get(table.col, 0) > table.row:
                table.col += 1
            table.span = _span(attributes, "rowspan"), _span(attributes, "colspan")
            table.free_row, table.cell_end = table.row, table.col + table.span[1]
            self._has_cells = True
        elif tag in BLOCK_TAGS:
            self._pieces.append("\n")
        self._n_unshown += tag in UNSHOWN_TAGS

    def data(self, text: str) -> None:
        if not self._n_unshown:
            self._pieces.append(HTML_SPACES.sub(" ", text))

    def end(self, tag: str) -> None:
        table = self._tables[-1]
        if tag in ("td", "th", "tr", "table"):
            self._end_cell()
        if tag == "tr":  # some exports leave out the next row's opening tag
            table.row, table.col = table.row_end, table.left
        elif tag == "table":
            inner, outer = self._tables.pop(), self._tables[-1]
            outer.free_row, outer.cell_end = inner.row_end, max(outer.cell_end, inner.col_end)
            # An empty row parts the page's tables.
            outer.row_end = max(outer.row_end, inner.row_end + (outer.span is None))
        elif tag in BLOCK_TAGS:
            self._pieces.append("\n")
        self._n_unshown -= tag in UNSHOWN_TAGS

    def close(self) -> SheetBuilder:
        if not self._has_cells:
            raise DocumentError(
                "the file is HTML or XML with no table; export it again, or save it as xlsx"
            )
        self._end_cell()
        return self._grid

    def _take_lines(self) -> list[str]:
        text, self._pieces = "".join(self._pieces), []
        return [HTML_SPACES.sub(" ", line.strip()) for line in text.split("\n") if line.strip()]

    def _put_lines(self) -> None:
        """Give a row to each line that lies outside the cells, or beside a table in a cell."""
        table = self._tables[-1]
        for line in self._take_lines():
            row, col = (table.free_row, table.col) if table.span else (table.row_end, table.left)
            self._grid.put(row, col, line)
            table.free_row, table.row_end = row + 1, max(table.row_end, row + 1)

    def _end_cell(self) -> None:
        table = self._tables[-1]
        if table.span is None or table.free_row > table.row:
            self._put_lines()
        else:
            self._grid.put(table.row, table.col, "\n".join(self._take_lines()), *table.span)
        if table.span:
            for col in range(table.col, table.cell_end):
                table.covered_until[col] = table.row + table.span[0]
            table.col, table.span = table.cell_end, None
            table.row_end = max(table.row_end, table.row + 1)
            table.col_end = max(table.col_end, table.col)


def _span(attributes: Mapping[str, str], name: str) -> int:
    digits = re.match(r"\s*(\d{1,5})", attributes.get(name) or "")
    return max(int(digits[1]), 1) if digits else 1
