"""Read from the catalog what one review page shows, which is bounded however large the store."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.engine.writers.table import TableRecord
from tablemill.jobs.errors import JobError
from tablemill.jobs.stages.derive import table_records
from tablemill.jobs.user_files import as_text

MAX_PAGES_OF_TABLE = 6
MAX_ROWS_OF_TABLE = 1000
MAX_BARE_PAGES = 24

Row = dict[str, Any]


class Scope(NamedTuple):
    document: str | None
    limit: int
    skip: int
    from_page: int


class ReviewedDocument(NamedTuple):
    doc_id: str
    name: str
    location: str
    sha256: str | None  # of the file that gave its rows, where that is known
    n_pages: int | None
    error: str | None


class ShownTable(NamedTuple):
    document: ReviewedDocument
    facts: Row  # sql/review/tables.sql
    table: TableRecord
    cells: list[Row]  # in the order of the table's own
    links: list[Row]
    issues: list[Row]


class TablelessPage(NamedTuple):
    document: ReviewedDocument
    page: int
    reason: str | None
    issues: list[Row]


class Selection(NamedTuple):
    tables: list[ShownTable]
    n_tables: int  # in the scope, shown or not
    bare_pages: list[TablelessPage]
    next_bare_page: int | None
    documents: list[ReviewedDocument]

    def pages(self) -> dict[ReviewedDocument, set[int]]:
        pages = defaultdict(set)
        for shown in self.tables:
            pages[shown.document].update(shown.facts["shown_pages"])
        for bare in self.bare_pages:
            pages[bare.document].add(bare.page)
        return pages


def select(db: DuckDBPyConnection, scope: Scope) -> Selection:
    _narrow(db, scope)
    listed = "from reviewed" + ("" if scope.document else " semi join shown using (doc_id)")
    documents = {row[0]: ReviewedDocument(*row) for row in db.sql(listed).fetchall()}
    if scope.document and not documents:
        raise JobError(
            f"The store has no document {scope.document!r}. "
            'List them with: tablemill sql STORE "select path from documents"'
        )
    issues = _by_table(_read(db, "issues").to_pylist())
    bare = [
        TablelessPage(documents[doc_id], page, reason, _on_page(issues[None], doc_id, page))
        for doc_id, page, reason in db.sql("from bare order by page, doc_id").fetchall()
    ]
    return Selection(
        tables=list(_tables(db, documents, issues)),
        n_tables=db.sql("select count(*) from ranked").fetchall()[0][0],
        bare_pages=bare[:MAX_BARE_PAGES],
        next_bare_page=bare[-1].page if len(bare) > MAX_BARE_PAGES else None,
        documents=list(documents.values()),
    )


def _narrow(db: DuckDBPyConnection, scope: Scope) -> None:
    name = scope.document
    _run(db, "documents", names=[as_text(name), as_text(Path(name).resolve())] if name else None)
    _run(db, "ranked", from_page=scope.from_page, max_pages=MAX_PAGES_OF_TABLE)
    _run(db, "shown", limit=scope.limit, skip=scope.skip, max_rows=MAX_ROWS_OF_TABLE)
    _run(db, "bare", from_page=scope.from_page, limit=MAX_BARE_PAGES + 1 if name else 0)


def _tables(
    db: DuckDBPyConnection,
    documents: dict[str, ReviewedDocument],
    issues: dict[str | None, list[Row]],
) -> Iterator[ShownTable]:
    found = {name: _read(db, name) for name in ("tables", "cells", "links")}
    places = found["cells"].select(["table_id", "own_row", "col", "page", "bbox"])
    cells = _by_table(places.to_pylist())
    links = _by_table(found["links"].to_pylist())
    records = [table for _, tables in table_records(found) for table in tables]
    for facts, table in zip(found["tables"].to_pylist(), records, strict=True):
        key, doc_id = facts["table_id"], facts["doc_id"]
        strays = _on_page(issues[None], doc_id, *facts["shown_pages"])
        yield ShownTable(
            documents[doc_id], facts, table, cells[key], links[key], issues[key] + strays
        )


def _on_page(issues: list[Row], doc_id: str, *pages: int) -> list[Row]:
    return [issue for issue in issues if issue["doc_id"] == doc_id and issue["page"] in pages]


def _run(db: DuckDBPyConnection, name: str, **parameters: object) -> None:
    db.execute(sql.text(f"review/{name}"), parameters)


def _read(db: DuckDBPyConnection, name: str) -> pa.Table:
    return db.sql(sql.text(f"review/{name}")).to_arrow_table()


def _by_table(rows: list[Row]) -> dict[str | None, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row["table_id"]].append(row)
    return groups
