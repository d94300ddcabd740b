"""Put pieces in reading order, as the printed lines of whatever owns them."""

import numpy as np

from tablemill.engine.arrays import Array, record_type
from tablemill.engine.kernel import Record, kernel, ranking
from tablemill.engine.pdf.page import ASCENT, DESCENT, MIDLINE
from tablemill.engine.pdf.text.pieces import OVERPRINT

LINE = record_type(
    [
        ("start", "i4"),  # its range in the reading order
        ("stop", "i4"),
        ("owner", "i4"),
        ("left", "f4"),  # measured with the line turned upright
        ("right", "f4"),
        ("baseline", "f4"),
        ("size", "f4"),
        ("angle", "i4"),
    ]
)
NO_OWNER = -1
MIN_SHARED_HEIGHT = 0.5  # of the smaller piece, for two pieces to be on one line
KEY_RANGE = 2.0**17  # points; wider than any page, so that one float can sort by two things


@kernel
def find_lines(glyphs: Array, pieces: Array, owners: Array) -> tuple[Array, Array]:
    """The lines, sorted by owner and from top to bottom, and the order of pieces in them."""
    order, keys, n = np.empty(len(pieces), np.int64), np.empty(len(pieces)), 0
    for i, piece in enumerate(pieces):
        if owners[i] != NO_OWNER:
            middle = piece.baseline - MIDLINE * piece.size
            order[n], keys[n] = i, (owners[i] * 360.0 + piece.angle) * KEY_RANGE + middle
            n += 1
    order, keys = order[:n][ranking(keys[:n])], keys[:n]
    lines, n_lines = np.empty(n, LINE), 0
    for k in range(n):
        piece, owner = pieces[order[k]], owners[order[k]]
        if not (n_lines and lines[n_lines - 1].owner == owner and is_on(lines[n_lines - 1], piece)):
            line = lines[n_lines]
            line.start, line.owner, line.angle, line.size = k, owner, piece.angle, 0
            line.left, line.right = piece.left, piece.right
            n_lines += 1
        extend(lines[n_lines - 1], piece, k)
        keys[k] = n_lines * KEY_RANGE + piece.left
    return lines[:n_lines], without_overprints(
        glyphs, pieces, lines[:n_lines], order[ranking(keys)]
    )


@kernel
def is_on(line: Record, piece: Record) -> bool:
    top = max(line.baseline - ASCENT * line.size, piece.baseline - ASCENT * piece.size)
    bottom = min(line.baseline + DESCENT * line.size, piece.baseline + DESCENT * piece.size)
    shares_height = bottom - top >= MIN_SHARED_HEIGHT * min(line.size, piece.size)
    return bool(line.angle == piece.angle and shares_height)


@kernel
def extend(line: Record, piece: Record, place: int) -> None:
    line.stop = place + 1
    line.left, line.right = min(line.left, piece.left), max(line.right, piece.right)
    if piece.size > line.size:
        line.size, line.baseline = piece.size, piece.baseline


@kernel
def without_overprints(glyphs: Array, pieces: Array, lines: Array, order: Array) -> Array:
    n = 0
    for line in lines:
        start, stop, line.start = line.start, line.stop, n
        for i in order[start:stop]:
            if n == line.start or not is_overprint(glyphs, pieces[order[n - 1]], pieces[i]):
                order[n] = i
                n += 1
        line.stop = n
    return order[:n]


@kernel
def is_overprint(glyphs: Array, first: Record, second: Record) -> bool:
    reach = min(OVERPRINT * first.size, (first.right - first.left) / 2)
    if abs(first.left - second.left) >= reach:
        return False
    if first.stop - first.start != second.stop - second.start:
        return False
    same = 0
    for k in range(first.stop - first.start):
        same += glyphs[first.start + k].code == glyphs[second.start + k].code
    return bool(same == first.stop - first.start)
