"""Gather glyphs into pieces: stretches of a word that were drawn in one go.

All later geometry moves whole pieces, so a number that overflows its cell is never cut in two.
"""

import numpy as np

from tablemill.engine.arrays import Array, record_type
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.page import SPACE
from tablemill.engine.pdf.text.glyphs import centre, is_letter, reading_position

PIECE = record_type(
    [
        ("start", "i4"),  # its range of glyphs, with no space among them
        ("stop", "i4"),
        ("x", "f4"),  # its centre on the page
        ("y", "f4"),
        ("left", "f4"),  # these three are measured with the piece turned upright
        ("right", "f4"),
        ("baseline", "f4"),
        ("size", "f4"),
        ("angle", "i2"),
        ("space_before", "?"),  # a space character was drawn next to it
        ("space_after", "?"),
    ],
    align=True,
)

# In ems.
MAX_KERNING = 0.12
MAX_KERNING_AFTER_F = 0.07  # the hook of an f is measured with it, and reaches into a space
MIN_LIGATURE = 0.36  # less is one letter's share of the width
MAX_OVERLAP = 0.35
SAME_BASELINE = 0.1
OVERPRINT = 0.12  # offset of a second impression that imitates bold
SPACE_REACH = 1.0  # distance at which a space still belongs to a piece


@kernel
def find_pieces(glyphs: Array) -> Array:
    pieces, n = np.empty(len(glyphs), PIECE), 0
    for i, glyph in enumerate(glyphs):
        left, baseline = reading_position(glyph)
        if glyph.code == SPACE:
            if n and pieces[n - 1].stop == i and follows(pieces[n - 1], glyph, SPACE_REACH):
                pieces[n - 1].space_after = True
            continue
        if n and pieces[n - 1].stop == i and repeats(glyphs[i - 1], glyph):
            continue
        x, y = centre(glyph)
        is_same_stroke = n and pieces[n - 1].stop == i and glyphs[i - 1].layer == glyph.layer
        kerning = MAX_KERNING_AFTER_F if glyphs[i - 1].code == ord("f") else MAX_KERNING
        if is_same_stroke and (not glyph.advance or follows(pieces[n - 1], glyph, kerning)):
            piece = pieces[n - 1]
            first_x, first_y = centre(glyphs[piece.start])
            piece.x, piece.y = (first_x + x) / 2, (first_y + y) / 2
            advance = glyph.advance or ligature_width(glyphs, piece.start, i)
            piece.stop, piece.right = i + 1, max(piece.right, left + advance)
            continue
        piece = pieces[n]
        piece.start, piece.stop, piece.x, piece.y = i, i + 1, x, y
        piece.left, piece.right, piece.baseline = left, left + glyph.advance, baseline
        piece.size, piece.angle, piece.space_after = glyph.size, glyph.angle, False
        piece.space_before = i > 0 and is_space_before(glyphs[i - 1], piece)
        n += 1
    return pieces[:n]


@kernel
def ligature_width(glyphs: Array, start: int, last: int) -> float:
    """Measure the ligature that ends at `last`, whose later letters have no advance.

    Where a file spells one out in /ActualText, PDFium shares its width among the letters.
    """
    first = last
    while first > start and not glyphs[first].advance:
        first -= 1
    head, tail = glyphs[first], glyphs[last]
    if head.x != tail.x or head.y != tail.y or not is_letter(tail.code):
        return 0.0
    is_share = head.advance < MIN_LIGATURE * head.size
    return float(head.advance * (last - first + 1 if is_share else 1))


@kernel
def follows(piece: Record, glyph: Record, max_gap: float) -> bool:
    left, baseline = reading_position(glyph)
    is_level = abs(baseline - piece.baseline) <= SAME_BASELINE * piece.size
    return bool(is_level and -MAX_OVERLAP <= (left - piece.right) / piece.size <= max_gap)


@kernel
def is_space_before(glyph: Record, piece: Record) -> bool:
    left, baseline = reading_position(glyph)
    is_level = abs(baseline - piece.baseline) <= SAME_BASELINE * piece.size
    is_near = 0 <= piece.left - left <= glyph.advance + MAX_KERNING * piece.size
    return bool(glyph.code == SPACE and is_level and is_near)


@kernel
def repeats(first: Record, second: Record) -> bool:
    offset = max(abs(first.x - second.x), abs(first.y - second.y))
    reach = min(OVERPRINT * second.size, second.advance / 2)
    return bool(first.code == second.code and offset < reach)
