"""Extract a range of a document's pages."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from tablemill.engine.borderless.finder import Judge, shipped_judge
from tablemill.engine.errors import DocumentError, LimitError, UnreadScanError
from tablemill.engine.extracted import (
    FRAGMENT,
    PAGE,
    Extracted,
    Lines,
    Mark,
    Placement,
    Problem,
    WholeText,
    concatenated,
)
from tablemill.engine.page import IMAGE, Page, turned
from tablemill.engine.readers import Pdf, open_pdf
from tablemill.engine.scans.record import Scan
from tablemill.engine.sheets.blocks import find_blocks
from tablemill.engine.sheets.sheet import TEXT, Sheet
from tablemill.engine.tables.fragment import Fragment
from tablemill.engine.tables.grid import CELL
from tablemill.engine.tables.page_tables import PageTables, find_page_tables
from tablemill.engine.text.legibility import reason_for_ocr
from tablemill.engine.text.spelling import RUN, SPELLED
from tablemill.engine.whole_page import page_lines, placements

ReadScan = Callable[[Page], Scan]


def extract_pages(
    pdf: Pdf,
    numbers: Iterable[int],
    tables: str,
    marks: Sequence[Mark] = (),
    whole_text: bool = False,
    read_scan: ReadScan | None = None,
) -> Extracted:
    pages, margins, fragment_rows, problems = [], [], [], []
    fragments: list[Fragment] = []
    heeded: list[Mark] = []
    texts: dict[int, Lines] = {}
    pictures: list[Placement] = []
    judge = shipped_judge if tables == "all" else None
    has_scans = False
    for number in numbers:
        try:
            own_marks = [mark for mark in marks if mark.page == number]
            page = pdf.read(number)
            scan_reason = reason_for_ocr(page, has_tables=False)
            has_scans |= bool(scan_reason)
            if scan_reason and read_scan:
                found = tables_of_scan(page, read_scan, judge, own_marks)
            else:
                found = find_page_tables(page, judge, own_marks)
            if whole_text:
                texts[number] = page_lines(found)
                pictures += placements(found)
        except (LimitError, MemoryError, OSError):
            raise
        except Exception as error:  # noqa: BLE001 - one bad page must not cost the others
            reason = str(error) if isinstance(error, DocumentError) else repr(error)
            problems.append(Problem(number, "failed", reason))
            pages.append((number, 0.0, 0.0, 0, 0))
            continue
        if found.ocr_reason:
            problems.append(Problem(number, "needs_ocr", found.ocr_reason))
        elif scan_reason and read_scan:
            problems.append(Problem(number, "ocr", scan_reason))
        size = (found.page.width, found.page.height)
        pages.append((number, *size, found.turn, len(found.margins.lines)))
        margins.append(found.margins)
        fragment_rows += [
            (number, place, (found.turn + part.turn) % 4, *summary(part))
            for place, part in enumerate(found.fragments)
        ]
        fragments += found.fragments
        heeded += found.heeded
    return Extracted(
        pages=np.array(pages, PAGE),
        margins=joined_lines(margins),
        fragments=np.array(fragment_rows, FRAGMENT),
        col_edges=concatenated([part.grid.xs for part in fragments], np.dtype(np.float64)),
        cells=concatenated([part.grid.cells for part in fragments], CELL),
        cell_lines=joined_lines([part.text for part in fragments]),
        problems=problems,
        heeded=heeded,
        has_scans=has_scans,
        whole_text=joined_text(texts, pictures) if whole_text else None,
    )


def joined_text(texts: dict[int, Lines], pictures: list[Placement]) -> WholeText:
    pages = np.repeat(np.array([*texts], np.int32), [len(text.lines) for text in texts.values()])
    return WholeText(joined_lines([*texts.values()]), pages, pictures)


def tables_of_scan(
    page: Page, read_scan: ReadScan, judge: Judge | None, marks: Sequence[Mark]
) -> PageTables:
    try:
        scan = read_scan(page)
    except UnreadScanError as error:
        return find_page_tables(page, judge, marks)._replace(ocr_reason=str(error))
    found = find_page_tables(scan.page, judge, marks)
    fragments = [
        part._replace(is_right=part.is_right * scan.chance_in(part.box, found.turn + part.turn))
        for part in found.fragments
    ]
    # Records still want the page's pictures, which would only have been strays in its tables.
    shapes = turned(page, found.turn).shapes
    pictured = found.page._replace(shapes=shapes[shapes["kind"] == IMAGE])
    return found._replace(page=pictured, fragments=fragments, ocr_reason=None)


def summary(fragment: Fragment) -> tuple[float, ...]:
    xs, ys, cells = fragment.grid
    judgement = (fragment.is_ruled, fragment.is_table, fragment.is_right)
    counts = (len(ys) - 1, len(xs) - 1, len(cells), len(fragment.text.lines))
    return fragment.n_strays, *judgement, *fragment.box, *counts


def joined_lines(texts: list[Lines]) -> Lines:
    return Lines(
        concatenated([text.lines for text in texts], SPELLED),
        concatenated([text.utf8 for text in texts], np.dtype(np.uint8)),
        concatenated([text.runs for text in texts], RUN),
    )


def warm_up() -> None:
    """Load or compile every kernel, by reading a page and a sheet that need them all."""
    with open_pdf(Path(__file__).with_name("warm_up.pdf"), "pdfium") as pdf:
        page = pdf.read(1)
    page_lines(find_page_tables(page, shipped_judge))
    find_page_tables(page._replace(shapes=page.shapes[:0]), shipped_judge)
    find_blocks(warm_up_sheet())


def warm_up_sheet() -> Sheet:
    """Made by hand, as loading the readers would cost a job of PDFs half a second."""
    lines = ["Item,In,Out", "Rent,10,20", "Fuel,30,40", "", "Signed:,A. N."]
    rows = [line.split(",") if line else [] for line in lines]
    texts = [text for row in rows for text in row]
    return Sheet(
        name="",
        rows=np.array([number for number, row in enumerate(rows) for _ in row], np.int32),
        cols=np.array([col for row in rows for col in range(len(row))], np.int32),
        kinds=np.full(len(texts), TEXT, np.uint8),
        utf8=np.frombuffer("".join(texts).encode(), np.uint8).copy(),
        offsets=np.cumsum([0, *map(len, texts)], dtype=np.int64),
        merges=np.empty((0, 4), np.int32),
    )
