"""Draw a review page. Everything in it is escaped but what this package wrote itself."""

import base64
import hashlib
import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from tablemill.engine.pdf.skew import levelled_box
from tablemill.engine.style import STRUCK
from tablemill.jobs.corrections import Action, Correction
from tablemill.jobs.options import Options
from tablemill.jobs.outputs.files import write_lone_file
from tablemill.jobs.parser.messages import DrawnPages, DrawRequest, Failure
from tablemill.jobs.parser.supervisor import SUPERVISOR
from tablemill.jobs.review.selection import ReviewedDocument, Row, Scope, select
from tablemill.jobs.store.catalog import open_catalog
from tablemill.jobs.store.layout import Store
from tablemill.jobs.summary import counted
from tablemill.jobs.user_files import as_text, read_passwords

SPELLED_BYTE = re.compile(rb"\\x([89a-f][0-9a-f])")

ASSETS = Path(__file__).with_name("assets")
STYLE = "review.css"


class PageImage(NamedTuple):
    width: float  # of the displayed page, in points
    height: float
    address: str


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
    chunks = render(
        "mailed.html",
        ("review.js",),
        served=False,
        title=as_text(scope.document or folder),
        store=as_text(folder),
        scope=scope,
        selection=selection,
        images={doc_id: _embedded(found) for doc_id, found in drawn.items()},
        excuses={doc_id: found.reason for doc_id, found in drawn.items()},
        command=partial(_command, folder),
        show_command=lambda key: shlex.join(["tablemill", "show", as_text(folder), key]),
    )
    write_lone_file(path, map(str.encode, chunks), force=options.force or output is None)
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


def _embedded(drawn: DrawnPages) -> dict[int, PageImage]:
    return {
        page: PageImage(width, height, f"data:image/webp;base64,{_base64(webp)}")
        for page, (width, height, webp) in drawn.pictures.items()
    }


def render(template: str, scripts: Sequence[str], **values: object) -> Iterator[str]:
    """Fill in the mailed page or the served one. Both draw their tables with parts.html."""
    return (
        _templates()
        .get_template(template)
        .generate(
            values, style=_asset(STYLE), script=_asset(*scripts), policy=content_policy(scripts)
        )
    )


def content_policy(scripts: Sequence[str], served: bool = False) -> str:
    """Allow only the page's own style and script, and requests only to its own server."""
    style, script = (
        _base64(hashlib.sha256(text.encode()).digest())
        for text in (_asset(STYLE), _asset(*scripts))
    )
    peer, images = ("'self'", "'self'") if served else ("'none'", "data:")
    return (
        f"default-src 'none'; base-uri 'none'; style-src 'sha256-{style}'; "
        f"script-src 'sha256-{script}'; img-src {images}; connect-src {peer}; "
        f"form-action {peer}"
    )


@cache
def _asset(*names: str) -> str:
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["counted"] = counted
    templates.filters["levelled_box"] = levelled_box
    templates.filters["struck_parts"] = _struck_parts
    templates.globals["correction"] = _correction
    return templates


def _struck_parts(cell: Row) -> Iterator[tuple[str, bool]]:
    """Yield the runs of a cell's text, each with whether it is struck out."""
    rest = cell["text"]
    for run in cell["runs"] or ():
        yield rest[: run["length"]], bool(run["style"] & STRUCK)
        rest = rest[run["length"] :]
    if rest:
        yield rest, bool(cell["style"] & STRUCK)


def _command(store: Path, document: str | None = None, **flags: int) -> str:
    options = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
    names = [as_text(name) for name in (store, document) if name]
    return shlex.join(["tablemill", "review", *names, *options])


def _correction(action: str, document: ReviewedDocument, **fields: Any) -> str:
    assert document.sha256
    return Correction(Action(action), document.name, document.sha256, **fields).as_toml()


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
