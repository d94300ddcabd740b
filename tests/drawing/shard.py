"""Documents that are drawn and read together, on first use.

The SQL costs much the same for one document as for a hundred, so a test module keeps one shard.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from tablemill.engine.extracted import Extracted
from tablemill.engine.pdf.extraction import extract_pages
from tablemill.engine.pdf.readers import open_pdf
from tablemill.engine.writers.table import TableRecord
from tablemill.jobs.stages.derive import derive
from tablemill.jobs.stages.relations import to_arrow
from tablemill.jobs.stages.table_records import table_records
from tests.drawing.pen import Pen, Rows

Drawing = Callable[[Pen], object]


class Shard:
    def __init__(self, reader: str = "pdfium") -> None:
        self.reader = reader
        self.sources: list[Path | Drawing] = []

    def add(self, source: Path | Drawing) -> "Document":
        """Add a file, or a function that draws one. Serves as a decorator."""
        self.sources.append(source)
        return Document(self, str(len(self.sources) - 1))

    def broken_table(self, upper: Rows, lower: Rows, widths: Sequence[float] = ()) -> "Document":
        return self.add(lambda pen: pen.broken_table(upper, lower, widths))

    @cached_property
    def relations(self) -> Mapping[str, pa.Table]:
        parts = [(str(k), extract(source, self.reader)) for k, source in enumerate(self.sources)]
        extracted = to_arrow(parts)
        return extracted | derive(extracted)

    @cached_property
    def tables(self) -> Mapping[str, list[TableRecord]]:
        return dict(table_records(self.relations))


@dataclass(frozen=True)
class Document:
    shard: Shard
    doc_id: str

    @property
    def tables(self) -> list[TableRecord]:
        return self.shard.tables.get(self.doc_id, [])

    @property
    def grids(self) -> list[list[list[str]]]:
        return [as_rows(table) for table in self.tables]

    @property
    def link(self) -> dict[str, Any]:
        [link] = self.rows_of("page_links")
        return link

    def rows_of(self, relation: str) -> list[dict[str, Any]]:
        return list(
            self.shard.relations[relation].filter(pc.field("doc_id") == self.doc_id).to_pylist()
        )


def extract(
    source: Path | Drawing, reader: str = "pdfium", pages: Iterable[int] | None = None
) -> Extracted:
    if isinstance(source, Path):
        with open_pdf(source, reader) as pdf:
            return extract_pages(pdf, pages or range(1, pdf.n_pages + 1), "all")
    with TemporaryDirectory() as folder:
        path = Path(folder, "drawn.pdf")
        pen = Pen(path)
        source(pen)
        pen.canvas.save()
        return extract(path, reader, pages)


def as_rows(table: TableRecord) -> list[list[str]]:
    """The table as `Pen.table` takes it. Fails unless its cells tile its grid."""
    slots = [
        (cell.row + down, cell.col + across, "^" if down else "<" if across else cell.text)
        for cell in table.cells
        for down in range(cell.row_span)
        for across in range(cell.col_span)
    ]
    texts = {(row, col): text for row, col, text in slots}
    assert len(slots) == len(texts) == table.n_rows * table.n_cols, "cells overlap or leave gaps"
    return [[texts[row, col] for col in range(table.n_cols)] for row in range(table.n_rows)]
