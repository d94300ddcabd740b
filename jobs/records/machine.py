"""The state machine that deals a document's lines out to records and their fields."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tablemill.jobs.records.keys import ANY_KEY, Keys, Opening
from tablemill.jobs.records.lines import Line, raised_lines
from tablemill.jobs.records.template import Template

MAX_PARAGRAPH_LINES = 40  # spares the line break model the rest of a long document


@dataclass(eq=False)
class Passage:
    """The lines of one field."""

    opening: Opening
    key: Line
    above: list[Line]
    below: list[Line] = field(default_factory=list)
    has_ended: bool = False

    @property
    def lines(self) -> list[Line]:
        """Those that hold some of the value."""
        return [*self.above, *[self.key] * bool(self.key.text[self.opening.length :]), *self.below]

    def extend(self, line: Line) -> None:
        if self.opening.field.until == "paragraph" and not self.has_ended:
            self.has_ended = len(self.lines) >= MAX_PARAGRAPH_LINES or bool(
                ANY_KEY.match(line.text)
            )
        if not self.has_ended:
            self.below.append(line)

    def give_up(self, lines: Sequence[Line]) -> None:
        while self.below and self.below[-1] in lines:
            self.below.pop()


@dataclass(frozen=True)
class Stretch:
    """The part of a document that one record takes. It lasts until the next one starts."""

    start: Line
    passages: list[Passage] = field(default_factory=list)
    key_lines: set[str] = field(default_factory=set)


def find_stretches(lines: Sequence[Line], template: Template) -> list[Stretch]:
    keys = Keys(template)
    stretches: list[Stretch] = []
    for at, line in enumerate(lines):
        opening = keys.opening(line.text, line.is_label)
        if opening and (not stretches or _may_open(opening, line, stretches[-1], template)):
            passage = Passage(opening, line, raised_lines(lines, at, opening.length))
            _open(passage, stretches, template)
        elif stretches and not line.is_furniture:
            stretches[-1].passages[-1].extend(line)
    return stretches


def _may_open(opening: Opening, line: Line, current: Stretch, template: Template) -> bool:
    # Where each page is a form, its first keys look like a running header. A real one says
    # nothing new.
    if line.is_furniture and line.text in current.key_lines:
        return False
    return opening.field.name == template.start or not current.passages[-1].opening.field.terminal


def _open(passage: Passage, stretches: list[Stretch], template: Template) -> None:
    if stretches:
        stretches[-1].passages[-1].give_up(passage.above)
    if not stretches or passage.opening.field.name == template.start:
        stretches.append(Stretch(passage.key))
    stretches[-1].passages.append(passage)
    stretches[-1].key_lines.add(passage.key.text)
