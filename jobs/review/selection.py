"""Read from the catalog what one review page shows, which is bounded however large the store."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.errors import JobError
from tablemill.jobs.user_files import as_text

MAX_PAGES_OF_TABLE = 6
MAX_ROWS_OF_TABLE = 1000
MAX_BARE_PAGES = 24
MAX_TROUBLED = 200

Row = dict[str, Any]


class Scope(NamedTuple):
    document: str | None
    limit: int
    skip: int
    from_page: int
    number: int | None = None  # only this table of the document; 0 for none
    from_row: int = 0


class ReviewedDocument(NamedTuple):
    doc_id: str
    name: str
    location: str
    sha256: str | None  # of the file that gave its rows, where that is known
    trouble: str | None  # failed, unread or partial
    detail: str
    n_tables: int


class ShownTable(NamedTuple):
    document: ReviewedDocument
    facts: Row  # sql/review/tables.sql
    cells: list[Row]
    links: list[Row]
    issues: list[Row]

    def rows(self) -> list[list[Row]]:
        """Group the cells by the row in which they start. A row may have none."""
        rows = _grouped(self.cells, "shown_row")
        return [rows[row] for row in range(self.facts["first_row"], self.facts["row_end"])]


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
    troubled: list[Row]

    def pages(self) -> dict[ReviewedDocument, set[int]]:
        pages = defaultdict(set)
        for shown in self.tables:
            for page in shown.facts["shown_pages"]:
                pages[shown.document].add(page)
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
    issues = _grouped(read(db, "issues"), "table_id")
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
        troubled=read(db, "troubled", limit=MAX_TROUBLED),
    )


def queue(db: DuckDBPyConnection, words: str, show: str, limit: int, skip: int) -> list[Row]:
    """List what there is to review in the whole store."""
    _run(db, "documents", names=None)
    return read(db, "queue", words=words, show=show, limit=limit, skip=skip)


def find_document(db: DuckDBPyConnection, doc_id: str) -> ReviewedDocument | None:
    _run(db, "documents", names=[doc_id])
    found = db.execute("from reviewed where doc_id = ?", [doc_id]).fetchall()
    return ReviewedDocument(*found[0]) if found else None


def _narrow(db: DuckDBPyConnection, scope: Scope) -> None:
    name = scope.document
    _run(db, "documents", names=[as_text(name), as_text(Path(name).resolve())] if name else None)
    _run(db, "ranked", from_page=scope.from_page, max_pages=MAX_PAGES_OF_TABLE, number=scope.number)
    _run(
        db,
        "shown",
        limit=scope.limit,
        skip=scope.skip,
        from_row=scope.from_row,
        max_rows=MAX_ROWS_OF_TABLE,
    )
    n_bare = MAX_BARE_PAGES + 1 if name and not scope.number else 0
    _run(db, "bare", from_page=scope.from_page, limit=n_bare)


def _tables(
    db: DuckDBPyConnection,
    documents: dict[str, ReviewedDocument],
    issues: dict[str | None, list[Row]],
) -> Iterator[ShownTable]:
    cells, links = (_grouped(read(db, name), "table_id") for name in ("cells", "links"))
    for facts in read(db, "tables"):
        key, doc_id = facts["table_id"], facts["doc_id"]
        strays = _on_page(issues[None], doc_id, *facts["shown_pages"])
        yield ShownTable(documents[doc_id], facts, cells[key], links[key], issues[key] + strays)


def _on_page(issues: list[Row], doc_id: str, *pages: int) -> list[Row]:
    return [issue for issue in issues if issue["doc_id"] == doc_id and issue["page"] in pages]


def _run(db: DuckDBPyConnection, name: str, **parameters: object) -> None:
    db.execute(sql.text(f"review/{name}"), parameters)


def read(db: DuckDBPyConnection, name: str, **parameters: object) -> list[Row]:
    result = db.execute(sql.text(f"review/{name}"), parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def _grouped(rows: list[Row], column: str) -> dict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups
