"""Hand corrections to the stages that honour them, and find those that had no effect."""

from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from tablemill.engine.extracted import Part
from tablemill.jobs.corrections.entry import Action
from tablemill.jobs.schemas import RULED_BREAKS
from tablemill.jobs.store.attempts import Attempt

NO_BREAK = "no table meets another at the top of that page"
MISSES = {
    Action.JOIN: NO_BREAK,
    Action.SPLIT: NO_BREAK,
    Action.DROP: "no table has its middle in that area",
    Action.TABLE: "that area holds no upright text",
}


def ruled_breaks(attempts: Iterable[Attempt]) -> pa.Table:
    rows = [
        {"doc_id": attempt.source.doc_id, "page": found.page, "joins": found.action is Action.JOIN}
        for attempt in attempts
        for found in attempt.source.corrections
        if found.fits(attempt.sha256) and not found.area
    ]
    return pa.Table.from_pylist(rows, RULED_BREAKS)


def unapplied(attempt: Attempt, parts: Sequence[Part], page_links: pa.Table) -> Iterator[str]:
    """A line for each of a converted document's corrections that changed nothing."""
    heeded = {mark for part in parts for mark in part.heeded}
    own_links = page_links.filter(pc.field("doc_id") == attempt.source.doc_id)
    breaks = set(own_links["to_page"].to_pylist())
    for found in attempt.source.corrections:
        if not found.fits(attempt.sha256):
            yield f"the {found} was written for another version of the file; review it again"
        elif attempt.n_pages == 0:
            yield f"the {found} matches nothing: corrections apply only to PDFs"
        elif not (found.mark in heeded if found.mark else found.page in breaks):
            yield f"the {found} matches nothing: {MISSES[found.action]}"
