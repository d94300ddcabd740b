"""Define the requests that a supervisor sends to its child, and the replies."""

import math
from collections.abc import Callable, Sequence
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from tablemill.engine.extracted import ImageFile, Part, Picture, Placement
from tablemill.engine.file_types import FileKind
from tablemill.jobs.corrections import Correction


class ParseRequest(NamedTuple):
    path: Path
    reader: str
    tables: str
    password_file: Path | None
    pages: range | None = None  # all of them
    known_sha256: str | None = None  # content that need not be parsed again
    seconds: float = math.inf  # after which no further page is begun
    corrections: tuple[Correction, ...] = ()
    sheet_model: Path | None = None
    whole_text: bool = False  # for records
    ocr_model: Path | None = None  # with none, scans are not read
    given_up: tuple[tuple[int, str], ...] = ()  # scanned pages to leave unread, and why
    selection: tuple[range, ...] | None = None  # the user's pages, read in one turn
    encoding: str | None = None  # of a text file that is not Unicode


class DrawRequest(NamedTuple):
    path: Path
    sha256: str  # other content is not drawn
    pages: list[int]
    password_file: Path | None


class CopyRequest(NamedTuple):
    path: Path
    sha256: str | None  # other content is not copied
    placements: list[Placement]  # in the order of their pages
    password_file: Path | None


class CompileRequest(NamedTuple):
    kind: FileKind


class CallRequest(NamedTuple):
    function: Callable[[], object]


FileRequest = ParseRequest | DrawRequest | CopyRequest
AnyRequest = FileRequest | CompileRequest | CallRequest


class Signal(Enum):
    READY = auto()
    ENDED = auto()


class Heartbeat(NamedTuple):
    page: int | None
    is_scan: bool = False


class Beat(Protocol):
    def __call__(self, page: int | None, is_scan: bool = False) -> None: ...


class Cause(StrEnum):
    """The kind of a failure. It decides when to try again: see sql/store/plan.sql."""

    IO = auto()
    TIME = auto()
    MEMORY = auto()
    PASSWORD = auto()
    CRASH = auto()
    CONTENT = auto()


class Failure(NamedTuple):
    cause: Cause
    error: str
    sha256: str | None = None
    scan: int | None = None  # the page whose recognition was at fault


FILE_CHANGED = Failure(Cause.IO, "the file changed while it was read; run again")


class Unchanged(NamedTuple):
    sha256: str


class Parsed(NamedTuple):
    sha256: str | None  # a request for some of the pages need not hash the file
    n_pages: int  # 0 for a spreadsheet
    parts: Sequence[Part]
    unread: range = range(0)  # the pages that were asked for, and for which there was no time
    is_whole: bool = True
    cause: Cause | None = None  # for which a scanned page was given up


class DrawnPages(NamedTuple):
    pictures: dict[int, Picture]
    reason: str | None  # why a page has none


class CopiedPictures(NamedTuple):
    digests: dict[Placement, bytes]
    files: dict[bytes, ImageFile]  # by digest


class Compiled(NamedTuple):
    kind: FileKind


class Called(NamedTuple):
    result: Any
    error: Exception | None = None


Reply = Parsed | Unchanged | Failure
AnyReply = Reply | DrawnPages | CopiedPictures | Compiled | Called
