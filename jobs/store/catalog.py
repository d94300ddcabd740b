"""catalog.duckdb is never changed in place: a new one is drafted aside, and swapped in."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.errors import JobError
from tablemill.jobs.store.layout import BusyError, Store
from tablemill.jobs.store.paths import as_duckdb_sees, literal
from tablemill.jobs.store.views import bind_views, is_bound
from tablemill.jobs.store.workspace import Workspace, open_workspace

OLDEST_CLIENT = "v1.2.0"


@contextmanager
def next_catalog(workspace: Workspace) -> Iterator[DuckDBPyConnection]:
    """A copy of the catalog to change. It is published if the block ends without an error."""
    store = workspace.store
    draft = as_duckdb_sees(store).work / workspace.name / store.catalog.name
    with _writable(draft) as path, _copy_of(store, path) as db:
        db.execute(sql.text("store/settings"))
        db.execute(f"set temp_directory = {literal(draft.with_name('spill'))}")
        db.execute(sql.text("store/ledger"))
        yield db
        bind_views(db, store)
        db.execute("checkpoint catalog")  # closing would do it too, but would hide a full disk
    # A client that wrote to the old catalog leaves a log, which does not fit the new one.
    Path(f"{store.catalog}.wal").unlink(missing_ok=True)
    draft.replace(store.catalog)


@contextmanager
def open_catalog(store: Store) -> Iterator[DuckDBPyConnection]:
    with ExitStack() as cleanup, connect_catalog(store, cleanup) as db:
        yield db


def connect_catalog(store: Store, cleanup: ExitStack) -> DuckDBPyConnection:
    """The last published state, read from where the store now lies. It needs `cleanup` open."""
    check_published(store)
    if db := _open_in_place(store):
        return db
    copy = Path(cleanup.enter_context(tempfile.TemporaryDirectory()), store.catalog.name)
    with _copy_of(store, copy) as db:
        bind_views(db, store)
    return _attach(copy, "read_only")  # or a change would seem to be kept


def check_published(store: Store) -> None:
    if not store.catalog.exists():
        raise JobError(f"No run has finished in the store {store.folder} yet. Run it to its end.")


def rebind_if_moved(store: Store) -> None:
    """Make the catalog of a moved or copied store work in other clients too, if it is free."""
    if not store.catalog.exists():
        return
    if db := _open_in_place(store):
        db.close()
        return
    with suppress(BusyError, OSError), open_workspace(store) as workspace, next_catalog(workspace):
        pass


@contextmanager
def _writable(draft: Path) -> Iterator[Path]:
    """DuckDB takes a path with a question mark for a URL, and cannot write its log there."""
    if "?" not in str(draft.resolve()):
        yield draft
        return
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(scratch, draft.name)
        shutil.move(Path(scratch, draft.name), draft)


def _open_in_place(store: Store) -> DuckDBPyConnection | None:
    """None if the store has moved, or a client that opened the catalog for writing locks it."""
    with suppress(duckdb.IOException, duckdb.BinderException):
        db = _attach(as_duckdb_sees(store).catalog, "read_only")
        if is_bound(db, store):
            return db
        db.close()
    return None


def _copy_of(store: Store, copy: Path) -> DuckDBPyConnection:
    with suppress(FileNotFoundError):
        shutil.copyfile(store.catalog, copy)
    try:
        return _attach(copy, f"storage_version '{OLDEST_CLIENT}'")
    except duckdb.IOException as error:
        if not store.catalog.exists():
            raise
        remedy = "If it is damaged, delete it and run again."
        raise JobError(f"{store.catalog} cannot be opened ({error}). {remedy}") from error


def _attach(path: Path, how: str) -> DuckDBPyConnection:
    """Connecting to the path itself would return this process's connection to an older file."""
    db = sql.connect()
    db.execute("set enable_progress_bar = false")
    db.execute(f"attach {literal(path)} as catalog ({how}); use catalog")
    return db
