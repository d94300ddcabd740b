"""A shard's records: its lines are dealt out, mended and typed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from tablemill.jobs.records.lines import Line
from tablemill.jobs.records.machine import Passage, Stretch, find_stretches
from tablemill.jobs.records.mending import Printed, mend
from tablemill.jobs.records.record import Record, Statement, settle
from tablemill.jobs.records.template import Field, Template
from tablemill.jobs.records.values import Reading, read_values
from tablemill.jobs.stages.steps import StepRunner

Stretches = dict[tuple[str, Template], list[Stretch]]


def find_records(
    lines: pa.Table, templates: Mapping[str, Sequence[Template]], language_model: Path | None
) -> dict[str, list[Record]]:
    """By document. `lines` is `text_lines`, and `templates` are those of each document."""
    found = {
        (doc_id, template): find_stretches(own, template)
        for doc_id, own in _by_document(lines)
        for template in templates[doc_id]
    }
    statements = _statements(found, lines, language_model) if any(found.values()) else {}
    records: dict[str, list[Record]] = defaultdict(list)
    for (doc_id, template), stretches in found.items():
        for stretch in stretches:
            record_id = f"{doc_id}-r{len(records[doc_id]) + 1}"
            own = [statements[passage] for passage in stretch.passages]
            records[doc_id].append(settle(record_id, template, stretch.start, own))
    return records


def _by_document(lines: pa.Table) -> Iterator[tuple[str, list[Line]]]:
    start = 0
    for entry in pc.value_counts(lines["doc_id"]).to_pylist():
        own = lines.slice(start, entry["counts"])
        columns = (own[name].to_numpy().tolist() for name in Line._fields[1:])
        yield entry["values"], list(map(Line._make, zip(count(start), *columns)))
        start += len(own)


def _statements(
    found: Stretches, lines: pa.Table, language_model: Path | None
) -> dict[Passage, Statement]:
    by_field: dict[tuple[Template, Field], list[Passage]] = defaultdict(list)
    for (_, template), stretches in found.items():
        for passage in (passage for stretch in stretches for passage in stretch.passages):
            by_field[template, passage.opening.field].append(passage)
    statements: dict[Passage, Statement] = {}
    with StepRunner({}) as workspace:
        every = [passage for passages in by_field.values() for passage in passages]
        printed = mend(every, lines, workspace, language_model)
        for (template, field), passages in by_field.items():
            texts = {printed[passage].text for passage in passages} - {""}
            readings = read_values(texts, field, template, workspace)
            statements |= {own: _statement(own, printed[own], readings) for own in passages}
    return statements


def _statement(passage: Passage, printed: Printed, readings: Mapping[str, Reading]) -> Statement:
    field, _, aside = passage.opening
    reading = readings.get(printed.text, Reading(None))
    if field.type == "number" and not reading.unit:
        reading = reading._replace(unit=aside)
    return Statement(field, passage.key.page, printed.raw_text, reading)
