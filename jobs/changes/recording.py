"""Fill `changes`, by comparing the ledger with what it was when the run began.

So it does not matter which run wrote a shard: the changes of one that was killed are recorded by
the run that takes its shards over.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from tablemill import sql
from tablemill.engine.arrays import Array
from tablemill.jobs.changes.comparison import Difference, TableText, compare_tables
from tablemill.jobs.changes.listing import KEPT_DAYS
from tablemill.jobs.interpreter import collector_paused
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
            with collector_paused():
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
    listed = _read(shard, "tables", TABLE_COLUMNS, doc_ids).sort_by("number")
    cells = _read(shard, "cells", ["table_id", "row", "col", "text", "stored_text"], doc_ids)
    stored, texts = _stored_numbers(cells), iter(_texts_by_column(listed, cells))
    tables = defaultdict(list)
    for table in listed.to_pylist():
        columns = tuple(tuple(islice(texts, table["n_rows"])) for _ in table["header"])
        table |= {"header": tuple(table["header"]), "columns": columns}
        table["stored"] = stored[table["table_id"]]
        tables[table["doc_id"]].append(TableText._make(map(table.get, TableText._fields)))
    return tables


def _texts_by_column(tables: pa.Table, cells: pa.Table) -> Array:
    """List the text of every slot of the tables, column after column."""
    n_rows = tables["n_rows"].to_numpy().astype(np.int64)
    sizes = n_rows * pc.list_value_length(tables["header"]).to_numpy()
    owners = pc.index_in(cells["table_id"], tables["table_id"]).to_numpy()
    column_starts = (np.cumsum(sizes) - sizes)[owners] + cells["col"].to_numpy() * n_rows[owners]
    texts = np.full(sizes.sum(), "", object)
    texts[column_starts + cells["row"].to_numpy()] = cells["text"].fill_null("").to_numpy()
    return texts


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
