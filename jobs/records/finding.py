"""Find a shard's records, each with one value for each field and a list of what was rejected."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from tablemill.engine.extracted import Spreadsheet
from tablemill.engine.sheets.relations import SHEET_SCHEMAS
from tablemill.jobs.records.keys import Fit
from tablemill.jobs.records.lines import TextLine
from tablemill.jobs.records.splitting import FieldLines, RecordLines, split_into_records
from tablemill.jobs.records.template import Field, Template
from tablemill.jobs.records.values import (
    FieldText,
    TypedValue,
    Value,
    join_wrapped_lines,
    read_values,
)
from tablemill.jobs.stages.relations import sheet_relation
from tablemill.jobs.stages.steps import StepRunner

LinesOfRecords = dict[tuple[str, Template], list[RecordLines]]

STRUCK_OUT = TypedValue(None, fault="is struck out")


class PrintedField(NamedTuple):
    """One place where a field is printed."""

    field: Field
    page: int
    raw_text: str
    typed: TypedValue
    fit: Fit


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


def build_record(
    record_id: str, template: Template, start: TextLine, printings: Sequence[PrintedField]
) -> Record:
    record = Record(record_id, template, start.page, start.top, {}, [])
    for field in template.fields:
        own = _best_fitting([printing for printing in printings if printing.field is field])
        kept = _first_value(own)
        record.values.update(zip(field.columns, (kept.value, kept.unit), strict=False))
        record.rejects.extend(_rejects(own, kept))
        if field.required and not any(printing.raw_text for printing in own):
            record.rejects.append(Reject(field.name, start.page, None, "is required, but missing"))
    return record


def _best_fitting(printings: Sequence[PrintedField]) -> list[PrintedField]:
    """Keep the printings whose labels fit as well as the best one with a value, struck or not."""
    fits = (own.fit for own in printings if own.typed.value is not None or own.typed is STRUCK_OUT)
    best = min(fits, default=max(Fit))
    return [printing for printing in printings if printing.fit <= best]


def _first_value(printings: Sequence[PrintedField]) -> TypedValue:
    typed_values = (printing.typed for printing in printings)
    return next((found for found in typed_values if found.value is not None), TypedValue(None))


def _rejects(printings: Sequence[PrintedField], kept: TypedValue) -> Iterator[Reject]:
    for field, page, raw_text, typed, _ in printings:
        if raw_text and typed != kept:
            reason = typed.fault or "is given again, with another value"
            yield Reject(field.name, page, raw_text, reason)


def sheet_lines(workbooks: Sequence[tuple[str, Spreadsheet]]) -> pa.Table:
    """Give the cells of workbooks, each with its document's id, the form of `text_lines`."""
    with StepRunner({name: sheet_relation(name, workbooks) for name in SHEET_SCHEMAS}) as steps:
        steps.build(["records/sheet_lines"])
        return steps.read("sheet_lines")


def find_records(
    lines: pa.Table, templates: Mapping[str, Sequence[Template]], language_model: Path | None
) -> dict[str, list[Record]]:
    """Find each document's records. `lines` is `text_lines`, and `templates` is by document id."""
    found = {
        (doc_id, template): split_into_records(own, template)
        for doc_id, own in _by_document(lines)
        for template in templates[doc_id]
    }
    printings = _printed_fields(found, lines, language_model) if any(found.values()) else {}
    records: dict[str, list[Record]] = defaultdict(list)
    for (doc_id, template), found_records in found.items():
        for record_lines in found_records:
            record_id = f"{doc_id}-r{len(records[doc_id]) + 1}"
            own = [printings[field_lines] for field_lines in record_lines.fields]
            records[doc_id].append(build_record(record_id, template, record_lines.start, own))
    return records


def _by_document(lines: pa.Table) -> Iterator[tuple[str, list[TextLine]]]:
    start = 0
    stored = [name for name in TextLine._fields[1:] if name not in TextLine._field_defaults]
    for entry in pc.value_counts(lines["doc_id"]).to_pylist():
        own = lines.slice(start, entry["counts"])
        columns = (own[name].to_numpy().tolist() for name in stored)
        yield entry["values"], list(map(TextLine, count(start), *columns))
        start += len(own)


def _printed_fields(
    found: LinesOfRecords, lines: pa.Table, language_model: Path | None
) -> dict[FieldLines, PrintedField]:
    by_field: dict[tuple[Template, Field], list[FieldLines]] = defaultdict(list)
    for (_, template), records in found.items():
        for field_lines in (each for record in records for each in record.fields):
            by_field[template, field_lines.key_match.field].append(field_lines)
    printings: dict[FieldLines, PrintedField] = {}
    with StepRunner({}) as steps:
        every = [field_lines for fields in by_field.values() for field_lines in fields]
        printed = join_wrapped_lines(every, lines, steps, language_model)
        for (template, field), fields in by_field.items():
            texts = {printed[field_lines].text for field_lines in fields} - {""}
            typed_values = read_values(texts, field, template, steps)
            printings |= {own: _printed_field(own, printed[own], typed_values) for own in fields}
    return printings


def _printed_field(
    field_lines: FieldLines, printed: FieldText, typed_values: Mapping[str, TypedValue]
) -> PrintedField:
    field, _, aside, fit, _ = field_lines.key_match
    typed = typed_values.get(printed.text, TypedValue(None))
    if any(line.is_struck for line in field_lines.lines):
        typed = STRUCK_OUT
    elif field.type == "number" and not typed.unit:
        typed = typed._replace(unit=aside)
    return PrintedField(field, field_lines.key.page, printed.raw_text, typed, fit)
