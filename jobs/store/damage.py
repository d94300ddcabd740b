"""Find the shards and outputs that were lost or damaged since the last run, reading little."""

import json
import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from tablemill.jobs.outputs.files import MANIFEST, UNWRITTEN, table_file
from tablemill.jobs.store.layout import as_duckdb_sees, patterns
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.shards import relation_file, size_in_bytes
from tablemill.jobs.summary import FileProblem, counted
from tablemill.jobs.user_files import as_text


def set_aside_damaged_shards(ledger: Ledger) -> list[FileProblem]:
    """Name each lost or damaged shard. The ledger forgets their rows when it next adopts shards."""
    store, problems = ledger.store, []
    sizes = dict(ledger.db.sql("select shard, n_bytes from ledger.shards").fetchall())
    n_live = {name: count for name, _, count, _ in ledger.rows("live_shards")}
    last_end = ledger.value("select coalesce(max(epoch(started) + seconds), 0) from runs")
    for name in sorted({*sizes, *(shard.name for shard in store.shards.glob("[0-9]*-*"))}):
        shard, state = store.shards / name, "is gone"
        if shard.exists():
            if size_in_bytes(shard) >= sizes.get(name, 0) and _is_sound(shard, last_end):
                continue
            state = "is damaged"
            store.damaged.mkdir(exist_ok=True)
            shutil.rmtree(store.damaged / name, ignore_errors=True)
            shard.rename(store.damaged / name)
        if n_live.get(name) or name not in sizes:
            held = counted(n_live[name], "document") if name in n_live else "documents"
            detail = f"this shard {state}; its {held} must be converted again"
            problems.append(FileProblem("damaged", as_text(store.shards), name, detail))
    return problems


def delete_replaced_shards(ledger: Ledger) -> None:
    """Delete the damaged shards, unless one may hold the last copy of a document's rows."""
    if not ledger.value("select count(*) from ledger.documents where cause = 'lost'"):
        shutil.rmtree(ledger.store.damaged, ignore_errors=True)


def _is_sound(shard: Path, since: float) -> bool:
    """Read the files that were changed after a time, and check their checksums."""
    for path in shard.glob("[!.]*.parquet"):
        if path.stat().st_mtime > since:
            content = pa.BufferReader(path.read_bytes())  # a failing disk is no fault of the shard
            try:
                for _ in pq.ParquetFile(content, page_checksum_verification=True).iter_batches():
                    pass
            except (OSError, pa.ArrowInvalid):
                return False
    return True


def lacking_outputs(ledger: Ledger, formats: Sequence[str]) -> Iterator[str]:
    """Yield the ids of the documents whose folders lack a file."""
    outputs = str(ledger.store.output)  # a Path for each document is slow
    expected = ledger.rows("expected_outputs", unwritten=UNWRITTEN) if formats else ()
    for doc_id, output, n_tables in expected:
        try:
            is_whole = _is_whole(f"{outputs}/{output}", n_tables, formats)
        except (OSError, ValueError, KeyError, TypeError):
            is_whole = False
        if not is_whole:
            yield doc_id


def _is_whole(folder: str, n_tables: int, formats: Sequence[str]) -> bool:
    os.stat(f"{folder}/{MANIFEST}")  # noqa: PTH116
    present = set()
    if n_tables and os.path.isdir(tables := f"{folder}/tables"):  # noqa: PTH112
        present = {f"tables/{name}" for name in os.listdir(tables)}  # noqa: PTH208
    if all(table_file(n, kind) in present for n in range(1, n_tables + 1) for kind in formats):
        return True
    listed = json.loads(Path(folder, MANIFEST).read_bytes())["tables"]
    return present.issuperset(file for table in listed for file in _files_due(table, formats))


def _files_due(table: dict[str, Any], formats: Sequence[str]) -> Iterator[str]:
    """Name the files of an entry of tables.json. A table that is hidden whole has none."""
    for extension in formats if table["rows"] else ():
        file = table_file(table["id"], extension)
        # A table that is too long for Word has a note in place of that file.
        if extension != "docx" or "note" not in table or table["file"] == file:
            yield file


def forget_lost_records(ledger: Ledger) -> None:
    """Have the documents parsed again that lack a file of their records, which only that makes."""
    shards = as_duckdb_sees(ledger.store).shards.glob("[0-9]*-*")
    named = (
        relation_file(each, name) for each in shards for name in ("record_rows", "record_images")
    )
    if files := patterns(filter(Path.exists, named)):
        expected = ledger.rows("record_files", files=files)
        lost = [doc_id for doc_id, file in expected if not (ledger.store.folder / file).exists()]
        ledger.execute("forget_recipes", doc_ids=lost)
