"""Read a PDF's outline, the bookmarks that a viewer lists beside the pages."""

import ctypes

import pypdfium2
from pypdfium2 import raw

from tablemill.engine.extracted import Bookmark

MAX_TITLE_BYTES = 1024  # a longer title is no heading


def read_outline(document: pypdfium2.PdfDocument) -> list[Bookmark]:
    """Leave out the entries that lead to no page."""
    return [
        Bookmark(index + 1, entry.level, title_of(entry))
        for entry in document.get_toc()
        if (target := entry.get_dest()) and (index := target.get_index()) is not None
    ]


def title_of(entry: pypdfium2.PdfBookmark) -> str:
    """Unlike `get_title`, this does not fail on a title that was cut inside a character."""
    buffer = ctypes.create_string_buffer(MAX_TITLE_BYTES)
    n_bytes = raw.FPDFBookmark_GetTitle(entry, buffer, len(buffer))
    return buffer.raw[:n_bytes].decode("utf-16-le", "replace").rstrip("\0")
