"""Comments on the catalog's relations and columns, which any DuckDB client can show."""

import tomllib
from collections.abc import Iterator, Mapping

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.store.paths import literal

ITSELF = "_"  # the key of a relation's own comment


def add_comments(db: DuckDBPyConnection) -> None:
    """Only what exists is described: older shards may lack a column, or a whole relation."""
    comments = tomllib.loads((sql.FOLDER / "comments.toml").read_text(encoding="utf-8"))
    statements: list[str] = []
    for name, kind, columns in db.sql(sql.text("store/public_columns")).fetchall():
        if name in comments:
            statements += _statements(name, kind, columns, comments["shared"] | comments[name])
    db.execute(";".join(["begin", *statements, "commit"]))


def _statements(
    name: str, kind: str, columns: list[str], comments: Mapping[str, str]
) -> Iterator[str]:
    yield f'comment on {kind} "{name}" is {literal(comments[ITSELF])}'
    for column in columns:
        if column in comments:
            yield f'comment on column "{name}"."{column}" is {literal(comments[column])}'
