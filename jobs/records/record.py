"""A record: one value for each field, and an account of whatever else was printed for it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablemill.jobs.records.lines import Line
from tablemill.jobs.records.template import Field, Template
from tablemill.jobs.records.values import Reading, Value


class Statement(NamedTuple):
    """One printing of a field."""

    field: Field
    page: int
    raw_text: str
    reading: Reading


class Reject(NamedTuple):
    field: str
    page: int
    raw_text: str | None
    reason: str


class Record(NamedTuple):
    record_id: str
    template: Template
    page: int
    top: float
    values: dict[str, Value | None]  # by column
    rejects: list[Reject]


def settle(
    record_id: str, template: Template, start: Line, statements: Sequence[Statement]
) -> Record:
    record = Record(record_id, template, start.page, start.top, {}, [])
    for field in template.fields:
        own = [statement for statement in statements if statement.field is field]
        kept = _first_value(own)
        record.values.update(zip(field.columns, (kept.value, kept.unit), strict=False))
        record.rejects.extend(_rejects(own, kept))
        if field.required and not any(statement.raw_text for statement in own):
            record.rejects.append(Reject(field.name, start.page, None, "is required, but missing"))
    return record


def _first_value(statements: Sequence[Statement]) -> Reading:
    readings = (statement.reading for statement in statements)
    return next((found for found in readings if found.value is not None), Reading(None))


def _rejects(statements: Sequence[Statement], kept: Reading) -> Iterator[Reject]:
    for field, page, raw_text, reading in statements:
        if raw_text and reading != kept:
            reason = reading.fault or "is given again, with another value"
            yield Reject(field.name, page, raw_text, reason)
