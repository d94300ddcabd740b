"""A document's lines, and the column that a value makes of them beside its key."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

MAX_COLUMN_LINES = 40
# In ems.
MIN_HANG = 2.5  # more than a paragraph's indent
KEY_GAP = 3.0  # the most that parts a key from its column
MAX_PITCH = 3.0  # from one line of a value to the next
OFF_CENTRE = 0.5

PARTING = 1.05  # times the distance between a value's lines, before the first of them


class Line(NamedTuple):
    """As in sql/records/text_lines.sql."""

    row: int  # in that relation
    text: str
    page: int
    top: float
    frame: int
    x0: float
    em: float
    is_furniture: bool
    is_label: bool


def hanging(lines: Iterable[Line], key: Line, key_length: int) -> list[Line]:
    """The first of these lines, for as long as they start where the key's value does."""
    column, widest_hang = [key], key_length + KEY_GAP
    for line in islice(lines, MAX_COLUMN_LINES):
        is_alike = (line.page, line.frame, line.em) == (key.page, key.frame, key.em)
        is_near = abs(line.top - column[-1].top) <= MAX_PITCH * key.em
        if not (is_alike and is_near and MIN_HANG < (line.x0 - key.x0) / key.em <= widest_hang):
            break
        column.append(line)
    return column[1:]


def raised_lines(lines: Sequence[Line], at: int, key_length: int) -> list[Line]:
    """The lines of a value that stand above its key, where the key is centred beside them."""
    key = lines[at]
    if not (below := hanging(lines[at + 1 : at + 2], key, key_length)):
        return []
    above = hanging((lines[n] for n in reversed(range(at))), key, key_length)
    if not above or abs(above[0].top + below[0].top - 2 * key.top) > OFF_CENTRE * key.em:
        return []
    pitch = (below[0].top - above[0].top) / (2 if key.text[key_length:] else 1)
    # Lines that follow the field before as closely as they lead to this key are that field's.
    for first in range(at - 1, at - len(above) - 1, -1):
        if not first or abs(lines[first].top - lines[first - 1].top) > PARTING * pitch:
            return list(lines[first:at])
    return []
