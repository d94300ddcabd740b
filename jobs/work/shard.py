"""Take parsed documents through the later stages, to a finished shard and their outputs."""

from collections.abc import Sequence
from pathlib import Path

import duckdb
import pyarrow as pa

from tablemill.jobs.corrections.effects import ruled_breaks, unapplied
from tablemill.jobs.errors import JobError, is_ctrl_c
from tablemill.jobs.parsing.messages import Cause, Failure
from tablemill.jobs.records.finding import find_records
from tablemill.jobs.records.harvest import Harvest
from tablemill.jobs.relations import to_arrow, whole_text_relations
from tablemill.jobs.stages.derive import derive
from tablemill.jobs.stopwatch import Stopwatch
from tablemill.jobs.store.attempts import Attempt, attempts_table
from tablemill.jobs.store.shards import ATTEMPTS, ShardDraft
from tablemill.jobs.store.workspace import Workspace
from tablemill.jobs.work.job import Job
from tablemill.jobs.work.outcome import Document, judge
from tablemill.jobs.work.writing import write_outputs

# The machine's troubles, which no document is blamed for.
ENVIRONMENT_ERRORS = (JobError, OSError, duckdb.IOException)


def finish(documents: Sequence[Document], job: Job, watch: Stopwatch) -> None:
    """The stages take a whole shard at once. If they fail, halving finds the document to blame."""
    try:
        _finish_together(documents, job, watch)
    except ENVIRONMENT_ERRORS:
        raise
    except Exception as error:
        if is_ctrl_c(error) or not _any_converted(documents):
            raise
        if middle := len(documents) // 2:
            finish(documents[:middle], job, watch)
            finish(documents[middle:], job, watch)
        else:
            finish([_blame(documents[0], error)], job, watch)


def write_empty_shard(workspace: Workspace) -> Path:
    """Gives the catalog's views their columns, in a store where nothing is converted."""
    draft, extracted = ShardDraft(workspace), to_arrow([])
    draft.write(extracted | derive(extracted))
    return draft.commit()


def _finish_together(documents: Sequence[Document], job: Job, watch: Stopwatch) -> None:
    draft = ShardDraft(job.workspace)
    attempts = {document.attempt.source.doc_id: document.attempt for document in documents}
    if _any_converted(documents):
        derived = _store_relations(documents, draft, job, watch)
        attempts |= _note_unapplied(documents, derived["page_links"])
        with watch.timing("derive"):
            harvest = _harvest(documents, derived.pop("text_lines", None), job)
        with watch.timing("write"):
            attempts |= write_outputs(attempts, derived, job, harvest.take)
            draft.write(harvest.relations())
    draft.write({ATTEMPTS: attempts_table(list(attempts.values()), job.recipe)})
    draft.commit()


def _store_relations(
    documents: Sequence[Document], draft: ShardDraft, job: Job, watch: Stopwatch
) -> dict[str, pa.Table]:
    with watch.timing("extract"):
        parts = [(attempt.source.doc_id, part) for attempt, parts in documents for part in parts]
        extracted = to_arrow(parts)
        draft.write(extracted)
    with watch.timing("derive"):
        breaks = ruled_breaks(document.attempt for document in documents)
        unstored = whole_text_relations(parts) | {"ruled_breaks": breaks}
        derived = derive(extracted | unstored, job.options.language_model)
        draft.write({name: rows for name, rows in derived.items() if name != "text_lines"})
    return derived


def _harvest(documents: Sequence[Document], lines: pa.Table | None, job: Job) -> Harvest:
    sources = [document.attempt.source for document in documents]
    templates = {source.doc_id: job.templates_for(source) for source in sources}
    records = find_records(lines, templates, job.options.language_model) if lines else {}
    parts = {attempt.source.doc_id: parts for attempt, parts in documents}
    return Harvest(records, parts, job.templates, job.options)


def _note_unapplied(documents: Sequence[Document], page_links: pa.Table) -> dict[str, Attempt]:
    return {
        attempt.source.doc_id: attempt._replace(unapplied=[*unapplied(attempt, parts, page_links)])
        for attempt, parts in documents
        if parts and attempt.source.corrections
    }


def _any_converted(documents: Sequence[Document]) -> bool:
    return any(document.parts for document in documents)


def _blame(document: Document, error: Exception) -> Document:
    is_memory = isinstance(error, MemoryError | duckdb.OutOfMemoryException)
    reason = f"its tables could not be assembled ({error!r}); please report this"
    failure = Failure(Cause.MEMORY if is_memory else Cause.CONTENT, reason, document.attempt.sha256)
    return judge(document.attempt.source, failure)
