"""Write tables in order, with their captions, notes and sections, as one Word file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from tablemill.engine.writers.docx.base import BaseDocument, WordPage, blank_document
from tablemill.engine.writers.docx.fitting import is_too_wide, split_wide
from tablemill.engine.writers.docx.grid import WordTable
from tablemill.engine.writers.docx.runs import paragraphs
from tablemill.engine.writers.docx.styles import CAPTION, NOTE, StyleSheet
from tablemill.engine.writers.layout import PageLayout
from tablemill.engine.writers.ooxml import Package, encoded, pack_parts
from tablemill.engine.writers.table import TableRecord

NO_TABLES = paragraphs([("No tables were found.", 0)], "<w:p>")
# Word joins tables that touch.
GAP = "<w:p/>"
# A section must end in a paragraph. One of full height could spill onto a blank page.
THIN = '<w:spacing w:before="0" w:after="0" w:line="20" w:lineRule="exact"/>'

MAX_BUFFERED_CELLS = 10_000  # a larger body is compressed as it is made
BODY_START = b"<w:body>"
STYLES_END = b"</w:styles>"


@dataclass(frozen=True, eq=False)
class PreparedDocument:
    """What all the files of one page layout share, prepared once in each process."""

    package: bytes  # every part but the styles and the body
    styles_name: str
    styles_start: bytes
    main_name: str
    main_start: bytes
    styles: StyleSheet
    page: WordPage
    wide_page: WordPage


def write_docx(tables: Sequence[TableRecord], layout: PageLayout) -> bytes:
    """Make a Word file that holds the tables in order. Equal arguments give equal bytes."""
    template = load_template(layout)
    definitions: set[str] = set()
    slices = [part for table in tables for part in split_wide(table)]
    body = chain([template.main_start], encoded(_body(slices, template, definitions)))
    if sum(len(table.cells) for table in slices) <= MAX_BUFFERED_CELLS:
        chunks = list(body)  # which fills `definitions`
        package = Package(_package_with_styles(template, frozenset(definitions)))
        package.add(template.main_name, chunks)
    else:
        package = Package(template.package)
        package.add(template.main_name, body)
        package.add(template.styles_name, _styles_xml(template, definitions))
    return package.finish()


@lru_cache(maxsize=64)
def _package_with_styles(template: PreparedDocument, definitions: frozenset[str]) -> bytes:
    """Pack all but the body once for many small files, as a template's styles can be large."""
    package = Package(template.package)
    package.add(template.styles_name, _styles_xml(template, definitions))
    return package.finish()


def _styles_xml(template: PreparedDocument, definitions: Iterable[str]) -> list[bytes]:
    return [template.styles_start, *encoded(sorted(definitions)), STYLES_END]


def _body(
    tables: Sequence[TableRecord], template: PreparedDocument, definitions: set[str]
) -> Iterator[str]:
    """Yield the body's XML, and add the styles that it uses to `definitions`."""
    pages = [_page_for(table, template) for table in tables] or [template.page]
    section = pages[0].first_section
    for index, table in enumerate(tables):
        if index and pages[index] != pages[index - 1]:
            yield f"<w:p><w:pPr>{THIN}{section}</w:pPr></w:p>"
            section = pages[index].later_section
        elif index:
            yield GAP
        grid = WordTable(table, pages[index], template.styles)
        yield _caption(table, template)
        yield from grid.xml()
        definitions |= grid.style_definitions
        yield from _notes(table, template)
    yield f"<w:p><w:pPr>{THIN}</w:pPr></w:p>" if tables else NO_TABLES
    yield f"{section}</w:body></w:document>"


def _page_for(table: TableRecord, template: PreparedDocument) -> WordPage:
    return template.wide_page if is_too_wide(table, template.page) else template.page


def _caption(table: TableRecord, template: PreparedDocument) -> str:
    if not (title := table.title):
        return ""
    style = f'<w:pStyle w:val="{template.styles.id_of(CAPTION)}"/>'
    return paragraphs([(title, 0)], f"<w:p><w:pPr>{style}<w:keepNext/></w:pPr>")


def _notes(table: TableRecord, template: PreparedDocument) -> list[str]:
    start = f'<w:p><w:pPr><w:pStyle w:val="{template.styles.id_of(NOTE)}"/></w:pPr>'
    return [paragraphs([(note, 0)], start) for note in table.notes or ()]


def load_template(layout: PageLayout) -> PreparedDocument:
    """Prepare the layout's template, or raise ValueError if it cannot be used."""
    # A worker can outlive an edit to the template.
    return _build(layout, layout.template.stat().st_mtime_ns if layout.template else 0)


@lru_cache(maxsize=8)
def _build(layout: PageLayout, _modified: int) -> PreparedDocument:
    if layout.template is None:
        return _prepare(blank_document(layout), is_template=False)
    # Imported late, since python-docx is slow to import.
    from tablemill.engine.writers.docx.user_template import read_template

    return _prepare(read_template(layout.template, layout), is_template=True)


def _prepare(base: BaseDocument, is_template: bool) -> PreparedDocument:
    styles, parts = StyleSheet(base.style_ids, base.text_size, is_template), dict(base.parts)
    styles_xml, main_xml = parts.pop(base.styles_name), parts.pop(base.main_name)
    own_styles = styles_xml.rpartition(STYLES_END)[0]
    if not own_styles:  # an element without children has no end tag
        own_styles = styles_xml.removesuffix(b"/>") + b">"
    return PreparedDocument(
        pack_parts(parts),
        base.styles_name,
        own_styles + styles.added_definitions.encode(),
        base.main_name,
        main_xml[: main_xml.index(BODY_START)] + BODY_START,
        styles,
        base.page,
        base.wide_page,
    )
