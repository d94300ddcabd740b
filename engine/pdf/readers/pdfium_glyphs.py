"""Copy the characters of a PDFium text page into an array of glyphs."""

import math

import numpy as np

from tablemill.engine.arrays import Array, Box
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.page import GLYPH
from tablemill.engine.pdf.readers import pdfium_api as api
from tablemill.engine.pdf.readers.geometry import Matrix, apply, apply_to_box, compose, text_pose
from tablemill.engine.pdf.readers.ink import FILLED_AND_STROKED, INKLESS, STROKED, font_flags
from tablemill.engine.pdf.readers.pdfium_objects import (
    as_box,
    as_matrix,
    ink_color,
    own_matrix,
    shown_bounds,
)
from tablemill.engine.style import BOLD, ITALIC, NO_COLOR

MIN_REAL_SIZE = 2.0  # points; a Type 3 font may state any size and scale its outlines instead


@kernel
def read_glyphs(text_page: int, objects: Array, display: Matrix) -> Array:
    floats, doubles = np.empty(6, np.float32), np.empty(2, np.float64)
    ints, name = np.empty(4, np.int32), np.empty(128, np.uint8)
    glyphs, n = np.empty(api.count_chars(text_page) + 1, GLYPH), 0
    shared = glyphs[-1]  # what the glyphs of the current text object share
    owner, font, flags, shared.layer, is_shown = 0, 0, 0, 0, False
    for i in range(len(glyphs) - 1):
        if api.is_generated(text_page, i):
            continue
        handle = api.get_char_object(text_page, i)
        if handle != owner:
            owner, shared.layer = handle, layer_near(objects, handle, shared.layer)
            if api.get_font(handle) != font:
                font = api.get_font(handle)
                length = api.get_font_name(font, name.ctypes.data, len(name))
                flags = font_flags(name[:length]) if length <= len(name) else 0
            is_shown = set_style(shared, objects[shared.layer], flags, floats, ints)
        if not is_shown:
            continue
        glyphs[n] = shared
        glyph = glyphs[n]
        glyph.code = api.get_unicode(text_page, i)
        if glyph.code == 2 and api.is_line_end_hyphen(text_page, i):
            glyph.code = ord("-")
        api.get_char_origin(text_page, i, doubles.ctypes.data, doubles.ctypes.data + 8)
        glyph.x, glyph.y = apply(display, doubles[0], doubles[1])
        api.get_char_box(text_page, i, floats.ctypes.data)
        measure(glyph, apply_to_box(display, as_box(floats)))
        n += 1
    return glyphs[:n]


@kernel
def layer_near(objects: Array, handle: int, last: int) -> int:
    """Characters come nearly in painting order, so look outward from the last object found."""
    for distance in range(len(objects)):
        for layer in (last + distance, last - distance):
            if 0 <= layer < len(objects) and objects[layer].handle == handle:
                return layer
    return last


@kernel
def set_style(shared: Record, found: Record, flags: int, floats: Array, ints: Array) -> bool:
    """Give a glyph its text object's style. False if the object is clipped away."""
    matrix = compose(own_matrix(found.handle, floats), as_matrix(found.outer))
    api.get_font_size(found.handle, floats.ctypes.data)
    shared.angle, shared.size, leans = text_pose(matrix, np.float64(floats[0]))
    mode = api.get_render_mode(found.handle)
    color = ink_color(found.handle, mode == STROKED, ints)
    shared.hidden = mode == INKLESS or color == NO_COLOR
    shared.style = max(color, 0) | flags | BOLD * (mode == FILLED_AND_STROKED) | ITALIC * leans
    x0, y0, x1, y1 = shown_bounds(found, floats)
    return x0 <= x1 and y0 <= y1


@kernel
def measure(glyph: Record, box: Box) -> None:
    """Take the glyph's advance from its box, which PDFium gives only square to the page."""
    x0, y0, x1, y1 = box
    if glyph.size < MIN_REAL_SIZE:
        glyph.size = max(glyph.size, x1 - x0 if glyph.angle % 180 == 90 else y1 - y0)
    if glyph.angle % 90:
        turn = math.radians(glyph.angle)
        around = (x1 - x0 + y1 - y0) / (abs(math.cos(turn)) + abs(math.sin(turn)))
        glyph.advance = max(around - glyph.size, 0.2 * glyph.size)
    else:
        reach = (x1 - glyph.x, y1 - glyph.y, glyph.x - x0, glyph.y - y0)
        glyph.advance = max(reach[glyph.angle // 90], 0.0)
