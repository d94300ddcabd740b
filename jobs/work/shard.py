"""Take parsed documents through the later stages, to a finished shard and their outputs."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import duckdb
import pyarrow as pa

from tablemill.engine.writers.table import Table
from tablemill.jobs.outputs.folder import remove_folder, update_folder
from tablemill.jobs.outputs.formats import folder_contents
from tablemill.jobs.parsing.messages import Cause, Failure
from tablemill.jobs.relations import to_arrow
from tablemill.jobs.stages import derive, table_records
from tablemill.jobs.stopwatch import Stopwatch
from tablemill.jobs.store.attempts import Attempt, attempts_table
from tablemill.jobs.store.shards import ATTEMPTS, ShardDraft
from tablemill.jobs.store.workspace import Workspace
from tablemill.jobs.work.job import Job
from tablemill.jobs.work.outcome import Document, judge

# The machine's troubles, which no document is blamed for.
ENVIRONMENT_ERRORS = (OSError, duckdb.IOException, duckdb.InterruptException)


def finish(documents: Sequence[Document], job: Job, watch: Stopwatch) -> None:
    """The stages take a whole shard at once. If they fail, halving finds the document to blame."""
    try:
        _finish_together(documents, job, watch)
    except ENVIRONMENT_ERRORS:
        raise
    except Exception as error:
        if isinstance(error.__cause__, KeyboardInterrupt) or not _any_converted(documents):
            raise
        middle = len(documents) // 2
        retries = (
            [documents[:middle], documents[middle:]] if middle else [[_blame(documents[0], error)]]
        )
        for retry in retries:
            finish(retry, job, watch)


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
        with watch.timing("write"):
            attempts |= _write_outputs(attempts, derived, job)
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
        derived = derive(extracted, job.options.language_model)
        draft.write(derived)
    return derived


def _write_outputs(
    attempts: Mapping[str, Attempt], derived: Mapping[str, pa.Table], job: Job
) -> dict[str, Attempt]:
    written = {key: _write(attempts[key], tables, job) for key, tables in table_records(derived)}
    tableless = [key for key, attempt in attempts.items() if attempt.n_pages and key not in written]
    return written | {key: _write(attempts[key], [], job) for key in tableless}


def _write(attempt: Attempt, tables: Sequence[Table], job: Job) -> Attempt:
    job.workspace.check_current()
    outputs, source, force = job.workspace.store.output, attempt.source, job.options.force
    if contents := folder_contents(source.path.rpartition("/")[2], tables, job.options):
        edited = update_folder(outputs / source.output, contents, force)
    else:
        edited = remove_folder(outputs / source.output, force, within=outputs)
    return attempt._replace(n_tables=len(tables), edited=edited)


def _any_converted(documents: Sequence[Document]) -> bool:
    return any(document.parts for document in documents)


def _blame(document: Document, error: Exception) -> Document:
    is_memory = isinstance(error, MemoryError | duckdb.OutOfMemoryException)
    reason = f"its tables could not be assembled ({error!r}); please report this"
    failure = Failure(Cause.MEMORY if is_memory else Cause.CONTENT, reason, document.attempt.sha256)
    return judge(document.attempt.source, failure)
