"""Parse one document, in the child. Every failure comes back as a value."""

import hashlib
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from tablemill.engine.errors import DamagedError, DocumentError, PasswordError
from tablemill.engine.limits import MAX_FILE_BYTES, check_limit
from tablemill.engine.pdf.extraction import extract_pages
from tablemill.engine.pdf.readers import open_pdf
from tablemill.engine.sheets.sheet import is_spreadsheet
from tablemill.jobs.parsing.copying import copy_pictures
from tablemill.jobs.parsing.drawing import draw_pages
from tablemill.jobs.parsing.fallback import PdfWithFallback
from tablemill.jobs.parsing.messages import (
    AnyRequest,
    Beat,
    Cause,
    Copied,
    CopyRequest,
    Drawn,
    DrawRequest,
    Failure,
    Parsed,
    Reply,
    Request,
    Unchanged,
)
from tablemill.jobs.parsing.scanning import scan_reader
from tablemill.jobs.passwords import read_passwords

HASH_BLOCK_BYTES = 1 << 18


def answer(request: AnyRequest, beat: Beat) -> Reply | Drawn | Copied:
    sha256 = None
    try:
        if isinstance(request, DrawRequest):
            return draw_pages(request, _hash(request.path, beat), _beating(request.pages, beat))
        if isinstance(request, CopyRequest):
            return copy_pictures(request, _hash(request.path, beat), beat)
        if request.pages is None or request.corrections:
            sha256 = _hash(request.path, beat)
            if sha256 == request.known_sha256:
                return Unchanged(sha256)
        return _parse(request, sha256, beat)
    except Exception as error:  # noqa: BLE001 - one document must not cost the others
        return Failure(*_explain(error), sha256)


def _hash(path: Path, beat: Beat) -> str:
    check_limit(path.stat().st_size, MAX_FILE_BYTES, "bytes", "split the file")
    digest = hashlib.sha256()
    with path.open("rb", buffering=0) as file:
        while block := file.read(HASH_BLOCK_BYTES):
            digest.update(block)
            beat(None)
    return digest.hexdigest()


def _parse(request: Request, sha256: str | None, beat: Beat) -> Parsed:
    if is_spreadsheet(request.path.name):
        from tablemill.jobs.parsing.spreadsheet import parse_spreadsheet  # PDFs need no Arrow here

        return Parsed(sha256, 0, [parse_spreadsheet(request, beat)])
    passwords = read_passwords(request.password_file)
    fallback = PdfWithFallback(
        request.reader, lambda reader: open_pdf(request.path, reader, passwords)
    )
    scans = scan_reader(request, passwords, beat)
    with closing(fallback) as pdf, scans as read_scan:
        if not pdf.n_pages:
            raise DamagedError("it has no pages")
        asked = request.pages or range(1, pdf.n_pages + 1)
        numbers = _beating(_in_time(asked, request), beat)
        marks = [found.mark for found in request.corrections if found.mark and found.fits(sha256)]
        extracted = extract_pages(
            pdf, numbers, request.tables, marks, request.whole_text, read_scan
        )
        n_read = len(extracted.pages)
        return Parsed(sha256, pdf.n_pages, [extracted], asked[n_read:], n_read == pdf.n_pages)


def _in_time(numbers: range, request: Request) -> Iterator[int]:
    """The pages that can be begun in time. The next turn would try a given-up one again."""
    deadline = time.monotonic() + request.seconds
    last_given_up = max(dict(request.given_up), default=0)
    for number in numbers:
        yield number
        if time.monotonic() > deadline and number >= last_given_up:
            return


def _beating(numbers: Iterable[int], beat: Beat) -> Iterator[int]:
    for number in numbers:
        beat(number)
        yield number


def _explain(error: Exception) -> tuple[Cause, str]:
    match error:
        case PasswordError():
            return Cause.PASSWORD, str(error)
        case DocumentError():
            return Cause.CONTENT, str(error)
        case MemoryError():
            return Cause.MEMORY, "the machine ran out of memory; use fewer --jobs"
        case OSError():
            reason = error.strerror or error
            return Cause.IO, f"the file cannot be read ({reason}); check its disk and permissions"
    return Cause.CONTENT, str(DamagedError(repr(error)))
