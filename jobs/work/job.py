"""All that a worker is told about a run."""

from dataclasses import dataclass

from tablemill.jobs.options import Options
from tablemill.jobs.records.template import Template
from tablemill.jobs.store.attempts import Recipe, Source
from tablemill.jobs.store.workspace import Workspace


@dataclass(frozen=True)
class Job:
    workspace: Workspace
    options: Options
    recipe: Recipe
    templates: tuple[Template, ...] = ()

    def templates_for(self, source: Source) -> list[Template]:
        return [template for template in self.templates if template.applies_to(source.path)]
