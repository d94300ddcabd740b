"""Keep what a person looking at the page can see, less watermarks."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.areas import AreaIndex, index_areas, top_area
from tablemill.engine.pdf.page import FIGURE, FILL, HORIZONTAL, IMAGE, SPACE, VERTICAL
from tablemill.engine.pdf.readers.clipping import (
    CUT,
    IGNORED,
    SHOWN,
    SLIVER,
    UNINKED,
    clip_fate,
    settle_cuts,
)
from tablemill.engine.pdf.readers.geometry import TILED
from tablemill.engine.pdf.readers.ink import brightest_channel, darkest_channel, plain_code
from tablemill.engine.pdf.readers.shapes import classify
from tablemill.engine.pdf.readers.symbols import FONT_SHIFT, shown_code
from tablemill.engine.pdf.text.glyphs import centre
from tablemill.engine.style import COLOR_MASK, NO_COLOR, WHITE

NEARLY_WHITE = 250  # of 255, in every channel
BESIDE = 2.0  # points from a white rule at which shading makes it show
COVER_MARGIN = 0.5  # points by which a later fill must overlap a rule to hide it
PALE = 120  # of 255, in every channel
BRIGHT = 190  # of 255, in any channel
WATERMARK_SIZE = 26.0  # points; no table is set this large
HYPHENS = (0x2D, 0x2010, 0x2011)


@kernel
def keep_visible(
    glyphs: Array, clips: Array, paints: Array, points: Array
) -> tuple[Array, Array, int]:
    """The glyphs, the shapes and the number of hidden characters. `clips` has a box a layer."""
    glyphs, shapes = tidy(glyphs), classify(paints, points)
    for shape in shapes:
        if shape.kind == FIGURE and shape.color == TILED and lies_over_text(shape, glyphs):
            shape.color = NO_COLOR  # a watermark
    areas = index_areas(shapes)
    fates = np.empty(len(glyphs), np.int64)
    for i, glyph in enumerate(glyphs):
        x, y = centre(glyph)
        fate = IGNORED if is_watermark(glyph) else clip_fate(glyph, x, y, clips[glyph.layer])
        if fate <= SLIVER:
            top = top_area(shapes, areas, x, y)
            if not (glyph_shows(glyph, shapes[top]) if top >= 0 else shows_on_paper(glyph)):
                is_covered = top >= 0 and shapes[top].layer > glyph.layer
                fate = CUT if is_covered else UNINKED
        fates[i] = fate
    settle_cuts(glyphs, fates)
    n = n_hidden = 0
    for i, glyph in enumerate(glyphs):
        n_hidden += CUT <= fates[i] <= UNINKED and glyph.code != SPACE
        if fates[i] == SHOWN:
            glyphs[n] = glyph
            n += 1
    kept, n_kept = np.empty_like(shapes), 0
    for shape in shapes:
        if shape.kind >= FILL or line_shows(shape, shapes, areas):
            kept[n_kept] = shape
            n_kept += 1
    return glyphs[:n], kept[:n_kept], n_hidden


@kernel
def lies_over_text(area: Record, glyphs: Array) -> bool:
    for glyph in glyphs:
        is_inside = area.x0 <= glyph.x <= area.x1 and area.y0 <= glyph.y <= area.y1
        if is_inside and glyph.layer < area.layer:
            return True
    return False


@kernel
def tidy(glyphs: Array) -> Array:
    """Join surrogate pairs, make codes plain, and give a ligature's width to its first letter."""
    n = 0
    for i, glyph in enumerate(glyphs):
        if i + 1 < len(glyphs) and glyph.code >> 10 == 0x36 and glyphs[i + 1].code >> 10 == 0x37:
            glyphs[i + 1].code = 0x10000 + ((glyph.code & 0x3FF) << 10 | glyphs[i + 1].code & 0x3FF)
            continue
        glyph.code = plain_code(shown_code(glyph.code, glyph.style >> FONT_SHIFT))
        glyph.style &= (1 << FONT_SHIFT) - 1
        if n and is_tied(glyphs[n - 1], glyph):
            # macOS gives a hyphen three codes.
            is_second_name = glyphs[n - 1].code == ord("-") and glyph.code in HYPHENS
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
