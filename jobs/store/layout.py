"""Say where things lie in a store, lock it, and spell its paths for DuckDB."""

import glob
import hashlib
import json
import os
import re
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

import platformdirs

from tablemill.jobs.errors import JobError
from tablemill.jobs.outputs.files import draft_of, write_if_changed

FORMAT_VERSION = 2
MARKER = "tablemill-store.json"
LOCK = ".lock"
# What an empty folder may hold: a file system's own, or what a first run that was killed left.
HARMLESS = {"lost+found", ".DS_Store", "Thumbs.db", LOCK, draft_of(Path(MARKER)).name}

# To DuckDB, a backslash parts folders, and every name is UTF-8.
MISREAD = re.compile("[\\\\\ud800-\udfff]")


class BusyError(JobError):
    pass


@dataclass(frozen=True)
class Store:
    folder: Path

    @classmethod
    def existing(cls, folder: Path) -> Self:
        store = cls(folder.resolve())
        if not (folder / MARKER).is_file():
            raise JobError(f"{folder} is not a store. Make one with: tablemill run SOURCE -o STORE")
        store._check_version()
        return store

    @classmethod
    def create_or_open(cls, folder: Path) -> Self:
        if not (folder / MARKER).exists():
            _check_vacant(folder)
            folder.mkdir(parents=True, exist_ok=True)
            with cls(folder).locked():
                cls(folder).mark_format()
        return cls.existing(folder)

    def mark_format(self) -> None:
        """Keep earlier releases out. They would ignore the settings, and undo what these made."""
        write_if_changed(self.folder / MARKER, json.dumps({"format": FORMAT_VERSION}).encode())

    @property
    def settings(self) -> Path:
        return self.folder / "settings.json"

    @property
    def text_verdicts(self) -> Path:
        return self.folder / "text_files.txt"

    @property
    def damaged(self) -> Path:
        return self.folder / "damaged"

    @property
    def catalog(self) -> Path:
        return self.folder / "catalog.duckdb"

    @property
    def corrections(self) -> Path:
        return self.folder / "corrections.toml"

    @property
    def corrections_lock(self) -> Path:
        return self.folder / ".corrections.lock"

    @property
    def shards(self) -> Path:
        return self.folder / "parquet"

    @property
    def output(self) -> Path:
        return self.folder / "output"

    @property
    def review_page(self) -> Path:
        return self.folder / "review.html"

    @property
    def erasure_order(self) -> Path:
        """Name the list of documents to erase. It exists only until they are gone."""
        return self.folder / "erasing.json"

    @property
    def claims(self) -> Path:
        """Name the list of output folders that the published catalog does not know yet."""
        return self.folder / "claims.jsonl"

    @property
    def work(self) -> Path:
        """Name the scratch folder. It exists only during a run, or after one was cut short."""
        return self.folder / "work"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the store's lock.

        The system drops the lock with its holder, so a crash leaves nothing to clean up.
        """
        from filelock import FileLock, Timeout  # slow to import, and readers take no lock

        try:
            held = FileLock(self.folder / LOCK).acquire(blocking=False)
        except Timeout:
            message = f"Another run is using the store {self.folder}. Wait until it ends."
            raise BusyError(message) from None
        with held:
            yield

    def format_version(self) -> int:
        marker = self.folder / MARKER
        try:
            return int(json.loads(marker.read_bytes())["format"])
        except (ValueError, KeyError, TypeError) as error:
            raise JobError(f"{marker} is damaged. Restore it, or use a new store.") from error

    def _check_version(self) -> None:
        if (version := self.format_version()) > FORMAT_VERSION:
            raise JobError(
                f"The store {self.folder} has format {version}, and this tablemill knows only "
                f"format {FORMAT_VERSION}. Upgrade tablemill."
            )


def _check_vacant(folder: Path) -> None:
    if folder.is_file():
        raise JobError(f"{folder} is a file. Name a new or empty folder for the store.")
    if folder.is_dir() and any(entry.name not in HARMLESS for entry in folder.iterdir()):
        raise JobError(
            f"{folder} holds other files and is not a store. Name a new or empty folder."
        )


@dataclass(frozen=True)
class Workspace:
    """One run's scratch folder. It lies in the store, so finished work moves out by a rename."""

    store: Store
    started: datetime

    @property
    def name(self) -> str:
        return f"{self.started:%Y%m%dT%H%M%S%f}"

    @property
    def folder(self) -> Path:
        return self.store.work / self.name

    def fresh_path(self) -> Path:
        """Make up a new path in the workspace.

        Names sort by run, and differ even where a cluster runs one task twice.
        """
        return self.folder / f"{self.name}-{uuid.uuid4().hex[:12]}"

    def check_current(self) -> None:
        """Raise if a later run has begun, since a cluster's task can outlive its own run."""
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


def as_duckdb_sees(store: Store) -> Store:
    """Return the store under a path that DuckDB can read: a link, if it would misread the name."""
    if os.sep == "\\" or not MISREAD.search(str(store.folder)):
        return store
    name = hashlib.sha256(os.fsencode(store.folder)).hexdigest()[:16]
    link = platformdirs.user_cache_path("tablemill", ensure_exists=True) / f"store-{name}"
    if not link.is_symlink():
        link.symlink_to(store.folder)
    return Store(link)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: object) -> str:
    """Quote a string for the SQL statements that take no parameters."""
    return "'" + str(text).replace("'", "''") + "'"


def patterns(files: Iterable[Path]) -> list[str]:
    """Escape paths for read_parquet, which takes each for a glob pattern."""
    return [glob.escape(str(file)) for file in files]
