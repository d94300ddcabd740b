"""One run's scratch folder, inside the store so that finished work moves out by a rename."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from tablemill.jobs.store.layout import Store


@dataclass(frozen=True)
class Workspace:
    store: Store
    started: datetime

    @property
    def name(self) -> str:
        return f"{self.started:%Y%m%dT%H%M%S%f}"

    @property
    def folder(self) -> Path:
        return self.store.work / self.name

    def fresh_path(self) -> Path:
        """Names sort by run, and differ even where a cluster runs one task twice."""
        return self.folder / f"{self.name}-{uuid.uuid4().hex[:12]}"

    def check_current(self) -> None:
        """A cluster's task can outlive its run. It fails here once the next run has begun."""
        self.folder.stat()


@contextmanager
def open_workspace(store: Store) -> Iterator[Workspace]:
    """Lock the store and clear what an earlier run left unfinished."""
    with store.locked():
        shutil.rmtree(store.work, ignore_errors=True)
        workspace = Workspace(store, datetime.now(UTC).replace(tzinfo=None))
        workspace.folder.mkdir(parents=True)
        store.shards.mkdir(exist_ok=True)
        try:
            yield workspace
        finally:
            shutil.rmtree(store.work, ignore_errors=True)
