"""Read the formatting of an xlsb workbook from its records, which [MS-XLSB] describes."""

import struct
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.sheets.readers.formatting import Formatting, Style
from tablemill.engine.sheets.readers.number_formats import number_format
from tablemill.engine.sheets.readers.package import Package
from tablemill.engine.sheets.readers.rich_text import Font, RichCells, Run, cut_into_runs
from tablemill.engine.sheets.readers.sparse import MAX_COLUMNS
from tablemill.engine.sheets.readers.xls_formatting import BOLD_WEIGHT, SOLID, SUPERSCRIPT
from tablemill.engine.sheets.readers.xlsx_formatting import BUILT_IN
from tablemill.engine.style import NO_COLOR

WORKBOOK = "xl/workbook.bin"

# Kinds of record.
ROW, FONT, FORMAT, FILL, STYLE, COLUMNS, PANE, SHEET, TABLE = 0, 43, 44, 45, 47, 60, 151, 156, 343
SHARED_CELL, SHARED_STRING = 7, 19
CELL_STYLES_START = 617  # the styles before it are the named ones, which no cell refers to
FILLED_CELLS = [*range(2, 12), 62]  # each begins with its column and its style

ROW_FLAGS_AT = 11
ROW_LEVEL, ROW_HIDDEN, COLUMNS_HIDDEN, FROZEN, STRUCK, HAS_RGB = 0x07, 0x10, 0x01, 0x03, 0x08, 0x01
HAS_RUNS = 0x01
NO_TEXT = 0xFFFFFFFF  # in place of a length


class Records:
    def __init__(self, content: bytes) -> None:
        self._content, self._bytes = content, np.frombuffer(content, np.uint8)
        self.kinds, self.starts = index_records(self._bytes)

    def of(self, kind: int) -> list[int]:
        """List where the records of one kind start."""
        return list(map(int, self.starts[self.kinds == kind]))

    def unpack(self, kind: int, layout: str) -> list[tuple[Any, ...]]:
        return [self.fields(start, layout) for start in self.of(kind)]

    def fields(self, start: int, layout: str) -> tuple[Any, ...]:
        return struct.unpack_from(f"<{layout}", self._content, start)

    def numbers(self, starts: Array, n_bytes: int) -> Array:
        """Read a number of up to three bytes at each place. No row or column needs a fourth."""
        parts = (self._bytes[starts + n].astype(np.int32) << 8 * n for n in range(n_bytes))
        return np.asarray(sum(parts))

    def text(self, start: int) -> tuple[str, int]:
        """Return the text that starts at a place, and where it ends."""
        [length] = self.fields(start, "I")
        end = start + 4 + (0 if length == NO_TEXT else 2 * length)
        return self._content[start + 4 : end].decode("utf-16-le", "replace"), end


@kernel
def index_records(content: Array) -> tuple[Array, Array]:
    """Return each record's kind and start. A kind and a length have seven bits in each byte."""
    kinds = np.empty(len(content) // 2 + 1, np.int32)
    starts = np.empty(len(content) // 2 + 1, np.int64)
    i = count = 0
    while i < len(content):
        kind = length = 0
        for _ in range(2):
            kind, length = length, 0
            for shift in range(0, 28, 7):
                byte = int(content[i]) if i < len(content) else 0
                length |= (byte & 0x7F) << shift
                i += 1
                if byte < 0x80:
                    break
        kinds[count], starts[count] = kind, i
        count, i = count + 1, i + length
    return kinds[:count].copy(), starts[:count].copy()


class XlsbFormatting:
    def __init__(self, archive: ZipFile) -> None:
        self._package = package = Package(archive)
        book, parts = Records(package.read(WORKBOOK)), package.linked(WORKBOOK, "worksheet")
        self._parts: dict[str, str] = {}
        for start in book.of(SHEET):
            link, end = book.text(start + 8)  # after its visibility and its id
            if link in parts:
                self._parts[book.text(end)[0]] = parts[link]
        styles = Records(package.read(package.first_linked(WORKBOOK, "styles")))
        fonts = [
            Font(bool(flags & STRUCK), shift == SUPERSCRIPT)
            for flags, shift in styles.unpack(FONT, "2xH2xH")
        ]
        self._styles, self._rich_strings = _styles(styles), {}
        if any(map(any, fonts)):
            shared = package.read(package.first_linked(WORKBOOK, "sharedStrings"))
            self._rich_strings = dict(_rich_strings(Records(shared), fonts))

    def __call__(self, name: str) -> Formatting:
        part = self._parts[name]
        sheet = Records(self._package.read(part))
        row_starts = sheet.starts[sheet.kinds == ROW]
        cell_starts = sheet.starts[np.isin(sheet.kinds, FILLED_CELLS)]
        rows, flags = sheet.numbers(row_starts, 3), sheet.numbers(row_starts + ROW_FLAGS_AT, 1)
        cell_rows = rows[np.searchsorted(row_starts, cell_starts) - 1]
        cols, styles = sheet.numbers(cell_starts, 3), sheet.numbers(cell_starts + 4, 3)
        hidden_cols = [
            col
            for first, last, own in sheet.unpack(COLUMNS, "II8xH")
            if own & COLUMNS_HIDDEN
            for col in range(MAX_COLUMNS)[first : last + 1]
        ]
        frozen = [int(n_rows) for n_rows, own in sheet.unpack(PANE, "8xd12xB") if own & FROZEN]
        return Formatting(
            self._styles,
            np.column_stack([cell_rows, cols, styles]),
            np.column_stack([rows, flags & ROW_LEVEL, flags & ROW_HIDDEN]),
            hidden_cols,
            n_frozen_rows=max(frozen, default=0),
            tables=self._tables(part),
            rich=self._rich_cells(sheet, rows, row_starts),
        )

    def _rich_cells(self, sheet: Records, rows: Array, row_starts: Array) -> RichCells:
        starts = sheet.starts[sheet.kinds == SHARED_CELL]
        starts = starts[np.isin(sheet.numbers(starts + 8, 3), list(self._rich_strings))]
        cell_rows = rows[np.searchsorted(row_starts, starts) - 1].tolist()
        cells = (sheet.fields(start, "I4xI") for start in starts.tolist())
        return {
            (row, col): self._rich_strings[number]
            for row, (col, number) in zip(cell_rows, cells, strict=True)
        }

    def _tables(self, sheet: str) -> list[list[int]]:
        tables = map(self._package.read, self._package.linked(sheet, "table").values())
        return [
            [top, left, bottom, right, n_header_rows]
            for table in map(Records, tables)
            for top, bottom, left, right, n_header_rows in table.unpack(TABLE, "4I8xI")
        ]


def _rich_strings(shared: Records, fonts: list[Font]) -> Iterator[tuple[int, list[Run]]]:
    """Yield the shared strings whose font changes, each with its number."""
    starts = shared.starts[shared.kinds == SHARED_STRING]
    for number in np.flatnonzero(shared.numbers(starts, 1) & HAS_RUNS).tolist():
        text, end = shared.text(starts[number] + 1)
        [n_changes] = shared.fields(end, "I")
        changes = [shared.fields(end + 4 * (n + 1), "HH") for n in range(n_changes)]
        yield number, cut_into_runs(text, changes, fonts)


def _styles(records: Records) -> list[Style]:
    codes = {int(key): code for key, code in BUILT_IN.items()} | {
        records.fields(start, "H")[0]: records.text(start + 2)[0] for start in records.of(FORMAT)
    }
    fonts = dict(enumerate(records.unpack(FONT, "2xHHHB")))
    fills = {
        index: int.from_bytes(rgb)
        for index, (pattern, flags, rgb) in enumerate(records.unpack(FILL, "IB3x3s"))
        if pattern == SOLID and flags & HAS_RGB
    }
    first = max(records.of(CELL_STYLES_START), default=0)
    styles = []
    for start in filter(lambda start: start > first, records.of(STYLE)):
        code, font, fill, indent = records.fields(start, "2xHHH3xB")
        flags, weight, shift, underline = fonts.get(font, (0, 0, 0, 0))
        styles.append(
            Style(
                weight >= BOLD_WEIGHT,
                fills.get(fill, NO_COLOR),
                indent,
                number_format(codes.get(code)),
                bool(underline),
                bool(flags & STRUCK),
                shift == SUPERSCRIPT,
            )
        )
    return styles
