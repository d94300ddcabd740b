"""The catalog's rows for one document, as the tables that `tablemill.read` returns."""

from collections.abc import Mapping
from dataclasses import fields

import pyarrow as pa

from tablemill.jobs.results.cell import Cell
from tablemill.jobs.results.table import Table, Tables
from tablemill.jobs.stages.records import (
    cells_by_table,
    collector_paused,
    decimals,
    records_of,
    table_records,
)


def tables_of(derived: Mapping[str, pa.Table]) -> Tables:
    stored = [each.name for each in fields(Table) if each.name in derived["tables"].column_names]
    facts = derived["tables"].select(stored).to_pylist()
    cells = cells_by_table(derived["cells"], _cells)
    printed = (table for _, tables in table_records(derived) for table in tables)
    with collector_paused():
        return Tables(Table(**row, cells=[*next(cells)], _printed=next(printed)) for row in facts)


def _cells(batch: pa.RecordBatch) -> list[Cell]:
    columns = (
        decimals(batch[name]) if name == "value" else batch[name].to_pylist()
        for name in Cell._fields
    )
    return records_of(Cell, columns)
