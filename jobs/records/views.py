"""Create the schema `records`: a typed view for each template, the rejects and the images."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.store.catalog import comment_statements, described
from tablemill.jobs.store.layout import literal, quoted
from tablemill.jobs.user_files import SQL_TYPES

SHARED_VIEWS = {"rejects": "record_rejects", "images": "record_images"}


def bind_record_views(db: DuckDBPyConnection) -> None:
    """Make the views anew, or drop them if no shard holds records."""
    db.execute("drop schema if exists records cascade")
    if ("record_rows",) not in db.sql("show tables").fetchall():
        return
    db.execute("create schema records")
    for name, relation in SHARED_VIEWS.items():
        db.execute(sql.text(f"records/{name}_view"))
        _describe(db, name, described(relation))
    for template, columns in db.sql(sql.text("records/templates")).fetchall():
        _bind_template(db, template, columns)


def _bind_template(db: DuckDBPyConnection, template: str, columns: Sequence[Sequence[str]]) -> None:
    values = ", ".join(
        f"fields[{literal(name)}]::{SQL_TYPES[kind]} as {quoted(name)}" for name, kind, _ in columns
    )
    view = sql.text("records/template_view")
    db.execute(view.format(view=quoted(template), values=values, template=literal(template)))
    own = {name: comment for name, _, comment in columns}
    _describe(db, template, described("record_rows") | own, f"A record of the template {template}")


def _describe(
    db: DuckDBPyConnection, name: str, comments: dict[str, str], itself: str | None = None
) -> None:
    view = f"records.{quoted(name)}"
    columns = db.sql(f"from {view}").columns
    db.execute(";".join(comment_statements(view, "view", columns, comments, itself)))
