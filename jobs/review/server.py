"""Serve the review page to this machine's browser, and save the corrections made in it.

Every address starts with a secret token. A cookie would not do: browsers send it to every port.
"""

import logging
import secrets
import socket
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from tablemill.jobs.errors import JobError
from tablemill.jobs.options import Options
from tablemill.jobs.parser.supervisor import SUPERVISOR
from tablemill.jobs.review.mending import check_mendable, entries, mend
from tablemill.jobs.review.page import PageImage, content_policy, draw, render
from tablemill.jobs.review.selection import (
    ReviewedDocument,
    Scope,
    find_document,
    queue,
    read,
    select,
)
from tablemill.jobs.store.catalog import check_published, open_catalog
from tablemill.jobs.store.layout import Store
from tablemill.jobs.user_files import as_text, read_passwords

HOST = "127.0.0.1"
LIST_LENGTH = 50
MAX_LINKED_TABLES = 21  # of the shown document
MAX_NUMBER = 10**9
MAX_REQUEST_BYTES = 1 << 20
SCRIPTS = ("review.js", "mend.js")

FILTERS = {
    "open": "Not yet checked",
    "doubtful": "Tables in doubt",
    "troubled": "Failed, partial or unread",
    "tableless": "Documents without a table",
    "corrected": "Tables with corrected cells",
    "checked": "Checked",
    "all": "Everything",
}


class View(NamedTuple):
    """What the page shows. Its address holds all of it, so Back and bookmarks work."""

    words: str = ""
    show: str = "open"
    skip: int = 0
    doc: str = ""
    table: int = 0  # 0 shows the document's pages without a table
    from_page: int = 1
    from_row: int = 0

    def link(self, **changes: Any) -> str:
        """Return the address of another view, which starts at its top unless told otherwise."""
        return "?" + urlencode(self._asdict() | {"from_page": 1, "from_row": 0} | changes)


class Reviewer:
    """Answers the page's requests. Each opens the catalog anew, as a run may have replaced it."""

    def __init__(self, store: Store, options: Options, worker: ThreadPoolExecutor) -> None:
        self.store, self.options, self.worker = store, options, worker

    def page(self) -> str:
        view = _requested_view()
        with open_catalog(self.store) as db:
            lines = queue(db, view.words, view.show, LIST_LENGTH, view.skip)
            if lines and not view.doc:
                view = view._replace(doc=lines[0]["doc_id"], table=lines[0]["number"])
            near = read(db, "numbers", doc_id=view.doc, number=view.table, limit=MAX_LINKED_TABLES)
            selection, images = None, {}
            if view.doc and (document := find_document(db, view.doc)):
                scope = Scope(view.doc, 1, 0, view.from_page, view.table, view.from_row)
                selection = select(db, scope)
                wanted = selection.pages()[document]
                images = {
                    page: PageImage(size["width"], size["height"], f"{view.doc}/{page}.webp")
                    for size in read(db, "sizes")
                    if (page := size["page"]) in wanted
                }
        chunks = render(
            "served.html",
            SCRIPTS,
            served=True,
            title=as_text(self.store.folder),
            view=view,
            filters=FILTERS,
            list_length=LIST_LENGTH,
            lines=lines,
            numbers=[table["number"] for table in near],
            selection=selection,
            images={view.doc: images},
            excuses={view.doc: "the page could not be read"},
            entries=entries(self.store, view.doc) if selection else [],
        )
        return "".join(chunks)

    def picture(self, doc_id: str, page: int) -> Response:
        if not 1 <= page <= MAX_NUMBER:
            abort(404, "pages count from 1")
        drawn = self.worker.submit(draw, self._document(doc_id), [page], self.options).result()
        if page not in drawn.pictures:
            abort(404, drawn.reason)
        return Response(drawn.pictures[page].webp, mimetype="image/webp")

    def correct(self, doc_id: str) -> dict[str, Any]:
        self._document(doc_id)
        sent = request.get_json()
        if not isinstance(sent, dict) or not all(
            _are_entries(sent.get(key)) for key in ("add", "remove")
        ):
            abort(400, "Send `add` and `remove`, each a list of corrections.")
        saving = self.worker.submit(mend, self.store, doc_id, sent["add"], sent["remove"])
        return saving.result()._asdict()

    def _document(self, doc_id: str) -> ReviewedDocument:
        with open_catalog(self.store) as db:
            return find_document(db, doc_id) or abort(404, "the store has no such document")


def _are_entries(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(entry, dict) for entry in value)


def _requested_view() -> View:
    given: dict[str, Any] = {
        name: request.args.get(name, default, type(default))
        for name, default in View._field_defaults.items()
    }
    if any(isinstance(n, int) and not 0 <= n <= MAX_NUMBER for n in given.values()):
        abort(400, "A number in the address is out of range.")
    return View(**given)


def review_app(reviewer: Reviewer, host: str, token: str) -> Flask:
    """Make the application, which answers only requests for `host` that have the token."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    routes = Blueprint("review", __name__, url_prefix=f"/{token}")
    routes.get("/")(reviewer.page)
    routes.get("/<doc_id>/<int:page>.webp")(reviewer.picture)
    routes.post("/<doc_id>/corrections")(reviewer.correct)
    app.register_blueprint(routes)
    policy = content_policy(SCRIPTS, served=True) + "; frame-ancestors 'none'"

    @app.before_request
    def refuse_strangers() -> None:
        own_origin = f"http://{host}"
        # A browser names the origin of every POST, but not of every GET.
        origin = request.headers.get("Origin", own_origin if request.method == "GET" else None)
        if request.headers.get("Host") != host or origin != own_origin:
            abort(403, "Only the review page itself may ask this.")
        if not secrets.compare_digest(request.path.split("/")[1].encode(), token.encode()):
            abort(403, "Open the whole address that `tablemill review --serve` printed.")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["Cache-Control"] = "no-store"
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    @app.errorhandler(HTTPException)
    def refusal(error: HTTPException) -> Response:
        return Response(error.description, error.code, mimetype="text/plain")

    @app.errorhandler(JobError)
    def mistake(error: JobError) -> Response:
        return Response(as_text(str(error)), 422, mimetype="text/plain")

    return app


@contextmanager
def review_server(
    folder: Path, port: int, options: Options
) -> Iterator[tuple[BaseWSGIServer, str]]:
    """Listen on a port, or on any free one for 0. Yields the server and the address to open."""
    store = Store.existing(folder)
    check_published(store)
    check_mendable(store)
    read_passwords(options.password_file)
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise JobError(f"Port {port} cannot be used ({error}). Choose another --port.") from None
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # its lines would show the token
    host, token = f"{HOST}:{listener.getsockname()[1]}", secrets.token_urlsafe()
    # One thread draws and mends, so one parser stays warm and corrections are saved in turn.
    with listener, ThreadPoolExecutor(1) as worker:
        worker.submit(SUPERVISOR.start_child)
        app = review_app(Reviewer(store, options, worker), host, token)
        try:
            with make_server(HOST, port, app, threaded=True, fd=listener.fileno()) as server:
                yield server, f"http://{host}/{token}/"
        finally:
            worker.submit(SUPERVISOR.dismiss)
