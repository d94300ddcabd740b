"""Mend the wrapped lines of fields, by handing each field to the score stage as a cell."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from tablemill.jobs.records.machine import Passage
from tablemill.jobs.relations import owners, places
from tablemill.jobs.stages.score import score_breaks
from tablemill.jobs.stages.workspace import Workspace
from tablemill.models.runtime import shipped

AS_CELLS = ("records/cell_lines", "records/fragment_cells", "records/fragments", "records/seams")


class Printed(NamedTuple):
    text: str
    raw_text: str  # with its printed line breaks


def mend(
    passages: Sequence[Passage], lines: pa.Table, workspace: Workspace, language_model: Path | None
) -> dict[Passage, Printed]:
    cells = owners([len(passage.lines) for passage in passages])
    own = lines.take([line.row for passage in passages for line in passage.lines])
    own = own.append_column("cell_id", [cells]).append_column("line", [places(cells)])
    workspace.add("field_lines", own)
    workspace.build((*AS_CELLS, "link/printed_cells", "score/line_breaks"))
    breaks = workspace.read("line_breaks")
    workspace.add("break_scores", score_breaks(breaks, shipped("line_breaks"), language_model))
    workspace.build(("score/line_joins", "records/mended_lines"))
    mended = iter(workspace.read("mended_lines")["text"].to_pylist())
    return {passage: _value(passage, mended) for passage in passages}


def _value(passage: Passage, mended: Iterator[str]) -> Printed:
    start = passage.opening.length
    text = "".join(islice(mended, len(passage.lines)))[start:].strip()
    raw_text = "\n".join(line.text for line in passage.lines)[start:].strip()
    if passage.opening.field.until == "key":
        return Printed(text, raw_text)
    paragraph = text.partition("\n")[0]
    return Printed(paragraph, paragraph)
