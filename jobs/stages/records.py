"""Turn the catalog's rows into the records that the writers take."""

from collections.abc import Iterator, Mapping
from itertools import groupby, islice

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
    cells = cell_records(derived["cells"], with_readings)
    counts = {
        found["values"]: found["counts"]
        for found in pc.value_counts(derived["cells"]["table_id"]).to_pylist()
    }
    for doc_id, rows in groupby(derived["tables"].to_pylist(), lambda row: row["doc_id"]):
        yield (
            doc_id,
            [
                Table(
                    **{name: row[name] for name in Table._fields if name != "cells"},
                    cells=list(islice(cells, counts[row["table_id"]])),
                )
                for row in rows
            ],
        )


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
