"""Facts about single glyphs."""

import math

import numpy as np

from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.page import MIDLINE

COSINES = np.array([round(math.cos(math.radians(angle)), 12) for angle in range(360)])
SINES = np.roll(COSINES, 90)


@kernel
def centre(glyph: Record) -> tuple[float, float]:
    cos, sin = COSINES[glyph.angle], SINES[glyph.angle]
    along, up = glyph.advance / 2, MIDLINE * glyph.size
    return glyph.x + along * cos + up * sin, glyph.y + along * sin - up * cos


@kernel
def reading_position(glyph: Record) -> tuple[float, float]:
    """The glyph's origin on a page that is turned until the glyph is upright."""
    cos, sin = COSINES[glyph.angle], SINES[glyph.angle]
    return glyph.x * cos + glyph.y * sin, glyph.y * cos - glyph.x * sin


@kernel
def is_letter(code: int) -> bool:
    """Latin, Greek or Cyrillic."""
    if code < 0xC0:
        return ord("a") <= code | 0x20 <= ord("z")
    return (code < 0x2B0 and code not in (ord("×"), ord("÷"))) or 0x386 <= code < 0x530


@kernel
def is_cjk(code: int) -> bool:
    """Of a script that is written without spaces between words, or its punctuation."""
    return 0x2E80 <= code < 0xA000 or 0xF900 <= code < 0xFB00 or 0xFE30 <= code < 0xFFF0
