"""Have the parsing child draw pages, since a source may hang or crash whatever opens it."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from tablemill.jobs.options import Options
from tablemill.jobs.parsing.messages import Drawn, DrawRequest, Failure
from tablemill.jobs.parsing.supervisor import SUPERVISOR
from tablemill.jobs.review.selection import Document

SPELLED_BYTE = re.compile(rb"\\x([89a-f][0-9a-f])")


def draw(document: Document, pages: Iterable[int], options: Options) -> Drawn:
    if document.sha256 is None:
        return Drawn({}, "these tables are from an earlier version of the file")
    if not (path := _find(document.location)):
        return Drawn({}, "the file is gone")
    request = DrawRequest(path, document.sha256, sorted(pages), options.password_file)
    reply = SUPERVISOR.ask(request, options)
    return Drawn({}, reply.error) if isinstance(reply, Failure) else reply


def _find(location: str) -> Path | None:
    """The catalog spells out the bytes of a name that are not UTF-8."""
    exact = SPELLED_BYTE.sub(lambda match: bytes.fromhex(match[1].decode()), location.encode())
    names = map(os.fsdecode, (location.encode(), exact))
    return next(map(Path, filter(os.path.isfile, names)), None)
