"""Read XML Spreadsheet 2003: its values and its formatting. No entity is expanded."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from lxml import etree

from tablemill.engine.sheets.readers.formatting import Formatting, Style, as_rows, formatted
from tablemill.engine.sheets.readers.number_formats import number_format
from tablemill.engine.sheets.readers.rich_text import Font, Run
from tablemill.engine.sheets.readers.sheet_builder import MAX_COLUMNS, SheetBuilder
from tablemill.engine.sheets.sheet import ONLY_SHEET, Tab

SPREADSHEET_XML = "urn:schemas-microsoft-com:office:spreadsheet"
SS = f"{{{SPREADSHEET_XML}}}"
TAG_FONTS = {"S": Font(is_struck=True), "Sup": Font(is_raised=True)}
VISIBILITY = "{urn:schemas-microsoft-com:office:excel}Visible"
TIME_ONLY = "1899-12-31T"
COLOR = re.compile("#[0-9A-Fa-f]{6}")
NAMED_FORMATS = {
    "Percent": "0.00%",
    "Fixed": "0.00",
    "Scientific": "0.00E+00",
    **dict.fromkeys(["Standard", "Currency", "Euro Currency"], "#,##0.00"),
    **dict.fromkeys(["General Number", "Yes/No", "True/False", "On/Off"]),
    **dict.fromkeys(["General Date", "Long Date", "Medium Date", "Short Date"]),
    **dict.fromkeys(["Long Time", "Medium Time", "Short Time"]),
}


def read_spreadsheet_xml(xml: bytes) -> Iterator[Tab]:
    styles = {"Default": Style()}
    sheet = Worksheet(styles)
    tags = [SS + name for name in ("Style", "Column", "Row", "Worksheet")]
    for _, element in etree.iterparse(
        io.BytesIO(xml), tag=tags, encoding="utf-8", resolve_entities=False
    ):
        if element.tag == f"{SS}Row":
            sheet.add_row(element)
        elif element.tag == f"{SS}Column":
            sheet.add_column(element)
        elif element.tag == f"{SS}Style":
            parent = styles.get(_stated(element, "Parent"), styles["Default"])
            styles[_stated(element, "ID")] = _style(element, parent)
        else:
            yield sheet.tab(element)
            sheet = Worksheet(styles)
        element.clear()


class Worksheet:
    """Collects a sheet's columns, and then its rows."""

    def __init__(self, styles: dict[str, Style]) -> None:
        self._styles, self._grid = styles, SheetBuilder()
        self._n_rows = self._n_cols = 0
        self._col_styles: dict[int, str] = {}
        self._styled: list[tuple[int, int, str]] = []
        self._hidden_rows: list[tuple[int, int, int]] = []
        self._hidden_cols: list[int] = []
        self._rich: dict[tuple[int, int], list[Run]] = {}

    def add_column(self, element: etree._Element) -> None:
        first = _number(element, "Index", self._n_cols + 1) - 1
        self._n_cols = first + 1 + _number(element, "Span", 0)
        cols = range(MAX_COLUMNS)[first : self._n_cols]
        self._col_styles |= dict.fromkeys(cols, _stated(element, "StyleID"))
        if _is_on(element, "Hidden"):
            self._hidden_cols += cols

    def add_row(self, element: etree._Element) -> None:
        row, col = _number(element, "Index", self._n_rows + 1) - 1, -1
        self._n_rows = row + 1 + _number(element, "Span", 0)
        row_style = _stated(element, "StyleID")
        for cell in element.iterchildren(f"{SS}Cell"):
            col = _number(cell, "Index", col + 2) - 1
            down, across = _number(cell, "MergeDown", 0), _number(cell, "MergeAcross", 0)
            data = cell.find(f"{SS}Data")
            self._grid.put(row, col, _value(data), down + 1, across + 1)
            if data is not None and len(data):
                self._rich[row, col] = list(_runs(data, _untagged_font(data)))
            if style := _stated(cell, "StyleID") or row_style or self._col_styles.get(col):
                self._styled.append((row, col, style))
            col += across
        if col >= 0 and _is_on(element, "Hidden"):
            self._hidden_rows.append((row, 0, True))

    def tab(self, element: etree._Element) -> Tab:
        name = element.get(f"{SS}Name", ONLY_SHEET)
        is_hidden = "Hidden" in element.findtext(f"*/{VISIBILITY}", "")
        places = {key: place for place, key in enumerate(self._styles)}
        cells = as_rows([(row, col, places.get(key, 0)) for row, col, key in self._styled], 3)
        rows = as_rows(self._hidden_rows, 3)
        stated = Formatting(
            [*self._styles.values()], cells, rows, self._hidden_cols, 0, rich=self._rich
        )
        return formatted(Tab(name, self._grid.sheet(name), is_hidden), stated)


def _style(element: etree._Element, style: Style) -> Style:
    """Return the parent's `style`, with what the element states in its place."""
    for part in element:
        if part.tag == f"{SS}Font":
            style = style._replace(
                is_bold=_is_on(part, "Bold"),
                is_underlined=_stated(part, "Underline") not in ("", "None"),
                is_struck=_is_on(part, "StrikeThrough"),
                is_raised=_stated(part, "VerticalAlign") == "Superscript",
            )
        elif part.tag == f"{SS}NumberFormat":
            code = _stated(part, "Format")
            style = style._replace(number_format=number_format(NAMED_FORMATS.get(code, code)))
        elif part.tag == f"{SS}Alignment":
            style = style._replace(indent=_number(part, "Indent", 0))
        elif part.tag == f"{SS}Interior" and COLOR.fullmatch(color := _stated(part, "Color")):
            style = style._replace(fill=int(color[1:], 16))
    return style


def _untagged_font(data: etree._Element) -> Font:
    """Where a text's tags strike or raise a part, the cell's font does not do so to the rest."""
    return Font(*(None if data.find(f".//{{*}}{tag}") is None else False for tag in TAG_FONTS))


def _runs(element: etree._Element, font: Font) -> Iterator[Run]:
    yield element.text or "", font
    for child in element:
        if isinstance(child, etree._Entity):
            yield child.text or "", font
        elif isinstance(child.tag, str):  # and so no comment
            yield from _runs(child, TAG_FONTS.get(etree.QName(child).localname, Font()).over(font))
        yield child.tail or "", font


def _stated(element: etree._Element, name: str) -> str:
    return element.get(SS + name) or element.get(name) or ""


def _is_on(element: etree._Element, name: str) -> bool:
    return _stated(element, name) in ("1", "true")


def _number(element: etree._Element, name: str, default: int) -> int:
    return int(_stated(element, name) or default)


def _value(data: etree._Element | None) -> object:
    if data is None:
        return None
    text = "".join(data.itertext())
    with suppress(ValueError):  # a value that belies its type stays text
        match _stated(data, "Type"):
            case "Number":
                return int(text) if text.isdecimal() else float(text)
            case "Boolean":
                return bool(int(text))
            case "DateTime":
                moment = datetime.fromisoformat(text)
                return moment.time() if text.startswith(TIME_ONLY) else moment
    return text
