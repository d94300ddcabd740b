"""Write a review page. Everything in it is escaped but what this package wrote itself."""

import base64
import hashlib
import math
import os
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

import jinja2

from tablemill.engine.arrays import Box
from tablemill.engine.writers.html import table_html
from tablemill.jobs.corrections import Action, Correction
from tablemill.jobs.options import Options
from tablemill.jobs.outputs.files import write_lone_file
from tablemill.jobs.parser.messages import DrawnPages, DrawRequest, Failure
from tablemill.jobs.parser.supervisor import SUPERVISOR
from tablemill.jobs.review.selection import ReviewedDocument, Scope, Selection, ShownTable, select
from tablemill.jobs.store.catalog import open_catalog
from tablemill.jobs.store.layout import Store
from tablemill.jobs.summary import counted
from tablemill.jobs.user_files import as_text, read_passwords

SPELLED_BYTE = re.compile(rb"\\x([89a-f][0-9a-f])")

ASSETS = Path(__file__).with_name("assets")


class Review(NamedTuple):
    path: Path
    n_shown: int
    n_tables: int
    missing_pictures: dict[str, str]  # why, by the document's name


def write_review(folder: Path, scope: Scope, output: Path | None, options: Options) -> Review:
    read_passwords(options.password_file)
    with open_catalog(Store.existing(folder)) as db:
        selection = select(db, scope)
    pages = selection.pages()
    drawn = {document.doc_id: draw(document, pages[document], options) for document in pages}
    path = output or Store(folder).review_page
    chunks = map(str.encode, review_html(folder, scope, selection, drawn))
    write_lone_file(path, chunks, force=options.force or output is None)
    reasons = {found.name: why for found in pages if (why := drawn[found.doc_id].reason)}
    return Review(path, len(selection.tables), selection.n_tables, reasons)


def draw(document: ReviewedDocument, pages: Iterable[int], options: Options) -> DrawnPages:
    """Have the parser's child draw pages, since a source may hang or crash whatever opens it."""
    if document.sha256 is None:
        return DrawnPages({}, "these tables are from an earlier version of the file")
    if not (path := _find(document.location)):
        return DrawnPages({}, "the file is gone")
    request = DrawRequest(path, document.sha256, sorted(pages), options.password_file)
    reply = SUPERVISOR.ask(request, options)
    return DrawnPages({}, reply.error) if isinstance(reply, Failure) else reply


def _find(location: str) -> Path | None:
    """Find a source by its location.

    The catalog spells out the bytes of a name that are not UTF-8.
    """
    exact = SPELLED_BYTE.sub(lambda match: bytes.fromhex(match[1].decode()), location.encode())
    names = map(os.fsdecode, (location.encode(), exact))
    return next(map(Path, filter(os.path.isfile, names)), None)


def review_html(
    store: Path, scope: Scope, selection: Selection, drawn: Mapping[str, DrawnPages]
) -> Iterator[str]:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"base64": _base64, "counted": counted, "table_html": table_html}
    templates.globals |= {
        "store": as_text(store),
        "drawn": drawn,
        "command": partial(_command, store),
        "show_command": lambda key: shlex.join(["tablemill", "show", as_text(store), key]),
        "correction": _correction,
        "drop_lines": _drop_lines,
    }
    script = (ASSETS / "review.js").read_text(encoding="utf-8")
    return templates.get_template("review.html").generate(
        title=as_text(scope.document or store),
        scope=scope,
        selection=selection,
        script=script,
        script_hash=_base64(hashlib.sha256(script.encode()).digest()),
    )


def _command(store: Path, document: str | None = None, **flags: int) -> str:
    options = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
    names = [as_text(name) for name in (store, document) if name]
    return shlex.join(["tablemill", "review", *names, *options])


def _correction(action: str, document: ReviewedDocument, page: int, area: Box | None = None) -> str:
    assert document.sha256
    return Correction(Action(action), document.name, document.sha256, page, area).as_toml()


def _drop_lines(shown: ShownTable) -> str:
    areas = {page: _area(shown, page) for page in shown.facts["shown_pages"]}
    return "\n".join(
        _correction(Action.DROP, shown.document, page, area) for page, area in areas.items() if area
    )


def _area(shown: ShownTable, page: int) -> Box | None:
    """Return the box of a table on a page.

    It has none where the page holds only the rest of a row that began on the one before.
    """
    boxes = [cell["bbox"] for cell in shown.cells if cell["page"] == page and cell["bbox"]]
    if not boxes:
        return None
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return math.floor(min(x0)), math.floor(min(y0)), math.ceil(max(x1)), math.ceil(max(y1))


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
