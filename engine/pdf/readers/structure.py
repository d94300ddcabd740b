"""Read what neither reader tells of a file: its layers, patterns, annotations, tags and damage.

A page that has any of the first three is copied into a file of its own, in memory, and redrawn
there with plain text and paths. So both readers see what a viewer shows.
"""

import io
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np
import pikepdf
import pypdfium2
from pikepdf import Array, Dictionary, Name, Object, Stream
from zlib_ng import zlib_ng

from tablemill.engine import arrays
from tablemill.engine.errors import DamagedError, DocumentError
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.page import no_tags
from tablemill.engine.pdf.readers.annotations import draw_annotations, inherited, is_annotated
from tablemill.engine.pdf.readers.layers import Layers
from tablemill.engine.pdf.readers.redrawing import entries, redraw
from tablemill.engine.pdf.readers.tags import StructureTree

# Page by page, PDFium would push qpdf out of the processor's caches, and double its time.
CHECK_AHEAD_SECONDS = 0.005  # some eighty pages
CLIPPING_TEXT = b"7 Tr"
# More than a ligature or an accented letter, or a digit.
LONG_ACTUAL_TEXT = re.compile(rb"/ActualText\s*(?:\([^)]{4}|\([^)]*\d|<\w{17})")
CORRUPT = "the page's content is corrupt"
SYNC_FLUSH = b"\x00\x00\xff\xff"  # some producers end a whole stream with it


class NoStructureError(DamagedError):
    def __init__(self) -> None:
        super().__init__("its structure cannot be parsed")


class Structure:
    def __init__(self, path: Path, password: str, n_pages: int) -> None:
        with ExitStack() as opened:
            file = opened.enter_context(path.open("rb"))  # pikepdf takes only UTF-8 names
            self._pdf = opened.enter_context(open_objects(file, password))
            self._opened = opened.pop_all()
        self._has_layers = "/OCProperties" in self._pdf.Root
        self._plain_forms: set[tuple[int, int]] = set()
        self._known_plain: dict[int, bool] = {}  # by page
        self._pages = list_pages(self._pdf)
        if n_pages and not any(page is not None for page in self._pages):
            self.close()
            raise NoStructureError
        if len(self._pages) > n_pages:  # the reader may have passed over those that are missing
            self._pages = [page for page in self._pages if page is not None]
        if len(self._pages) > n_pages:
            self.close()
            raise DamagedError("it has more pages than it states")
        if "/Collection" in self._pdf.Root and self._pdf.attachments:
            self.close()
            raise DocumentError("the PDF is a portfolio; unpack its files and convert those")

    def redrawn(self, number: int) -> bytes | None:
        """A file of this one page, or None if it needs no redrawing. Raises if it is corrupt."""
        if number not in self._known_plain:
            self._known_plain = dict(self._check_from(number))
        if self._known_plain.get(number):
            return None
        page = self._page(number)
        is_intricate = self._has_intricate_content(page)
        with pikepdf.new() as copy:
            copy.pages.append(pikepdf.Page(page))
            layers = self._layers_in(copy)
            draw_annotations(copy, entries(self._pdf.Root, "/AcroForm"), layers)
            if is_intricate:
                redraw(copy, layers)
            copy.save(file := io.BytesIO(), compress_streams=False, fix_metadata_version=False)
        return file.getvalue()

    def tags(self, number: int, marks: arrays.Array, layers: arrays.Array) -> arrays.Array:
        """The TAG of some of a page's layers. `marks` has the marked content id of every layer."""
        return self._tree.tags(self._page(number), marks, layers) if self._tree else no_tags(layers)

    def close(self) -> None:
        self._opened.close()

    @cached_property
    def _tree(self) -> StructureTree | None:
        root = self._pdf.Root.get("/StructTreeRoot")
        return StructureTree(root) if isinstance(root, Dictionary) else None

    def _page(self, number: int) -> Dictionary:
        page = self._pages[number - 1] if number <= len(self._pages) else None
        if page is None:
            raise DamagedError("the page cannot be loaded")
        return page

    def _layers_in(self, copy: pikepdf.Pdf) -> Layers:
        if not self._has_layers:  # to make an object, qpdf would first read all the others
            return Layers(Dictionary())
        return Layers(copy.copy_foreign(self._pdf.make_indirect(self._pdf.Root.OCProperties)))

    def _check_from(self, first: int) -> Iterator[tuple[int, bool]]:
        deadline = time.monotonic() + CHECK_AHEAD_SECONDS
        for number in range(first, len(self._pages) + 1):
            yield number, self._is_plain(number)
            if time.monotonic() > deadline:
                return

    def _is_plain(self, number: int) -> bool:
        with suppress(Exception):  # it is raised again when this page is asked for
            page = self._page(number)
            return not (self._has_intricate_content(page) or is_annotated(page))
        return False

    def _has_intricate_content(self, page: Dictionary) -> bool:
        contents = [self._decoded(stream) for stream in streams_in(page.get("/Contents"))]
        return self._is_intricate(b"\n".join(contents), inherited(page, "/Resources"))

    def _is_intricate(self, content: bytes, resources: Object | None) -> bool:
        """Also checks the streams of the forms that it draws."""
        found = bool(
            holds(content, CLIPPING_TEXT)
            or (holds(content, b"ActualText") and LONG_ACTUAL_TEXT.search(content))
            or (self._has_layers and holds(content, b"/OC"))
            or any(used(content, resources, "/Pattern", operator) for operator in (b"scn", b"SCN"))
        )
        for drawn in used(content, resources, "/XObject", b"Do"):
            if not isinstance(drawn, Stream) or drawn.objgen in self._plain_forms:
                continue
            self._plain_forms.add(drawn.objgen)  # a form may draw itself
            try:
                is_plain = "/OC" not in drawn and not (
                    drawn.get("/Subtype") == "/Form"
                    and self._is_intricate(self._decoded(drawn), drawn.get("/Resources", resources))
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
            if last != "/FlateDecode" or "/DecodeParms" in stream:
                return stream.read_bytes()
            packed = stream.read_raw_bytes()
            if outer:
                wrapped = self._pdf.make_stream(packed, Filter=outer)
                packed = wrapped.read_bytes()
                wrapped.write(b"")  # it lives as long as the file is open
            return inflated(packed)
        except (pikepdf.PdfError, pikepdf.DataDecodingError) as error:
            raise DamagedError(CORRUPT) from error


def open_objects(file: BinaryIO, password: str) -> pikepdf.Pdf:
    """PDFium accepts files and passwords that qpdf refuses, and can write those out for it."""
    with suppress(pikepdf.PdfError, pikepdf.PasswordError):
        # Unless the file is mapped, each of qpdf's many small reads is a call into Python.
        mapped = pikepdf.AccessMode.mmap
        return pikepdf.open(
            file, password=password, inherit_page_attributes=False, access_mode=mapped
        )
    try:
        with closing(pypdfium2.PdfDocument(file, password or None)) as document:
            document.save(copy := io.BytesIO(), flags=pypdfium2.raw.FPDF_REMOVE_SECURITY)
        return pikepdf.open(copy, inherit_page_attributes=False)
    except (pypdfium2.PdfiumError, pikepdf.PdfError, pikepdf.PasswordError) as error:
        raise NoStructureError from error


def list_pages(pdf: pikepdf.Pdf) -> list[Dictionary | None]:
    """A missing page keeps its place, as it does in PDFium. qpdf's own list would close the gap."""
    pages: list[Dictionary | None] = []
    waiting, seen = [pdf.Root.get("/Pages")], set()
    while waiting:
        node = waiting.pop()
        if not isinstance(node, Dictionary):
            pages.append(None)
        elif not isinstance(kids := node.get("/Kids"), Array):
            pages += [] if node.get("/Type") == "/Pages" else [node]
        elif not node.is_indirect or node.objgen not in seen:
            seen.add(node.objgen)
            waiting += reversed(list(kids))
    return pages


def used(content: bytes, resources: Object | None, kind: str, operator: bytes) -> list[Object]:
    """The resources that an operator names. All pages may share one list of thousands."""
    known = resources.get(kind) if isinstance(resources, Dictionary) else None
    if not isinstance(known, Dictionary) or not may_hold(content, operator):
        return []
    found = []
    for name in set(re.findall(rb"/[^\s/]*+(?=\s+%b)" % operator, content)):
        with suppress(pikepdf.PdfError, KeyError):  # it was part of a string
            found.append(known[cast(Name, Object.parse(name))])
    return found


def holds(content: bytes, word: bytes) -> bool:
    """Like `word in content`, which alone would take as long as inflating the content."""
    return may_hold(content, word) and word in content


@kernel
def may_hold(content: bytes, word: bytes) -> bool:
    """Compare only the word's first byte and its last two, in a loop that is vectorised."""
    text, found = np.frombuffer(content, np.uint8), False
    first, second, third = word[0], word[-2], word[-1]
    seconds, thirds = text[len(word) - 2 :], text[len(word) - 1 :]
    for i in range(len(thirds)):
        found |= (text[i] == first) & (seconds[i] == second) & (thirds[i] == third)
    return found


def streams_in(contents: Object | None) -> Iterator[Stream]:
    for stream in contents if isinstance(contents, Array) else [contents]:
        if isinstance(stream, Stream):
            yield stream


def inflated(packed: bytes) -> bytes:
    """A missing checksum is forgiven, and a wrong one is not."""
    inflater = zlib_ng.decompressobj(-zlib_ng.MAX_WBITS)
    try:
        content = inflater.decompress(packed[2:])
    except zlib_ng.error as error:  # type: ignore[misc]  # its stub has the wrong type
        raise DamagedError(CORRUPT) from error
    checksum = inflater.unused_data[:4]
    is_cut = not inflater.eof and packed.strip() and not packed.rstrip().endswith(SYNC_FLUSH)
    if is_cut or (len(checksum) == 4 and int.from_bytes(checksum) != zlib_ng.adler32(content)):
        raise DamagedError(CORRUPT)
    return content
