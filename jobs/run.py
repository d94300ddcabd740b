"""The nightly job: bring a store up to date with its sources.

The workers' modules are imported only when there is work, so a night without any ends at once.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tablemill.jobs.options import Options
from tablemill.jobs.records.template import read_templates
from tablemill.jobs.records.views import bind_record_views
from tablemill.jobs.stages.discover import SourceSearch, check_sources, enter_found_files, make_plan
from tablemill.jobs.stages.extract import check_reading_inputs
from tablemill.jobs.stages.publish import Pruned, check_prunable, prune, record_run, summarize
from tablemill.jobs.store.catalog import next_catalog
from tablemill.jobs.store.layout import Store, Workspace, open_workspace
from tablemill.jobs.store.ledger import Ledger, compact
from tablemill.jobs.store.recipe import recipe_for
from tablemill.jobs.summary import Progress, Stopwatch, Summary, no_progress
from tablemill.jobs.workers.tasks import Job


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
    _check_inputs(options)
    templates = read_templates(options.records)
    with (
        open_workspace(Store.create_or_open(store)) as workspace,
        next_catalog(workspace, bind_record_views) as db,
    ):
        job = Job(workspace, options, recipe_for(options, templates), templates)
        ledger = Ledger(db, workspace.store)
        with watch.timing("discover"):
            n_due = _plan(ledger, search, job)
        if n_due:
            _convert(ledger, job, watch, progress)
        with watch.timing("publish"):
            pruned = prune(ledger, search.roots, options.force) if options.prune else Pruned()
            _tidy_shards(ledger, workspace, has_changed=bool(n_due or pruned.n_documents))
        summary = summarize(ledger, search, pruned, watch)
        record_run(ledger, workspace.started, search.sources, summary)
    return replace(summary, seconds=watch.elapsed)


def _check_inputs(options: Options) -> None:
    check_reading_inputs(options)
    if options.layout.template:
        from tablemill.jobs.outputs.formats import check_template

        check_template(options.layout)


def _plan(ledger: Ledger, search: SourceSearch, job: Job) -> int:
    ledger.adopt_shards()
    enter_found_files(ledger, search)
    if job.options.prune:
        check_prunable(ledger, search.roots)
    return make_plan(ledger, job.recipe, job.options)


def _convert(ledger: Ledger, job: Job, watch: Stopwatch, progress: Progress) -> None:
    from tablemill.jobs.workers.backlog import convert_planned

    convert_planned(ledger, job, watch, progress)
    with watch.timing("publish"):
        ledger.adopt_shards()


def _tidy_shards(ledger: Ledger, workspace: Workspace, has_changed: bool) -> None:
    if has_changed:
        compact(ledger, workspace)
    ledger.retire_shards()
    if not ledger.value("select count(*) from ledger.shards where not retired"):
        from tablemill.jobs.stages.publish import write_empty_shard

        ledger.enter_shard(write_empty_shard(workspace))
