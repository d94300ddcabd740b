"""Read the formatting of an ods workbook. It holds each number's text as it is shown."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, product
from xml.parsers import expat
from zipfile import ZipFile

from tablemill.engine.limits import MAX_SHEET_SLOTS, check_limit
from tablemill.engine.sheets.readers.formatting import Formatting, Style, as_rows
from tablemill.engine.sheets.readers.number_formats import GENERAL
from tablemill.engine.sheets.readers.rich_text import Font, Run
from tablemill.engine.sheets.readers.sparse import MAX_COLUMNS
from tablemill.engine.style import NO_COLOR

Attributes = dict[str, str]

PARTS = ("styles.xml", "settings.xml", "content.xml")
CELLS = ("table:table-cell", "table:covered-table-cell")
NUMBER_TYPES = ("float", "percentage", "currency")
NUMBER_STYLES = ("number:number-style", "number:percentage-style", "number:currency-style")
PROPERTIES = ("style:text-properties", "style:table-cell-properties", "style:paragraph-properties")
LENGTH = re.compile(r"([\d.]+)(cm|mm|in|pt)")
POINTS = {"cm": 28.35, "mm": 2.835, "in": 72, "pt": 1}
INDENT_POINTS = 7.5  # what LibreOffice makes of one of Excel's steps
FROZEN = "2"
MAX_SPACES = 1000  # in a row
BLANKS = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
STRIKE_KEYS = ("style:text-line-through-style", "style:text-line-through-type")
RAISED = re.compile(r"super|\+?[\d.]*[1-9]")  # how a text's position starts


@dataclass
class Listed:
    """What has been read of one sheet."""

    cells: list[tuple[int, int, int]] = field(default_factory=list)
    printed: list[str | None] = field(default_factory=list)
    rows: list[tuple[int, int, int]] = field(default_factory=list)
    col_styles: list[str] = field(default_factory=list)
    hidden_cols: list[int] = field(default_factory=list)
    merges: list[tuple[int, int, int, int]] = field(default_factory=list)
    unsaved: list[tuple[int, int]] = field(default_factory=list)
    rich: dict[tuple[int, int], list[Run]] = field(default_factory=dict)


class OdsFormatting:
    def __init__(self, archive: ZipFile) -> None:
        self._sheets: dict[str, Listed] = {}
        self._properties: dict[str, Attributes] = defaultdict(dict)  # by the style's name
        self._settings: dict[str, Attributes] = defaultdict(dict)  # by the sheet's name
        self._fixed_formats: set[str] = set()  # the number styles that are not General
        self._style_numbers = {"Default": 0}
        self._sheet, self._name = Listed(), ""  # of the style or the settings being read
        self._row_tag: Attributes = {}
        self._tag: Attributes = {}  # of the cell or the setting being read
        self._text: list[str] = []
        self._fonts = [Font()]  # of the cell, then of each open span
        self._font_of = cache(lambda name: _font(self._stated(name)))
        self._changes: list[tuple[int, Font]] = []  # each before a piece of the text
        self._row = self._col = self._level = 0
        self._has_text = self._is_in_text = self._is_in_note = False
        for part in filter(archive.namelist().__contains__, PARTS):
            parser = expat.ParserCreate()
            parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
            parser.CharacterDataHandler = self._characters
            with archive.open(part) as file:
                parser.ParseFile(file)

    def __call__(self, name: str) -> Formatting:
        sheet, view = self._sheets[name], self._settings[name]
        is_frozen = view.get("VerticalSplitMode") == FROZEN
        return Formatting(
            list(map(self._style, self._style_numbers)),
            as_rows(sheet.cells, 3),
            as_rows(sheet.rows, 3),
            sheet.hidden_cols,
            int(view.get("VerticalSplitPosition", 0)) if is_frozen else 0,
            sheet.unsaved,
            merges=sheet.merges,
            printed=sheet.printed,
            rich=sheet.rich,
        )

    def _start(self, tag: str, stated: Attributes) -> None:
        if tag in CELLS or tag == "config:config-item":
            self._tag, self._text, self._changes = stated, [], []
            self._has_text, self._is_in_text = False, tag not in CELLS
        elif tag == "text:p":
            self._has_text, self._is_in_text = True, not self._is_in_note
            if self._text:
                self._characters("\n")
        elif tag == "text:span":
            font = self._font_of(stated.get("text:style-name", ""))
            self._fonts.append(font.over(self._fonts[-1]))
            self._changes.append((len(self._text), self._fonts[-1]))
        elif tag in BLANKS and self._tag.get("office:value-type") not in NUMBER_TYPES:
            self._characters(BLANKS[tag] * min(int(stated.get("text:c", 1)), MAX_SPACES))
        elif tag == "table:table-row":
            self._row_tag, self._col = stated, 0
        elif tag == "table:table-row-group":
            self._level += 1
        elif tag == "table:table-column":
            self._add_columns(stated)
        elif tag == "table:table":
            self._sheet, self._row = Listed(), 0
            self._sheets.setdefault(stated.get("table:name", ""), self._sheet)
        elif tag == "office:annotation":
            self._is_in_note = True
        elif tag == "config:config-item-map-entry":
            self._name = stated.get("config:name", "")
        elif tag in ("style:style", "style:default-style", "style:page-layout", *NUMBER_STYLES):
            self._name = stated.get("style:name", "")
            self._properties[self._name] = stated
        elif tag in PROPERTIES:
            self._properties[self._name] = stated | self._properties[self._name]
        elif "number:decimal-places" in stated or tag in ("number:text", "number:fraction"):
            self._fixed_formats.add(self._name)

    def _characters(self, text: str) -> None:
        if self._is_in_text:
            self._text.append(text)

    def _end(self, tag: str) -> None:
        self._is_in_text &= tag not in ("text:p", "config:config-item")
        if tag in CELLS:
            self._add_cells(self._tag)
        elif tag == "text:span":
            self._fonts.pop()
            self._changes.append((len(self._text), self._fonts[-1]))
        elif tag == "table:table-row":
            self._row += _repeats(self._row_tag, "rows")
        elif tag == "table:table-row-group":
            self._level -= 1
        elif tag == "office:annotation":
            self._is_in_note = False
        elif tag == "config:config-item":
            self._settings[self._name][self._tag.get("config:name", "")] = "".join(self._text)

    def _add_columns(self, stated: Attributes) -> None:
        first = len(self._sheet.col_styles)
        cols = range(MAX_COLUMNS)[first : first + _repeats(stated, "columns")]
        self._sheet.col_styles += [stated.get("table:default-cell-style-name", "")] * len(cols)
        self._sheet.hidden_cols += cols if _is_hidden(stated) else ()

    def _add_cells(self, stated: Attributes) -> None:
        sheet, row, col = self._sheet, self._row, self._col
        self._col += _repeats(stated, "columns")
        height = int(stated.get("table:number-rows-spanned", 1))
        width = int(stated.get("table:number-columns-spanned", 1))
        if height * width > 1:
            sheet.merges.append((row, col, row + height - 1, col + width - 1))
        if not self._has_text and "office:value-type" not in stated:
            sheet.unsaved += [(row, col)] * ("table:formula" in stated)
            return
        rows, cols = range(row, row + _repeats(self._row_tag, "rows")), range(col, self._col)
        n_cells = len(sheet.cells) + len(rows) * len(cols)
        check_limit(n_cells, MAX_SHEET_SLOTS, "cells in a sheet", "split the file")
        if not sheet.cells or sheet.cells[-1][0] < row:
            sheet.rows += [(each, self._level, _is_hidden(self._row_tag)) for each in rows]
        own = stated.get("table:style-name") or self._row_tag.get("table:default-cell-style-name")
        is_number = stated.get("office:value-type") in NUMBER_TYPES
        text = "".join(self._text).strip() if is_number else ""
        for row, col in product(rows, cols):
            name = own or "".join(sheet.col_styles[col : col + 1]) or "Default"
            style = self._style_numbers.setdefault(name, len(self._style_numbers))
            sheet.cells.append((row, col, style))
            sheet.printed.append(text if text.strip("#") else None)
            if self._changes and self._may_be_marked(name):
                sheet.rich[row, col] = self._runs()

    def _may_be_marked(self, style: str) -> bool:
        return any(self._font_of(style)) or any(any(font) for _, font in self._changes)

    def _runs(self) -> list[Run]:
        changes = pairwise([(0, Font()), *self._changes, (len(self._text), Font())])
        return [("".join(self._text[start:end]), font) for (start, font), (end, _) in changes]

    def _stated(self, name: str) -> Attributes:
        """Return a style's properties, with those that it inherits."""
        stated: Attributes = {}
        ancestors = set()
        while name and name not in ancestors:
            ancestors.add(name)
            stated = self._properties[name] | stated
            name = self._properties[name].get("style:parent-style-name", "")
        return stated

    def _style(self, name: str) -> Style:
        stated = self._stated(name)
        fill = re.fullmatch("#([0-9A-Fa-f]{6})", stated.get("fo:background-color", ""))
        margin = LENGTH.fullmatch(stated.get("fo:margin-left", ""))
        number_style = stated.get("style:data-style-name", GENERAL)
        return Style(
            stated.get("fo:font-weight") in ("bold", "700", "800", "900"),
            int(fill[1], 16) if fill else NO_COLOR,
            round(float(margin[1]) * POINTS[margin[2]] / INDENT_POINTS) if margin else 0,
            number_style if number_style in self._fixed_formats else GENERAL,
            stated.get("style:text-underline-style", "none") != "none",
            *map(bool, _font(stated)),
        )


def _font(stated: Attributes) -> Font:
    strikes = [stated[key] for key in STRIKE_KEYS if key in stated]
    position = stated.get("style:text-position")
    return Font(
        "none" not in strikes if strikes else None,
        bool(RAISED.match(position)) if position else None,
    )


def _repeats(stated: Attributes, lines: str) -> int:
    return int(stated.get(f"table:number-{lines}-repeated", 1))


def _is_hidden(stated: Attributes) -> bool:
    return stated.get("table:visibility", "visible") != "visible"
