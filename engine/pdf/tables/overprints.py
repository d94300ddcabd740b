"""Keep apart two texts that are printed over each other."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, kernel, ranking
from tablemill.engine.pdf.tables.characters import DIGIT, IDEOGRAPH, LOWER, class_of
from tablemill.engine.pdf.text.lines import LINE, NO_OWNER, extend
from tablemill.engine.pdf.text.pieces import OVERPRINT
from tablemill.engine.pdf.text.spelling import MAX_MARK_SIZE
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
def part_overprints(glyphs: Array, pieces: Array, lines: Array, order: Array) -> Array:
    """The lines, with one for each text where several collide. Puts those in the order of drawing.

    Read from left to right, their letters would alternate.
    """
    parted, n = np.empty(len(order), LINE), 0
    for line in lines:
        if count_collisions(glyphs, pieces, line, order) < MIN_COLLISIONS:
            parted[n] = line
            n += 1
            continue
        members = order[line.start : line.stop]
        left = np.inf
        for k, i in enumerate(members[ranking(members.astype(np.float64))]):
            piece, members[k] = pieces[i], i
            if piece.left < left + OVERPRINT * piece.size:
                parted[n] = line
                new = parted[n]
                new.start, new.left, new.right, new.size = (
                    line.start + k,
                    piece.left,
                    piece.right,
                    0,
                )
                n += 1
            extend(parted[n - 1], piece, line.start + k)
            left = piece.left
    return parted[:n]


@kernel
def count_collisions(glyphs: Array, pieces: Array, line: Record, order: Array) -> int:
    """How many pieces lie mostly under another. An index under an exponent does not count."""
    n, before = 0, pieces[order[line.start]]
    for k in range(line.start + 1, line.stop):
        piece = pieces[order[k]]
        overlap = min(before.right, piece.right) - piece.left
        n += (
            2 * overlap > min(before.right - before.left, piece.right - piece.left) > 0
            and max(before.size, piece.size) > MAX_MARK_SIZE * line.size
            and is_word(glyphs, before)
            and is_word(glyphs, piece)
        )
        if piece.right > before.right:
            before = piece
    return n


@kernel
def is_word(glyphs: Array, piece: Record) -> bool:
    opening = class_of(glyphs[piece.start].code)
    return bool(opening == DIGIT or LOWER <= opening <= IDEOGRAPH)


@kernel
def color_of(glyphs: Array, piece: Record) -> int:
    return int(glyphs[piece.start].style & COLOR_MASK)
