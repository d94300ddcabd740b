"""A shard: a folder with one Parquet file for each relation, for a batch of whole documents."""

import os
from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from tablemill.jobs.store.workspace import Workspace

ATTEMPTS = "attempts"  # what happened to each document; the ledger is brought up to date from it
ROW_GROUP_ROWS = 1 << 16  # finding one document reads one group
# Dictionaries and statistics for every column would double the time of writing.
FREE_TEXTS = ("text", "raw_text")
SOUGHT_COLUMNS = ["doc_id", "table_id", "page", "row"]


class ShardDraft:
    """Invisible until `commit` renames it into place, after which it never changes."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.fresh_path()
        self._destination = workspace.store.shards / self._folder.name
        self._folder.mkdir()

    def write(self, relations: Mapping[str, pa.Table]) -> None:
        for name, rows in relations.items():
            with relation_file(self._folder, name).open("wb") as file:
                pq.write_table(
                    rows,
                    file,
                    ROW_GROUP_ROWS,
                    use_dictionary=_repetitive(rows.schema),
                    write_statistics=SOUGHT_COLUMNS,
                )
                file.flush()
                os.fsync(file.fileno())

    def commit(self) -> Path:
        return self._folder.rename(self._destination)


def _repetitive(schema: pa.Schema) -> list[str]:
    return [
        each.name for each in schema if each.type == pa.string() and each.name not in FREE_TEXTS
    ]


def relation_file(shard: Path, name: str) -> Path:
    return shard / f"{name}.parquet"


def relations_in(shard: Path) -> list[str]:
    files = shard.glob("[!.]*.parquet")
    return sorted(file.stem for file in files if file.stem != ATTEMPTS)


def read_relation(shard: Path, name: str) -> pa.Table:
    with relation_file(shard, name).open("rb") as file:  # Arrow opens only UTF-8 paths itself
        return pq.ParquetFile(file).read()


def size_in_bytes(shard: Path) -> int:
    return sum(file.stat().st_size for file in shard.iterdir())
