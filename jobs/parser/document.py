"""Parse a document, draw its pages or copy its pictures, in the child process.

Every failure comes back as a value.
"""

import gc
import hashlib
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path
from typing import cast

import pypdfium2

from tablemill.engine.errors import (
    DamagedError,
    DamagedWorkbookError,
    DocumentError,
    PasswordError,
    UnreadScanError,
)
from tablemill.engine.extracted import Extracted, Spreadsheet
from tablemill.engine.file_types import is_spreadsheet
from tablemill.engine.limits import MAX_FILE_BYTES, check_limit
from tablemill.engine.pdf.extraction import ReadScan, extract_pages
from tablemill.engine.pdf.page import Page
from tablemill.engine.pdf.readers import Pdf, open_pdf, pdfium
from tablemill.engine.pdf.readers.pdfium import Reader
from tablemill.engine.pdf.readers.pdfium_images import digest_of, file_of
from tablemill.engine.pdf.scans.record import Scan
from tablemill.jobs.options import SPARE_READER
from tablemill.jobs.parser.messages import (
    FILE_CHANGED,
    AnyReply,
    Beat,
    Cause,
    CopiedPictures,
    CopyRequest,
    DrawnPages,
    DrawRequest,
    Failure,
    FileRequest,
    Parsed,
    ParseRequest,
    Unchanged,
)
from tablemill.jobs.user_files import read_passwords

HASH_BLOCK_BYTES = 1 << 18


def answer(request: FileRequest, beat: Beat) -> AnyReply:
    reply = _reply_to(request, beat)
    match reply:
        case DrawnPages() | Parsed(parts=[Extracted(has_scans=True)]) | Failure():
            _restart_pdfium()  # a failure may have come after a page was drawn
    return reply


def _restart_pdfium() -> None:
    """Drawing reshapes PDFium's substitute fonts, and so moves the next document's glyphs."""
    gc.collect()  # no handle may outlive the library
    pypdfium2.raw.FPDF_DestroyLibrary()
    pypdfium2.raw.FPDF_InitLibrary()


def _reply_to(request: FileRequest, beat: Beat) -> AnyReply:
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


def _parse(request: ParseRequest, sha256: str | None, beat: Beat) -> Parsed:
    if is_spreadsheet(request.path.name):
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
        selected = _selected(request.selection or (), pdf.n_pages)
        numbers = _beating(selected or _in_time(asked, request), beat)
        marks = [found.mark for found in request.corrections if found.mark and found.fits(sha256)]
        extracted = extract_pages(
            pdf, numbers, request.tables, marks, request.whole_text, read_scan
        )
        n_read = len(extracted.pages)
        if selected:
            return Parsed(sha256, n_read, [extracted])
        return Parsed(sha256, pdf.n_pages, [extracted], asked[n_read:], n_read == pdf.n_pages)


def _selected(selection: Sequence[range], n_pages: int) -> list[int]:
    """List the chosen pages in order, each once. A range may end past the last page."""
    if missing := [pages.start for pages in selection if pages.start > n_pages]:
        raise DocumentError(f"it has no page {missing[0]}; choose pages from 1 to {n_pages}")
    return sorted({number for pages in selection for number in pages[: n_pages + 1 - pages.start]})


def _in_time(numbers: range, request: ParseRequest) -> Iterator[int]:
    """Yield the pages that can be begun in this turn.

    It goes on past every given-up page, which the next turn would try again.
    """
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


class PdfWithFallback:
    """Tries pdfplumber once on what PDFium cannot read, be it a whole file or one page."""

    def __init__(self, reader: str, opener: Callable[[str], AbstractContextManager[Pdf]]) -> None:
        self._reader, self._opener, self._opened = reader, opener, ExitStack()
        try:
            self._pdf = self._opened.enter_context(opener(reader))
        except DamagedError:
            if self._spare is None:
                raise
            self._pdf = self._spare
        self.n_pages, self.outline = self._pdf.n_pages, self._pdf.outline

    def read(self, number: int) -> Page:
        try:
            return self._pdf.read(number)
        except DamagedError:
            spare = self._spare
            # A reader that counts other pages would give another page under this number.
            if spare is None or spare is self._pdf or spare.n_pages != self.n_pages:
                raise
            return spare.read(number)

    def close(self) -> None:
        self._opened.close()

    @cached_property
    def _spare(self) -> Pdf | None:
        if self._reader != SPARE_READER:
            with suppress(DamagedError):
                return self._opened.enter_context(self._opener(SPARE_READER))
        return None


@contextmanager
def scan_reader(
    request: ParseRequest, passwords: Sequence[str], beat: Beat
) -> Iterator[ReadScan | None]:
    """Provide the reader of scanned pages. A document without any pays nothing for it."""

    @cache
    def reader() -> ReadScan:
        from tablemill.engine.pdf.readers.scanned import ScanReader  # OpenCV is slow to import

        pdf = opened.enter_context(open_pdf(request.path, "pdfium", passwords))
        assert request.ocr_model and isinstance(pdf, pdfium.Reader)
        return ScanReader(pdf.render, request.ocr_model).read

    def read(page: Page) -> Scan:
        if reason := dict(request.given_up).get(page.number):
            raise UnreadScanError(reason)
        beat(page.number, is_scan=True)
        return reader()(page)

    with ExitStack() as opened:
        yield read if request.ocr_model else None


def parse_spreadsheet(request: ParseRequest, beat: Callable[[None], None]) -> Spreadsheet:
    # These need Arrow, which is slow to import and of no use for a PDF.
    from tablemill.engine.sheets.blocks import find_blocks
    from tablemill.engine.sheets.extraction import extract_sheets
    from tablemill.engine.sheets.readers import read_tabs
    from tablemill.engine.sheets.sheet import Block, Sheet

    def cut(sheet: Sheet) -> list[Block]:
        beat(None)
        return find_blocks(sheet, request.sheet_model)

    try:
        return extract_sheets(read_tabs(request.path, request.encoding), cut)
    except (DocumentError, MemoryError, OSError):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        raise DamagedWorkbookError(repr(error)) from error


def draw_pages(request: DrawRequest, sha256: str, numbers: Iterable[int]) -> DrawnPages:
    if sha256 != request.sha256:
        return DrawnPages({}, "the file has changed since it was converted; run the job again")
    pictures = {}
    with open_pdf(request.path, "pdfium", read_passwords(request.password_file)) as pdf:
        assert isinstance(pdf, pdfium.Reader)
        for number in numbers:
            with suppress(pypdfium2.PdfiumError):
                pictures[number] = pdf.draw(number)
    return DrawnPages(
        pictures, None if len(pictures) == len(request.pages) else "a page is damaged"
    )


def copy_pictures(
    request: CopyRequest, sha256: str, beat: Callable[[int], None]
) -> CopiedPictures | Failure:
    if sha256 != request.sha256:
        return FILE_CHANGED
    copied = CopiedPictures({}, {})
    with open_pdf(request.path, "pdfium", read_passwords(request.password_file)) as pdf:
        for number, own in groupby(request.placements, lambda placement: placement.page):
            beat(number)
            for placement, image in cast(Reader, pdf).images(number, list(own)):
                digest = copied.digests[placement] = digest_of(image)
                if digest not in copied.files:
                    copied.files[digest] = file_of(image)
    return copied
