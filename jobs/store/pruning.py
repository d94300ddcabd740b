"""--prune: forget the documents whose sources are gone."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tablemill.jobs.errors import JobError
from tablemill.jobs.names import as_text
from tablemill.jobs.outputs.folder import remove_folder
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.summary import Problem


class Pruned(NamedTuple):
    n_documents: int = 0
    edited: Sequence[Problem] = ()


def check_prunable(ledger: Ledger, roots: Sequence[Path]) -> None:
    """A share that is not mounted looks like an empty folder."""
    stocked = {root for (root,) in ledger.db.sql("select distinct root from found").fetchall()}
    for root in roots:
        if as_text(root) not in stocked:
            raise JobError(
                f"The source {root} holds no documents, so --prune would delete all its data. "
                "Check its mount, or run without --prune."
            )


def prune(ledger: Ledger, roots: Sequence[Path], force: bool) -> Pruned:
    count, edited, outputs = 0, [], ledger.store.output
    for root, path, output in ledger.rows("prune", roots=[as_text(root) for root in roots]):
        count += 1
        for name in remove_folder(outputs / output, force, within=outputs):
            detail = f"pruned, but kept the edited output/{output}/{name}"
            edited.append(Problem("edited", root, path, detail))
    return Pruned(count, edited)
