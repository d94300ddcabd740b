"""Judge glyphs that a clip or a later fill hides, wholly or in part."""

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.page import SPACE
from tablemill.engine.pdf.text.glyphs import reading_position

# What becomes of a glyph. A SLIVER shows only its top or its foot, one that is CUT is clipped
# or painted over, an UNINKED one has the colour of its ground, and one IGNORED is no loss.
SHOWN, SLIVER, CUT, UNINKED, IGNORED = range(5)

HALF_HEIGHT = 0.35  # ems from a glyph's middle that its ink reaches
SAME_PLACE = 0.15  # ems
FIGURE_REACH = 1.3  # ems between the origins of two digits of one figure
ELLIPSIS = 0x2026


@kernel
def clip_fate(glyph: Record, x: float, y: float, clip: Array) -> int:
    """`x` and `y` are the glyph's centre."""
    dx, dy = max(clip[0] - x, x - clip[2]), max(clip[1] - y, y - clip[3])
    if dx <= 0 and dy <= 0:
        return SHOWN
    along, across = (dy, dx) if glyph.angle % 180 == 90 else (dx, dy)
    is_open = clip[0] < clip[2] and clip[1] < clip[3]
    return SLIVER if is_open and along <= 0 and across < HALF_HEIGHT * glyph.size else CUT


@kernel
def settle_cuts(glyphs: Array, fates: Array) -> None:
    """Keep one copy of text that is drawn in strips, and mark where a figure is cut short.

    The mark is an ellipsis, so that the rest cannot pass for another number. The hidden digits
    stay out: they may have been blacked out.
    """
    for i, glyph in enumerate(glyphs):
        if fates[i] == SLIVER:
            fates[i] = IGNORED if is_drawn_again(glyphs, fates, i) else SHOWN
        if fates[i] != SHOWN or not is_digit(glyph.code):
            continue
        for step in (-1, 1):
            k = next_in_figure(glyphs, i, step)
            if k >= 0 and fates[k] == CUT and not is_drawn_again(glyphs, fates, k):
                k = k - step if fates[k - step] == CUT else k
                mark, edge = glyphs[k], glyphs[k - step]
                # Just within the last glyph that shows, so that it falls in the same cell.
                share = 0.2 if step > 0 else 0.98
                mark.x, mark.y = (
                    mark.x + share * (edge.x - mark.x),
                    mark.y + share * (edge.y - mark.y),
                )
                mark.code, mark.advance, fates[k] = ELLIPSIS, 0.0, SHOWN


@kernel
def is_digit(code: int) -> bool:
    return 0x30 <= code <= 0x39


@kernel
def next_in_figure(glyphs: Array, i: int, step: int) -> int:
    """The digit or the leading sign beside a digit, past one separator, or -1."""
    k = i + step
    if 0 <= k < len(glyphs) and glyphs[k].code in (SPACE, 0x2C, 0x2E, 0x27):
        k += step
    if not 0 <= k < len(glyphs):
        return -1
    glyph, other = glyphs[i], glyphs[k]
    (x, y), (other_x, other_y) = reading_position(glyph), reading_position(other)
    is_level = abs(other_y - y) < SAME_PLACE * glyph.size
    is_beside = is_level and 0 < step * (other_x - x) < FIGURE_REACH * glyph.size
    is_sign = step < 0 and other.code in (0x2D, 0x28, 0x2212, 0x2013)
    return k if is_beside and (is_sign or is_digit(other.code)) else -1


@kernel
def is_drawn_again(glyphs: Array, fates: Array, i: int) -> bool:
    """Whether another glyph shows in this one's place: its copy, or a digit typed over it."""
    glyph = glyphs[i]
    for k, other in enumerate(glyphs):
        is_there = max(abs(other.x - glyph.x), abs(other.y - glyph.y)) < SAME_PLACE * glyph.size
        if is_there and fates[k] == SHOWN:
            return other.code == glyph.code or (is_digit(other.code) and is_digit(glyph.code))
    return False
