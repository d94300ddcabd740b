"""Describe a document's lines: where they stand, and what their looks say of them."""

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
HEADING_SIZE = 1.2  # times the size of the text before it
FULL_PAGE = 0.8  # of the page's height, where its last line stands
FULL_LINE = 0.85  # of the frame's width, where a line that wraps ends
MAX_TITLE_WIDTH = 0.6  # of the frame's width
SENTENCE_ENDS = tuple(".!?…。！？")


class TextLine(NamedTuple):
    """A row of sql/records/text_lines.sql: a line of a cell, or a line's part between wide gaps."""

    row: int  # in that relation
    text: str
    page: int
    top: float
    depth: float  # `top`, as a share of the page's height
    band: int  # the same for a printed line's parts, and for the cells of a table's row
    table: int  # its ruled table, or 0
    frame: int  # its cell, or 0
    frame_width: float
    x0: float  # these two are measured in the frame
    x1: float
    box_left: float  # these two are measured on the page, and are the cell's if it has one
    box_right: float
    em: float
    style: int
    first_run: int  # characters in that style
    is_bold: bool
    is_struck: bool  # in any part
    is_furniture: bool
    is_label: bool  # all of the last but one cell of a ruled row
    figure: str | None  # the number that a workbook stores, which its text may round
    place: int = 0  # among its document's lines
    is_cut: bool = False  # from the line before, at a label

    @property
    def is_full(self) -> bool:
        return self.x1 > FULL_LINE * self.frame_width

    @property
    def ends_sentence(self) -> bool:
        return self.text.rstrip('"»”)').endswith(SENTENCE_ENDS)

    @property
    def is_like_title(self) -> bool:
        is_short = self.x1 - self.x0 < MAX_TITLE_WIDTH * self.frame_width
        is_open = self.ends_sentence or self.text.endswith(tuple(",;:，；："))
        return is_short and not is_open and self.text[:1].isalpha() and not self.text[0].islower()

    def is_larger_than(self, other: "TextLine") -> bool:
        return self.em >= HEADING_SIZE * other.em

    def stands_out_from(self, other: "TextLine") -> bool:
        is_all_bold = self.is_bold and self.first_run >= len(self.text)
        was_bold = other.is_bold and other.first_run >= len(other.text)
        return self.is_larger_than(other) or (is_all_bold and not was_bold)


def row_end(lines: Sequence[TextLine], at: int) -> int:
    """Find the first line after those that stand level with this one."""
    own = lines[at]
    return next((n for n in range(at, len(lines)) if lines[n].band != own.band), len(lines))


def starts_new_document(last: TextLine, line: TextLine) -> bool:
    """Tell whether `line` opens a page that does not go on from the one before."""
    if line.page == last.page or line.text[:1].islower():
        return False
    if last.depth < FULL_PAGE:
        return last.ends_sentence or line.is_like_title or line.stands_out_from(last)
    return line.stands_out_from(last) or (last.ends_sentence and line.is_like_title)


def hanging(lines: Iterable[TextLine], key: TextLine, key_length: int) -> list[TextLine]:
    """Take lines for as long as they start where the key's value does."""
    column, widest_hang = [key], key_length + KEY_GAP
    for line in islice(lines, MAX_COLUMN_LINES):
        is_alike = (line.page, line.frame, line.em) == (key.page, key.frame, key.em)
        is_near = abs(line.top - column[-1].top) <= MAX_PITCH * key.em
        if not (is_alike and is_near and MIN_HANG < (line.x0 - key.x0) / key.em <= widest_hang):
            break
        column.append(line)
    return column[1:]


def raised_lines(lines: Sequence[TextLine], at: int, key_length: int) -> list[TextLine]:
    """Find the lines of a value that stand above its key, where the key is centred beside them."""
    key, after = lines[at], row_end(lines, at)
    if not (below := hanging(lines[after : after + 1], key, key_length)):
        return []
    above = hanging((lines[n] for n in reversed(range(at))), key, key_length)
    if not above or abs(above[0].top + below[0].top - 2 * key.top) > OFF_CENTRE * key.em:
        return []
    pitch = (below[0].top - above[0].top) / (2 if key.text[key_length:] or after > at + 1 else 1)
    # Lines that follow the field before as closely as they lead to this key are that field's.
    for first in range(at - 1, at - len(above) - 1, -1):
        if not first or abs(lines[first].top - lines[first - 1].top) > PARTING * pitch:
            return list(lines[first:at])
    return []
