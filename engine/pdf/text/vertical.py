"""Read columns of upright CJK characters as lines."""

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.page import ASCENT
from tablemill.engine.pdf.text.glyphs import is_cjk
from tablemill.engine.pdf.text.lines import NO_OWNER


@kernel
def read_stacks_downward(glyphs: Array, pieces: Array, owners: Array) -> None:
    """Where a cell holds several columns of upright CJK characters, read each column as a line."""
    start = 0
    for stop in range(1, len(pieces) + 1):
        if stop < len(pieces) and owners[stop] == owners[start]:
            continue
        step = column_step(glyphs, pieces[start:stop])
        if step and owners[start] != NO_OWNER:
            for piece in pieces[start:stop]:
                piece.left = piece.baseline - ASCENT * piece.size
                piece.right, piece.angle = piece.left + piece.size, 90
                middle = (pieces[start].x + pieces[stop - 1].x) / 2
                piece.baseline = step * (piece.x - middle) - middle + piece.size / 3
        start = stop


@kernel
def column_step(glyphs: Array, pieces: Array) -> int:
    """-1 or 1 if the pieces were drawn down columns that go leftward or rightward; otherwise 0."""
    downs = ups = step = 0
    for i, piece in enumerate(pieces):
        if piece.angle or piece.stop - piece.start > 1 or not is_cjk(glyphs[piece.start].code):
            return 0
        if i:
            dx, dy = piece.x - pieces[i - 1].x, piece.y - pieces[i - 1].y
            if abs(dx) < piece.size / 2 < dy:
                downs += 1
            elif dy < -piece.size / 2:
                # PDFium sorts the columns from the left, but their layers keep the file's order.
                is_later = glyphs[piece.start].layer >= glyphs[pieces[i - 1].start].layer
                ups, step = ups + 1, 1 if (dx > 0) == is_later else -1
            else:
                return 0
    return step if downs > ups else 0
