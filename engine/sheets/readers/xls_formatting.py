"""Read the formatting of an xls workbook, through xlrd."""

import io
import struct
from collections.abc import Iterator

import xlrd

from tablemill.engine.sheets.readers.formatting import Formatting, Style, as_rows
from tablemill.engine.sheets.readers.number_formats import number_format
from tablemill.engine.sheets.readers.rich_text import Font, cut_into_runs
from tablemill.engine.style import NO_COLOR

SOLID = 1
BOLD_WEIGHT = 700
SUPERSCRIPT = 1
# Kinds of record, as [MS-XLS] names them. RECALC_ID names the program that last calculated.
FORMULA, EOF, RECALC_ID = 0x06, 0x0A, 0x1C1
RECORD_HEAD = struct.Struct("<HH")  # kind, length
FORMULA_HEAD = struct.Struct("<HH2x8sH")  # row, col, result, flags
EMPTY_TEXT, ZERO = bytes.fromhex("030000000000ffff"), bytes(8)
ASKS_TO_CALCULATE = 0b11  # always, or on loading


class XlsFormatting:
    def __init__(self, content: bytes) -> None:
        self._book = xlrd.open_workbook(
            file_contents=content,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
        )
        self._styles = list(map(self._style, self._book.xf_list))
        self._fonts = [
            Font(bool(font.struck_out), font.escapement == SUPERSCRIPT)
            for font in self._book.font_list
        ]
        self._was_calculated = any(self._records(RECALC_ID, self._book.base))

    def __call__(self, name: str) -> Formatting:
        sheet = self._book.sheet_by_name(name)
        self._book.unload_sheet(name)
        cells = [
            (row, col, sheet.cell_xf_index(row, col))
            for row in range(sheet.nrows)
            for col, kind in enumerate(sheet.row_types(row))
            if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK)
        ]
        rows = [(row, own.outline_level, own.hidden) for row, own in sheet.rowinfo_map.items()]
        changes = sheet.rich_text_runlist_map if any(map(any, self._fonts)) else {}
        return Formatting(
            self._styles,
            as_rows(cells, 3),
            as_rows(rows, 3),
            hidden_cols=[col for col, own in sheet.colinfo_map.items() if own.hidden],
            n_frozen_rows=sheet.horz_split_pos if sheet.panes_are_frozen else 0,
            unsaved=[] if self._was_calculated else self._unsaved(sheet.number),
            rich={
                place: cut_into_runs(sheet.cell_value(*place), own, self._fonts)
                for place, own in changes.items()
            },
        )

    def _unsaved(self, index: int) -> list[tuple[int, int]]:
        """List a sheet's formulas if each has a result that programs save without calculating."""
        places = []
        for record in self._records(FORMULA, self._book._sh_abs_posn[index]):
            row, col, result, flags = FORMULA_HEAD.unpack_from(record)
            if not (result == EMPTY_TEXT or (result == ZERO and flags & ASKS_TO_CALCULATE)):
                return []
            places.append((row, col))
        return places

    def _records(self, wanted: int, start: int) -> Iterator[bytes]:
        """Yield one kind of a part's records, since xlrd gives a formula as a plain value."""
        stream, kind = self._book.mem, None
        while kind != EOF and start + RECORD_HEAD.size <= len(stream):
            kind, length = RECORD_HEAD.unpack_from(stream, start)
            start += RECORD_HEAD.size + length
            if kind == wanted:
                yield stream[start - length : start]

    def _style(self, style: xlrd.formatting.XF) -> Style:
        book, background = self._book, style.background
        rgb = book.colour_map.get(background.pattern_colour_index)
        fonts = book.font_list[style.font_index :][:1]
        return Style(
            any(font.weight >= BOLD_WEIGHT for font in fonts),
            int.from_bytes(rgb) if rgb and background.fill_pattern == SOLID else NO_COLOR,
            style.alignment.indent_level,
            number_format(book.format_map[style.format_key].format_str),
            any(font.underline_type for font in fonts),
            any(font.struck_out for font in fonts),
            any(font.escapement == SUPERSCRIPT for font in fonts),
        )
