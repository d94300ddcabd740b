"""Erase documents, so that no byte of them is left in the store.

The order to erase them is written first, and deleted last. Every step between can be repeated, so
whoever next finds the order finishes it.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.changes.recording import ChangeLog
from tablemill.jobs.outputs.files import draft_of
from tablemill.jobs.stages.publish import tidy_shards
from tablemill.jobs.store.catalog import next_catalog
from tablemill.jobs.store.claims import undo_claims
from tablemill.jobs.store.damage import set_aside_damaged_shards
from tablemill.jobs.store.erasure import ErasureOrder
from tablemill.jobs.store.layout import Workspace, as_duckdb_sees, patterns
from tablemill.jobs.store.ledger import Ledger, rewrite
from tablemill.jobs.store.shards import ATTEMPTS, read_relation

AddViews = Callable[[DuckDBPyConnection], None]


@contextmanager
def erasing(workspace: Workspace, add_views: AddViews) -> Iterator[None]:
    """Finish an erasure that was cut short, and after the block any that the block ordered."""
    _erase(workspace, add_views)
    yield
    _erase(workspace, add_views)


def _erase(workspace: Workspace, add_views: AddViews) -> None:
    store = workspace.store
    draft_of(store.erasure_order).unlink(missing_ok=True)
    if not (order := ErasureOrder.read(store)):
        return
    order.remove_outputs(store)
    for page in (store.review_page, draft_of(store.review_page)):
        page.unlink(missing_ok=True)

    with next_catalog(workspace, add_views, afresh=True) as db:
        ledger = Ledger(db, store)
        take_over_shards(ledger, workspace)
        db.register("erased", pa.Table.from_pylist([each._asdict() for each in order.documents]))
        db.execute(sql.text("erase/entries"))
        rewrite(_holders(ledger), ledger, workspace)
        tidy_shards(ledger, workspace, has_changed=False)
        retired = db.sql("select shard from ledger.shards where retired").fetchall()

    # They stay in the ledger until the next run, so that a half-deleted one is never adopted.
    for (name,) in retired:
        _delete(store.shards / name)
    doc_ids = {document.doc_id for document in order.documents}
    for shard in store.damaged.glob("*"):
        if _may_hold(shard, doc_ids):
            _delete(shard)
    store.erasure_order.unlink()


def _may_hold(damaged: Path, doc_ids: set[str]) -> bool:
    """A damaged shard cannot be rewritten, so it stays only if it shows that it has none."""
    try:
        return not doc_ids.isdisjoint(read_relation(damaged, ATTEMPTS)["doc_id"].to_pylist())
    except (OSError, pa.ArrowInvalid):
        return True


def _delete(shard: Path) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(shard)


def take_over_shards(ledger: Ledger, workspace: Workspace) -> None:
    """Adopt the shards of a run that was cut short, and note its changes for the next run."""
    changes = ChangeLog(ledger)
    set_aside_damaged_shards(ledger)
    ledger.adopt_shards()
    undo_claims(ledger)
    changes.record(workspace.started)


def _holders(ledger: Ledger) -> set[str]:
    """Name the shards in use that hold anything of the documents, such as an earlier version."""
    folder = as_duckdb_sees(ledger.store).shards
    used = ledger.db.sql("select distinct shard from ledger.documents where shard is not null")
    files = [file for (name,) in used.fetchall() for file in (folder / name).glob("[!.]*.parquet")]
    if not files:
        return set()
    found = ledger.db.execute(sql.text("erase/holders"), {"files": patterns(files)})
    return {name for (name,) in found.fetchall()}
