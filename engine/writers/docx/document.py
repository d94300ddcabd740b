"""Tables in order, with their captions and sections, as one file."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from tablemill.engine.writers.archive import Member, pack
from tablemill.engine.writers.docx.base import Page
from tablemill.engine.writers.docx.fitting import is_too_wide, split_wide
from tablemill.engine.writers.docx.grid import Grid
from tablemill.engine.writers.docx.styles import CAPTION
from tablemill.engine.writers.docx.template import STYLES_END, Template, load_template
from tablemill.engine.writers.docx.text import plain_paragraphs
from tablemill.engine.writers.layout import PageLayout
from tablemill.engine.writers.ooxml import encoded
from tablemill.engine.writers.table import Table

NO_TABLES = plain_paragraphs("No tables were found.", "<w:p>")
# Word joins tables that touch.
GAP = "<w:p/>"
# A section must end in a paragraph. One of full height could spill onto a blank page.
THIN = '<w:spacing w:before="0" w:after="0" w:line="20" w:lineRule="exact"/>'


def write_docx(tables: Sequence[Table], layout: PageLayout) -> bytes:
    """A Word file that holds the tables in order. Equal arguments give equal bytes."""
    template = load_template(layout)
    definitions: set[str] = set()
    slices = [part for table in tables for part in split_wide(table)]
    document = template.document_member.ending_with(encoded(_body(slices, template, definitions)))
    styles = _styles_member(template, frozenset(definitions))
    return pack([*template.static_members, styles, document])


def _body(tables: Sequence[Table], template: Template, definitions: set[str]) -> Iterator[str]:
    """The body's XML. Adds the styles that it uses to `definitions`."""
    pages = [_page_for(table, template) for table in tables] or [template.page]
    section = pages[0].first_section
    for index, table in enumerate(tables):
        if index and pages[index] != pages[index - 1]:
            yield f"<w:p><w:pPr>{THIN}{section}</w:pPr></w:p>"
            section = pages[index].later_section
        elif index:
            yield GAP
        grid = Grid(table, pages[index], template.styles)
        definitions |= grid.style_definitions
        yield _caption(table, template)
        yield from grid.xml()
    yield f"<w:p><w:pPr>{THIN}</w:pPr></w:p>" if tables else NO_TABLES
    yield f"{section}</w:body></w:document>"


def _page_for(table: Table, template: Template) -> Page:
    return template.wide_page if is_too_wide(table, template.page) else template.page


def _caption(table: Table, template: Template) -> str:
    if not (title := table.title):
        return ""
    style = f'<w:pStyle w:val="{template.styles.id_of(CAPTION)}"/>'
    return plain_paragraphs(title, f"<w:p><w:pPr>{style}<w:keepNext/></w:pPr>")


@lru_cache(maxsize=256)
def _styles_member(template: Template, definitions: frozenset[str]) -> Member:
    return template.styles_member.ending_with([*encoded(sorted(definitions)), STYLES_END])
