"""Run the later stages under the documents' corrections, and note those that had no effect."""

from collections.abc import Container, Iterator, Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from tablemill.engine.extracted import Part
from tablemill.jobs.corrections import Action, Correction
from tablemill.jobs.options import Options
from tablemill.jobs.stages.derive import derive
from tablemill.jobs.stages.edits import TableEdits
from tablemill.jobs.stages.relations import RULED_BREAKS
from tablemill.jobs.store.shards import Attempt

NO_PAGES = "a spreadsheet has no pages"
NO_BREAK = "no table meets another at the top of that page"
EMPTY_AREA = {
    Action.DROP: "no table has its middle in that area",
    Action.TABLE: "that area holds no upright text",
}


def note_unheeded(
    attempt: Attempt, parts: Sequence[Part], pages: Container[int] | None = None
) -> Attempt:
    """Note the areas in which extraction found nothing to take or to drop.

    If it has read only some `pages`, the notes about the others are kept.
    """
    heeded = {mark for part in parts for mark in part.heeded}
    lines = []
    for found in filter(lambda found: found.area, attempt.corrections):
        if pages is not None and found.page not in pages:
            lines += _notes_about(found, attempt)
        elif found.mark not in heeded:
            reason = EMPTY_AREA[found.action] if attempt.n_pages else NO_PAGES
            lines.append(f"the {found} matches nothing: {reason}")
    return attempt._replace(unapplied=lines)


def _notes_about(found: Correction, attempt: Attempt) -> list[str]:
    opening = f"the {found} matches nothing"
    return [line for line in attempt.unapplied or () if line.startswith(opening)]


def derive_corrected(
    extracted: Mapping[str, pa.Table],
    attempts: Sequence[Attempt],
    options: Options,
    n_threads: int = 1,
) -> tuple[dict[str, pa.Table], dict[str, Attempt]]:
    """Return the derived relations, and the attempts by doc_id with their `unapplied` lines."""
    corrections = {attempt.source.doc_id: attempt.corrections for attempt in attempts}
    breaks = [
        {"doc_id": doc_id, "page": found.page, "joins": found.action is Action.JOIN}
        for doc_id, own in corrections.items()
        for found in own
        if found.page and not found.area
    ]
    edits = TableEdits(corrections)
    inputs = {**extracted, "ruled_breaks": pa.Table.from_pylist(breaks, RULED_BREAKS)}
    derived = derive(
        inputs,
        options.language_model,
        max_memory=options.max_memory,
        edits=edits,
        n_threads=n_threads,
    )
    return derived, {
        attempt.source.doc_id: attempt._replace(
            unapplied=[*_unapplied(attempt, edits, derived["page_links"])]
        )
        for attempt in attempts
    }


def _unapplied(attempt: Attempt, edits: TableEdits, page_links: pa.Table) -> Iterator[str]:
    doc_id, fitting = attempt.source.doc_id, set(attempt.corrections)
    for found in attempt.source.corrections:
        if found not in fitting:
            if found.action is not Action.CHECKED:  # which is meant to lapse
                yield f"the {found} was written for another version of the file; review it again"
        elif found.area:  # only extraction can tell, and it has
            yield from _notes_about(found, attempt)
        elif found.table:
            if reason := edits.misses.get((doc_id, found)):
                yield f"the {found} is not applied: {reason}"
        elif not page_links.filter(
            (pc.field("doc_id") == doc_id) & (pc.field("to_page") == found.page)
        ):
            yield f"the {found} matches nothing: {NO_BREAK if attempt.n_pages else NO_PAGES}"
