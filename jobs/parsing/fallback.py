"""What PDFium cannot read, a whole file or one page, is tried once with pdfplumber."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import cached_property

from tablemill.engine.errors import DamagedError
from tablemill.engine.pdf.page import Page
from tablemill.engine.pdf.readers import Pdf
from tablemill.jobs.options import SPARE_READER


class PdfWithFallback:
    def __init__(self, reader: str, opener: Callable[[str], AbstractContextManager[Pdf]]) -> None:
        self._reader, self._opener, self._opened = reader, opener, ExitStack()
        try:
            self._pdf = self._opened.enter_context(opener(reader))
        except DamagedError:
            if self._spare is None:
                raise
            self._pdf = self._spare
        self.n_pages = self._pdf.n_pages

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
