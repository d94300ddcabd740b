"""Matrices, and the raw paths, colours and glyph directions that both readers compute with them."""

import math
from typing import Any

from tablemill.engine.arrays import Box, record_type
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.page import BOX
from tablemill.engine.pdf.readers.ink import UNKNOWN_COLOR

Matrix = tuple[float, float, float, float, float, float]

POINT = record_type([("x", "f4"), ("y", "f4"), ("verb", "i4")])
LINE_TO, CURVE_TO, MOVE_TO = range(3)  # PDFium's own numbering

# A painted path or picture. Its box is what clipping leaves of the page, or of the picture.
PAINT = record_type(
    [
        *BOX,
        ("start", "i4"),  # its range of points; a picture has none
        ("stop", "i4"),
        ("stroke", "i4"),
        ("fill", "i4"),
        ("layer", "i4"),
        ("opaque", "?"),
        ("even_odd", "?"),
    ],
    align=True,
)

ANGLE_SNAP = 5  # degrees of tilt that still count as straight, as in a scan's text layer
CLIP_ONLY = 7  # the text render mode
TILED = 0xBFBFC1  # the colour that stands for a tiling pattern
NOWHERE = (0.0, 0.0, -1.0, -1.0)  # a clip that leaves nothing


def packed_color(color: Any) -> int:
    """Grey, RGB or CMYK as 0xRRGGBB."""
    match color:
        case float() | int():
            return packed_color((color, color, color))
        case (float() | int(), _, _, black):
            return packed_color([1 - min(1, part + black) for part in color[:3]])
        case (float() | int(), _, _):
            return int.from_bytes(bytes(round(255 * min(max(part, 0), 1)) for part in color))
    return UNKNOWN_COLOR


@kernel
def display_frame(crop: Box, quarters: int) -> tuple[Matrix, float, float]:
    """The matrix from PDF space to the displayed page, and that page's width and height."""
    left, bottom, right, top = crop
    width, height = right - left, top - bottom
    return (
        ((1.0, 0.0, 0.0, -1.0, -left, top), width, height),
        ((0.0, 1.0, 1.0, 0.0, -bottom, -left), height, width),
        ((-1.0, 0.0, 0.0, 1.0, right, -bottom), width, height),
        ((0.0, -1.0, -1.0, 0.0, top, right), height, width),
    )[quarters % 4]


@kernel
def apply(m: Matrix, x: float, y: float) -> tuple[float, float]:
    return m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]


@kernel
def compose(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d = then[0], then[1], then[2], then[3]
    e, f = apply(then, first[4], first[5])
    across = (first[0] * a + first[1] * c, first[0] * b + first[1] * d)
    upward = (first[2] * a + first[3] * c, first[2] * b + first[3] * d)
    return across[0], across[1], upward[0], upward[1], e, f


@kernel
def apply_to_box(m: Matrix, box: Box) -> Box:
    ax, ay = apply(m, box[0], box[1])
    bx, by = apply(m, box[2], box[1])
    cx, cy = apply(m, box[0], box[3])
    dx, dy = apply(m, box[2], box[3])
    return min(ax, bx, cx, dx), min(ay, by, cy, dy), max(ax, bx, cx, dx), max(ay, by, cy, dy)


@kernel
def intersect(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


@kernel
def text_pose(m: Matrix, font_size: float) -> tuple[int, float, bool]:
    """The angle and size of text drawn through a matrix, and whether it leans like italics."""
    length = max(math.sqrt(m[0] ** 2 + m[1] ** 2), 1e-9)
    height = abs(m[0] * m[3] - m[1] * m[2]) / length
    leans = abs(m[0] * m[2] + m[1] * m[3]) / length > 0.1 * height
    degrees = math.degrees(math.atan2(m[1] * font_size, m[0] * font_size))
    straight = 90 * round(degrees / 90)
    angle = straight if abs(degrees - straight) <= ANGLE_SNAP else round(degrees)
    return angle % 360, abs(font_size) * height, leans
