"""The write stage: each converted document's folder under output/."""

from collections.abc import Mapping, Sequence

import pyarrow as pa

from tablemill.engine.writers.table import Table
from tablemill.jobs.outputs.folder import remove_folder, update_folder
from tablemill.jobs.outputs.formats import folder_contents
from tablemill.jobs.parsing.messages import Cause
from tablemill.jobs.stages import table_records
from tablemill.jobs.store.attempts import Attempt, Source
from tablemill.jobs.work.job import Job

# Trouble with one folder, such as a file that Word holds open. A full disk stops the whole run.
BLOCKED = (PermissionError, FileExistsError, IsADirectoryError, NotADirectoryError)


def write_outputs(
    attempts: Mapping[str, Attempt], derived: Mapping[str, pa.Table], job: Job
) -> dict[str, Attempt]:
    """The attempts that gave rows, by their document's id, each with what its writing found."""
    written = {key: _write(attempts[key], tables, job) for key, tables in table_records(derived)}
    tableless = [key for key, attempt in attempts.items() if attempt.n_pages and key not in written]
    return written | {key: _write(attempts[key], [], job) for key in tableless}


def _write(attempt: Attempt, tables: Sequence[Table], job: Job) -> Attempt:
    job.workspace.check_current()
    attempt = attempt._replace(n_tables=len(tables))
    try:
        return attempt._replace(edited=_update(attempt.source, tables, job))
    except BLOCKED as error:
        note = f"its outputs cannot be written ({error.strerror}); each run tries again"
        notes = "; ".join(filter(None, [attempt.error, note]))
        return attempt._replace(status="partial", error=notes, cause=Cause.IO)


def _update(source: Source, tables: Sequence[Table], job: Job) -> list[str]:
    outputs, force = job.workspace.store.output, job.options.force
    if contents := folder_contents(source.path.rpartition("/")[2], tables, job.options):
        return update_folder(outputs / source.output, contents, force)
    return remove_folder(outputs / source.output, force, within=outputs)
