"""Read a user's template with python-docx: its styles, page and headers, without its body."""

import io
import zipfile
import zlib
from pathlib import Path

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENTATION
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.section import Section
from docx.shared import Cm, Length

from tablemill.engine.writers.docx.base import BaseDocument, WordPage
from tablemill.engine.writers.docx.styles import TEXT
from tablemill.engine.writers.layout import PageLayout
from tablemill.engine.writers.ooxml import CONTENT_TYPES

# A template's comments belong to its body, and Word 2010's copy of its styles would lack ours.
STALE_PARTS = ("comments", "stylesWithEffects")

# SyntaxError is the parent of lxml's parse errors.
UNREADABLE = (OpcError, OSError, KeyError, ValueError, SyntaxError, zipfile.BadZipFile, zlib.error)

# Columns would halve the room for a table, and a continuous section cannot turn the page.
UNWANTED = "w:cols | w:type"
# Only a file's first section has a title page and starts the page numbers.
FIRST_SECTION_ONLY = "w:titlePg | w:pgNumType[@w:start]"


def read_template(path: Path, layout: PageLayout) -> BaseDocument:
    try:
        return _described(_emptied(path), layout)
    except UNREADABLE as error:
        raise ValueError(
            f"The template {path} is not a readable Word document. "
            "Open it in Word and save it as .docx."
        ) from error


def _emptied(path: Path) -> Document:
    """Open the document, and keep only its first section's set-up of the body."""
    document = docx.Document(_as_document(path))
    body = document.element.body
    body.get_or_add_sectPr()
    section = document.element.sectPr_lst[0]
    used_by_body = set(body.xpath(".//@r:*")) - set(section.xpath(".//@r:*"))
    body[:] = [section]
    for key, relationship in list(document.part.rels.items()):
        kind = relationship.reltype.rpartition("/")[2]
        if key in used_by_body or kind.startswith(STALE_PARTS):
            del document.part.rels[key]
    return document


def _as_document(path: Path) -> io.BytesIO:
    """Copy a .dotx as a .docx. They differ only in a content type, which python-docx refuses."""
    copy = io.BytesIO()
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(copy, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name == CONTENT_TYPES:
                content = content.replace(b".template.main+xml", b".document.main+xml")
            target.writestr(name, content)
    return copy


def _described(document: Document, layout: PageLayout) -> BaseDocument:
    styles = {(style.name_val or "").lower(): style for style in document.styles.element.style_lst}
    font = styles[TEXT.lower()].rPr if TEXT.lower() in styles else None
    text_size = None if font is None else font.sz_val
    return BaseDocument(
        _saved_parts(document),
        document.part.partname.membername,
        document.part.part_related_by(RELATIONSHIP_TYPE.STYLES).partname.membername,
        {name: style.styleId for name, style in styles.items()},
        text_size and text_size.pt,
        *page_choices(document, layout),
    )


def _saved_parts(document: Document) -> dict[str, bytes]:
    saved = io.BytesIO()
    document.save(saved)
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def page_choices(document: Document, layout: PageLayout) -> tuple[WordPage, WordPage]:
    """Return the document's own page and the page for wide tables. This alters its section."""
    section = document.sections[0]
    width = section.page_width or Cm(layout.width)
    height = section.page_height or Cm(layout.height)
    _remove(document, UNWANTED)
    sizes = [(width, height), (max(width, height), min(width, height))]
    first = [_section_xml(document, *size) for size in sizes]
    _remove(document, FIRST_SECTION_ONLY)
    own, wide = (
        WordPage(*_text_area(section, *size), xml, _section_xml(document, *size))
        for size, xml in zip(sizes, first, strict=True)
    )
    return own, wide


def _remove(document: Document, path: str) -> None:
    section = document.element.body.sectPr
    for element in section.xpath(path):
        section.remove(element)


def _section_xml(document: Document, width: Length, height: Length) -> str:
    section = document.sections[0]
    section.page_width, section.page_height = width, height
    section.orientation = WD_ORIENTATION.LANDSCAPE if width > height else WD_ORIENTATION.PORTRAIT
    xml: str = document.part.blob.decode()
    return xml[xml.index("<w:sectPr") : xml.rindex("</w:body>")]


def _text_area(section: Section, width: Length, height: Length) -> tuple[int, int]:
    across = _twips(section.left_margin) + _twips(section.right_margin) + _twips(section.gutter, 0)
    down = _twips(section.top_margin) + _twips(section.bottom_margin)
    return width.twips - across, height.twips - down


def _twips(margin: Length | None, default: int = 1440) -> int:
    return default if margin is None else abs(margin.twips)
