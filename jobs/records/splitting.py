"""Assign a document's lines to records and their fields, by the keys that open them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tablemill.jobs.records.extents import Extents
from tablemill.jobs.records.keys import LIST_LABEL, Fit, KeyMatch, KeyMatcher
from tablemill.jobs.records.lines import TextLine, raised_lines
from tablemill.jobs.records.template import Template

MAX_HEADING_LINES = 3
HEADING_GAP = 1.3  # above a heading, as a multiple of the distance to the line below it
MAX_LINES_TO_NEXT_KEY = 4  # from a record's start key
WITH_COLON = (Fit.EXACT, Fit.LONGER)


@dataclass(eq=False)
class FieldLines:
    """The lines of one field."""

    key_match: KeyMatch
    key: TextLine
    above: list[TextLine]
    below: list[TextLine]
    is_cut_short: bool  # by another label in its line

    @property
    def lines(self) -> list[TextLine]:
        """List the lines that hold some of the value."""
        has_value = bool(self.key.text[self.key_match.length :])
        return [*self.above, *[self.key] * has_value, *self.below]

    def give_up(self, lines: Sequence[TextLine]) -> None:
        while self.below and self.below[-1] in lines:
            self.below.pop()


@dataclass(frozen=True)
class RecordLines:
    """The part of a document that one record takes. It lasts until the next one starts."""

    start: TextLine
    fields: list[FieldLines] = field(default_factory=list)

    @property
    def is_in_terminal(self) -> bool:
        return self.fields[-1].key_match.field.terminal


def split_into_records(whole: Sequence[TextLine], template: Template) -> list[RecordLines]:
    keys = KeyMatcher(template)
    lines, matches = _cut_at_labels(whole, keys)
    extents = Extents(lines, matches)
    records = _group(list(_fields(lines, matches, extents, template)), template)
    for record, following in zip(records, [*records[1:], None], strict=False):
        last = record.fields[-1]
        stop = following.start.place if following else len(lines)
        if record.is_in_terminal:
            last.below = extents.terminal(last.key.place, stop)
        if following:
            heading = _heading(lines, stop, records[0].start.place)
            last.give_up([*following.fields[0].above, *(set(heading) - set(last.lines[:1]))])
    _drop_longer_labels(records)
    return [record for record in records if _is_record(record, template)]


def _cut_at_labels(
    whole: Sequence[TextLine], keys: KeyMatcher
) -> tuple[list[TextLine], dict[TextLine, KeyMatch]]:
    """Give each label a line of its own, and match the keys."""
    lines: list[TextLine] = []
    for line in whole:
        while cut := keys.next_label(line.text):
            lines.append(line._replace(text=line.text[:cut].rstrip(), place=len(lines)))
            line = line._replace(text=line.text[cut:], first_run=0, is_cut=True)
        lines.append(line._replace(place=len(lines)))
    found = ((line, keys.key_match(line.text, line.first_run)) for line in lines)
    return lines, {line: match for line, match in found if match}


def _fields(
    lines: Sequence[TextLine],
    matches: dict[TextLine, KeyMatch],
    extents: Extents,
    template: Template,
) -> Iterator[FieldLines]:
    """Read a value for each key. A key without a colon needs one, and must not be another's."""
    previous = None
    for key, match in matches.items():
        if template.cell_keys and key.is_label and match.fit is Fit.BESIDE:
            match = match._replace(fit=Fit.EXACT)
        below, fit = extents.value(key.place, match)
        above = [] if key.is_cut else raised_lines(lines, key.place, match.length)
        end = (below or [key])[-1].place + 1
        is_cut_short = end < len(lines) and lines[end].is_cut
        own = FieldLines(match._replace(fit=fit), key, above, below, is_cut_short)
        if fit in WITH_COLON or (own.lines and not (previous and key in previous.below)):
            if previous:
                previous.give_up(above)
            yield (previous := own)


def _group(fields: Sequence[FieldLines], template: Template) -> list[RecordLines]:
    records: list[RecordLines] = []
    key_lines: set[str] = set()
    for n, own in enumerate(fields):
        # Where each page is a form, its first keys look like a running header. A real one says
        # nothing new.
        printed = " ".join(line.text for line in (own.key, *own.below) if line.band == own.key.band)
        if own.key.is_furniture and printed in key_lines:
            continue
        following = fields[n + 1 : n + 1 + len(template.fields)]
        is_start = own.key_match.field.name == template.start
        if not records or (is_start and _opens_record(own, following, records[-1])):
            level = _take_level(records, own.key)
            records.append(RecordLines(level[0].key if level else own.key, level))
            key_lines.clear()
        elif is_start or records[-1].is_in_terminal or _is_outdone(own, following, template):
            continue
        records[-1].fields.append(own)
        key_lines.add(printed)
    return records


def _take_level(records: list[RecordLines], key: TextLine) -> list[FieldLines]:
    """Take from the last record the fields that share a line with the next one's start key."""
    fields = records[-1].fields if records else []
    level = [own for own in fields if own.key.band == key.band]
    if len(level) == len(fields) and len(records) > 1:
        return []  # two records on one line
    del fields[len(fields) - len(level) :]
    if records and not fields:
        records.pop()
    return level


def _opens_record(own: FieldLines, following: Sequence[FieldLines], current: RecordLines) -> bool:
    """Tell a start key from a label that only resembles it: fields follow the real one."""
    match, in_terminal = own.key_match, current.is_in_terminal
    if in_terminal and (
        own.key.is_cut or own.key.text[0].islower() > current.start.text[0].islower()
    ):
        return False
    starts = [each.key_match for each in current.fields if each.key_match.field is match.field]
    if (
        not starts
        or match.fit is Fit.EXACT
        or (match.label, match.fit) == (starts[0].label, starts[0].fit)
    ):
        return True
    if not following or following[0].key.place - own.key.place > MAX_LINES_TO_NEXT_KEY:
        return False
    seen, coming = {each.key_match.field for each in current.fields}, following[0].key_match.field
    return coming is not match.field and (in_terminal or coming in seen)


def _is_outdone(own: FieldLines, following: Sequence[FieldLines], template: Template) -> bool:
    """Tell whether a longer label is followed by the exact key, within its record."""
    for match in (each.key_match for each in following):
        if own.key_match.fit < Fit.LONGER or match.field.name == template.start:
            break
        if match.field is own.key_match.field and match.fit < Fit.LONGER:
            return True
    return False


def _heading(lines: Sequence[TextLine], start: int, first_start: int) -> Sequence[TextLine]:
    """Find the lines before a record's start that head it."""
    known = {_masked(line) for line in lines[max(first_start - MAX_HEADING_LINES, 0) : first_start]}
    first = start
    for n in reversed(range(max(start - MAX_HEADING_LINES, 1), start)):
        before, line, after = lines[n - 1 : n + 2]
        is_nearer = line.top - before.top > HEADING_GAP * (after.top - line.top) > 0
        is_number = line.band == after.band and re.fullmatch(LIST_LABEL, line.text)
        is_set_off = line.is_like_title and is_nearer
        if _masked(line) in known or line.stands_out_from(before) or is_set_off or is_number:
            first = n
        elif not (line.is_like_title or line.is_furniture):
            break
    return lines[first:start]


def _masked(line: TextLine) -> str:
    return re.sub(r"\d+", "0", line.text)


def _drop_longer_labels(records: Sequence[RecordLines]) -> None:
    """Drop the labels that share a record with the exact key. They mean something else anywhere."""
    others = set()
    for record in records:
        matches = [own.key_match for own in record.fields]
        exact = {match.field for match in matches if match.fit < Fit.LONGER}
        others |= {each.label for each in matches if each.fit >= Fit.LONGER and each.field in exact}
    for record in records:
        record.fields[:] = [own for own in record.fields if own.key_match.label not in others]


def _is_record(record: RecordLines, template: Template) -> bool:
    """Tell a form from a text in which one key happens to stand alone."""
    matches = [own.key_match for own in record.fields]
    n_fields = len({match.field for match in matches if match.fit < Fit.LONGER_BESIDE})
    return any(match.fit in WITH_COLON for match in matches) or n_fields >= min(
        2, len(template.fields)
    )
