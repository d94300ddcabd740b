"""Take parsed documents through the later stages, to a finished shard and their outputs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

import duckdb
import pyarrow as pa

from tablemill.engine.extracted import Spreadsheet
from tablemill.engine.writers.table import FormatLimitError, TableRecord
from tablemill.jobs.errors import JobError, is_ctrl_c
from tablemill.jobs.outputs.files import BLOCKED, UNWRITTEN, own_files, remove_folder
from tablemill.jobs.parser.messages import Cause, Failure
from tablemill.jobs.parser.supervisor import call_within
from tablemill.jobs.records.finding import Record, find_records, sheet_lines
from tablemill.jobs.records.outputs import RecordOutputs
from tablemill.jobs.stages.extract import ParsedDocument, document_from
from tablemill.jobs.stages.hidden import UnmarkedError
from tablemill.jobs.stages.memory import LATER_WORK, most_memory, out_of_memory
from tablemill.jobs.stages.relations import to_arrow, whole_text_relations
from tablemill.jobs.stages.write import (
    FoundFormats,
    TableChoice,
    tables_by_document,
    with_formats,
    write_folder,
)
from tablemill.jobs.store.recipe import WITH_HIDDEN
from tablemill.jobs.store.shards import ATTEMPTS, Attempt, Redone, ShardDraft, attempts_table
from tablemill.jobs.summary import Stopwatch
from tablemill.jobs.workers.correcting import derive_corrected, note_unheeded
from tablemill.jobs.workers.job import Job

# The machine's troubles, which no document is blamed for.
ENVIRONMENT_ERRORS = (JobError, OSError, duckdb.IOException)


def finish(
    documents: Sequence[ParsedDocument], job: Job, watch: Stopwatch, is_suspect: bool = False
) -> None:
    """Take documents through the later stages together, but each very large one alone.

    `is_suspect` says that a worker died while it had these documents.
    """
    large: list[ParsedDocument] = []
    usual: list[ParsedDocument] = []
    for document in documents:
        is_large = most_memory(document.parts) > job.options.max_memory / 2
        (large if is_large else usual).append(document)
    for shard in filter(None, [usual, *([document] for document in large)]):
        _finish_or_blame(shard, job, watch, is_suspect)


def _finish_or_blame(
    documents: Sequence[ParsedDocument], job: Job, watch: Stopwatch, is_suspect: bool
) -> None:
    """If the documents fail together, each half is tried, until the one to blame is found."""
    if not (failure := _try_to_finish(documents, job, watch, is_suspect)):
        return
    if middle := len(documents) // 2:
        _finish_or_blame(documents[:middle], job, watch, is_suspect)
        _finish_or_blame(documents[middle:], job, watch, is_suspect)
    else:
        attempt = documents[0].attempt
        failed = document_from(attempt.source, failure._replace(sha256=attempt.sha256))
        _finish_together([failed], job, watch)


def _try_to_finish(
    documents: Sequence[ParsedDocument], job: Job, watch: Stopwatch, is_suspect: bool
) -> Failure | None:
    """Work in a supervised child if the documents could outgrow the limit, or else right here."""
    limit = job.options.max_memory
    could_outgrow = sum(most_memory(document.parts) for document in documents) > limit
    try:
        if _any_converted(documents) and (is_suspect or could_outgrow):
            reply = call_within(limit, partial(_finish_in_child, documents, job), LATER_WORK)
            if isinstance(reply, Failure):
                return reply
            watch.add(reply)
        else:
            _finish_together(documents, job, watch)
    except ENVIRONMENT_ERRORS:
        raise
    except Exception as error:
        if is_ctrl_c(error) or not _any_converted(documents):
            raise
        if isinstance(error, MemoryError | duckdb.OutOfMemoryException):
            return out_of_memory(job.options)
        reason = f"its tables could not be assembled ({error!r}); please report this"
        return Failure(Cause.CONTENT, reason)
    return None


def _finish_in_child(documents: Sequence[ParsedDocument], job: Job) -> dict[str, float]:
    watch = Stopwatch()
    _finish_together(documents, job, watch)
    return watch.seconds


def _finish_together(documents: Sequence[ParsedDocument], job: Job, watch: Stopwatch) -> None:
    draft = ShardDraft(job.workspace)
    attempts = {document.attempt.source.doc_id: document.attempt for document in documents}
    if _any_converted(documents):
        derived, noted = _derive(documents, draft, job, watch)
        attempts |= noted
        with watch.timing("derive"):
            records = _record_outputs(documents, derived.pop("text_lines", None), job)
        with watch.timing("write"), draft.writing(derived):
            converted = [attempt for attempt in attempts.values() if attempt.n_pages is not None]
            for key, tables, found in tables_to_write(derived, converted, job):
                attempts[key] = write_outputs(*records.take(attempts[key]), tables, found, job)
            draft.write(records.relations())
    draft.write({ATTEMPTS: attempts_table(list(attempts.values()), job.recipe)})
    draft.commit()


def _derive(
    documents: Sequence[ParsedDocument], draft: ShardDraft, job: Job, watch: Stopwatch
) -> tuple[dict[str, pa.Table], dict[str, Attempt]]:
    """Store the extracted relations, and return the derived ones with the attempts' notes."""
    with watch.timing("extract"):
        parts = [(attempt.source.doc_id, part) for attempt, parts in documents for part in parts]
        extracted = to_arrow(parts)
        draft.write(extracted)
    with watch.timing("derive"):
        converted = [note_unheeded(*document) for document in documents if document.parts]
        return derive_corrected(
            extracted | whole_text_relations(parts), converted, job.options, job.n_threads
        )


def _record_outputs(
    documents: Sequence[ParsedDocument], lines: pa.Table | None, job: Job
) -> RecordOutputs:
    sources = [document.attempt.source for document in documents]
    templates = {source.doc_id: job.templates_for(source) for source in sources}
    parts = {attempt.source.doc_id: parts for attempt, parts in documents}
    workbooks = [
        (doc_id, part)
        for doc_id, own in parts.items()
        for part in own
        if templates[doc_id] and isinstance(part, Spreadsheet)
    ]
    records: dict[str, list[Record]] = {}
    for own_lines in filter(None, (lines, sheet_lines(workbooks) if workbooks else None)):
        records |= find_records(own_lines, templates, job.options.language_model)
    return RecordOutputs(records, parts, job.templates, job.options)


def _any_converted(documents: Sequence[ParsedDocument]) -> bool:
    return any(document.parts for document in documents)


def tables_to_write(
    derived: Mapping[str, pa.Table], attempts: Iterable[Attempt], job: Job
) -> Iterator[tuple[str, list[TableRecord], FoundFormats]]:
    """Yield each document's id and tables, and the formats of its files that these outdate."""
    found = {attempt.source.doc_id: _outdated_formats(attempt, job) for attempt in attempts}
    formats = {name for own in found.values() for name in own.per_table | own.single}
    for key, tables in tables_by_document(derived, found, with_formats(job.options, formats)):
        yield key, tables, found[key]


def _keeps_other_formats(attempt: Attempt, job: Job) -> bool:
    """Tell whether they stay: the tables are as they were, and no hidden cells are to go."""
    kinds = (attempt.stored_recipe or {}).get("files")  # unknown after a write that failed
    may_leak = not job.options.include_hidden and (kinds is None or WITH_HIDDEN in kinds)
    return attempt.redone == Redone.WRITE and not may_leak


def _outdated_formats(attempt: Attempt, job: Job) -> FoundFormats:
    if _keeps_other_formats(attempt, job):
        return FoundFormats()
    return FoundFormats.of(job.workspace.store.output / attempt.source.output)


def write_outputs(
    attempt: Attempt,
    files: dict[str, bytes],
    tables: Sequence[TableRecord],
    found: FoundFormats,
    job: Job,
) -> Attempt:
    """Write a document's folder, with its records' `files`, and note the outcome in its attempt."""
    job.workspace.check_current()
    attempt = attempt._replace(n_tables=len(tables))
    options, outputs = with_formats(job.options, found.per_table), job.workspace.store.output
    folder = outputs / attempt.source.output
    try:
        spared = own_files(folder, among=()) if attempt.redone else set()  # those of its records
        whole = TableChoice({table.number for table in tables}, single=False)
        choice = whole if _keeps_other_formats(attempt, job) else None
        if options.formats or found.single or files or spared or choice:
            edited, _ = write_folder(
                folder,
                attempt.source.path,
                tables,
                options,
                choice=choice,
                other_files=files,
                spared=spared,
                single_formats=found.single,
            )
        else:
            edited = remove_folder(folder, options.force, within=outputs)
    except BLOCKED as error:
        note = f"{UNWRITTEN} ({error.strerror}); each run tries again"
        return attempt.flawed(note, Cause.IO)._replace(is_written=False)
    except (FormatLimitError, UnmarkedError) as error:
        return attempt.flawed(f"{UNWRITTEN} ({error})", Cause.CONTENT)
    return attempt._replace(edited=edited)
