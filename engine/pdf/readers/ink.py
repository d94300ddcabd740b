"""Colours, font styles and characters, made plain once for every reader."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.page import SPACE, UNREADABLE
from tablemill.engine.pdf.readers.symbols import FONT_SHIFT, font_kind
from tablemill.engine.style import BOLD, ITALIC, NO_COLOR

UNKNOWN_COLOR = 0x7F7F80  # patterns and shadings: visible, and equal to no plain colour
# PDF text render modes.
STROKED, FILLED_AND_STROKED, INKLESS = 1, 2, 3

# The first four letters of the words by which a font's name gives its style.
STYLE_WORDS = np.array(
    [(int.from_bytes(word), BOLD) for word in (b"bold", b"blac", b"heav", b"demi")]
    + [(int.from_bytes(word), ITALIC) for word in (b"ital", b"obli")]
)


@kernel
def on_paper(red: int, green: int, blue: int, alpha: int) -> int:
    """The colour that ink of this opacity gives on white."""
    if alpha == 0:
        return NO_COLOR
    color = 0
    for channel in (red, green, blue):
        color = color << 8 | 255 - (255 - channel) * alpha // 255
    return color


@kernel
def darkest_channel(color: int) -> int:
    return min(color >> 16 & 255, color >> 8 & 255, color & 255)


@kernel
def brightest_channel(color: int) -> int:
    return 255 - darkest_channel(~color)


@kernel
def font_flags(name: Array) -> int:
    flags = last_four = 0
    for letter in name:
        last_four = (last_four << 8 | int(letter) | 0x20) & 0xFFFFFFFF
        for i in range(len(STYLE_WORDS)):
            if last_four == STYLE_WORDS[i, 0]:
                flags |= STYLE_WORDS[i, 1]
    return flags | font_kind(name) << FONT_SHIFT


@kernel
def plain_code(code: int) -> int:
    """A code point that XML and Arrow accept, or 0 for one that prints nothing."""
    if SPACE <= code < 0x7F or 0x3000 < code < 0xD800:
        return code
    if code in (0x09, 0x0A, 0x0D, 0xA0, 0x202F, 0x3000, 0x2028, 0x2029) or 0x2000 <= code <= 0x200A:
        return SPACE
    if code == 0xAD:  # a soft hyphen that was drawn is a hyphen
        return ord("-")
    if code in (0x2060, 0xFEFF) or 0x200B <= code <= 0x200F:
        return 0
    is_control = code < SPACE or 0x7F <= code < 0xA0
    if is_control or 0xD800 <= code < 0xE000 or code in (0xFFFE, 0xFFFF) or code > 0x10FFFF:
        return UNREADABLE
    return code
