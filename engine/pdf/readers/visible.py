"""Keep what a person looking at the page can see, less watermarks."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.areas import AreaIndex, index_areas, top_area
from tablemill.engine.pdf.page import FILL, HORIZONTAL, IMAGE, SPACE, VERTICAL
from tablemill.engine.pdf.readers.ink import brightest_channel, darkest_channel, plain_code
from tablemill.engine.pdf.readers.shapes import classify
from tablemill.engine.pdf.text.glyphs import centre
from tablemill.engine.style import COLOR_MASK, WHITE

NEARLY_WHITE = 250  # of 255, in every channel
BESIDE = 2.0  # points from a white rule at which shading makes it show
COVER_MARGIN = 0.5  # points by which a later fill must overlap a rule to hide it
PALE = 120  # of 255, in every channel
BRIGHT = 190  # of 255, in any channel
WATERMARK_SIZE = 26.0  # points; no table is set this large


@kernel
def keep_visible(
    width: float, height: float, glyphs: Array, paints: Array, points: Array
) -> tuple[Array, Array]:
    shapes = classify(paints, points)
    areas = index_areas(shapes)
    n = 0
    for glyph in tidy(glyphs):
        x, y = centre(glyph)
        if not (0 <= x <= width and 0 <= y <= height) or is_watermark(glyph):
            continue
        top = top_area(shapes, areas, x, y)
        if glyph_shows(glyph, shapes[top]) if top >= 0 else shows_on_paper(glyph):
            glyphs[n] = glyph
            n += 1
    kept, n_kept = np.empty_like(shapes), 0
    for shape in shapes:
        if shape.kind >= FILL or line_shows(shape, shapes, areas):
            kept[n_kept] = shape
            n_kept += 1
    return glyphs[:n], kept[:n_kept]


@kernel
def tidy(glyphs: Array) -> Array:
    """Join surrogate pairs, make codes plain, and give a ligature's width to its first letter."""
    n = 0
    for i, glyph in enumerate(glyphs):
        if i + 1 < len(glyphs) and glyph.code >> 10 == 0x36 and glyphs[i + 1].code >> 10 == 0x37:
            glyphs[i + 1].code = 0x10000 + ((glyph.code & 0x3FF) << 10 | glyphs[i + 1].code & 0x3FF)
            continue
        glyph.code = plain_code(glyph.code)
        if n and is_tied(glyphs[n - 1], glyph):
            is_second_name = glyphs[n - 1].code == ord("-")  # macOS gives a hyphen three codes
            glyph.advance, glyph.code = 0.0, 0 if is_second_name else glyph.code
        if glyph.code and glyph.size > 0:
            glyphs[n] = glyph
            n += 1
    return glyphs[:n]


@kernel
def is_tied(first: Record, second: Record) -> bool:
    is_same_place = first.x == second.x and first.y == second.y and first.layer == second.layer
    return bool(is_same_place and first.code != SPACE and second.code != SPACE)


@kernel
def is_watermark(glyph: Record) -> bool:
    color = glyph.style & COLOR_MASK
    is_large, is_pale = glyph.size >= WATERMARK_SIZE, darkest_channel(color) >= PALE
    if glyph.angle % 90:  # slanted column headings are small and dark; stamps are red
        return bool(is_large or is_pale or color >> 16 >= PALE)
    return bool(is_large and is_pale and color != WHITE)


@kernel
def shows_on_paper(glyph: Record) -> bool:
    return not glyph.hidden and darkest_channel(glyph.style & COLOR_MASK) < NEARLY_WHITE


@kernel
def glyph_shows(glyph: Record, top: Record) -> bool:
    if glyph.hidden:
        return bool(top.kind == IMAGE)
    if top.layer > glyph.layer:
        return bool(top.kind != FILL)
    is_same_color = top.color == glyph.style & COLOR_MASK
    return not (is_same_color and (top.kind == FILL or top.color == WHITE))


@kernel
def line_shows(line: Record, shapes: Array, areas: AreaIndex) -> bool:
    top = top_area(shapes, areas, (line.x0 + line.x1) / 2, (line.y0 + line.y1) / 2)
    if top >= 0 and covers(shapes[top], line):
        return False
    is_inked = darkest_channel(line.color) < NEARLY_WHITE
    if is_inked and not line.is_bar:
        return True
    dx, dy = BESIDE * (line.kind == VERTICAL), BESIDE * (line.kind == HORIZONTAL)
    for along in (0.1, 0.3, 0.5, 0.7, 0.9):
        x, y = line.x0 + along * (line.x1 - line.x0), line.y0 + along * (line.y1 - line.y0)
        for side in (-1, 1):
            top = top_area(shapes, areas, x + side * dx, y + side * dy)
            beside = shapes[top].color if top >= 0 else WHITE
            if is_inked and beside == line.color and brightest_channel(beside) > BRIGHT:
                return False  # a strip of the bright shading or highlight next to it
            if not is_inked and darkest_channel(beside) < NEARLY_WHITE:
                return True
    return is_inked


@kernel
def covers(area: Record, line: Record) -> bool:
    margin = min(line.x0 - area.x0, line.y0 - area.y0, area.x1 - line.x1, area.y1 - line.y1)
    return bool(area.kind == FILL and area.layer > line.layer and margin > COVER_MARGIN)
