"""Write a workbook's styles.xml, in which a cell's format points to a font, fill and border."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tablemill.engine.style import BOTTOM, LEFT, NO_COLOR, RIGHT, TOP, unpack_style
from tablemill.engine.writers.xlsx.cells import sheet_escape

USUAL_SIZE = 11.0  # points, like the next two
SMALLEST_SIZE, LARGEST_SIZE = 1.0, 409.0
FIRST_OWN_NUMBER_FORMAT = 164  # the ids below are built in
# Excel takes the first two fills for these, whatever the file says.
RESERVED_FILLS = [
    f'<fill><patternFill patternType="{kind}"/></fill>' for kind in ("none", "gray125")
]
BORDER_TAGS = {LEFT: "left", RIGHT: "right", TOP: "top", BOTTOM: "bottom"}  # in the schema's order
ROTATIONS = {90: 180, 270: 90}  # Excel counts anticlockwise up to 90, and clockwise from there
APPLIED = " ".join(
    f'apply{part}="1"' for part in ("NumberFormat", "Font", "Fill", "Border", "Alignment")
)


class CellFormat(NamedTuple):
    """How a cell looks. Most fields are those of a `CellRecord`."""

    number_format: str | None = None
    style: int = 0
    fill: int = NO_COLOR
    borders: int = 0
    align: str = "general"
    valign: str = "bottom"
    angle: int = 0
    wraps: bool = False
    indent: int = 0  # steps


class ElementList(dict[str, int]):
    """A list of distinct XML elements, which gives each new one the next index."""

    def __init__(self, first: Iterable[str] = ()) -> None:
        super().__init__((text, number) for number, text in enumerate(first))

    def __missing__(self, text: str) -> int:
        return self.setdefault(text, len(self))

    def listed(self, tag: str) -> str:
        return f'<{tag} count="{len(self)}">{"".join(self)}</{tag}>'


class Styles:
    def __init__(self) -> None:
        self._fills, self._number_formats = ElementList(RESERVED_FILLS), ElementList()
        self._fonts, self._borders, self._formats = ElementList(), ElementList(), ElementList()
        self.index(CellFormat())  # the first of each list is what a bare cell has

    def index(self, look: CellFormat) -> int:
        """Return the format's index, for a cell's `s` attribute."""
        code = look.number_format
        number_format = FIRST_OWN_NUMBER_FORMAT + self._number_formats[code] if code else 0
        return self._formats[
            f'<xf numFmtId="{number_format}" fontId="{self._fonts[font_xml(look.style)]}" '
            f'fillId="{self._fills[_fill(look.fill)]}" '
            f'borderId="{self._borders[_border(look.borders)]}" xfId="0" {APPLIED}>'
            f'<alignment horizontal="{look.align}" vertical="{look.valign}" indent="{look.indent}" '
            f'textRotation="{ROTATIONS.get(look.angle, 0)}" wrapText="{look.wraps:d}"/></xf>'
        ]

    def xml(self) -> str:
        codes = ElementList(map(_number_format, self._number_formats.items()))
        return (
            f"{codes.listed('numFmts') if codes else ''}{self._fonts.listed('fonts')}"
            f"{self._fills.listed('fills')}{self._borders.listed('borders')}"
            '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'
            f"</cellStyleXfs>{self._formats.listed('cellXfs')}"
            '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
        )


def _number_format(numbered: tuple[str, int]) -> str:
    code, number = sheet_escape(numbered[0]).replace('"', "&quot;"), numbered[1]
    return f'<numFmt numFmtId="{FIRST_OWN_NUMBER_FORMAT + number}" formatCode="{code}"/>'


@lru_cache(maxsize=1024)
def font_xml(style: int, tag: str = "font", name_tag: str = "name") -> str:
    """Describe a cell's font. That of a run within a text differs only in its tags."""
    font = unpack_style(style)
    size = min(max(font.size or USUAL_SIZE, SMALLEST_SIZE), LARGEST_SIZE)
    color = f'<color rgb="FF{font.color:06X}"/>' if font.color else ""
    flags = {"b": font.bold, "i": font.italic, "strike": font.struck, "u": font.underlined}
    switches = "".join(f"<{flag}/>" for flag, is_on in flags.items() if is_on)
    return (
        f'<{tag}>{switches}<sz val="{size:g}"/>{color}'
        f'<{name_tag} val="Calibri"/><family val="2"/></{tag}>'
    )


def _fill(color: int) -> str:
    if color == NO_COLOR:
        return RESERVED_FILLS[0]
    pattern = f'<patternFill patternType="solid"><fgColor rgb="FF{color:06X}"/></patternFill>'
    return f"<fill>{pattern}</fill>"


@lru_cache
def _border(drawn: int) -> str:
    sides = (
        f'<{tag} style="thin"><color auto="1"/></{tag}>' if drawn & side else f"<{tag}/>"
        for side, tag in BORDER_TAGS.items()
    )
    return f"<border>{''.join(sides)}<diagonal/></border>"
