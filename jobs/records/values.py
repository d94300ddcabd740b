"""From a field's printed text to its typed value."""

from collections.abc import Collection
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import pyarrow as pa

from tablemill import sql
from tablemill.jobs.patterns import value_group
from tablemill.jobs.records.template import Field, Template
from tablemill.jobs.stages.steps import StepRunner

Value = str | int | Decimal | date


class Reading(NamedTuple):
    value: Value | None
    unit: str | None = None
    fault: str | None = None


def read_values(
    texts: Collection[str], field: Field, template: Template, workspace: StepRunner
) -> dict[str, Reading]:
    if not texts or (field.type == "text" and not field.pattern):
        return {text: Reading(text) for text in texts}
    workspace.db.register("printed", pa.table({"printed": list(texts)}))
    picking = {"pattern": field.pattern or "(?s).*", "part": value_group(field.pattern)}
    workspace.db.execute(sql.text("records/picked"), picking)
    query, parameters = _conversion(field, template)
    rows = workspace.db.execute(sql.text(f"records/{query}"), parameters).fetchall()
    readings = {
        text: Reading(int(value) if field.type == "integer" and not fault else value, unit, fault)
        for text, value, unit, fault in rows
    }
    unmatched = Reading(None, fault="does not match the pattern")
    return {text: readings.get(text, unmatched) for text in texts}


def _conversion(field: Field, template: Template) -> tuple[str, dict[str, object]]:
    if field.format:
        return "formatted_dates", {"format": field.format}
    if field.type in ("number", "integer"):
        return "numbers", {"mark": template.decimal_mark, "is_whole": field.type == "integer"}
    return f"{field.type}s", {}


def as_text(value: Value) -> str:
    """What DuckDB casts back to the same value."""
    if isinstance(value, Decimal):
        return f"{value:f}".rstrip("0").removesuffix(".")  # it has ten places
    return str(value)
