"""Scan a worksheet's XML for the attributes of its rows and cells.

An XML parser would make Python objects for each cell, and take longer than all the rest.
"""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel

# What was saved of a cell's formula.
NO_FORMULA, NO_RESULT, ZERO_RESULT, RESULT = range(4)

OPEN, CLOSE, SLASH, COLON, EQUALS, SPACE, QUOTE, APOSTROPHE = b"<>/:= \"'"
ZERO, ONE, NINE, A, Z, LOWER_S, LOWER_T = b"019AZst"
SHORTEST_TAG = len("<c>")

# A name is the number that its last seven bytes spell.
NAME_MASK = (1 << 48) - 1
ROW, CELL, FORMULA, VALUE, INLINE, PLACE, STYLE, TYPE, HIDDEN, LEVEL = (
    int.from_bytes(name[-7:])
    for name in (b"row", b"c", b"f", b"v", b"is", b"r", b"s", b"t", b"hidden", b"outlineLevel")
)


@kernel
def scan_rows(xml: Array, row: int) -> tuple[Array, Array, int]:
    """Scan whole rows that follow `row`, and return the last one's number after two arrays.

    The first has the row, column, style and formula of each cell that has a style or a formula.
    The second has the number, outline level and hiding of each row that is grouped or hidden.
    """
    cells = np.empty((len(xml) // SHORTEST_TAG + 1, 4), np.int32)
    rows = np.empty((len(xml) // SHORTEST_TAG + 1, 3), np.int32)
    i = n_cells = n_rows = style = 0
    col, end, is_text, is_listed = -1, len(xml) - 2, False, False
    while i < end:
        i += 1
        if xml[i - 1] != OPEN or xml[i] == SLASH:
            continue
        tag = 0
        while i < end and xml[i] > SPACE and xml[i] != CLOSE and xml[i] != SLASH:
            tag = 0 if xml[i] == COLON else (tag & NAME_MASK) << 8 | int(xml[i])
            i += 1
        if tag == ROW:
            row, col = row + 1, -1
        elif tag == CELL:
            col, style, is_text, is_listed = col + 1, 0, False, False
        name = level = is_hidden = 0
        while i < end and xml[i] != CLOSE:
            if xml[i] == QUOTE or xml[i] == APOSTROPHE:
                quote, first, letters, number = xml[i], xml[i + 1], 0, 0
                i += 1
                while i < end and xml[i] != quote:
                    if ZERO <= xml[i] <= NINE:
                        number = (10 * number + int(xml[i]) - ZERO) & 0xFFFFFFF
                    elif A <= xml[i] <= Z:
                        letters = (26 * letters + int(xml[i]) - A + 1) & 0xFFFFFFF
                    i += 1
                if name == PLACE and tag == CELL:
                    row, col = number - 1, letters - 1
                elif name == PLACE and tag == ROW:
                    row = number - 1
                elif name == STYLE and tag == CELL:
                    style = number
                elif name == TYPE and tag == CELL:
                    is_text = first == LOWER_S
                elif name == HIDDEN:
                    is_hidden = 1 if first in (ONE, LOWER_T) else 0
                elif name == LEVEL:
                    level = number
                name = 0
            elif xml[i] > SPACE and xml[i] != EQUALS:
                name = (name & NAME_MASK) << 8 | int(xml[i])
            i += 1
        is_empty = xml[i - 1] == SLASH or xml[i + 1] == OPEN
        if tag == ROW and (level or is_hidden):
            rows[n_rows, 0], rows[n_rows, 1], rows[n_rows, 2] = row, level, is_hidden
            n_rows += 1
        elif tag == FORMULA or (tag == CELL and style and xml[i - 1] != SLASH):
            n_cells, is_listed = n_cells + (0 if is_listed else 1), True
            cells[n_cells - 1, 0], cells[n_cells - 1, 1], cells[n_cells - 1, 2] = row, col, style
            cells[n_cells - 1, 3] = NO_RESULT if tag == FORMULA else NO_FORMULA
        elif is_listed and cells[n_cells - 1, 3] == NO_RESULT:
            if tag == VALUE and i < end and xml[i + 1] == ZERO and xml[i + 2] == OPEN:
                cells[n_cells - 1, 3] = RESULT if is_text else ZERO_RESULT
            elif tag == INLINE or (tag == VALUE and (is_text or not is_empty)):
                cells[n_cells - 1, 3] = RESULT  # an empty text is a result too
    return cells[:n_cells].copy(), rows[:n_rows].copy(), row
