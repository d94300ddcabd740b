"""The stages join on ids at every step, and are a tenth faster when these are integers."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

TABLE_IDS = ("table_id", "from_table_id", "to_table_id")


class Numbering:
    """Numbers a shard's documents in the order of their ids."""

    def __init__(self, relations: Iterable[pa.Table]) -> None:
        chunks = [chunk for rows in relations for chunk in rows["doc_id"].chunks]
        self._doc_ids = pc.unique(pa.chunked_array(chunks, pa.string())).sort()

    def numbered(self, rows: pa.Table) -> pa.Table:
        return _with(rows, "doc_id", pc.index_in(rows["doc_id"], self._doc_ids))

    def named(self, rows: pa.Table, tables: pa.Table) -> pa.Table:
        """With the ids that users see. `tables` is that relation, still numbered."""
        owners, numbers = self._doc_ids.take(tables["doc_id"]), tables["number"].cast(pa.string())
        names = pc.binary_join_element_wise(owners, numbers, "-")
        for column in set(TABLE_IDS) & set(rows.column_names):
            rows = _with(rows, column, names.take(pc.index_in(rows[column], tables["table_id"])))
        return _with(rows, "doc_id", self._doc_ids.take(rows["doc_id"]))


def _with(rows: pa.Table, name: str, column: pa.ChunkedArray) -> pa.Table:
    return rows.set_column(rows.column_names.index(name), name, column)
