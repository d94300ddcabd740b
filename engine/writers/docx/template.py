"""What all the files of one page layout share, prepared once per process."""

from dataclasses import dataclass
from functools import lru_cache

from tablemill.engine.writers.archive import Member, OpenMember, compress
from tablemill.engine.writers.docx.base import BaseDocument, Page
from tablemill.engine.writers.docx.blank import blank_document
from tablemill.engine.writers.docx.styles import StyleSheet
from tablemill.engine.writers.layout import PageLayout

BODY_START = b"<w:body>"
STYLES_END = b"</w:styles>"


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
        return _prepare(blank_document(layout))
    from tablemill.engine.writers.docx.house import house_document  # python-docx is slow to import

    return _prepare(house_document(layout.template, layout))


def _prepare(base: BaseDocument) -> Template:
    styles, parts = StyleSheet(base.style_ids, base.text_size), dict(base.parts)
    styles_xml, main_xml = parts.pop(base.styles_name), parts.pop(base.main_name)
    own_styles = styles_xml.rpartition(STYLES_END)[0]
    if not own_styles:  # an element without children has no end tag
        own_styles = styles_xml.removesuffix(b"/>") + b">"
    return Template(
        tuple(compress(name, content) for name, content in parts.items()),
        OpenMember(base.styles_name, own_styles + styles.added_definitions.encode()),
        OpenMember(base.main_name, main_xml[: main_xml.index(BODY_START)] + BODY_START),
        styles,
        base.page,
        base.wide_page,
    )
