"""Turn the catalog's rows into the records that the writers take."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from tablemill.engine.writers.table import Cell, Reading, Table

BATCH_ROWS = 20_000  # cells that are Python objects at one time, beyond the current document's
READING_COLUMNS = ("value", "value_unit", "date")
# All that the records are made from, in `tables` and in `cells`.
COLUMNS = ["doc_id", "table_id", "runs", *READING_COLUMNS, *Table._fields, *Cell._fields]


def table_records(
    derived: Mapping[str, pa.Table], with_readings: bool = False
) -> Iterator[tuple[str, list[Table]]]:
    """Each document's id and tables. `tables` and `cells` must list tables in the same order."""
    cells = _cells_by_table(derived["cells"], with_readings)
    for doc_id, rows in groupby(derived["tables"].to_pylist(), lambda row: row["doc_id"]):
        facts = ({name: row.get(name) for name in Table._fields} for row in rows)
        yield doc_id, [Table._make((fact | {"cells": next(cells)}).values()) for fact in facts]


class LazyCells(Sequence[Cell]):
    """The cells of a long table. They become Python objects only if a writer goes through them."""

    def __init__(self, rows: pa.Table, with_readings: bool) -> None:
        self._rows, self._with_readings = rows, with_readings

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Cell]:
        return cell_records(self._rows, self._with_readings)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(cell_records(self._rows[index], self._with_readings))
        return self[index:][0] if index < 0 else self[index : index + 1][0]


def _cells_by_table(cells: pa.Table, with_readings: bool) -> Iterator[Sequence[Cell]]:
    start = 0
    counts = pc.value_counts(cells["table_id"]).field("counts").to_pylist()
    for is_long, run in groupby(counts, lambda count: count > BATCH_ROWS):
        sizes = list(run)
        records = cell_records(cells.slice(start, sum(sizes)), with_readings)
        for size in sizes:
            own = cells.slice(start, size) if is_long else None
            yield list(islice(records, size)) if own is None else LazyCells(own, with_readings)
            start += size


def cell_records(cells: pa.Table, with_readings: bool = False) -> Iterator[Cell]:
    """Readings are slow to make, and few writers use them."""
    for batch in cells.to_batches(BATCH_ROWS):
        runs = batch["runs"].to_pylist()
        columns = {
            "run_lengths": [found and [run["length"] for run in found] for found in runs],
            "run_styles": [found and [run["style"] for run in found] for found in runs],
            "reading": _readings(batch) if with_readings else [None] * len(batch),
        }
        for name in set(Cell._fields) - set(columns):
            columns[name] = batch[name].to_numpy(zero_copy_only=False).tolist()
        yield from map(Cell._make, zip(*(columns[name] for name in Cell._fields), strict=True))


def _readings(batch: pa.RecordBatch) -> list[Reading | None]:
    rows = zip(*(batch[name].to_pylist() for name in READING_COLUMNS), strict=True)
    return [
        day and Reading(day) if value is None else Reading(value, unit) for value, unit, day in rows
    ]
