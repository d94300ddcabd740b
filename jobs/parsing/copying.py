"""Copy a document's pictures, in the child."""

from collections.abc import Callable
from itertools import groupby
from typing import cast

from tablemill.engine.pdf.readers import open_pdf
from tablemill.engine.pdf.readers.pdfium import Reader
from tablemill.engine.pdf.readers.pdfium_images import digest_of, file_of
from tablemill.jobs.parsing.messages import FILE_CHANGED, Copied, CopyRequest, Failure
from tablemill.jobs.passwords import read_passwords


def copy_pictures(
    request: CopyRequest, sha256: str, beat: Callable[[int], None]
) -> Copied | Failure:
    if sha256 != request.sha256:
        return FILE_CHANGED
    copied = Copied({}, {})
    with open_pdf(request.path, "pdfium", read_passwords(request.password_file)) as pdf:
        for number, own in groupby(request.placements, lambda placement: placement.page):
            beat(number)
            for placement, image in cast(Reader, pdf).images(number, list(own)):
                digest = copied.digests[placement] = digest_of(image)
                if digest not in copied.files:
                    copied.files[digest] = file_of(image)
    return copied
