"""Find the cells of an xlsx workbook in which a part of the text may be struck out or raised."""

import re
from xml.etree.ElementTree import Element, fromstring

import numpy as np

from tablemill.engine.sheets.readers.rich_text import Font, RichCells, Run
from tablemill.engine.sheets.readers.xlsx_scan import scan_rows

RUN_FONT = b"rPr"
SHARED_STRING = re.compile(rb"<(?:\w+:)?si\b[^>]*>")
SHARED_STRING_END = re.compile(rb"</(?:\w+:)?si>")
# A cell from its type on: the rest of its tag, and its string or that string's number.
SHARED_CELL = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d+)""")
INLINE_CELL = re.compile(rb"""t=["']inlineStr["'][^>]*>\s*<(?:\w+:)?is>(.*?)</(?:\w+:)?is>""", re.S)
PREFIX = re.compile(rb"(</?)\w+:")
ESCAPE = re.compile("_x(00[0-9A-Fa-f]{2})_")
SOUGHT_STYLE = 1 << 24  # which no workbook reaches


class RichStrings:
    """Holds a workbook's shared strings that have such parts, and finds the cells that use them."""

    def __init__(self, shared: bytes, has_marked_style: bool) -> None:
        """Where a cell's own font is struck or raised, any change of font may end that."""
        self._signs = [RUN_FONT] if has_marked_style else [b"strike", b"superscript"]
        strings = SHARED_STRING.split(shared)[1:] if self._may_matter(shared) else []
        self._shared = {
            b"%d" % number: _runs(SHARED_STRING_END.split(xml)[0])
            for number, xml in enumerate(strings)
            if self._may_matter(xml)
        }

    def cells(self, xml: bytes, row: int) -> RichCells:
        """Search whole rows that follow `row`."""
        found: list[tuple[int, list[Run]]] = []
        if self._shared and not self._shared.keys().isdisjoint(SHARED_CELL.findall(xml)):
            cells = (cell for cell in SHARED_CELL.finditer(xml) if cell[1] in self._shared)
            found += ((cell.start(), self._shared[cell[1]]) for cell in cells)
        if self._may_matter(xml):
            cells = (cell for cell in INLINE_CELL.finditer(xml) if self._may_matter(cell[1]))
            found += ((cell.start(), _runs(cell[1])) for cell in cells)
        if not found:
            return {}
        starts, runs = zip(*sorted(found), strict=True)
        return dict(zip(_places(xml, row, starts), runs, strict=True))

    def _may_matter(self, xml: bytes) -> bool:
        return RUN_FONT in xml and any(sign in xml for sign in self._signs)


def _places(xml: bytes, row: int, starts: tuple[int, ...]) -> list[tuple[int, int]]:
    """Find the row and column of the cell whose tag holds each of these bytes.

    A cell need not state its address. So each gets a style, by which the scan then lists it.
    """
    ends = [xml.index(b">", start) for start in starts]
    pieces = (xml[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True))
    marked = (b' s="%d"' % SOUGHT_STYLE).join(pieces)
    cells, *_ = scan_rows(np.frombuffer(marked, np.uint8), row)
    return list(map(tuple, cells[cells[:, 2] == SOUGHT_STYLE, :2].tolist()))


def _runs(xml: bytes) -> list[Run]:
    string = fromstring(b"<si>%b</si>" % PREFIX.sub(rb"\1", xml))
    return [
        (ESCAPE.sub(_unescaped, run.findtext("t", "")), _run_font(run.find("rPr")))
        for run in (string, *string.iterfind("r"))
    ]


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16))


def _run_font(font: Element | None) -> Font:
    """A run has its cell's font, or else states the whole of its own."""
    return Font() if font is None else Font(is_on(font, "strike"), is_raised(font))


def is_raised(font: Element) -> bool:
    return font.find("{*}vertAlign[@val='superscript']") is not None


def is_on(font: Element, tag: str) -> bool:
    return any(each.get("val") not in ("0", "false", "none") for each in font.iterfind("{*}" + tag))
