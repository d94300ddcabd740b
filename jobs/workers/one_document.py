"""Bring one document of a store up to date with its corrections, without searching the sources."""

import os
from pathlib import Path
from typing import Any

from tablemill.jobs.options import Options
from tablemill.jobs.records.template import read_templates
from tablemill.jobs.records.views import bind_record_views
from tablemill.jobs.stages.plan import make_plan, plan_stored
from tablemill.jobs.stages.publish import tidy_shards
from tablemill.jobs.store.catalog import next_catalog
from tablemill.jobs.store.layout import Store, open_workspace
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.recipe import corrections_stamp, edits_stamp, recipe_for, text_stamp
from tablemill.jobs.store.settings import with_settings
from tablemill.jobs.summary import Stopwatch, no_progress
from tablemill.jobs.workers.backlog import convert_planned
from tablemill.jobs.workers.job import THREADS_ALONE, Job
from tablemill.jobs.workers.marked_pages import redo_marked_pages
from tablemill.jobs.workers.stored import redo_stored

NO_SOURCE = "its source must be read again, and is gone or has changed; run the job"
OLD_STORE = "an earlier release made this store; run the job"


def redo_document(store: Store, doc_id: str) -> tuple[str | None, list[str]]:
    """Redo a document under the store's settings, and publish. Raises BusyError during a run.

    Returns what kept it from being redone, if anything did, and its unapplied corrections.
    """
    options = Options(**with_settings(store.folder, {"jobs": 1})).anchored()
    templates = read_templates(options.records)
    recipe = recipe_for(options, [template.settings() for template in templates])
    with open_workspace(store) as workspace, next_catalog(workspace, bind_record_views) as db:
        ledger, job = Ledger(db, store), Job(workspace, options, recipe, templates, THREADS_ALONE)
        # An earlier release's store does not know its settings, and a run must raise its format.
        if ledger.value("select count(stages) = 0 from ledger.documents"):
            return OLD_STORE, []
        ledger.adopt_shards()  # those of a run that was cut short, which count for the next
        ledger.run -= 1  # this is no run, and the next must not count it as its own work
        ledger.execute("seen")  # for its macros
        ledger.execute("corrected", names=list(ledger.corrections.by_name))
        ledger.corrections = ledger.corrections.following(ledger.rows("renamed"))
        obstacle = _parse_if_due(ledger, job, doc_id)

        plan_stored(ledger, recipe, options, incomplete=())
        db.execute("delete from stored_plan where doc_id <> ?", [doc_id])
        if ledger.value("select count(*) from stored_plan"):
            redo_stored(ledger, job, Stopwatch(), no_progress)
            ledger.adopt_shards()
        tidy_shards(ledger, workspace, has_changed=True)

        root, path, stages, error, unapplied, edited = _entry(
            ledger, doc_id, "root, path, stages, error, unapplied, edited"
        )
        if stages != recipe.stages + edits_stamp(ledger.corrections.about(root, path)):
            obstacle = obstacle or error or OLD_STORE
        kept = [f"{name} was edited by hand, and is kept as it is" for name in edited or ()]
        return obstacle, [*(unapplied or ()), *kept]


def _parse_if_due(ledger: Ledger, job: Job, doc_id: str) -> str | None:
    """Read the source again if the areas to take or to drop are not those of its rows."""
    root, path = _entry(ledger, doc_id, "root, path")
    stamp = corrections_stamp(ledger.corrections.about(root, path))
    if _has_current_rows(ledger, job, doc_id, stamp):
        return None
    file = Path(root, path)
    if not file.is_file():
        return NO_SOURCE
    redo_marked_pages(ledger, job, doc_id)
    ledger.adopt_shards()
    if _has_current_rows(ledger, job, doc_id, stamp):
        return None
    status = file.stat()
    seen = {"location": os.fsencode(file), "size": status.st_size, "mtime_ns": status.st_mtime_ns}
    ledger.execute("found_one", doc_id=doc_id, stamp=stamp, **seen)
    if not make_plan(ledger, job.recipe, job.options):
        return NO_SOURCE
    convert_planned(ledger, job, Stopwatch(), no_progress)
    ledger.adopt_shards()
    outcome, error = _entry(ledger, doc_id, "status, error")
    return str(error) if outcome == "failed" else None


def _has_current_rows(ledger: Ledger, job: Job, doc_id: str, stamp: str) -> bool:
    [rows], wanted = _entry(ledger, doc_id, "recipe.rows"), job.recipe.rows + stamp
    return rows in (wanted, wanted + job.recipe.scans, wanted + text_stamp(job.options))


def _entry(ledger: Ledger, doc_id: str, columns: str) -> tuple[Any, ...]:
    query = f"select {columns} from ledger.documents where doc_id = ?"
    return ledger.db.execute(query, [doc_id]).fetchall()[0]
