"""Assign a document's lines to records and their fields, by the keys that open them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from tablemill.jobs.records.template import Field, Template, bare_key

# As in "2、", "1.4 ", "（一）" and "※".
LIST_LABEL = r"(?:[(（]?[\d一二三四五六七八九十]{1,3}(?:\.\d{1,2})*[.．、)）]?|[•·▪■●◆★※*-])?\s*"
# A colon between digits tells the time, and one before slashes is a web address's.
FURTHER_WORDS = r"(?![-\w])(?P<words>[^:：。；;]{0,60})"
COLON = r"(?!(?<=\d):\d\d\b|://)[:：]\s*"
# A key that the template does not know.
ANY_KEY = re.compile(rf"{LIST_LABEL}[^\W\d][\w ]{{0,15}}{COLON}")
BRACKETED = re.compile(r"[(（]\s*([^()（）]+?)\s*[)）]")

MAX_COLUMN_LINES = 40
# In ems.
MIN_HANG = 2.5  # more than a paragraph's indent
KEY_GAP = 3.0  # the most that parts a key from its column
MAX_PITCH = 3.0  # from one line of a value to the next
OFF_CENTRE = 0.5

PARTING = 1.05  # times the distance between a value's lines, before the first of them

MAX_PARAGRAPH_LINES = 40  # spares the line break model the rest of a long document


class KeyMatch(NamedTuple):
    field: Field
    length: int  # of all that comes before the value
    aside: str | None  # what the further words hold in brackets, which is often a unit


class KeyMatcher:
    def __init__(self, template: Template) -> None:
        self._fields = {bare_key(key): field for field in template.fields for key in field.keys}
        longest_first = sorted(self._fields, key=len, reverse=True)
        keys = "|".join(r"\s*".join(map(re.escape, key)) for key in longest_first)
        start = f"{LIST_LABEL * template.numbered}(?P<key>{keys})"
        self._in_line = re.compile(start + FURTHER_WORDS + COLON)
        alone = rf"{start}\s*(?P<words>(?:{BRACKETED.pattern})?)$"
        self._in_label = re.compile(alone) if template.cell_keys else self._in_line

    def key_match(self, text: str, is_label: bool) -> KeyMatch | None:
        """Match the key that opens a line, if one does.

        `is_label` says that the line is all of a cell, with one more cell to its right.
        """
        match = self._in_line.match(text) or (self._in_label.match(text) if is_label else None)
        if not match:
            return None
        aside = BRACKETED.search(match["words"])
        return KeyMatch(
            self._fields[bare_key(match["key"])], match.end(), aside[1] if aside else None
        )


class TextLine(NamedTuple):
    """A row of sql/records/text_lines.sql."""

    row: int  # in that relation
    text: str
    page: int
    top: float
    frame: int
    x0: float
    em: float
    is_furniture: bool
    is_label: bool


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


@dataclass(eq=False)
class FieldLines:
    """The lines of one field."""

    key_match: KeyMatch
    key: TextLine
    above: list[TextLine]
    below: list[TextLine] = field(default_factory=list)
    has_ended: bool = False

    @property
    def lines(self) -> list[TextLine]:
        """List the lines that hold some of the value."""
        return [
            *self.above,
            *[self.key] * bool(self.key.text[self.key_match.length :]),
            *self.below,
        ]

    def extend(self, line: TextLine) -> None:
        if self.key_match.field.until == "paragraph" and not self.has_ended:
            self.has_ended = len(self.lines) >= MAX_PARAGRAPH_LINES or bool(
                ANY_KEY.match(line.text)
            )
        if not self.has_ended:
            self.below.append(line)

    def give_up(self, lines: Sequence[TextLine]) -> None:
        while self.below and self.below[-1] in lines:
            self.below.pop()


@dataclass(frozen=True)
class RecordLines:
    """The part of a document that one record takes. It lasts until the next one starts."""

    start: TextLine
    fields: list[FieldLines] = field(default_factory=list)
    key_lines: set[str] = field(default_factory=set)


def split_into_records(lines: Sequence[TextLine], template: Template) -> list[RecordLines]:
    """Go through a document's lines once, and give each to the record and field that are open."""
    keys = KeyMatcher(template)
    records: list[RecordLines] = []
    for at, line in enumerate(lines):
        key_match = keys.key_match(line.text, line.is_label)
        if key_match and (not records or _may_open(key_match, line, records[-1], template)):
            field_lines = FieldLines(key_match, line, raised_lines(lines, at, key_match.length))
            _open(field_lines, records, template)
        elif records and not line.is_furniture:
            records[-1].fields[-1].extend(line)
    return records


def _may_open(
    key_match: KeyMatch, line: TextLine, current: RecordLines, template: Template
) -> bool:
    # Where each page is a form, its first keys look like a running header. A real one says
    # nothing new.
    if line.is_furniture and line.text in current.key_lines:
        return False
    return key_match.field.name == template.start or not current.fields[-1].key_match.field.terminal


def _open(field_lines: FieldLines, records: list[RecordLines], template: Template) -> None:
    if records:
        records[-1].fields[-1].give_up(field_lines.above)
    if not records or field_lines.key_match.field.name == template.start:
        records.append(RecordLines(field_lines.key))
    records[-1].fields.append(field_lines)
    records[-1].key_lines.add(field_lines.key.text)
