"""Comments on the catalog's relations and columns, which any DuckDB client can show."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.store.paths import literal, quoted

ITSELF = "_"  # the key of a relation's own comment


def add_comments(db: DuckDBPyConnection) -> None:
    """Only what exists is described: older shards may lack a column, or a whole relation."""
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
