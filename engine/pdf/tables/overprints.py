"""Set aside a footer or a stamp that is printed over a line of the page's own text."""

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.tables.characters import DIGIT, IDEOGRAPH, LOWER, class_of
from tablemill.engine.pdf.text.lines import NO_OWNER
from tablemill.engine.style import COLOR_MASK

MIN_COLLISIONS = 2  # on a line; one may be a word that overflows its cell
MIN_OVERLAP = 0.5  # ems


@kernel
def disown_overprints(
    glyphs: Array, pieces: Array, lines: Array, order: Array, owners: Array
) -> bool:
    """Where words of two colours collide on a line, disown those of the page's rarer colour.

    Returns whether there were any.
    """
    has_any = False
    for line in lines:
        n_collisions = one = other = 0
        for k in range(line.start + 1, line.stop):
            before, piece = pieces[order[k - 1]], pieces[order[k]]
            if collide(glyphs, before, piece):
                n_collisions += 1
                one, other = color_of(glyphs, before), color_of(glyphs, piece)
        if n_collisions < MIN_COLLISIONS:
            continue
        lead, has_any = 0, True
        for piece in pieces:
            lead += int(color_of(glyphs, piece) == one) - int(color_of(glyphs, piece) == other)
        for i in order[line.start : line.stop]:
            if color_of(glyphs, pieces[i]) == (other if lead > 0 else one):
                owners[i] = NO_OWNER
    return has_any


@kernel
def collide(glyphs: Array, before: Record, piece: Record) -> bool:
    """A blank of underscores, with its answer typed over it, is no word."""
    overlap = min(before.right, piece.right) - piece.left
    return bool(
        overlap > MIN_OVERLAP * piece.size
        and color_of(glyphs, before) != color_of(glyphs, piece)
        and is_word(glyphs, before)
        and is_word(glyphs, piece)
    )


@kernel
def is_word(glyphs: Array, piece: Record) -> bool:
    opening = class_of(glyphs[piece.start].code)
    return bool(opening == DIGIT or LOWER <= opening <= IDEOGRAPH)


@kernel
def color_of(glyphs: Array, piece: Record) -> int:
    return int(glyphs[piece.start].style & COLOR_MASK)
