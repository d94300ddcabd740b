"""Erase the documents that a user names, whether or not their sources are gone."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tablemill import sql
from tablemill.jobs.errors import JobError
from tablemill.jobs.records.views import bind_record_views
from tablemill.jobs.stages.erase import erasing, take_over_shards
from tablemill.jobs.stages.publish import tidy_shards
from tablemill.jobs.store.catalog import check_published, next_catalog
from tablemill.jobs.store.erasure import ErasedDocument, ErasureOrder
from tablemill.jobs.store.layout import Store, open_workspace
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.summary import FileProblem, ForgetSummary
from tablemill.jobs.user_files import as_text


def forget(folder: Path, names: Sequence[str], force: bool = False) -> ForgetSummary:
    """Erase every document that `names` stand for, or none if one of the names is wrong."""
    store = Store.existing(folder)
    check_published(store)
    with (
        open_workspace(store) as workspace,
        erasing(workspace, bind_record_views),
        next_catalog(workspace, bind_record_views) as db,
    ):
        ledger = Ledger(db, store)
        take_over_shards(ledger, workspace)
        documents = list(dict.fromkeys(found for name in names for found in _named(name, ledger)))
        problems = [*ErasureOrder(documents, force).begin(ledger), *_remains(documents, ledger)]
        tidy_shards(ledger, workspace, has_changed=False)
    return ForgetSummary([document.location for document in documents], problems)


def _named(name: str, ledger: Ledger) -> list[ErasedDocument]:
    if not name:
        raise JobError("A path is empty. Name a document or a folder of documents.")
    path = Path(name)
    # The store has resolved the links above a source, and not those in it.
    folders = [folder for folder in (path.absolute(), *path.absolute().parents) if folder.is_dir()]
    spellings = {folder.resolve() / path.absolute().relative_to(folder) for folder in folders}
    parameters = {
        "name": as_text(path),
        "locations": [as_text(each).rstrip("/") for each in spellings],
    }
    rows = ledger.db.execute(sql.text("erase/named"), parameters).fetchall()
    documents = [ErasedDocument._make(row[:-2]) for row in rows]
    if not documents:
        raise JobError(
            f"The store has no document {as_text(name)}, so nothing was forgotten. "
            'List them with: tablemill sql STORE "select root, path from documents"'
        )
    meanings = {(root, by_location) for _, root, *_, by_name, by_location in rows if by_name}
    if meanings and (len(meanings) > 1 or not all(by_name for *_, by_name, _ in rows)):
        raise JobError(
            f"{as_text(name)} could mean several places, so nothing was forgotten. "
            "Give its full path."
        )
    return documents


def _remains(documents: Sequence[ErasedDocument], ledger: Ledger) -> Iterator[FileProblem]:
    """Say what is left of the documents outside tablemill's own files."""
    for _, root, path, _ in documents:
        if Path(root, path).exists():
            detail = "it is still there, so the next run reads it again unless you delete it"
            yield FileProblem("source", root, path, detail)
    doc_ids = [document.doc_id for document in documents]
    for root, path in ledger.db.execute(sql.text("erase/copies"), {"doc_ids": doc_ids}).fetchall():
        yield FileProblem("copy", root, path, "it has the same content, and stays in the store")
