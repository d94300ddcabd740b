"""All that a worker is told about a run."""

from dataclasses import dataclass

from tablemill.jobs.options import Options
from tablemill.jobs.store.attempts import Recipe
from tablemill.jobs.store.workspace import Workspace


@dataclass(frozen=True)
class Job:
    workspace: Workspace
    options: Options
    recipe: Recipe
