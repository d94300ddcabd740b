"""Extract a range of a document's pages."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tablemill.engine.errors import DocumentError, LimitError, UnreadScanError
from tablemill.engine.extracted import Extracted, Mark, Problem
from tablemill.engine.pdf.bundling import Bundle
from tablemill.engine.pdf.page import IMAGE, Page, turned
from tablemill.engine.pdf.page_tables import PageTables, find_page_tables
from tablemill.engine.pdf.readers import Pdf
from tablemill.engine.pdf.scans.record import Scan
from tablemill.engine.pdf.tables.reading import Networks, shipped_networks
from tablemill.engine.pdf.text.legibility import reason_for_ocr

ReadScan = Callable[[Page], Scan]

# Page by page, PDFium and the kernels push each other out of the processor's caches.
READ_AHEAD = 60_000  # glyphs and shapes: some forty pages
PAGE_WEIGHT = 500  # that even an empty page counts for
OPENING_PAGES = 2  # any line of which may speak for its whole document


class LoadedPage(NamedTuple):
    number: int
    page: Page | str  # or why it cannot be read
    scan_reason: str | None = None


def extract_pages(
    pdf: Pdf,
    numbers: Iterable[int],
    tables: str,
    marks: Sequence[Mark] = (),
    whole_text: bool = False,
    read_scan: ReadScan | None = None,
) -> Extracted:
    bundle, networks = Bundle(whole_text), shipped_networks() if tables == "all" else None
    for number, page, scan_reason in read_ahead(pdf, numbers):
        if isinstance(page, str):
            bundle.add_failed(number, page)
            continue
        bundle.has_scans |= bool(scan_reason)
        own_marks = [mark for mark in marks if mark.page == number]
        try:
            found, problem = search(page, scan_reason, read_scan, networks, own_marks, whole_text)
            bundle.add(found)
            bundle.problems += filter(None, [problem])
        except Exception as error:  # noqa: BLE001 - one bad page must not cost the others
            bundle.add_failed(number, page_fault(error))
    return bundle.packed(pdf.outline)


def read_ahead(pdf: Pdf, numbers: Iterable[int]) -> Iterator[LoadedPage]:
    """Never past a scan, whose recognition may use up the time for which `numbers` last."""
    run, weight = [], 0
    for number in numbers:
        try:
            page = pdf.read(number)
            run.append(LoadedPage(number, page, reason_for_ocr(page, has_tables=False)))
            weight += len(page.glyphs) + len(page.shapes) + PAGE_WEIGHT
        except Exception as error:  # noqa: BLE001
            run.append(LoadedPage(number, page_fault(error)))
        if weight >= READ_AHEAD or run[-1].scan_reason:
            yield from run
            run, weight = [], 0
    yield from run


def page_fault(error: Exception) -> str:
    """Raises the errors that are the whole document's."""
    if isinstance(error, LimitError | MemoryError | OSError):
        raise error
    return str(error) if isinstance(error, DocumentError) else repr(error)


def search(
    page: Page,
    scan_reason: str | None,
    read_scan: ReadScan | None,
    networks: Networks | None,
    marks: Sequence[Mark],
    whole_text: bool,
) -> tuple[PageTables, Problem | None]:
    if scan_reason and read_scan:
        try:
            found = tables_of_scan(page, read_scan(page), networks, marks, whole_text)
        except UnreadScanError as error:
            return find_page_tables(page, networks, marks), Problem(
                page.number, "needs_ocr", str(error)
            )
        return found, Problem(page.number, "ocr", scan_reason)
    found = find_page_tables(page, networks, marks)
    reason = scan_reason and reason_for_ocr(page, has_tables=bool(found.fragments))
    return found, Problem(page.number, "needs_ocr", reason) if reason else None


def tables_of_scan(
    page: Page, scan: Scan, networks: Networks | None, marks: Sequence[Mark], whole_text: bool
) -> PageTables:
    found = find_page_tables(scan.page._replace(n_hidden=page.n_hidden), networks, marks)
    if scan.with_prose and (found.fragments or marks or whole_text or page.number <= OPENING_PAGES):
        return tables_of_scan(page, scan.with_prose(), networks, marks, whole_text)
    fragments = [
        part._replace(legibility=scan.chance_in(part.box, found.turn + part.turn))
        for part in found.fragments
    ]
    # Records still want the page's pictures, which would only have been strays in its tables.
    shapes = turned(page, found.turn).shapes
    pictured = found.page._replace(shapes=shapes[shapes["kind"] == IMAGE])
    return found._replace(page=pictured, fragments=fragments, n_skipped=scan.n_skipped)
