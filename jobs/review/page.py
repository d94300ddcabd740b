"""Fill in the page's template. Everything is escaped but what this package wrote itself."""

import base64
import hashlib
import math
import shlex
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

import jinja2

from tablemill.engine.arrays import Box
from tablemill.engine.writers.html import table_html
from tablemill.jobs.corrections.entry import Action, Correction
from tablemill.jobs.names import as_text, counted
from tablemill.jobs.parsing.messages import Drawn
from tablemill.jobs.review.selection import Document, Scope, Selection, ShownTable

ASSETS = Path(__file__).with_name("assets")


def review_html(
    store: Path, scope: Scope, selection: Selection, drawn: Mapping[str, Drawn]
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


def _correction(action: str, document: Document, page: int, area: Box | None = None) -> str:
    assert document.sha256
    return Correction(Action(action), document.name, document.sha256, page, area).as_toml()


def _drop_lines(shown: ShownTable) -> str:
    areas = {page: _area(shown, page) for page in shown.facts["shown_pages"]}
    return "\n".join(
        _correction(Action.DROP, shown.document, page, area) for page, area in areas.items() if area
    )


def _area(shown: ShownTable, page: int) -> Box | None:
    """None where a page holds only the rest of a row that began on the one before."""
    boxes = [cell["bbox"] for cell in shown.cells if cell["page"] == page and cell["bbox"]]
    if not boxes:
        return None
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return math.floor(min(x0)), math.floor(min(y0)), math.ceil(max(x1)), math.ceil(max(y1))


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
