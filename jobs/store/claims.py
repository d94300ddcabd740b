"""Note each output folder that a run makes or moves, until a published catalog knows of it.

A run that is killed leaves these claims. Without them, nothing would lead to such a folder, and its
text would outlive the erasure of its document.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from tablemill.jobs.outputs.files import BLOCKED, move_folder, remove_folder
from tablemill.jobs.store.layout import Store, as_duckdb_sees, patterns
from tablemill.jobs.store.ledger import Ledger


@contextmanager
def claiming(store: Store) -> Iterator[None]:
    """Drop the claims after a block that has published its catalog."""
    yield
    store.claims.unlink(missing_ok=True)


def claim_folders(store: Store, claims: Iterable[tuple[str, str]]) -> None:
    """Note documents' ids and output folders, before anything is put there."""
    with store.claims.open("a", encoding="ascii") as file:
        for doc_id, output in claims:
            print(json.dumps({"doc_id": doc_id, "output": output}), file=file)


def undo_claims(ledger: Ledger) -> None:
    """Put back the folders that a killed run moved, and delete those of documents that it lost.

    The ledger must have adopted that run's shards.
    """
    store = ledger.store
    if not store.claims.exists():
        return
    files = patterns([as_duckdb_sees(store).claims])
    for claimed, known in ledger.rows("stray_outputs", files=files):
        if known:
            with suppress(*BLOCKED):
                move_folder(store.output / claimed, store.output / known, within=store.output)
        # Where the file system ignores case, both names may now lead to the folder.
        if not known or known.casefold() != claimed.casefold():
            with suppress(*BLOCKED):
                remove_folder(store.output / claimed, force=False, within=store.output)
    store.claims.unlink()
