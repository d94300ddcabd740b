"""Read a PDF's outline, the bookmarks that a viewer lists beside the pages."""

import pypdfium2

from tablemill.engine.extracted import Bookmark


def read_outline(document: pypdfium2.PdfDocument) -> list[Bookmark]:
    """Leave out the entries that lead to no page."""
    return [
        Bookmark(index + 1, entry.level, entry.get_title())
        for entry in document.get_toc()
        if (target := entry.get_dest()) and (index := target.get_index()) is not None
    ]
