"""Read one document's scanned pages, in the child. A document without any pays nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from tablemill.engine.extraction import ReadScan
from tablemill.engine.readers import open_pdf, pdfium


@contextmanager
def scan_reader(
    path: Path, passwords: Sequence[str], model: Path | None, beat: Callable[[int], None]
) -> Iterator[ReadScan | None]:
    with ExitStack() as opened:

        @cache
        def reader() -> ReadScan:
            from tablemill.engine.readers.scanned import ScanReader  # OpenCV is slow to import

            pdf = opened.enter_context(open_pdf(path, "pdfium", passwords))
            assert model and isinstance(pdf, pdfium.Reader)
            return ScanReader(pdf.render, model, beat).read

        yield (lambda page: reader()(page)) if model else None
