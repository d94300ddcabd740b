"""Draw some pages of one document, in the child."""

from collections.abc import Iterable
from contextlib import suppress

import pypdfium2

from tablemill.engine.pdf.readers import open_pdf, pdfium
from tablemill.jobs.parsing.messages import Drawn, DrawRequest
from tablemill.jobs.passwords import read_passwords


def draw_pages(request: DrawRequest, sha256: str, numbers: Iterable[int]) -> Drawn:
    if sha256 != request.sha256:
        return Drawn({}, "the file has changed since it was converted; run the job again")
    pictures = {}
    with open_pdf(request.path, "pdfium", read_passwords(request.password_file)) as pdf:
        assert isinstance(pdf, pdfium.Reader)
        for number in numbers:
            with suppress(pypdfium2.PdfiumError):
                pictures[number] = pdf.draw(number)
    return Drawn(pictures, None if len(pictures) == len(request.pages) else "a page is damaged")
