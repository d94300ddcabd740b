"""Keep one long-lived child for each thread, and have it parse documents."""

import math
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast, overload

from tablemill.engine.file_types import is_spreadsheet
from tablemill.jobs.corrections import Correction
from tablemill.jobs.errors import JobError
from tablemill.jobs.options import SPARE_READER, Options, ocr_model_file
from tablemill.jobs.parser.messages import (
    AnyReply,
    Called,
    CallRequest,
    Cause,
    CopiedPictures,
    CopyRequest,
    DrawnPages,
    DrawRequest,
    Failure,
    FileRequest,
    Parsed,
    ParseRequest,
    Reply,
)
from tablemill.jobs.parser.process import MIB, Child, await_reply

SHEET_LEFTOVERS = 300 * MIB  # a long sheet leaves more in the child, and its worker needs the room
SMALL_FILE_BYTES = 35 * MIB  # what one small page adds to an idle child

Result = TypeVar("Result")


class Supervisor(threading.local):
    """Owns one child for each thread, since a Dask worker runs several tasks in threads."""

    _child: Child | None = None

    @overload
    def ask(self, request: ParseRequest, options: Options) -> Reply: ...
    @overload
    def ask(self, request: DrawRequest, options: Options) -> DrawnPages | Failure: ...
    @overload
    def ask(self, request: CopyRequest, options: Options) -> CopiedPictures | Failure: ...

    def ask(self, request: FileRequest, options: Options) -> AnyReply:
        child = self.ready_child(request.path, options)
        try:
            child.send(request)
            reply = await_reply(child, options)
        except BaseException:
            self.dismiss()  # its late reply would be taken for the next document's
            raise
        if _is_bloated(child, options):
            self.dismiss()
        return reply

    def start_child(self, file: Path | None = None) -> Child:
        """Start the child without waiting, so that both processes can do their imports at once.

        Given a file, the child goes on to compile the kernels for that kind of file.
        """
        if self._child is None or not self._child.is_running():
            self.dismiss()
            self._child = Child()
        if file:
            self._child.ask_for_kernels("sheet" if is_spreadsheet(file.name) else "pdf")
        return self._child

    def ready_child(self, file: Path, options: Options) -> Child:
        """Wait until the child can read this kind of file at once."""
        child = self.start_child(file)
        try:
            child.wait_until_ready()
        except BaseException:
            self.dismiss()
            raise
        if (needed := child.idle_memory + SMALL_FILE_BYTES) > options.max_memory:
            raise JobError(
                f"The parser needs over {needed // MIB} MiB for even a small file. "
                f"Raise --max-memory to {2 * needed // MIB}M or more."
            )
        return child

    def dismiss_if_grown(self, n_bytes: int) -> None:
        if self._child and self._child.memory() > self._child.idle_memory + n_bytes:
            self.dismiss()

    def dismiss(self) -> None:
        if self._child:
            self._child.stop()
        self._child = None


SUPERVISOR = Supervisor()
os.register_at_fork(after_in_child=SUPERVISOR.dismiss)


def call_within(max_memory: int, function: Callable[[], Result], work: str) -> Result | Failure:
    """Call a function in a child of its own, which is stopped if it outgrows the memory."""
    child = Child()
    try:
        child.wait_until_ready()
        child.send(CallRequest(function))
        reply = await_reply(child, Options(max_memory=max_memory, timeout=math.inf), work)
    finally:
        child.stop()
    if isinstance(reply, Failure):
        return reply
    assert isinstance(reply, Called)
    if reply.error:
        raise reply.error
    return cast(Result, reply.result)


def parse(
    path: Path,
    options: Options,
    *,
    pages: range | None = None,
    known_sha256: str | None = None,
    seconds: float = math.inf,
    corrections: tuple[Correction, ...] = (),
    whole_text: bool = False,
) -> Reply:
    request = ParseRequest(
        path,
        options.reader,
        options.tables,
        options.password_file,
        pages,
        known_sha256,
        seconds,
        corrections,
        whole_text=whole_text,
        ocr_model=ocr_model_file(options),
        selection=options.pages,
        encoding=options.encoding,
    )
    if is_spreadsheet(path.name):
        return _ask_for_sheets(request._replace(sheet_model=options.sheet_model), options)
    reply = _ask_for_pages(request, options)
    if isinstance(reply, Failure) and reply.cause is Cause.CRASH and options.reader != SPARE_READER:
        # All of it, or the clock would decide which reader gave which page.
        whole = request._replace(reader=SPARE_READER, pages=None, seconds=math.inf)
        second = _ask_for_pages(whole, options)
        return reply if isinstance(second, Failure) else second
    return reply


def _ask_for_sheets(request: ParseRequest, options: Options) -> Reply:
    reply = SUPERVISOR.ask(request, options)
    SUPERVISOR.dismiss_if_grown(SHEET_LEFTOVERS)
    return reply


def _ask_for_pages(request: ParseRequest, options: Options) -> Reply:
    """Parse a PDF, and again without each scanned page that breaks a limit."""
    cause = None
    while isinstance(reply := SUPERVISOR.ask(request, options), Failure) and reply.scan:
        request = request._replace(given_up=(*request.given_up, (reply.scan, reply.error)))
        cause = reply.cause
    return reply._replace(cause=cause) if isinstance(reply, Parsed) else reply


def _is_bloated(child: Child, options: Options) -> bool:
    """Tell whether the child keeps so much memory that it would count against the next document."""
    return child.memory() > (child.idle_memory + options.max_memory) / 2
