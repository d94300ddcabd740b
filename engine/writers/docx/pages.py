"""A template's page upright and on its side, as section properties and as room for a table."""

from docx.document import Document
from docx.enum.section import WD_ORIENTATION
from docx.section import Section
from docx.shared import Cm, Length

from tablemill.engine.writers.docx.base import Page
from tablemill.engine.writers.layout import PageLayout

# Columns would halve the room for a table, and a continuous section cannot turn the page.
UNWANTED = "w:cols | w:type"
# Only a file's first section has a title page and starts the page numbers.
FIRST_SECTION_ONLY = "w:titlePg | w:pgNumType[@w:start]"


def page_choices(document: Document, layout: PageLayout) -> tuple[Page, Page]:
    """The document's own page, and the page for wide tables. Alters the document's section."""
    section = document.sections[0]
    width = section.page_width or Cm(layout.width)
    height = section.page_height or Cm(layout.height)
    _remove(document, UNWANTED)
    sizes = [(width, height), (max(width, height), min(width, height))]
    first = [_section_xml(document, *size) for size in sizes]
    _remove(document, FIRST_SECTION_ONLY)
    own, wide = (
        Page(*_text_area(section, *size), xml, _section_xml(document, *size))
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
