"""A user's template, read with python-docx: its styles, page and headers, without its body."""

import io
import zipfile
import zlib
from pathlib import Path

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError

from tablemill.engine.writers.docx.base import BaseDocument
from tablemill.engine.writers.docx.pages import page_choices
from tablemill.engine.writers.docx.styles import TEXT
from tablemill.engine.writers.layout import PageLayout
from tablemill.engine.writers.ooxml import CONTENT_TYPES

# A template's comments belong to its body, and Word 2010's copy of its styles would lack ours.
STALE_PARTS = ("comments", "stylesWithEffects")

# SyntaxError is the parent of lxml's parse errors.
UNREADABLE = (OpcError, OSError, KeyError, ValueError, SyntaxError, zipfile.BadZipFile, zlib.error)


def house_document(path: Path, layout: PageLayout) -> BaseDocument:
    try:
        return _described(_emptied(path), layout)
    except UNREADABLE as error:
        raise ValueError(
            f"The template {path} is not a readable Word document. "
            "Open it in Word and save it as .docx."
        ) from error


def _emptied(path: Path) -> Document:
    """The document with its first section's set-up, and nothing of its body."""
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
    """A .dotx differs from a .docx only in one content type, which python-docx refuses."""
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
