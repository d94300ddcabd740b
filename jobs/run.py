"""The nightly job: bring a store up to date with its sources.

The workers' modules are imported only when there is work, so a night without any ends at once.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tablemill.jobs.changes.recording import ChangeLog
from tablemill.jobs.options import Options
from tablemill.jobs.records.template import read_templates, templates_for
from tablemill.jobs.records.views import bind_record_views
from tablemill.jobs.stages.copies import parsing_rounds
from tablemill.jobs.stages.discover import SourceSearch, check_sources, enter_found_files
from tablemill.jobs.stages.erase import erasing
from tablemill.jobs.stages.extract import check_reading_inputs
from tablemill.jobs.stages.plan import make_plan, plan_stored
from tablemill.jobs.stages.publish import (
    Pruned,
    check_prunable,
    count_records,
    prune,
    record_run,
    summarize,
    tidy_shards,
)
from tablemill.jobs.store import damage
from tablemill.jobs.store.catalog import next_catalog
from tablemill.jobs.store.claims import claiming, undo_claims
from tablemill.jobs.store.layout import Store, open_workspace
from tablemill.jobs.store.ledger import Ledger
from tablemill.jobs.store.recipe import Recipe, recipe_for
from tablemill.jobs.store.settings import save_settings
from tablemill.jobs.summary import Progress, Stopwatch, Summary, no_progress
from tablemill.jobs.workers.job import Job


def run(
    sources: Sequence[Path],
    store: Path,
    options: Options | None = None,
    progress: Progress = no_progress,
) -> Summary:
    """Convert what is new or changed under `sources`, and publish the store's catalog.

    A document that fails is counted in the summary. After an exception nothing is published,
    and the next run takes over the shards that were finished.
    """
    watch, options = Stopwatch(), (options or Options()).anchored()
    search = SourceSearch(check_sources(sources))
    check_reading_inputs(options)
    if options.template:
        from tablemill.jobs.outputs.formats import check_template

        check_template(options.layout)
    templates = read_templates(options.records)

    with (
        open_workspace(Store.create_or_open(store)) as workspace,
        erasing(workspace, bind_record_views),  # what is pruned, once the catalog is published
        claiming(workspace.store),
        next_catalog(workspace, bind_record_views) as db,  # published when this block ends
    ):
        recipe = recipe_for(options, [template.settings() for template in templates])
        job = Job(workspace, options, recipe, templates)
        ledger = Ledger(db, workspace.store)
        changes = ChangeLog(ledger)

        with watch.timing("discover"):
            workspace.store.mark_format()
            damaged = damage.set_aside_damaged_shards(ledger)
            ledger.adopt_shards()  # those of a run that was cut short
            undo_claims(ledger)
            if templates:
                damage.forget_lost_records(ledger)
            enter_found_files(ledger, search, partial(templates_for, templates))
            if options.prune:
                check_prunable(ledger, search.roots)
            save_settings(workspace.store, options)
            n_due = make_plan(ledger, recipe, options)

        if n_due:
            from tablemill.jobs.workers.backlog import convert_planned

            # The workers extract (workers/tasks.py), then derive and write (workers/shard.py).
            for _ in parsing_rounds(ledger, recipe, partial(templates_for, templates), watch):
                convert_planned(ledger, job, watch, progress)
                with watch.timing("publish"):
                    ledger.adopt_shards()

        with watch.timing("discover"):
            n_stored = _plan_stored(ledger, recipe, options, has_copies=bool(n_due))

        if n_stored:
            from tablemill.jobs.workers.stored import redo_stored

            redo_stored(ledger, job, watch, progress)

        with watch.timing("publish"):
            if n_stored:
                ledger.adopt_shards()
            pruned = prune(ledger, search, options.force) if options.prune else Pruned()
            changes.record(workspace.started)
            has_changed = bool(n_due or n_stored or pruned.n_documents)
            tidy_shards(ledger, workspace, has_changed)
            damage.delete_replaced_shards(ledger)

        summary = summarize(ledger, search, pruned, watch)
        names = [template.name for template in templates] if summary.documents else []
        records = count_records(ledger, names)
        record_run(ledger, workspace.started, search.sources, summary)
    problems = [*damaged, *summary.problems]
    return replace(summary, seconds=watch.elapsed, problems=problems, records=records)


def _plan_stored(ledger: Ledger, recipe: Recipe, options: Options, has_copies: bool) -> int:
    """List in `stored_plan` the documents that are due but need no parsing, and count them."""
    plan_stored(ledger, recipe, options, damage.lacking_outputs(ledger, options.formats))
    if has_copies:
        ledger.execute("plan_copies")
    return int(ledger.value("select count(*) from stored_plan"))
