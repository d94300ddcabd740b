"""Join the wrapped lines of each field, and convert its text to a typed value."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from tablemill import sql
from tablemill.engine.writers.numbers import plain_digits
from tablemill.jobs.records.lines import hanging
from tablemill.jobs.records.splitting import FieldLines
from tablemill.jobs.records.template import Field, Template
from tablemill.jobs.stages.score import joining_steps
from tablemill.jobs.stages.steps import StepRunner
from tablemill.jobs.user_files import value_group

AS_CELLS = (
    "records/cell_lines",
    "records/fragment_cells",
    "records/fragments",
    "records/facing_cells",
)
MEMBER = pa.struct(
    dict.fromkeys(["row", "cell_id", "line"], pa.int64())
    | dict.fromkeys(["holds_key", "in_column"], pa.bool_())
    | {"text": pa.string()}
)
SEPARATORS = " |·•,;，；"  # between two fields on one line

Value = str | int | Decimal | date


class FieldText(NamedTuple):
    text: str
    raw_text: str  # with its printed line breaks


def join_wrapped_lines(
    fields: Sequence[FieldLines], lines: pa.Table, steps: StepRunner, language_model: Path | None
) -> dict[FieldLines, FieldText]:
    """Join each field's wrapped lines, by handing the field to the score stage as a cell."""
    members = pa.Table.from_struct_array(pa.array(list(_members(fields)), MEMBER))
    steps.add("members", members)
    steps.add("member_lines", lines.drop_columns("text").take(members["row"]))
    steps.build(("records/field_lines", *AS_CELLS, "score/printed_cells", "score/line_breaks"))
    steps.build((*joining_steps(language_model), "records/mended_lines"))
    mended = iter(steps.read("mended_lines")["text"].to_pylist())
    return {field_lines: _printed(field_lines, mended) for field_lines in fields}


def _members(fields: Sequence[FieldLines]) -> Iterator[tuple[int, int, int, bool, bool, str]]:
    for cell_id, field_lines in enumerate(fields):
        lower = (
            line for line in field_lines.below if line.band != field_lines.key.band or line.frame
        )
        column = hanging(lower, field_lines.key, field_lines.key_match.length)
        last_in_column = column[-1].row if column else -1
        for n, line in enumerate(field_lines.lines):
            yield (
                line.row,
                cell_id,
                n,
                line is field_lines.key,
                line.row <= last_in_column,
                line.text,
            )


def _printed(field_lines: FieldLines, mended: Iterator[str]) -> FieldText:
    text = (
        "".join(_without_key(field_lines, mended))
        .strip()
        .rstrip(SEPARATORS * field_lines.is_cut_short)
    )
    field, lines = field_lines.key_match.field, field_lines.lines
    if field.type in ("number", "integer") and not field.pattern and lines and lines[0].figure:
        return FieldText(lines[0].figure, text)
    if field.until == "paragraph":
        paragraph = text.partition("\n")[0]
        return FieldText(paragraph, paragraph)
    return FieldText(
        text, "\n".join(_without_key(field_lines, (line.text for line in field_lines.lines)))
    )


def _without_key(field_lines: FieldLines, texts: Iterable[str]) -> Iterator[str]:
    """Take one of `texts` for each of the field's lines, and cut the key off."""
    for line, text in zip(field_lines.lines, texts, strict=False):
        yield text[field_lines.key_match.length :] if line is field_lines.key else text


class TypedValue(NamedTuple):
    value: Value | None
    unit: str | None = None
    fault: str | None = None


def read_values(
    texts: Collection[str], field: Field, template: Template, steps: StepRunner
) -> dict[str, TypedValue]:
    if not texts or (field.type == "text" and not field.pattern):
        return {text: TypedValue(text) for text in texts}
    steps.db.register("printed", pa.table({"printed": list(texts)}))
    picking = {"pattern": field.pattern or "(?s).*", "part": value_group(field.pattern)}
    steps.db.execute(sql.text("records/picked"), picking)
    query, parameters = _conversion(field, template)
    rows = steps.db.execute(sql.text(f"records/{query}"), parameters).fetchall()
    typed_values = {
        text: TypedValue(
            int(value) if field.type == "integer" and not fault else value, unit, fault
        )
        for text, value, unit, fault in rows
    }
    unmatched = TypedValue(None, fault="does not match the pattern")
    return {text: typed_values.get(text, unmatched) for text in texts}


def _conversion(field: Field, template: Template) -> tuple[str, dict[str, object]]:
    if field.format:
        return "formatted_dates", {"format": field.format}
    if field.type in ("number", "integer"):
        return "numbers", {"mark": template.decimal_mark, "is_whole": field.type == "integer"}
    return f"{field.type}s", {}


def value_text(value: Value) -> str:
    """Spell a value so that DuckDB casts it back to the same."""
    return plain_digits(value) if isinstance(value, Decimal) else str(value)
