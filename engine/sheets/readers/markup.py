"""Read the HTML and the XML Spreadsheet 2003 that banks and old systems export as .xls.

Nothing that a file refers to is fetched, and no entity that it declares is expanded.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
from lxml import etree

from tablemill.engine.arrays import Array
from tablemill.engine.errors import DamagedWorkbookError, DocumentError
from tablemill.engine.sheets.readers.html_styles import Look, Styles
from tablemill.engine.sheets.readers.rich_text import Font, spell_runs
from tablemill.engine.sheets.readers.sheet_builder import MAX_COLUMNS, SheetBuilder
from tablemill.engine.sheets.readers.spreadsheet_xml import SPREADSHEET_XML, read_spreadsheet_xml
from tablemill.engine.sheets.sheet import ONLY_SHEET, Sheet, Tab

UNSHOWN_TAGS = {"script", "style", "title", "xml"}
BLOCK_TAGS = {"br", "p", "div", "li", "caption", "h1", "h2", "h3", "h4", "h5", "h6"}
TABLE_LEVELS = {"thead": 1, "tbody": 1, "tfoot": 1, "tr": 2, "td": 3, "th": 3}
HTML_SPACES = re.compile(r"[ \t\r\n]+")
# It stands at both ends of struck or raised words; lxml reads no such character. After the first,
# two digits give the font.
MARK = "\0"


def read_markup(text: str) -> Iterator[Tab]:
    if SPREADSHEET_XML in text and re.search(r"<(\w+:)?Workbook\s", text):
        try:
            yield from read_spreadsheet_xml(text.lstrip().encode())
        except (etree.XMLSyntaxError, ValueError) as error:
            raise DamagedWorkbookError(error) from error
    else:
        parser = etree.HTMLParser(target=HtmlLayout(Styles(text)), encoding="utf-8", huge_tree=True)
        yield etree.fromstring(text.encode(), parser)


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
    is_cell_hidden: bool = False
    is_col_hidden: list[bool] = field(default_factory=list)  # for each one that `<col>` declares
    looks: list[Look] = field(default_factory=list)  # its own, then its open group's and row's

    @property
    def hides_open_cell(self) -> bool:
        if self.span is None:
            return False
        place = self.col - self.left
        return self.is_cell_hidden or any(self.is_col_hidden[place : place + 1])


class HtmlLayout:
    """A target for lxml's parser that lays a page out on one sheet, as Excel does.

    Each line outside the tables takes a row. A table inside a cell starts in that cell's place.
    """

    def __init__(self, styles: Styles) -> None:
        self._grid = SheetBuilder()
        self._tables = [OpenTable()]  # the page, then the tables from the outermost
        self._pieces: list[str] = []
        self._n_unshown = 0
        self._has_cells = False
        self._hidden: set[tuple[int, int]] = set()
        self._partly_shown: set[tuple[int, int]] = set()  # merged out of a hidden column
        self._styles = styles
        self._n_elements = 0
        self._looks = [Look()]  # of the page, then of each open element
        self._struck: set[tuple[int, int]] = set()
        self._page_lines: dict[int, str] = {}  # by row

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        table = self._tables[-1]
        # The parser nests cells in a tag that was left open, whose look must not spread to them.
        level = TABLE_LEVELS.get(tag, 0)
        outer = table.looks[:level][-1] if level and table.looks else self._looks[-1]
        look = self._styles.look(self._n_elements, tag, attributes, outer)
        if level and table.looks:
            table.looks[level:] = [outer] * (level - len(table.looks)) + [look]
        if tag == "table" and table.hides_open_cell:
            look = look._replace(is_hidden=True)
        self._n_elements += 1
        self._looks.append(look)
        if tag == "table":
            self._put_lines()
            top, left = (table.free_row, table.col) if table.span else (table.row_end, table.left)
            self._tables.append(OpenTable(left, top, left, top, looks=[look]))
        elif tag == "tr":
            self._end_cell()
            table.row, table.col = table.row_end, table.left
            table.row_end += 1
        elif tag == "col" and len(table.is_col_hidden) < MAX_COLUMNS:
            table.is_col_hidden += [look.is_hidden] * _span(attributes, "span")
        elif tag in ("td", "th"):
            self._end_cell()
            while table.covered_until.get(table.col, 0) > table.row:
                table.col += 1
            table.span = _span(attributes, "rowspan"), _span(attributes, "colspan")
            table.free_row, table.cell_end = table.row, table.col + table.span[1]
            table.is_cell_hidden, self._has_cells = look.is_hidden, True
        elif tag in BLOCK_TAGS:
            self._pieces.append("\n")
        self._n_unshown += tag in UNSHOWN_TAGS

    def data(self, text: str) -> None:
        is_hidden, is_struck, is_raised = self._looks[-1]
        if not self._n_unshown and (not is_hidden or self._tables[-1].hides_open_cell):
            if (is_struck or is_raised) and (words := text.strip()):
                text = text.replace(words, f"{MARK}{is_struck:d}{is_raised:d}{words}{MARK}")
            self._pieces.append(HTML_SPACES.sub(" ", text))

    def end(self, tag: str) -> None:
        table = self._tables[-1]
        self._looks.pop()
        if tag in TABLE_LEVELS:
            del table.looks[TABLE_LEVELS[tag] :]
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

    def close(self) -> Tab:
        if not self._has_cells:
            raise DocumentError(
                "the file is HTML or XML with no table; export it again, or save it as xlsx"
            )
        self._end_cell()
        rows, cols, lone = self._hide() if self._hidden else (set(), set(), [])
        first_shown = min(set(range(len(cols) + 1)) - cols)
        for row, line in self._page_lines.items():
            self._put(row, first_shown, line)
        sheet = self._grid.sheet(ONLY_SHEET)
        sheet = sheet._replace(
            is_struck=_is_among(sheet, self._struck),
            hidden_rows=np.array(sorted(rows), np.int32),
            hidden_cols=np.array(sorted(cols), np.int32),
        )
        return Tab(ONLY_SHEET, sheet, hidden_cells=_is_among(sheet, lone) if lone else None)

    def _hide(self) -> tuple[set[int], set[int], list[tuple[int, int]]]:
        """Find the rows and columns in which no cell shows. Several tables may share them.

        The hidden cells that lie in neither are listed too.
        """
        filled = self._grid.places()
        hidden, shown = filled & self._hidden, filled - self._hidden
        rows = {row for row, _ in hidden} - {row for row, _ in shown | self._partly_shown}
        cols = {col for _, col in hidden} - {col for _, col in shown}
        lone = [at for at in hidden - self._partly_shown if at[0] not in rows and at[1] not in cols]
        return rows, cols, lone

    def _put(self, row: int, col: int, text: str, height: int = 1, width: int = 1) -> None:
        if MARK in text:
            runs = [
                (part[2:], Font(*map(bool, map(int, part[:2])))) if n % 2 else (part, Font())
                for n, part in enumerate(text.split(MARK))
            ]
            text, is_struck = spell_runs(runs)
            if is_struck:
                self._struck.add((row, col))
        self._grid.put(row, col, text, height, width)

    def _take_lines(self) -> list[str]:
        text, self._pieces = "".join(self._pieces), []
        return [HTML_SPACES.sub(" ", line.strip()) for line in text.split("\n") if line.strip()]

    def _put_lines(self) -> None:
        """Give a row to each line that lies outside the cells, or beside a table in a cell."""
        table = self._tables[-1]
        for line in self._take_lines():
            row, col = (table.free_row, table.col) if table.span else (table.row_end, table.left)
            if len(self._tables) == 1 and not table.span:  # its place is the first shown column
                self._page_lines[row] = line
            else:
                self._put(row, col, line)
            if table.hides_open_cell:
                self._hidden.add((row, col))
            table.free_row, table.row_end = row + 1, max(table.row_end, row + 1)

    def _end_cell(self) -> None:
        table = self._tables[-1]
        if table.span is None or table.free_row > table.row:
            self._put_lines()
        else:
            self._put(table.row, table.col, "\n".join(self._take_lines()), *table.span)
        if table.span:
            if table.hides_open_cell:
                self._hidden.add((table.row, table.col))
                covered = table.is_col_hidden[table.col - table.left : table.cell_end - table.left]
                if not table.is_cell_hidden and sum(covered) < table.span[1]:
                    self._partly_shown.add((table.row, table.col))
            for col in range(table.col, table.cell_end):
                table.covered_until[col] = table.row + table.span[0]
            table.col, table.span = table.cell_end, None
            table.row_end = max(table.row_end, table.row + 1)
            table.col_end = max(table.col_end, table.col)


def _is_among(sheet: Sheet, places: Collection[tuple[int, int]]) -> Array:
    keys = [row * MAX_COLUMNS + col for row, col in places]
    return np.isin(sheet.rows.astype(np.int64) * MAX_COLUMNS + sheet.cols, keys)


def _span(attributes: Mapping[str, str], name: str) -> int:
    digits = re.match(r"\s*(\d{1,5})", attributes.get(name) or "")
    return max(int(digits[1]), 1) if digits else 1
