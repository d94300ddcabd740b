"""Read one document's scanned pages, in the child. A document without any pays nothing."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache

from tablemill.engine.errors import UnreadScanError
from tablemill.engine.pdf.extraction import ReadScan
from tablemill.engine.pdf.page import Page
from tablemill.engine.pdf.readers import open_pdf, pdfium
from tablemill.engine.pdf.scans.record import Scan
from tablemill.jobs.parsing.messages import Beat, Request


@contextmanager
def scan_reader(
    request: Request, passwords: Sequence[str], beat: Beat
) -> Iterator[ReadScan | None]:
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
