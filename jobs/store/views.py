"""The catalog's views over the live shards. They hold absolute paths, so a move rebinds them."""

from collections import defaultdict
from pathlib import Path

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.store.comments import add_comments
from tablemill.jobs.store.layout import Store
from tablemill.jobs.store.paths import as_duckdb_sees, literal, patterns
from tablemill.jobs.store.record_views import bind_record_views


def bind_views(db: DuckDBPyConnection, store: Store) -> None:
    seen = as_duckdb_sees(store)
    for (statement,) in db.sql(sql.text("store/view_drops")).fetchall():
        db.execute(statement)
    db.execute("drop schema if exists records cascade")
    relations = _files_by_relation(db, seen)
    for name, files in relations.items():
        scans = [_scan(template, paths) for template, paths in files.items()]
        db.execute(f'create view "{name}" as {" union all by name ".join(scans)}')
    for statement in (sql.text("store/documents"), *sql.script("views")):
        db.execute(statement)
    add_comments(db)
    if "record_rows" in relations:
        bind_record_views(db)
    db.execute("create or replace table ledger.binding as select ? as folder", [str(seen.folder)])


def is_bound(db: DuckDBPyConnection, store: Store) -> bool:
    bound_to = db.sql("select folder from ledger.binding").fetchall()
    return bound_to == [(str(as_duckdb_sees(store).folder),)]


def _files_by_relation(db: DuckDBPyConnection, store: Store) -> dict[str, dict[str, list[Path]]]:
    """Only shards that hold superseded rows pay for a filter."""
    from tablemill.jobs.store.shards import relation_file, relations_in  # a query needs no Arrow

    files: dict[str, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for shard, n_documents, n_live, _ in db.sql(sql.text("store/live_shards")).fetchall():
        template = "store/scan_all" if n_live == n_documents else "store/scan_live"
        for name in relations_in(store.shards / shard):
            files[name][template].append(relation_file(store.shards / shard, name))
    return files


def _scan(template: str, files: list[Path]) -> str:
    return sql.text(template).format(files=", ".join(map(literal, patterns(files))))
