"""Build the XML around a cell's text, once for each distinct look."""

from functools import lru_cache
from typing import NamedTuple

from tablemill.engine.style import (
    ALL_SIDES,
    BOTTOM,
    COLOR_MASK,
    FALLING_DIAGONAL,
    LEFT,
    NO_COLOR,
    RIGHT,
    RISING_DIAGONAL,
    SIZE_MASK,
    TOP,
)
from tablemill.engine.writers.docx.runs import RUN_END, SHIFTED, paragraphs, run_start
from tablemill.engine.writers.docx.styles import HEADING, LINE, TEXT, StyleSheet, printed_style
from tablemill.engine.writers.table import CellRecord

CELL_END = f"{RUN_END}</w:p></w:tc>"
DIRECTIONS = {90: "tbRl", 270: "btLr"}  # Word cannot set text upside down
BORDER_TAGS = {  # in the schema's order
    TOP: "top",
    LEFT: "left",
    BOTTOM: "bottom",
    RIGHT: "right",
    FALLING_DIAGONAL: "tl2br",
    RISING_DIAGONAL: "tr2bl",
}


class CellContext(NamedTuple):
    """What a cell's XML depends on besides the cell."""

    styles: StyleSheet
    is_ruled: bool  # the table's style draws every side
    is_header: bool
    text_scale: float
    usual_style: int  # for empty cells, so that what is typed there matches the rest


class CellXml(NamedTuple):
    """The pieces of XML that follow a cell's width and spans, for one look."""

    before_text: str
    line_break: str
    empty: str
    properties: str
    paragraph_start: str
    paragraph_style: int
    style_definition: str


@lru_cache(maxsize=8192)
def cell_look(
    setting: CellContext,
    style: int,
    fill: int,
    borders: int,
    align: str,
    valign: str,
    angle: int,
    indent: int,
) -> CellXml:
    printed = printed_style(style or setting.usual_style, fill, setting.text_scale)
    inherited = _paragraph_style(setting, printed)
    named = setting.styles.paragraph_style(HEADING if setting.is_header else TEXT, inherited)
    justify = "" if align == "left" else f'<w:jc w:val="{align}"/>'
    # Without `firstLine`, LibreOffice adds that of Normal, even to a style not based on it.
    margin = f'<w:ind w:left="{indent}" w:firstLine="0"/>' if indent else ""
    paragraph = f'<w:p><w:pPr><w:pStyle w:val="{named.style_id}"/>{margin}{justify}</w:pPr>'
    text_start = paragraph + run_start(printed, inherited)
    properties = _borders(borders, setting.is_ruled) + _surface(fill, angle, valign) + "</w:tcPr>"
    return CellXml(
        before_text=properties + text_start,
        line_break=f"{RUN_END}</w:p>{text_start}",
        empty=f"{properties}{paragraph}</w:p></w:tc>",
        properties=properties,
        paragraph_start=paragraph,
        paragraph_style=inherited,
        style_definition=named.definition,
    )


def mixed_cell(cell: CellRecord, look: CellXml, text_scale: float) -> str:
    """Write a cell whose style or language may change within its text."""
    runs = [(text, printed_style(style, cell.fill, text_scale)) for text, style in cell.runs()]
    return f"{look.properties}{paragraphs(runs, look.paragraph_start, look.paragraph_style)}</w:tc>"


def _paragraph_style(setting: CellContext, printed: int) -> int:
    """Choose a paragraph's size and colour. A raised or lowered mark at its start sets neither.

    Bold and italics are left to the runs: in a style, they would turn a table style's own off.
    """
    if printed & SHIFTED:
        return printed_style(setting.usual_style, NO_COLOR, setting.text_scale)
    return printed & (SIZE_MASK | COLOR_MASK)


def _borders(drawn: int, is_ruled: bool) -> str:
    """Write a cell's borders, unless the table's style draws the same."""
    if drawn == (ALL_SIDES if is_ruled else 0):
        return ""
    sides = (
        f"<w:{tag} {LINE}/>" if drawn & side else f'<w:{tag} w:val="nil"/>'
        for side, tag in BORDER_TAGS.items()
        if drawn & side or (is_ruled and side & ALL_SIDES)
    )
    return f"<w:tcBorders>{''.join(sides)}</w:tcBorders>"


def _surface(fill: int, angle: int, valign: str) -> str:
    xml = "" if fill == NO_COLOR else f'<w:shd w:val="clear" w:color="auto" w:fill="{fill:06X}"/>'
    if angle in DIRECTIONS:
        xml += f'<w:textDirection w:val="{DIRECTIONS[angle]}"/>'
    return xml if valign == "top" else f'{xml}<w:vAlign w:val="{valign}"/>'
