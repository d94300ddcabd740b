"""How text and cells look, packed into integers so that arrays and SQL carry it cheaply.

A text style holds its colour (0xRRGGBB) in the low bits, then the flags below, then its size in
half points, and then the two flags for rules, which older stores lack.
"""

from typing import NamedTuple

COLOR_MASK = 0xFFFFFF
BOLD = 1 << 24
ITALIC = 1 << 25
RAISED = 1 << 26  # only for marks that have no Unicode superscript form
LOWERED = 1 << 27
SIZE_SHIFT = 28
RULES_SHIFT = 48
UNDERLINED = 1 << RULES_SHIFT
STRUCK = 2 << RULES_SHIFT
SIZE_MASK = UNDERLINED - (1 << SIZE_SHIFT)

SUPERSCRIPT_FORMS = dict(
    zip(
        "0123456789+-=()abcdefghijklmnoprstuvwxyz",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
        strict=True,
    )
)

INDENT_STEP = 6  # points for each of a workbook's steps, as in sql/assemble/sheet_grid.sql

BLACK = 0x000000
WHITE = 0xFFFFFF
NO_COLOR = -1

# The borders that are drawn around or across a cell.
TOP = 1
RIGHT = 2
BOTTOM = 4
LEFT = 8
FALLING_DIAGONAL = 16
RISING_DIAGONAL = 32
ALL_SIDES = TOP | RIGHT | BOTTOM | LEFT


class TextStyle(NamedTuple):
    size: float  # points
    color: int
    bold: bool
    italic: bool
    raised: bool
    lowered: bool
    underlined: bool
    struck: bool


def half_points(style: int) -> int:
    return (style & SIZE_MASK) >> SIZE_SHIFT


def unpack_style(style: int) -> TextStyle:
    flags = (bool(style & flag) for flag in (BOLD, ITALIC, RAISED, LOWERED, UNDERLINED, STRUCK))
    return TextStyle(half_points(style) / 2, style & COLOR_MASK, *flags)


def visible_on(fill: int, style: int) -> int:
    """White text with no fill stood on a picture or a gradient, and would now be invisible."""
    is_lost = style & COLOR_MASK == WHITE and fill in (NO_COLOR, WHITE)
    return style & ~COLOR_MASK if is_lost else style
