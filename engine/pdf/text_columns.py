"""Part the lines of a page that is set in two columns, so that each column reads on its own."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.text.lines import extend

# Shares of the page's width.
RIGHT_COLUMN_STARTS = (0.45, 0.6)
MIN_COLUMN_WIDTH = 0.25
MIN_GUTTER = 0.7  # ems
MIN_COLUMN_LINES = 5
N_PLACES = 300  # across the page, at which the starts of lines are counted


@kernel
def find_gutter(pieces: Array, lines: Array, order: Array, width: float) -> float:
    """Return a place just left of the right column, or 0 if the page has only one column."""
    starts = np.zeros(N_PLACES, np.int64)
    for line in lines:
        for k in range(line.start, line.stop):
            left = pieces[order[k]].left
            is_midway = RIGHT_COLUMN_STARTS[0] * width < left < RIGHT_COLUMN_STARTS[1] * width
            is_long = line.right - left > MIN_COLUMN_WIDTH * width
            if is_midway and is_long and follows_gap(pieces, order, line, k):
                starts[int(left / width * N_PLACES)] += 1
    place = starts.argmax()
    return float((place - 1) * width / N_PLACES) if starts[place] >= MIN_COLUMN_LINES else 0.0


@kernel
def follows_gap(pieces: Array, order: Array, line: Record, k: int) -> bool:
    if k == line.start:
        return True
    return bool(pieces[order[k]].left - pieces[order[k - 1]].right > MIN_GUTTER * line.size)


@kernel
def place_of_gutter(pieces: Array, order: Array, line: Record, gutter: float) -> int:
    """Return the place in `order` at which a line leaps over the gutter, or 0 if it does not."""
    for k in range(line.start + 1, line.stop):
        if pieces[order[k - 1]].right < gutter < pieces[order[k]].left:
            return k if follows_gap(pieces, order, line, k) else 0
    return 0


@kernel
def narrow(line: Record, pieces: Array, order: Array, start: int, stop: int) -> None:
    """Leave a line only that range of its pieces."""
    line.start, line.size, line.left, line.right = start, 0, np.inf, -np.inf
    for k in range(start, stop):
        extend(line, pieces[order[k]], k)
