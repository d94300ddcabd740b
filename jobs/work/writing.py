"""The write stage: each converted document's folder under output/."""

from collections.abc import Callable, Mapping, Sequence

import pyarrow as pa

from tablemill.engine.writers.table import FormatLimitError, Table
from tablemill.jobs.outputs.folder import BLOCKED, remove_folder, update_folder
from tablemill.jobs.outputs.formats import folder_contents, needs_readings
from tablemill.jobs.parsing.messages import Cause
from tablemill.jobs.stages.derive import table_records
from tablemill.jobs.store.attempts import Attempt, Source
from tablemill.jobs.work.job import Job

# Gives a document's other files, and its attempt with any trouble in making them.
MoreFiles = Callable[[Attempt], tuple[Attempt, dict[str, bytes]]]


def write_outputs(
    attempts: Mapping[str, Attempt], derived: Mapping[str, pa.Table], job: Job, more: MoreFiles
) -> dict[str, Attempt]:
    """The attempts that gave rows, by their document's id, each with what its writing found."""
    records = table_records(derived, needs_readings(job.options))
    written = {key: _write(*more(attempts[key]), tables, job) for key, tables in records}
    tableless = [
        key
        for key, attempt in attempts.items()
        if attempt.n_pages is not None and key not in written
    ]
    return written | {key: _write(*more(attempts[key]), [], job) for key in tableless}


def _write(attempt: Attempt, files: dict[str, bytes], tables: Sequence[Table], job: Job) -> Attempt:
    job.workspace.check_current()
    attempt = attempt._replace(n_tables=len(tables))
    try:
        return attempt._replace(edited=_update(attempt.source, files, tables, job))
    except BLOCKED as error:
        return _unwritten(attempt, f"({error.strerror}); each run tries again", Cause.IO)
    except FormatLimitError as error:
        return _unwritten(attempt, f"({error})", Cause.CONTENT)


def _unwritten(attempt: Attempt, reason: str, cause: Cause) -> Attempt:
    return attempt.flawed(f"its outputs cannot be written {reason}", cause)


def _update(
    source: Source, files: dict[str, bytes], tables: Sequence[Table], job: Job
) -> list[str]:
    outputs, force = job.workspace.store.output, job.options.force
    if contents := files | folder_contents(source.path.rpartition("/")[2], tables, job.options):
        return update_folder(outputs / source.output, contents, force)
    return remove_folder(outputs / source.output, force, within=outputs)
