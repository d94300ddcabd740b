"""Tell the ledger what `write` does in the store, so that a run redoes just what it must."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.store.recipe import file_kinds
from tablemill.jobs.write.task import Request, Written


def forget_files(db: DuckDBPyConnection, request: Request) -> None:
    if not request.single:  # a run knows only the files of one table each
        changes = {"kinds": file_kinds(request.options), "formats": list(request.options.formats)}
        db.execute(sql.text("outputs/forget_files"), changes)


def enter_files(db: DuckDBPyConnection, request: Request, written: Sequence[Written]) -> None:
    if request.single:
        return
    blocked = [doc_id for batch in written for doc_id in batch.blocked]
    edited = {doc_id: names for batch in written for doc_id, names in batch.edited.items()}
    kinds = file_kinds(request.options)
    db.execute(sql.text("outputs/enter_files"), {"kinds": kinds, "blocked": blocked})
    db.execute(
        sql.text("outputs/enter_edited"), {"doc_ids": list(edited), "edited": list(edited.values())}
    )
