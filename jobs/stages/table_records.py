"""Turn the catalog's rows into the records that the writers take."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from itertools import chain, groupby, islice, repeat
from operator import itemgetter
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from tablemill.engine.writers.table import CellRecord, CellValue, TableRecord
from tablemill.jobs.interpreter import collector_paused

BATCH_ROWS = 20_000  # cells that are Python objects at one time, beyond the current document's
READING_COLUMNS = ("value", "value_unit", "date", "stored_text")
# All that the records are made from, in `tables` and in `cells`.
COLUMNS = ("doc_id", "table_id", "runs", "is_hidden", *TableRecord._fields, *CellRecord._fields)

Record = TypeVar("Record", bound=tuple[Any, ...])
Converter = Callable[[pa.RecordBatch], list[Record]]


def table_records(
    derived: Mapping[str, pa.Table], with_readings: bool = False
) -> Iterator[tuple[str, list[TableRecord]]]:
    """Yield each document's id and tables. `tables` and `cells` must be in the same order.

    Readings are slow to make, and few writers use them.
    """
    cells = cells_by_table(derived["cells"], partial(_cells, with_readings=with_readings))
    for doc_id, rows in groupby(derived["tables"].to_pylist(), itemgetter("doc_id")):
        facts = (row | {"cells": next(cells) if row["n_rows"] else []} for row in rows)
        yield doc_id, [TableRecord._make(map(fact.get, TableRecord._fields)) for fact in facts]


def cells_by_table(cells: pa.Table, convert: Converter[Record]) -> Iterator[Sequence[Record]]:
    start = 0
    counts = pc.value_counts(cells["table_id"]).field("counts").to_pylist()
    for is_long, run in groupby(counts, lambda count: count > BATCH_ROWS):
        sizes = list(run)
        records = iter(LazyRecords(cells.slice(start, sum(sizes)), convert))
        for size in sizes:
            yield (
                LazyRecords(cells.slice(start, size), convert)
                if is_long
                else [*islice(records, size)]
            )
            start += size


class LazyRecords(Sequence[Record]):
    """Rows that become Python objects only when something goes through them."""

    def __init__(self, rows: pa.Table, convert: Converter[Record]) -> None:
        self._rows, self._convert = rows, convert

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Record]:
        return chain.from_iterable(map(self._convert, self._rows.to_batches(BATCH_ROWS)))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(LazyRecords(self._rows[index], self._convert))
        return self[index:][0] if index < 0 else self[index : index + 1][0]


def records_of(kind: type[Record], columns: Iterable[Iterable[object]]) -> list[Record]:
    """Make named tuples from the values of each field, with no Python call for each."""
    with collector_paused():
        return list(map(tuple.__new__, repeat(kind), zip(*columns, strict=True)))


def decimals(column: pa.Array) -> list[Decimal | None]:
    """Convert a column to Decimals, three times as fast as Arrow does."""
    return [digits and Decimal(digits) for digits in column.cast(pa.string()).to_pylist()]


def _cells(batch: pa.RecordBatch, with_readings: bool) -> list[CellRecord]:
    runs = batch["runs"].to_pylist()
    made = {
        "run_lengths": [found and [run["length"] for run in found] for found in runs],
        "run_styles": [found and [run["style"] for run in found] for found in runs],
        "reading": _readings(batch) if with_readings else [None] * len(batch),
    }
    columns = (made[name] if name in made else _values(batch, name) for name in CellRecord._fields)
    return records_of(CellRecord, columns)


def _readings(batch: pa.RecordBatch) -> list[CellValue | None]:
    values, days = decimals(batch["value"]), batch["date"].to_pylist()
    figures = [day if value is None else value for value, day in zip(values, days, strict=True)]
    units, stored = _values(batch, "value_unit"), _values(batch, "stored_text")
    readings = records_of(CellValue, [figures, units, stored])
    return [None if reading.value is None else reading for reading in readings]


def _values(batch: pa.RecordBatch, name: str) -> list[Any]:
    """Return a column's values. They are None where an earlier release's rows lack the column."""
    return batch[name].to_pylist() if name in batch.schema.names else [None] * len(batch)
