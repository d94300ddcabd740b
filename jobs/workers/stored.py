"""Take stored documents through the later stages, or only the write stage, opening no source."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from tablemill import sql
from tablemill.jobs.errors import is_ctrl_c
from tablemill.jobs.outputs.files import UNWRITTEN
from tablemill.jobs.parser.messages import Cause, Failure
from tablemill.jobs.parser.supervisor import call_within
from tablemill.jobs.stages.memory import BYTES_PER_SLOT, LATER_WORK
from tablemill.jobs.stages.relations import DERIVED, to_arrow
from tablemill.jobs.store.layout import as_duckdb_sees, patterns
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.shards import (
    ATTEMPTS,
    Attempt,
    Redone,
    ShardDraft,
    SourceFile,
    attempts_table,
    relation_file,
    relations_in,
)
from tablemill.jobs.summary import Progress, Stopwatch
from tablemill.jobs.workers.correcting import derive_corrected
from tablemill.jobs.workers.job import Job
from tablemill.jobs.workers.pool import open_workers
from tablemill.jobs.workers.shard import ENVIRONMENT_ERRORS, tables_to_write, write_outputs

UNASSEMBLED = "its earlier tables are kept, as they cannot be assembled again"
OWN_NOTES = re.compile(f"(; )?({UNASSEMBLED}|{UNWRITTEN}).*", re.DOTALL)

Amend = Callable[[dict[str, pa.Table]], dict[str, pa.Table]]  # changes the extracted relations


class StoredDocument(NamedTuple):
    attempt: Attempt  # as it is to be entered in the ledger
    stored_id: str  # of the rows to start from: its own, or those of a file with the same bytes


def redo_stored(ledger: Ledger, job: Job, watch: Stopwatch, progress: Progress) -> None:
    """Have the workers redo the documents of the table `stored_plan`, a shard at a time."""
    n_documents, n_shards = ledger.value(
        "select (count(*), count(distinct shard)) from stored_plan"
    )
    n_done = 0
    with open_workers(job.options, n_shards) as workers, progress(n_documents, lambda: n_done):
        tasks = (partial(redo_shard, *batch, job) for batch in _batches(ledger))
        for count, seconds in workers.run(tasks):
            n_done += count
            watch.add(seconds)


def _batches(ledger: Ledger) -> Iterator[tuple[str, list[StoredDocument]]]:
    planned = ledger.db.sql("from stored_plan order by shard, redone, doc_id").to_arrow_reader(1000)
    entries = (entry for batch in planned for entry in batch.to_pylist())
    for (shard, _), own in groupby(entries, lambda entry: (entry["shard"], entry["redone"])):
        yield shard, [StoredDocument(restated(entry, ledger), entry["stored_id"]) for entry in own]


def restated(entry: dict[str, Any], ledger: Ledger) -> Attempt:
    """Restate an entry of the ledger, without the flaws that this attempt may mend."""
    corrections = ledger.corrections.about(entry["root"], entry["path"])
    unopened = {"location": b"", "corrections_stamp": "", "corrections": corrections}
    source = SourceFile._make(map((entry | unopened).get, SourceFile._fields))
    known = {name: entry[name] for name in Attempt._fields if name in entry}
    attempt = Attempt(source, **known, stored_recipe=entry["recipe"])
    if error := OWN_NOTES.sub("", attempt.error or ""):
        return attempt._replace(error=error)
    return attempt._replace(status="ok", error=None, cause=None)


def redo_shard(
    shard: str, documents: Sequence[StoredDocument], job: Job
) -> tuple[int, dict[str, float]]:
    """Redo some documents of one shard. Returns their number, and the seconds of each stage."""
    watch = Stopwatch()
    finish_stored(as_duckdb_sees(job.workspace.store).shards / shard, documents, job, watch)
    return len(documents), watch.seconds


def finish_stored(
    shard: Path, documents: Sequence[StoredDocument], job: Job, watch: Stopwatch
) -> None:
    """Make a new shard and the outputs. A document that the stages now fail on keeps its tables."""
    outcome = try_to_finish(shard, documents, job)
    if not isinstance(outcome, Failure):
        watch.add(outcome)
    elif middle := len(documents) // 2:
        finish_stored(shard, documents[:middle], job, watch)
        finish_stored(shard, documents[middle:], job, watch)
    else:
        _commit(ShardDraft(job.workspace), [_given_up(documents[0].attempt, outcome)], job)


def try_to_finish(
    shard: Path, documents: Sequence[StoredDocument], job: Job, amend: Amend = dict
) -> dict[str, float] | Failure:
    """Work in a supervised child if the tables could outgrow the limit, or else right here."""
    tables, limit = read_stored(shard, ["tables"], documents)["tables"], job.options.max_memory
    n_slots = tables["n_rows"].to_numpy().astype(float) @ tables["n_cols"].to_numpy()
    work = partial(_finish_together, shard, documents, job, amend)
    try:
        return call_within(limit, work, LATER_WORK) if n_slots * BYTES_PER_SLOT > limit else work()
    except ENVIRONMENT_ERRORS:
        raise
    except Exception as error:
        if is_ctrl_c(error):
            raise
        return Failure(Cause.CONTENT, repr(error))


def _given_up(attempt: Attempt, failure: Failure) -> Attempt:
    fault = UNWRITTEN if attempt.redone == Redone.WRITE else UNASSEMBLED
    flawed = attempt.flawed(f"{fault} ({failure.error})", Cause.CONTENT)
    return _noted(attempt, flawed._replace(redone=Redone.WRITE, is_written=False))


def _finish_together(
    shard: Path, documents: Sequence[StoredDocument], job: Job, amend: Amend
) -> dict[str, float]:
    draft, watch = ShardDraft(job.workspace), Stopwatch()
    attempts = {attempt.source.doc_id: attempt for attempt, _ in documents}
    if documents[0].attempt.redone == Redone.WRITE:
        with watch.timing("write"):
            derived = read_stored(shard, ["tables", "cells"], documents)
    else:
        with watch.timing("derive"):
            kept = amend(read_stored(shard, sorted({*relations_in(shard)} - {*DERIVED}), documents))
            inputs = {name: kept[name] for name in to_arrow([])}
            derived, attempts = derive_corrected(
                inputs, list(attempts.values()), job.options, job.n_threads
            )
            draft.write(kept | derived)
    with watch.timing("write"):
        written = [
            _noted(attempts[key], write_outputs(attempts[key], {}, tables, found, job))
            for key, tables, found in tables_to_write(derived, attempts.values(), job)
        ]
    _commit(draft, written, job)
    return watch.seconds


def _noted(before: Attempt, after: Attempt) -> Attempt:
    """Keep a stale document failed, whatever became of its earlier rows."""
    is_stale = before.status == "failed"
    return after._replace(status=before.status, cause=before.cause) if is_stale else after


def _commit(draft: ShardDraft, attempts: Sequence[Attempt], job: Job) -> None:
    draft.write({ATTEMPTS: attempts_table(attempts, job.recipe)})
    draft.commit()


def read_stored(
    shard: Path, names: Sequence[str], documents: Sequence[StoredDocument]
) -> dict[str, pa.Table]:
    ids = {
        "doc_ids": [attempt.source.doc_id for attempt, _ in documents],
        "stored_ids": [stored_id for _, stored_id in documents],
    }
    with sql.connect() as db:
        db.execute("set threads = 1")  # the workers already fill the cores
        return {
            name: db.sql(
                sql.text("store/stored_rows"),
                params=ids | {"files": patterns([relation_file(shard, name)])},
            ).to_arrow_table()
            for name in names
        }
