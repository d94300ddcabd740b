"""Write one table as a Word table.

Word lists a merged cell in every row that it covers. Here A covers two rows and two columns:

    | A       | B |      <tc gridSpan=2 vMerge=restart>A</tc>  <tc>B</tc>
    |         | C |      <tc gridSpan=2 vMerge/>               <tc>C</tc>
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from tablemill.engine.style import ALL_SIDES, SIZE_MASK, unpack_style
from tablemill.engine.writers.docx.base import TWIPS_PER_POINT, WordPage
from tablemill.engine.writers.docx.cells import (
    CELL_END,
    DIRECTIONS,
    CellContext,
    CellXml,
    cell_look,
    mixed_cell,
)
from tablemill.engine.writers.docx.fitting import (
    CELL_PADDING,
    USUAL_SIZE,
    fit_columns,
    least_height,
    widen_for_words,
)
from tablemill.engine.writers.docx.styles import RULED, UNRULED, StyleSheet
from tablemill.engine.writers.ooxml import escape
from tablemill.engine.writers.table import CellRecord, TableRecord

SAMPLE_SIZE = 16  # cells that decide a table's usual look; a wrong guess only makes longer XML
BATCH_CELLS = 1_000  # whose XML is held at one time
MAX_INDENT = 0.5  # of a cell's width
# Which special rows and columns of a template's table style apply. Word 2007 reads only `val`.
HEADED_LOOK = '<w:tblLook w:val="0420" w:firstRow="1" w:noVBand="1"/>'
PLAIN_LOOK = '<w:tblLook w:val="0400" w:firstRow="0" w:noVBand="1"/>'


class WordTable:
    """A table's XML. Unfinished rows have a slot for each column, which a merge fills ahead.

    `style_definitions` is complete once all the XML is made.
    """

    def __init__(self, table: TableRecord, page: WordPage, styles: StyleSheet) -> None:
        self.style_definitions: set[str] = set()
        self._table, self._page = table, page
        is_ruled, usual_style = _usual_look(table.cells)
        usual_size = unpack_style(usual_style).size or USUAL_SIZE
        growth = styles.text_size and styles.text_size / usual_size
        self._edges, text_scale = fit_columns(table.widths, page, growth)
        if styles.is_template:
            size = usual_size * (text_scale or growth or 1)
            self._edges = widen_for_words(self._edges, table.cells, size, page)
        self._widths = [right - left for left, right in pairwise(self._edges)]
        self._twips_per_point = min(self._edges[-1] / (sum(table.widths) or 1), TWIPS_PER_POINT)
        self._starts = [_cell_start(width) for width in self._widths]
        self._slots: dict[int, list[str]] = defaultdict(([""] * table.n_cols).copy)
        self._heights: dict[int, int] = {}  # that rows need for turned text
        self._table_style = styles.id_of(RULED if is_ruled else UNRULED)
        self._head = CellContext(styles, is_ruled, True, text_scale, usual_style)
        self._body = CellContext(styles, is_ruled, False, text_scale, usual_style)

    def xml(self) -> Iterator[str]:
        columns = "".join([f'<w:gridCol w:w="{width}"/>' for width in self._widths])
        yield f"<w:tbl>{self._properties()}<w:tblGrid>{columns}</w:tblGrid>"
        table, cells, n_done = self._table, iter(self._table.cells), 0
        self._place(islice(cells, bisect_left(table.cells, (table.header_rows,))), self._head)
        while batch := list(islice(cells, BATCH_CELLS)):
            self._place(batch, self._body)
            yield from self._rows(n_done, batch[-1].row)
            n_done = batch[-1].row
        yield from self._rows(n_done, table.n_rows)
        yield "</w:tbl>"

    def _rows(self, start: int, stop: int) -> Iterator[str]:
        """Yield rows whose cells are all placed, and forget them."""
        header_rows = self._table.header_rows
        for row in range(start, stop):
            opening = _row_start(row < header_rows, self._heights.get(row, 0))
            yield f"{opening}{''.join(self._slots.pop(row, ()))}</w:tr>"

    def _place(self, cells: Iterable[CellRecord], setting: CellContext) -> None:
        """Fill the cells' slots. In this hot loop, a plain cell costs a look-up and a string."""
        slots, starts = self._slots, self._starts
        looks: dict[tuple[int, int, int, str, str, int, int], CellXml] = {}
        for cell in cells:
            row, col, rows, cols, text, style, runs, _, fill, box, align, valign, angle = cell[:13]
            indent = self._indent(cell) if cell.indent else 0
            key = (style, fill, box, align, valign, angle, indent)
            if (look := looks.get(key)) is None:
                look = looks[key] = cell_look(setting, *key)
                self.style_definitions.add(look.style_definition)
            start = starts[col] if rows == 1 == cols else self._merge(cell, look)
            if not text:
                slots[row][col] = start + look.empty
            elif runs or not text.isascii():
                slots[row][col] = start + mixed_cell(cell, look, setting.text_scale)
            else:
                if "\n" in text or "&" in text or "<" in text or ">" in text:
                    text = escape(text).replace("\n", look.line_break)
                slots[row][col] = f"{start}{look.before_text}{text}{CELL_END}"
            if angle and text and angle in DIRECTIONS:
                self._make_room(cell)

    def _indent(self, cell: CellRecord) -> int:
        """Return a cell's indent in twips, narrowed as its table is."""
        width = self._edges[cell.col + cell.col_span] - self._edges[cell.col]
        return round(min((cell.indent or 0) * self._twips_per_point, MAX_INDENT * width))

    def _merge(self, cell: CellRecord, look: CellXml) -> str:
        """Fill the rows that the cell covers below its first, and return its start."""
        start = _cell_start(self._edges[cell.col + cell.col_span] - self._edges[cell.col])
        if cell.col_span > 1:
            start += f'<w:gridSpan w:val="{cell.col_span}"/>'
        if cell.row_span == 1:
            return start
        covered = f"{start}<w:vMerge/>{look.empty}"
        for row in range(cell.row + 1, cell.row + cell.row_span):
            self._slots[row][cell.col] = covered
        return f'{start}<w:vMerge w:val="restart"/>'

    def _make_room(self, turned: CellRecord) -> None:
        height = least_height(turned, self._edges, self._page)
        for row in range(turned.row, turned.row + turned.row_span):
            self._heights[row] = max(self._heights.get(row, 0), height)

    def _properties(self) -> str:
        # Centred, because versions of Word disagree on where a left-aligned table begins.
        padding = f'w:w="{CELL_PADDING}" w:type="dxa"'
        return (
            f'<w:tblPr><w:tblStyle w:val="{self._table_style}"/>'
            f'<w:tblW w:w="{self._edges[-1]}" w:type="dxa"/><w:jc w:val="center"/>'
            '<w:tblLayout w:type="fixed"/>'
            f"<w:tblCellMar><w:left {padding}/><w:right {padding}/></w:tblCellMar>"
            f"{HEADED_LOOK if self._table.header_rows else PLAIN_LOOK}</w:tblPr>"
        )


def _usual_look(cells: Sequence[CellRecord]) -> tuple[bool, int]:
    """Return whether most cells are boxed, and the style of plain text of the median size."""
    sample = cells[:: len(cells) // SAMPLE_SIZE | 1]  # an odd step seldom stays in one column
    n_boxed = sum([cell.borders & ALL_SIDES == ALL_SIDES for cell in sample])
    sizes = sorted([cell.style & SIZE_MASK for cell in sample if cell.style]) or [0]
    return 2 * n_boxed >= len(sample), sizes[len(sizes) // 2]


def _cell_start(width: int) -> str:
    return f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>'


def _row_start(is_header: bool, twips: int) -> str:
    if not (is_header or twips):
        return "<w:tr>"
    height = f'<w:trHeight w:val="{twips}" w:hRule="atLeast"/>' if twips else ""
    return f"<w:tr><w:trPr><w:cantSplit/>{height}{'<w:tblHeader/>' if is_header else ''}</w:trPr>"
