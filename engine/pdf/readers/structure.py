"""Read what neither reader tells of a file: its layers, patterns, annotations and damage.

A page that has any of the first three is copied into a file of its own, in memory, and redrawn
there with plain text and paths. So both readers see what a viewer shows.
"""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Stream

from tablemill.engine.errors import DamagedError, DocumentError
from tablemill.engine.pdf.readers.annotations import draw_annotations, is_page_content
from tablemill.engine.pdf.readers.layers import Layers
from tablemill.engine.pdf.readers.redrawing import entries, redraw

CLIPPING_TEXT = b"7 Tr"
# More than a ligature or an accented letter, or a digit.
LONG_ACTUAL_TEXT = re.compile(rb"/ActualText\s*(?:\([^)]{4}|\([^)]*\d|<\w{17})")
SYNC_FLUSH = b"\x00\x00\xff\xff"  # some producers end a whole stream with it


class Structure:
    def __init__(self, path: Path, password: str, n_pages: int) -> None:
        """A file whose pages qpdf cannot find as the reader does is read as it stands."""
        self._pdf, self._pages = None, []
        self._plain_forms: set[tuple[int, int]] = set()
        with suppress(pikepdf.PdfError, pikepdf.PasswordError):
            self._pdf = pikepdf.open(path, password=password)
            if len(self._pdf.pages) == n_pages:
                self._pages = list(self._pdf.pages)
            self._has_layers = "/OCProperties" in self._pdf.Root
            if "/Collection" in self._pdf.Root and self._pdf.attachments:
                self.close()
                raise DocumentError("the PDF is a portfolio; unpack its files and convert those")

    def redrawn(self, number: int) -> bytes | None:
        """A file of this one page, or None if it needs no redrawing. Raises if it is corrupt."""
        if not self._pdf or not self._pages:
            return None
        page = self._pages[number - 1]
        contents = [self._decoded(stream) for stream in streams_in(page.obj.get(Name.Contents))]
        is_intricate = self._is_intricate(b"\n".join(contents), page.obj.get(Name.Resources))
        annotations = page.obj.get(Name.Annots)
        is_annotated = isinstance(annotations, Array) and any(map(is_page_content, annotations))
        if not is_intricate and not is_annotated:
            return None
        with pikepdf.new() as copy:
            copy.pages.append(page)
            settings = self._pdf.make_indirect(self._pdf.Root.get("/OCProperties", Dictionary()))
            layers = Layers(copy.copy_foreign(settings))
            draw_annotations(copy, entries(self._pdf.Root, "/AcroForm"), layers)
            if is_intricate:
                redraw(copy, layers)
            copy.save(file := io.BytesIO(), compress_streams=False, fix_metadata_version=False)
        return file.getvalue()

    def close(self) -> None:
        if self._pdf:
            self._pdf.close()

    def _is_intricate(self, content: bytes, resources: Object | None) -> bool:
        """Also checks the streams of the forms that it draws."""
        found = bool(
            CLIPPING_TEXT in content
            or (b"ActualText" in content and LONG_ACTUAL_TEXT.search(content))
            or (self._has_layers and b"/OC" in content)
            or any(name.encode() in content for name in entries(resources, "/Pattern"))
        )
        for name, drawn in entries(resources, "/XObject").items():
            if not isinstance(drawn, Stream) or drawn.objgen in self._plain_forms:
                continue
            if name.encode() in content:
                self._plain_forms.add(drawn.objgen)  # a form may draw itself
                try:
                    is_plain = "/OC" not in drawn and not (
                        drawn.get("/Subtype") == Name.Form
                        and self._is_intricate(
                            self._decoded(drawn), drawn.get("/Resources", resources)
                        )
                    )
                finally:
                    self._plain_forms.remove(drawn.objgen)
                if is_plain:
                    self._plain_forms.add(drawn.objgen)
                found |= not is_plain
        return found

    def _decoded(self, stream: Stream) -> bytes:
        """qpdf, like the readers, passes over a wrong checksum, so Flate is undone here."""
        filters = stream.get("/Filter")
        *outer, last = filters if isinstance(filters, Array) and len(filters) else [filters]
        try:
            if last != Name.FlateDecode or "/DecodeParms" in stream:
                return stream.read_bytes()
            packed = stream.read_raw_bytes()
            if outer and self._pdf:
                wrapped = self._pdf.make_stream(packed, Filter=outer)
                packed = wrapped.read_bytes()
                wrapped.write(b"")  # it lives as long as the file is open
            return inflated(packed)
        except (pikepdf.PdfError, pikepdf.DataDecodingError, zlib.error) as error:
            raise DamagedError("the page's content is corrupt") from error


def streams_in(contents: Object | None) -> Iterator[Stream]:
    for stream in contents if isinstance(contents, Array) else [contents]:
        if isinstance(stream, Stream):
            yield stream


def inflated(packed: bytes) -> bytes:
    """A missing checksum is forgiven, and a wrong one is not."""
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    content = inflater.decompress(packed[2:])
    checksum = inflater.unused_data[:4]
    is_cut = not inflater.eof and packed.strip() and not packed.rstrip().endswith(SYNC_FLUSH)
    if is_cut or (len(checksum) == 4 and int.from_bytes(checksum) != zlib.adler32(content)):
        raise zlib.error("cut short or altered")
    return content
