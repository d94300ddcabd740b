"""The page record that every reader returns.

Coordinates are points from the top left corner of the page as it is displayed, with y growing
downward. A `layer` is a place in the order of painting.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array, record_type
from tablemill.engine.style import SIZE_SHIFT

GLYPH = record_type(
    [
        ("x", "f4"),  # where the glyph starts on its baseline
        ("y", "f4"),
        ("advance", "f4"),
        ("size", "f4"),
        ("code", "i4"),
        ("style", "i4"),  # colour and flags, as in tablemill.engine.style
        ("layer", "i4"),
        ("angle", "i2"),  # of the baseline, in clockwise degrees from 0 to 359
        ("hidden", "?"),  # painted with no ink, like the text layer of a scan
    ],
    align=True,
)
# A glyph's style has no size, and keeps the flags for rules in its place.
GLYPH_UNDERLINED = 1 << SIZE_SHIFT
GLYPH_STRUCK = 2 << SIZE_SHIFT
ASCENT = 0.8  # ems above the baseline; fonts state theirs too unreliably to be asked
DESCENT = 0.2
MIDLINE = (ASCENT - DESCENT) / 2
SPACE = 0x20
UNREADABLE = 0xFFFD

BOX = [("x0", "f4"), ("y0", "f4"), ("x1", "f4"), ("y1", "f4")]
SHAPE = record_type(
    [*BOX, ("color", "i4"), ("layer", "i4"), ("kind", "i2"), ("is_bar", "?")], align=True
)
# Kinds of shape. A rule's box is its centre line; a quarter turn swaps each pair of line kinds.
HORIZONTAL, VERTICAL, FALLING, RISING, FILL, TINT, FIGURE, IMAGE = range(8)
# `is_bar` marks a rule that was filled, and is wide enough to be a strip of shading instead.
# A FILL is an opaque rectangle, a TINT a see-through one, a FIGURE any other outline or area.

# What a tagged PDF says of a piece of content. Equal numbers are the same element, and 0 is none.
TAG = record_type(
    [("table", "i8"), ("row", "i8"), ("cell", "i8"), ("is_header", "?"), ("is_tagged", "?")],
    align=True,
)


def no_tags(layers: Array) -> Array:
    return np.zeros(len(layers), TAG)


class Page(NamedTuple):
    """What a person looking at the page can see."""

    number: int
    width: float
    height: float
    glyphs: Array
    shapes: Array
    n_hidden: int = 0  # characters that were left out because they cannot be seen
    tags_of: Callable[[Array], Array] = no_tags  # of some layers; read only when it is called
    skew: float = 0.0  # degrees by which a scan leans clockwise; glyphs and shapes are levelled


def turned(page: Page, quarters: int) -> Page:
    """The page turned anticlockwise, so that text at `90 * quarters` degrees is upright."""
    for _ in range(quarters % 4):
        glyphs, shapes = page.glyphs.copy(), page.shapes.copy()
        glyphs["x"], glyphs["y"] = page.glyphs["y"], page.width - page.glyphs["x"]
        glyphs["angle"] = (page.glyphs["angle"] + 270) % 360
        shapes["x0"], shapes["y0"] = page.shapes["y0"], page.width - page.shapes["x1"]
        shapes["x1"], shapes["y1"] = page.shapes["y1"], page.width - page.shapes["x0"]
        shapes["kind"] ^= page.shapes["kind"] < FILL
        page = page._replace(width=page.height, height=page.width, glyphs=glyphs, shapes=shapes)
    return page
