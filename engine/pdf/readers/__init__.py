"""Readers: each turns the pages of a PDF into the same page record."""

import mmap
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Protocol

from tablemill.engine.errors import DocumentError, PasswordError
from tablemill.engine.extracted import Bookmark
from tablemill.engine.limits import MAX_FILE_BYTES, MAX_PAGES, check_limit
from tablemill.engine.pdf.page import Page

HEADER_WINDOW = 1024  # bytes in which viewers look for the PDF header


class Pdf(Protocol):
    n_pages: int

    @property
    def outline(self) -> Sequence[Bookmark]: ...

    def read(self, number: int) -> Page: ...

    def close(self) -> None: ...


@contextmanager
def open_pdf(path: Path, reader: str, passwords: Sequence[str] = ()) -> Iterator[Pdf]:
    """Open a PDF with the reader of that name: pdfium or pdfplumber."""
    check_whole(path)
    with closing(unlock(path, reader, passwords)) as pdf:
        check_limit(pdf.n_pages, MAX_PAGES, "pages", "split the file")
        yield pdf


def unlock(path: Path, reader: str, passwords: Sequence[str]) -> Pdf:
    module = import_module(f"{__name__}.{reader}")
    for password in ("", *passwords):
        with suppress(PasswordError):
            pdf: Pdf = module.Reader(path, password)
            return pdf
    raise PasswordError


def check_whole(path: Path) -> None:
    """Refuse a cut-off file, which readers would repair by silently leaving pages out."""
    size = path.stat().st_size
    check_limit(size, MAX_FILE_BYTES, "bytes", "split the file")
    if not size:
        raise DocumentError("the file is empty; copy or download it again")
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if data.find(b"%PDF-", 0, HEADER_WINDOW) < 0:
            raise DocumentError("the file is not a PDF; save it as one, or correct its extension")
        end = data.rfind(b"startxref")
        if end < 0 or data.find(b" obj", end) >= 0:
            raise DocumentError("the PDF is truncated; copy or download it again")
