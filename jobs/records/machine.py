"""The state machine that deals a document's lines out to records and their fields."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tablemill.jobs.records.keys import Keys, Opening
from tablemill.jobs.records.template import Template

MAX_PARAGRAPH_LINES = 40  # spares the line break model the rest of a long document


class Line(NamedTuple):
    """As in sql/records/text_lines.sql."""

    row: int  # in that relation
    text: str
    page: int
    top: float
    is_furniture: bool
    is_label: bool


@dataclass(frozen=True, eq=False)
class Passage:
    """The lines of one field, from the one that holds its key."""

    opening: Opening
    lines: list[Line]

    def extend(self, line: Line) -> None:
        if self.opening.field.until == "key" or len(self.lines) < MAX_PARAGRAPH_LINES:
            self.lines.append(line)


@dataclass(frozen=True)
class Stretch:
    """The part of a document that one record takes. It lasts until the next one starts."""

    start: Line
    passages: list[Passage] = field(default_factory=list)
    key_lines: set[str] = field(default_factory=set)


def find_stretches(lines: Iterable[Line], template: Template) -> list[Stretch]:
    keys = Keys(template)
    stretches: list[Stretch] = []
    for line in lines:
        opening = keys.opening(line.text, line.is_label)
        if opening and (not stretches or _may_open(opening, line, stretches[-1], template)):
            if not stretches or opening.field.name == template.start:
                stretches.append(Stretch(line))
            stretches[-1].passages.append(Passage(opening, [line]))
            stretches[-1].key_lines.add(line.text)
        elif stretches and not line.is_furniture:
            stretches[-1].passages[-1].extend(line)
    return stretches


def _may_open(opening: Opening, line: Line, current: Stretch, template: Template) -> bool:
    # Where each page is a form, its first keys look like a running header. A real one says
    # nothing new.
    if line.is_furniture and line.text in current.key_lines:
        return False
    return opening.field.name == template.start or not current.passages[-1].opening.field.terminal
