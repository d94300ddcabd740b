"""Fill `changes`, by comparing the ledger with what it was when the run began.

So it does not matter which run wrote a shard: the changes of one that was killed are recorded by
the run that takes its shards over.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from tablemill import sql
from tablemill.jobs.changes.comparison import Difference, TableText, compare_tables
from tablemill.jobs.changes.listing import KEPT_DAYS
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.shards import relation_file

BATCH_ROWS = 50_000
TABLE_COLUMNS = ["doc_id", "table_id", "number", "sheet", "caption", "unit", "header", "n_rows"]


class ChangeLog:
    """Make one before the ledger changes, and call `record` before shards are merged."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._execute("views/changes")
        self._execute("changes/earlier")

    def record(self, now: datetime) -> None:
        self._execute("changes/expire", now=now, days=KEPT_DAYS)
        for old_shard, new_shard, doc_ids in self._execute("changes/redone"):
            self._compare(old_shard, new_shard, doc_ids)
        self._execute("changes/enter_documents", run=self._ledger.run)

    def _compare(self, old_shard: str | None, new_shard: str, doc_ids: list[str]) -> None:
        shards = self._ledger.store.shards
        try:
            old = _read_tables(shards / old_shard, doc_ids) if old_shard else {}
        except (OSError, pa.ArrowInvalid):
            return  # they were converted again because that shard is lost or damaged
        new = _read_tables(shards / new_shard, doc_ids)
        found = (
            (doc_id, *difference)
            for doc_id in doc_ids
            for difference in compare_tables(old.get(doc_id, []), new.get(doc_id, []))
        )
        while batch := list(islice(found, BATCH_ROWS)):
            columns = [pa.array(column) for column in zip(*batch, strict=True)]
            self._ledger.db.register(
                "differences", pa.table(columns, ["doc_id", *Difference._fields])
            )
            self._execute("changes/enter_differences", run=self._ledger.run)
            self._ledger.db.unregister("differences")

    def _execute(self, name: str, **parameters: object) -> list[tuple[str, str, list[str]]]:
        return self._ledger.db.execute(sql.text(name), parameters).fetchall()


def _read_tables(shard: Path, doc_ids: Sequence[str]) -> dict[str, list[TableText]]:
    cells = _read(shard, "cells", ["table_id", "row", "col", "text", "stored_text"], doc_ids)
    stored = _stored_numbers(cells)
    gathered = cells.group_by("table_id", use_threads=False).aggregate(
        [(name, "list") for name in ("row", "col", "text")]
    )
    places = {key: place for place, key in enumerate(gathered["table_id"].to_pylist())}
    tables = defaultdict(list)
    for table in _read(shard, "tables", TABLE_COLUMNS, doc_ids).sort_by("number").to_pylist():
        columns = [[""] * table["n_rows"] for _ in table["header"]]
        own = (
            gathered[f"{name}_list"][places[table["table_id"]]] for name in ("row", "col", "text")
        )
        for row, col, text in zip(*(each.values.to_pylist() for each in own), strict=True):
            columns[col][row] = text or ""
        table |= {"header": tuple(table["header"]), "columns": tuple(map(tuple, columns))}
        table["stored"] = stored[table["table_id"]]
        tables[table["doc_id"]].append(TableText._make(map(table.get, TableText._fields)))
    return tables


def _stored_numbers(cells: pa.Table) -> dict[str, dict[tuple[int, int], str]]:
    """Return each table's stored numbers, by row and column."""
    numbers: dict[str, dict[tuple[int, int], str]] = defaultdict(dict)
    if "stored_text" in cells.column_names:  # an earlier release's shards lack it
        formatted = cells.drop_columns("text").drop_null()
        for table_id, row, col, number in zip(*formatted.to_pydict().values(), strict=True):
            numbers[table_id][row, col] = number
    return numbers


def _read(shard: Path, name: str, columns: list[str], doc_ids: Sequence[str]) -> pa.Table:
    with relation_file(shard, name).open("rb") as file:  # Arrow opens only UTF-8 paths itself
        names = pq.read_schema(file).names
        present = [column for column in columns if column in names]
        return pq.read_table(file, columns=present, filters=pc.field("doc_id").isin(doc_ids))
