"""Open and publish catalog.duckdb, with its views over the live shards.

It is never changed in place: a new one is drafted aside, and swapped in. The views hold absolute
paths, so they are bound again when the store has moved, or a release has changed them.
"""

import os
import shutil
import tempfile
import tomllib
import uuid
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from multiprocessing.util import get_temp_dir
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.errors import JobError
from tablemill.jobs.store.layout import (
    BusyError,
    Store,
    Workspace,
    as_duckdb_sees,
    literal,
    open_workspace,
    patterns,
    quoted,
)

OLDEST_CLIENT = "v1.2.0"

ITSELF = "_"  # the key of a relation's own comment


@contextmanager
def next_catalog(
    workspace: Workspace,
    add_views: Callable[[DuckDBPyConnection], None] | None = None,
    afresh: bool = False,
) -> Iterator[DuckDBPyConnection]:
    """Open a copy of the catalog to change, and publish it if the block ends without an error.

    `add_views` lets a feature make views over the store's own, in a schema of its own. They name no
    files, so they are kept as they are when the store moves.

    `afresh` writes a new file, since deleted rows stay in the blocks of a copied one.
    """
    store = workspace.store
    draft = as_duckdb_sees(store).work / workspace.name / store.catalog.name
    with _writable(draft) as path, _copy_of(store, path) as db:
        db.execute(sql.text("store/settings"))
        db.execute(f"set temp_directory = {literal(draft.with_name('spill'))}")
        db.execute(sql.text("store/ledger"))
        yield db
        bind_views(db, store)
        if add_views:
            add_views(db)
        db.execute("checkpoint catalog")  # closing would do it too, but would hide a full disk
        if afresh:
            _write_afresh(db, path)
    # A client that wrote to the old catalog leaves a log, which does not fit the new one.
    Path(f"{store.catalog}.wal").unlink(missing_ok=True)
    if store.catalog.exists():
        _copy_permissions(store.catalog, draft)
    draft.replace(store.catalog)


def _copy_permissions(old: Path, new: Path) -> None:
    """Copy the mode, group and owner, as far as this user and this file system may."""
    status = old.stat()
    with suppress(OSError):
        shutil.copymode(old, new)
    with suppress(OSError):
        os.chown(new, -1, status.st_gid)
        os.chown(new, status.st_uid, -1)


def _write_afresh(db: DuckDBPyConnection, path: Path) -> None:
    fresh = path.with_name("fresh.duckdb")
    db.execute(f"attach {literal(fresh)} as fresh (storage_version '{OLDEST_CLIENT}')")
    db.execute("copy from database catalog to fresh; checkpoint fresh")
    db.close()
    fresh.replace(path)


@contextmanager
def open_catalog(store: Store) -> Iterator[DuckDBPyConnection]:
    with ExitStack() as cleanup, connect_catalog(store, cleanup) as db:
        yield db


def connect_catalog(store: Store, cleanup: ExitStack) -> DuckDBPyConnection:
    """Connect to the last published catalog, where the store now lies. Keep `cleanup` open."""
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
    """Provide a path at which DuckDB can write the draft.

    DuckDB takes a path with a question mark for a URL, and cannot write its log there.
    """
    if "?" not in str(draft.resolve()):
        yield draft
        return
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(scratch, draft.name)
        shutil.move(Path(scratch, draft.name), draft)


def _open_in_place(store: Store) -> DuckDBPyConnection | None:
    """Open the catalog itself.

    Returns None if the store has moved, or a client that opened the catalog for writing locks it.
    """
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
    """Attach a catalog to a new connection.

    Connecting to the path itself would return this process's connection to an older file.
    """
    db = sql.connect()
    db.execute("set enable_progress_bar = false")
    with suppress(FileNotFoundError):  # no temporary folder is writable
        # Only this user can read that folder, and it goes when the process ends.
        db.execute(f"set temp_directory = {literal(Path(get_temp_dir(), uuid.uuid4().hex))}")
    db.execute(f"attach {literal(path)} as catalog ({how}); use catalog")
    return db


def bind_views(db: DuckDBPyConnection, store: Store) -> None:
    seen = as_duckdb_sees(store)
    for (statement,) in db.sql(sql.text("store/view_drops")).fetchall():
        db.execute(statement)
    files, added = _files_by_relation(db, seen), sql.names("store/added")
    for name in sorted({*files, *added}):
        scans = [_scan(template, paths) for template, paths in files.get(name, {}).items()]
        scans += [sql.text(f"store/added/{name}")] if name in added else []
        db.execute(f'create view "{name}" as {" union all by name ".join(scans)}')
    for statement in (sql.text("store/documents"), *sql.script("views")):
        db.execute(statement)
    add_comments(db)
    binding = [str(seen.folder), _views_stamp()]
    db.execute("create or replace table ledger.binding as select ? as folder, ? as views", binding)


def is_bound(db: DuckDBPyConnection, store: Store) -> bool:
    """Whether the catalog has this release's views, over the store where it now lies."""
    bound_to = db.sql("from ledger.binding").fetchall()
    return bound_to == [(str(as_duckdb_sees(store).folder), _views_stamp())]


@cache
def _views_stamp() -> int:
    return zlib.crc32("".join([*sql.script("store/added"), *sql.script("views")]).encode())


def _files_by_relation(db: DuckDBPyConnection, store: Store) -> dict[str, dict[str, list[Path]]]:
    """Group each relation's files by the SQL that scans them.

    Only shards that hold superseded rows pay for a filter.
    """
    from tablemill.jobs.store.shards import (
        relation_file,
        relations_in,  # a query needs no Arrow
    )

    files: dict[str, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for shard, n_documents, n_live, _ in db.sql(sql.text("store/live_shards")).fetchall():
        template = "store/scan_all" if n_live == n_documents else "store/scan_live"
        for name in relations_in(store.shards / shard):
            files[name][template].append(relation_file(store.shards / shard, name))
    return files


def _scan(template: str, files: list[Path]) -> str:
    return sql.text(template).format(files=", ".join(map(literal, patterns(files))))


def add_comments(db: DuckDBPyConnection) -> None:
    """Comment the relations and columns, for any DuckDB client to show.

    Only what exists is described: older shards may lack a column, or a whole relation.
    """
    statements: list[str] = []
    for name, kind, columns in db.sql(sql.text("store/public_columns")).fetchall():
        if name in _comments():
            statements += comment_statements(quoted(name), kind, columns, described(name))
    db.execute(";".join(["begin", *statements, "commit"]))


def described(name: str) -> dict[str, str]:
    return _comments()["shared"] | _comments()[name]


def comment_statements(
    relation: str,
    kind: str,
    columns: list[str],
    comments: Mapping[str, str],
    itself: str | None = None,
) -> Iterator[str]:
    yield f"comment on {kind} {relation} is {literal(itself or comments[ITSELF])}"
    for column in columns:
        if column in comments:
            yield f"comment on column {relation}.{quoted(column)} is {literal(comments[column])}"


@cache
def _comments() -> dict[str, dict[str, str]]:
    return tomllib.loads((sql.FOLDER / "comments.toml").read_text(encoding="utf-8"))
