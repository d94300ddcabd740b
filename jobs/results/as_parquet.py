"""Parquet through Arrow: DuckDB's own writer would turn a sum of integers into a double."""

from typing import IO

import pyarrow.parquet as pq
from duckdb import DuckDBPyRelation

from tablemill.jobs.results.values import distinct

GROUP_ROWS = 122_880  # as in DuckDB's own files


def write_parquet(relation: DuckDBPyRelation, file: IO[bytes]) -> None:
    names = distinct(relation.columns)
    batches = relation.to_arrow_reader(GROUP_ROWS)
    schema = batches.schema.empty_table().rename_columns(names).schema
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        for batch in batches:
            writer.write_batch(batch.rename_columns(names))
