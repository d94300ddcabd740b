"""Read the formatting of an xlsx or xlsm workbook."""

import colorsys
import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element
from zipfile import ZipFile

import numpy as np
from xlrd.formatting import excel_default_palette_b8, std_format_strings

from tablemill.engine.addresses import parse_address
from tablemill.engine.sheets.readers import xlsx_scan as scan
from tablemill.engine.sheets.readers.formatting import Formatting, Style
from tablemill.engine.sheets.readers.number_formats import number_format
from tablemill.engine.sheets.readers.package import Package
from tablemill.engine.sheets.readers.rich_text import Run
from tablemill.engine.sheets.readers.sparse import MAX_COLUMNS
from tablemill.engine.sheets.readers.xlsx_rich_text import RichStrings, is_on, is_raised
from tablemill.engine.style import NO_COLOR

CHUNK_BYTES = 1 << 20
TRUE = ("1", "true")
SETTING = re.compile(rb"<(?:\w+:)?(col|pane)\s([^>]*)>")
ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*["']([^"']*)""")
CELLS_START = re.compile(rb"<(?:\w+:)?sheetData")
MERGE = re.compile(rb"<(?:\w+:)?mergeCell\s([^>]*)>")
THEME_COLORS = ["lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink"]
PALETTE = [bytes(rgb).hex() for rgb in (*excel_default_palette_b8[:8], *excel_default_palette_b8)]
# The currency of a built-in format is that of whoever opens the workbook.
BUILT_IN = {str(key): code.replace("$", "") for key, code in std_format_strings.items()}


class XlsxFormatting:
    def __init__(self, archive: ZipFile) -> None:
        self._package = package = Package(archive)
        main = package.first_linked("", "officeDocument") or "xl/workbook.xml"
        book, parts = package.xml(main), package.linked(main, "worksheet")
        self._parts = {
            sheet.get("name"): parts[link]
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id") and link in parts
        }
        self._asks_to_calculate = _child(book, "calcPr").get("fullCalcOnLoad") in TRUE
        styles, theme = (package.first_linked(main, kind) for kind in ("styles", "theme"))
        self._styles = _styles(package.xml(styles), package.xml(theme))
        self._rich_strings = RichStrings(
            package.read(package.first_linked(main, "sharedStrings")),
            any(style.is_struck or style.is_raised for style in self._styles),
        )

    def __call__(self, name: str) -> Formatting:
        part = self._parts[name]
        head, found, merges, row = b"", [], [], -1
        rich: dict[tuple[int, int], Sequence[Run]] = {}
        for chunk in self._chunks(part):
            rich |= self._rich_strings.cells(chunk, row)
            head = head or CELLS_START.split(chunk, maxsplit=1)[0]
            *arrays, row = scan.scan_rows(np.frombuffer(chunk, np.uint8), row)
            found.append(arrays)
            merges += _merges(chunk)
        cells, rows = map(np.concatenate, zip(*found, strict=True))
        is_unsaved = cells[:, 3] == scan.NO_RESULT
        # Programs that cannot calculate save 0 for every formula, and ask Excel to do it.
        if self._asks_to_calculate and not (cells[:, 3] == scan.RESULT).any():
            is_unsaved |= cells[:, 3] == scan.ZERO_RESULT
        linked = self._package.linked(part, "table").values()
        tables = [_table(self._package.xml(table)) for table in linked]
        unsaved = cells[is_unsaved, :2].tolist()
        return Formatting(
            self._styles, cells[:, :3], rows, *_view(head), unsaved, tables, merges, rich=rich
        )

    def _chunks(self, part: str) -> Iterator[bytes]:
        """Yield a worksheet's XML in pieces that end where a row does."""
        rest = b""
        with self._package.open(part) as file:
            while more := file.read(max(CHUNK_BYTES, len(rest))):
                whole, row_end, rest = (rest + more).rpartition(b"row>")
                yield whole + row_end
        yield rest


def _child(parent: Element, name: str) -> Element:
    return next(parent.iterfind(f"{{*}}{name}"), Element("missing"))


def _view(head: bytes) -> tuple[list[int], int]:
    """Return the hidden columns and the number of frozen rows."""
    hidden_cols: list[int] = []
    n_frozen = 0
    for tag, attributes in SETTING.findall(head):
        stated = dict(ATTRIBUTE.findall(attributes.decode()))
        if tag == b"col" and stated.get("hidden") in TRUE:
            hidden_cols += range(MAX_COLUMNS)[int(stated["min"]) - 1 : int(stated["max"])]
        elif stated.get("state", "").startswith("frozen"):
            n_frozen = int(float(stated.get("ySplit", 0)))
    return hidden_cols, n_frozen


def _merges(xml: bytes) -> list[list[int]]:
    tags = MERGE.findall(xml) if b"mergeCell" in xml else []  # which is far quicker to seek
    return [_range(dict(ATTRIBUTE.findall(tag.decode()))["ref"]) for tag in tags]


def _table(table: Element) -> list[int]:
    return [*_range(table.attrib["ref"]), int(table.get("headerRowCount", 1))]


def _range(reference: str) -> list[int]:
    corners = reference.replace("$", "").upper().split(":")
    return [*parse_address(corners[0]), *parse_address(corners[-1])]


def _styles(styles: Element, theme: Element) -> list[Style]:
    codes = BUILT_IN | {
        code.get("numFmtId"): code.get("formatCode") for code in _child(styles, "numFmts")
    }
    fonts = {
        str(index): Style(
            is_bold=is_on(font, "b"),
            is_underlined=is_on(font, "u"),
            is_struck=is_on(font, "strike"),
            is_raised=is_raised(font),
        )
        for index, font in enumerate(styles.iterfind("{*}fonts/{*}font"))
    }
    palette = [color.attrib["rgb"] for color in styles.iterfind(".//{*}rgbColor")] or PALETTE
    scheme = _child(_child(theme, "themeElements"), "clrScheme")
    themed = [
        color.get("lastClr") or color.get("val", "")
        for name in THEME_COLORS
        for color in _child(scheme, name)
    ]
    fills = {
        str(index): _fill(_child(fill, "patternFill"), palette, themed)
        for index, fill in enumerate(_child(styles, "fills"))
    }
    return [
        fonts.get(style.get("fontId", "0"), Style())._replace(
            fill=fills.get(style.get("fillId", ""), NO_COLOR),
            indent=int(_child(style, "alignment").get("indent", 0)),
            number_format=number_format(codes.get(style.get("numFmtId", ""))),
        )
        for style in styles.iterfind("{*}cellXfs/{*}xf")
    ]


def _fill(pattern: Element, palette: list[str], themed: list[str]) -> int:
    color = _child(pattern, "fgColor")
    rgb = color.get("rgb", "")
    for key, colors in ("indexed", palette), ("theme", themed):
        if 0 <= (index := int(color.get(key, -1))) < len(colors):
            rgb = colors[index]
    if pattern.get("patternType") != "solid" or not re.fullmatch("[0-9A-Fa-f]{6,8}", rgb):
        return NO_COLOR
    hue, light, saturation = colorsys.rgb_to_hls(*(byte / 255 for byte in bytes.fromhex(rgb[-6:])))
    tint = float(color.get("tint", 0))
    light += tint * (light if tint < 0 else 1 - light)
    return int.from_bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, light, saturation))
