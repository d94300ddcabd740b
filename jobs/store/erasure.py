"""Keep the order to erase documents, which stays in the store until it has been carried out."""

import json
from collections.abc import Sequence
from typing import NamedTuple, Self

from tablemill.jobs.outputs.files import RECEIPTS, remove_folder, write_whole
from tablemill.jobs.store.layout import Store
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.summary import FileProblem
from tablemill.jobs.user_files import as_text


class ErasedDocument(NamedTuple):
    doc_id: str
    root: str
    path: str
    output: str

    @property
    def location(self) -> str:
        return f"{self.root.rstrip('/')}/{self.path}"


class ErasureOrder(NamedTuple):
    documents: Sequence[ErasedDocument]
    force: bool  # edited outputs go too

    @classmethod
    def read(cls, store: Store) -> Self | None:
        if not store.erasure_order.exists():
            return None
        documents, force = json.loads(store.erasure_order.read_bytes())
        return cls(list(map(ErasedDocument._make, documents)), force)

    def begin(self, ledger: Ledger) -> list[FileProblem]:
        """Write the order and delete the outputs. Returns the users' own files and entries."""
        if self.documents:
            write_whole(ledger.store.erasure_order, json.dumps(self).encode())
        renamed = ledger.db.sql("select doc_id from ledger.former_names").fetchall()
        corrected_before_a_move = {doc_id for (doc_id,) in renamed}
        detail = "corrections.toml names it; that file is yours, so delete those entries yourself"
        return self.remove_outputs(ledger.store) + [
            FileProblem("correction", root, path, detail)
            for doc_id, root, path, _ in self.documents
            if ledger.corrections.about(root, path) or doc_id in corrected_before_a_move
        ]

    def remove_outputs(self, store: Store) -> list[FileProblem]:
        """Delete the documents' outputs. Returns a line for each file that stays."""
        problems = []
        for _, root, path, output in self.documents:
            folder = store.output / output
            edited = remove_folder(folder, self.force, within=store.output)
            others = {as_text(file.name) for file in folder.glob("*") if file.is_file()}
            for name in sorted({*edited, *others} - {RECEIPTS}):
                whose = "the edited" if name in edited else "someone's own"
                detail = f"kept {whose} output/{output}/{name}; delete it yourself"
                problems.append(FileProblem("edited", root, path, detail))
        return problems
