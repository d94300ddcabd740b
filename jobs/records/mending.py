"""Mend the wrapped lines of fields, by handing each field to the score stage as a cell."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from tablemill.jobs.records.lines import hanging
from tablemill.jobs.records.machine import Passage
from tablemill.jobs.stages.score import score_breaks
from tablemill.jobs.stages.steps import StepRunner
from tablemill.models.runtime import shipped

AS_CELLS = (
    "records/cell_lines",
    "records/fragment_cells",
    "records/fragments",
    "records/facing_cells",
)
MEMBER = pa.struct(
    dict.fromkeys(["row", "cell_id", "line"], pa.int64())
    | dict.fromkeys(["holds_key", "in_column"], pa.bool_())
)


class Printed(NamedTuple):
    text: str
    raw_text: str  # with its printed line breaks


def mend(
    passages: Sequence[Passage], lines: pa.Table, workspace: StepRunner, language_model: Path | None
) -> dict[Passage, Printed]:
    members = pa.Table.from_struct_array(pa.array(list(_members(passages)), MEMBER))
    workspace.add("members", members)
    workspace.add("member_lines", lines.take(members["row"]))
    workspace.build(("records/field_lines", *AS_CELLS, "score/printed_cells", "score/line_breaks"))
    breaks = workspace.read("line_breaks")
    workspace.add("break_scores", score_breaks(breaks, shipped("line_breaks"), language_model))
    workspace.build(("score/line_joins", "records/mended_lines"))
    mended = iter(workspace.read("mended_lines")["text"].to_pylist())
    return {passage: _printed(passage, mended) for passage in passages}


def _members(passages: Sequence[Passage]) -> Iterator[tuple[int, int, int, bool, bool]]:
    for cell_id, passage in enumerate(passages):
        column = hanging(passage.below, passage.key, passage.opening.length)
        last_in_column = column[-1].row if column else -1
        for n, line in enumerate(passage.lines):
            yield line.row, cell_id, n, line is passage.key, line.row <= last_in_column


def _printed(passage: Passage, mended: Iterator[str]) -> Printed:
    text = "".join(_without_key(passage, mended)).strip()
    if passage.opening.field.until == "paragraph":
        paragraph = text.partition("\n")[0]
        return Printed(paragraph, paragraph)
    return Printed(text, "\n".join(_without_key(passage, (line.text for line in passage.lines))))


def _without_key(passage: Passage, texts: Iterable[str]) -> Iterator[str]:
    """Takes one of `texts` for each of the passage's lines."""
    for line, text in zip(passage.lines, texts, strict=False):
        yield text[passage.opening.length :] if line is passage.key else text
