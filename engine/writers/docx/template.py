"""What all the files of one page layout share, prepared once per process."""

import io
import zipfile
import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError

from tablemill.engine.writers.docx.archive import Member, OpenMember, compress
from tablemill.engine.writers.docx.blank import blank_document
from tablemill.engine.writers.docx.pages import Page, page_choices
from tablemill.engine.writers.docx.styles import StyleSheet
from tablemill.engine.writers.layout import PageLayout

BODY_START = b"<w:body>"
STYLES_END = b"</w:styles>"

# A template's comments belong to its body, and Word 2010's copy of its styles would lack ours.
STALE_PARTS = ("comments", "stylesWithEffects")

# SyntaxError is the parent of lxml's parse errors.
UNREADABLE = (OpcError, OSError, KeyError, ValueError, SyntaxError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True, eq=False)
class Template:
    static_members: tuple[Member, ...]
    styles_member: OpenMember
    document_member: OpenMember
    styles: StyleSheet
    page: Page
    wide_page: Page


def load_template(layout: PageLayout) -> Template:
    """Raises ValueError if the layout's template cannot be used."""
    # A worker can outlive an edit to the template.
    return _build(layout, layout.template.stat().st_mtime_ns if layout.template else 0)


@lru_cache(maxsize=8)
def _build(layout: PageLayout, _modified: int) -> Template:
    if layout.template is None:
        return _prepare(blank_document(layout), layout)
    try:
        return _prepare(_emptied(layout.template), layout)
    except UNREADABLE as error:
        raise ValueError(
            f"The template {layout.template} is not a readable Word document. "
            "Open it in Word and save it as .docx."
        ) from error


def _emptied(path: Path) -> Document:
    """The document with its first section's set-up, and nothing of its body."""
    document = docx.Document(str(path))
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


def _prepare(document: Document, layout: PageLayout) -> Template:
    styles = StyleSheet(document)
    parts = _saved_parts(document)
    styles_name = document.part.part_related_by(RELATIONSHIP_TYPE.STYLES).partname.membername
    document_name = document.part.partname.membername
    styles_xml, document_xml = parts.pop(styles_name), parts.pop(document_name)
    return Template(
        tuple(compress(name, content) for name, content in parts.items()),
        OpenMember(styles_name, styles_xml[: styles_xml.rindex(STYLES_END)]),
        OpenMember(document_name, document_xml[: document_xml.index(BODY_START)] + BODY_START),
        styles,
        *page_choices(document, layout),
    )


def _saved_parts(document: Document) -> dict[str, bytes]:
    saved = io.BytesIO()
    document.save(saved)
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
