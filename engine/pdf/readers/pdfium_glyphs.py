"""Copy the characters of a PDFium text page into an array of glyphs."""

import math

import numpy as np

from tablemill.engine.arrays import Array, Box
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.page import GLYPH, SPACE
from tablemill.engine.pdf.readers import pdfium_api as api
from tablemill.engine.pdf.readers.geometry import (
    CLIP_ONLY,
    NOWHERE,
    Matrix,
    apply,
    apply_to_box,
    compose,
    text_pose,
)
from tablemill.engine.pdf.readers.ink import FILLED_AND_STROKED, INKLESS, STROKED, font_flags
from tablemill.engine.pdf.readers.pdfium_objects import (
    as_box,
    as_matrix,
    ink_color,
    own_matrix,
)
from tablemill.engine.style import BOLD, ITALIC, NO_COLOR

MIN_REAL_SIZE = 2.0  # points; a Type 3 font may state any size and scale its outlines instead
MIN_TEXT_WIDTH = 0.01  # points; PDFium's text page leaves out a narrower object
N_COMPARED = 5  # earlier text objects among which it looks for a copy of each
MIN_OVERLAP = 0.8  # points; neighbours in a word may touch by less
LIFT = 32.0  # points
MAX_NAME_BYTES = 128  # of a font


@kernel
def expose_texts(objects: Array) -> Array:
    """Keep the text page from leaving text objects out, and return each object's clip.

    It drops an object without width, as when its font is neither embedded nor installed, and
    takes one without height for a copy of the same words on the line above. It also drops the
    second of two copies, though the first may be the one that is hidden. So text that lies over
    other text is lifted clear of it, and `read_glyphs` puts it back.
    """
    clips, floats = np.empty((len(objects), 4), np.float64), np.empty(6, np.float32)
    recent, n, at = np.zeros((N_COMPARED, 4), np.float64), 0, floats.ctypes.data
    for layer, found in enumerate(objects):
        if found.kind != api.TEXT_OBJECT:
            continue
        handle, mode = found.handle, api.get_render_mode(found.handle)
        for k in range(4):
            clips[layer, k] = NOWHERE[k] if mode == CLIP_ONLY else found.clip[k]
        api.get_bounds(handle, at, at + 4, at + 8, at + 12)
        left, bottom, right, top = as_box(floats)
        width, height, is_over = right - left, top - bottom, False
        for k in range(N_COMPARED):
            across = min(right, recent[k, 2]) - max(left, recent[k, 0])
            up = min(top, recent[k, 3]) - max(bottom, recent[k, 1])
            is_over |= across > MIN_OVERLAP and up > min(height, recent[k, 3] - recent[k, 1]) / 2
        k, n = n % N_COMPARED, n + 1
        recent[k, 0], recent[k, 1], recent[k, 2], recent[k, 3] = left, bottom, right, top
        is_flat = min(width, height) < MIN_TEXT_WIDTH and not api.is_embedded(api.get_font(handle))
        if is_flat:  # the box of stroked text includes the stroke
            found.is_dot = max(width, height) < MIN_TEXT_WIDTH
            api.set_render_mode(handle, STROKED)
            api.set_stroke_width(handle, np.float32(1.0))
        if is_flat or is_over:
            found.lift = is_over * LIFT * (1 + k)
            api.get_matrix(handle, at)
            floats[5] += found.lift
            api.set_matrix(handle, at)  # which measures the object again
            api.set_render_mode(handle, mode)
    return clips


@kernel
def read_glyphs(text_page: int, objects: Array, display: Matrix) -> Array:
    floats, doubles = np.empty(6, np.float32), np.empty(2, np.float64)
    ints, fonts = np.empty(4, np.int32), [(0, 0)]
    glyphs, n = np.empty(api.count_chars(text_page) + 1, GLYPH), 0
    shared = glyphs[-1]  # what the glyphs of the current text object share
    owner = shared.layer = 0
    drop_x = drop_y = 0.0
    for i in range(len(glyphs) - 1):
        if api.is_generated(text_page, i):
            continue
        handle = api.get_char_object(text_page, i)
        if handle != owner:
            owner, shared.layer = handle, layer_near(objects, handle, shared.layer)
            found = objects[shared.layer]
            drop_x, drop_y = found.lift * found.outer[2], found.lift * found.outer[3]
            set_style(shared, found, flags_of(api.get_font(handle), fonts), floats, ints)
        glyphs[n] = shared
        glyph = glyphs[n]
        glyph.code = api.get_unicode(text_page, i)
        if glyph.code == SPACE and objects[shared.layer].is_dot:
            continue
        if glyph.code == 2 and api.is_line_end_hyphen(text_page, i):
            glyph.code = ord("-")
        api.get_char_origin(text_page, i, doubles.ctypes.data, doubles.ctypes.data + 8)
        glyph.x, glyph.y = apply(display, doubles[0], doubles[1])
        api.get_char_box(text_page, i, floats.ctypes.data)
        measure(glyph, apply_to_box(display, as_box(floats)))
        glyph.x, glyph.y = glyph.x - drop_x, glyph.y - drop_y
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
def flags_of(font: int, known: list[tuple[int, int]]) -> int:
    """What a font's name says of its style. `known` keeps each font of the page with its flags."""
    for other, flags in known:
        if other == font:
            return flags
    name = np.empty(MAX_NAME_BYTES, np.uint8)
    length = api.get_font_name(font, name.ctypes.data, len(name))
    known.append((font, font_flags(name[:length]) if length <= len(name) else 0))
    return known[-1][1]


@kernel
def set_style(shared: Record, found: Record, flags: int, floats: Array, ints: Array) -> None:
    """Give a glyph its text object's style."""
    matrix = compose(own_matrix(found.handle, floats), as_matrix(found.outer))
    api.get_font_size(found.handle, floats.ctypes.data)
    shared.angle, shared.size, leans = text_pose(matrix, np.float64(floats[0]))
    mode = api.get_render_mode(found.handle)
    color = ink_color(found.handle, mode == STROKED, ints)
    shared.hidden = mode == INKLESS or color == NO_COLOR
    shared.style = max(color, 0) | flags | BOLD * (mode == FILLED_AND_STROKED) | ITALIC * leans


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
