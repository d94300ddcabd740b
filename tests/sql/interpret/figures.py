"""Documents given as columns of text, all typed by the real steps in one pass."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pyarrow as pa

from tablemill.jobs.stages.interpret import VALUE_STEPS
from tablemill.jobs.stages.relations import RUN
from tablemill.jobs.stages.steps import StepRunner

Table = dict[str, Sequence[str]]
Place = tuple[str, int, int]


@dataclass
class Figures:
    cells: list[dict[str, object]] = field(default_factory=list)

    def add(self, *tables: Table) -> list[Place]:
        """Add a document, and return the places of the body of its first table's last column."""
        doc_id = str(len(self.cells))
        self.cells += [
            {"doc_id": doc_id, "table_id": f"{doc_id}-{number}", "row": row, "col": col}
            | {"col_span": 1, "text": text, "column_name": name, "is_header": row == 0}
            | {"is_typed": False}
            for number, table in enumerate(tables)
            for col, (name, texts) in enumerate(table.items())
            for row, text in enumerate([name, *texts])
        ]
        *others, last = tables[0].values()
        return [(f"{doc_id}-0", row + 1, len(others)) for row in range(len(last))]

    def read(self, places: list[Place]) -> list[str | None]:
        """Each cell as its date, or as its value followed by its unit."""
        return [self.typed.get(place) for place in places]

    @cached_property
    def typed(self) -> dict[Place, str]:
        cells = pa.Table.from_pylist(self.cells)
        cells = cells.append_column("runs", pa.nulls(len(cells), pa.list_(RUN)))
        no_lines = cells.select(["doc_id", "text"]).slice(0, 0)
        relations = {"named_cells": cells, "extra_lines": no_lines, "sheet_lines": no_lines}
        with StepRunner(relations) as workspace:
            workspace.build(VALUE_STEPS)
            rows = workspace.db.sql("from cell_values where not is_ambiguous").fetchall()
        return {
            (table_id, row, col): (
                str(date)
                if date
                else f"{f'{value:f}'.rstrip('0').rstrip('.')} {unit or ''}".strip()
            )
            for _, table_id, row, col, value, unit, date, _ in rows
        }
