"""Describe a run to its workers, without the imports that their work needs."""

from dataclasses import dataclass

from tablemill.jobs.options import Options
from tablemill.jobs.records.template import Template, templates_for
from tablemill.jobs.store.layout import Workspace
from tablemill.jobs.store.recipe import Recipe
from tablemill.jobs.store.shards import SourceFile

THREADS_ALONE = 2  # for the SQL steps, where one document is all the work


@dataclass(frozen=True)
class Job:
    """All that a worker is told about a run."""

    workspace: Workspace
    options: Options
    recipe: Recipe
    templates: tuple[Template, ...] = ()
    n_threads: int = 1  # the cores that a shard may use
    has_spare_workers: bool = False  # more than documents; they wait for pages to be handed back

    def templates_for(self, source: SourceFile) -> list[Template]:
        return templates_for(self.templates, source.path)
