"""Write a review page."""

from pathlib import Path
from typing import NamedTuple

from tablemill.jobs.options import Options
from tablemill.jobs.outputs.lone_file import write_lone_file
from tablemill.jobs.passwords import read_passwords
from tablemill.jobs.review.page import review_html
from tablemill.jobs.review.pictures import draw
from tablemill.jobs.review.selection import Scope, select
from tablemill.jobs.store.catalog import open_catalog
from tablemill.jobs.store.layout import Store


class Review(NamedTuple):
    path: Path
    n_shown: int
    n_tables: int
    unpictured: dict[str, str]  # why, by the document's name


def write_review(folder: Path, scope: Scope, output: Path | None, options: Options) -> Review:
    read_passwords(options.password_file)
    with open_catalog(Store.existing(folder)) as db:
        selection = select(db, scope)
    pages = selection.pages()
    drawn = {document.doc_id: draw(document, pages[document], options) for document in pages}
    path = output or folder / "review.html"
    chunks = map(str.encode, review_html(folder, scope, selection, drawn))
    write_lone_file(path, chunks, force=options.force or output is None)
    excuses = {found.name: why for found in pages if (why := drawn[found.doc_id].excuse)}
    return Review(path, len(selection.tables), selection.n_tables, excuses)
