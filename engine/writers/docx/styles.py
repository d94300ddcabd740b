"""Write a file's named styles, and text as paragraphs and runs that use them.

There are a few base styles, and one paragraph style for each kind of text in the file.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from tablemill.engine.style import (
    BLACK,
    BOLD,
    COLOR_MASK,
    ITALIC,
    LOWERED,
    RAISED,
    SIZE_SHIFT,
    unpack_style,
    visible_on,
)
from tablemill.engine.writers.ooxml import escape

TEXT = "Table Text"
HEADING = "Table Heading"
CAPTION = "caption"  # Word stores this built-in name in lower case
RULED = "Table Grid"
UNRULED = "Table Plain"

LINE = 'w:val="single" w:sz="4" w:space="0" w:color="auto"'
GRID_LINES = "".join(
    f"<w:{side} {LINE}/>" for side in ("top", "left", "bottom", "right", "insideH", "insideV")
)

TEXT_START = '<w:t xml:space="preserve">'
RUN_END = "</w:t></w:r>"
SHIFTED = RAISED | LOWERED
WITHOUT_SIZE = (1 << SIZE_SHIFT) - 1

# Text sizes, in half points.
SMALLEST_SHRUNK = 10  # smaller cannot be read, so from here on the text wraps instead
SMALLEST_DRAWN = 2
LARGEST_DRAWN = 3276


class BaseStyle(NamedTuple):
    kind: str
    parent: str
    properties: str


BASE_STYLES = {
    TEXT: BaseStyle(
        "paragraph",
        "Normal",
        '<w:qFormat/><w:pPr><w:snapToGrid w:val="0"/>'
        '<w:spacing w:before="30" w:after="30" w:line="240" w:lineRule="auto"/>'
        '<w:ind w:left="0" w:right="0" w:firstLine="0" w:firstLineChars="0"/>'
        '<w:jc w:val="left"/></w:pPr>',
    ),
    HEADING: BaseStyle("paragraph", TEXT, "<w:qFormat/>"),
    CAPTION: BaseStyle(
        "paragraph",
        "Normal",
        '<w:qFormat/><w:pPr><w:keepNext/><w:spacing w:before="120" w:after="80"/>'
        '<w:jc w:val="center"/></w:pPr><w:rPr><w:b/><w:bCs/></w:rPr>',
    ),
    RULED: BaseStyle(
        "table", "Normal Table", f"<w:tblPr><w:tblBorders>{GRID_LINES}</w:tblBorders></w:tblPr>"
    ),
    UNRULED: BaseStyle("table", "Normal Table", ""),
}


class NamedStyle(NamedTuple):
    style_id: str
    definition: str  # empty where the template has it already


class StyleSheet:
    """A document's styles. They are found by name, since Word translates their ids."""

    def __init__(self, ids: Mapping[str, str], text_size: float | None) -> None:
        """Add the base styles that the document lacks; those that it has are left as they are."""
        self._ids = dict(ids)
        self.text_size = text_size
        self.added_definitions = ""
        for name, base in BASE_STYLES.items():
            if name.lower() not in self._ids:
                self._ids[name.lower()], definition = self._define(name, base)
                self.added_definitions += definition

    def id_of(self, name: str) -> str:
        return self._ids[name.lower()]

    def paragraph_style(self, base: str, text_style: int) -> NamedStyle:
        """Find or define the child of a base style that gives its paragraphs this look."""
        name = " ".join([base, *_describe(text_style)])
        if name.lower() in self._ids:
            return NamedStyle(self.id_of(name), "")
        return self._define(name, BaseStyle("paragraph", base, run_properties(text_style, 0)))

    def _define(self, name: str, base: BaseStyle) -> NamedStyle:
        style_id = name.title().replace(" ", "")
        while style_id in self._ids.values():
            style_id += "_"
        custom = "" if name in (CAPTION, RULED) else ' w:customStyle="1"'
        parent_id = self._ids.get(base.parent.lower())
        parent = f'<w:basedOn w:val="{parent_id}"/>' if parent_id else ""
        return NamedStyle(
            style_id,
            f'<w:style w:type="{base.kind}"{custom} w:styleId="{style_id}">'
            f'<w:name w:val="{name}"/>{parent}{base.properties}</w:style>',
        )


def _describe(text_style: int) -> list[str]:
    look = unpack_style(text_style)
    words = {
        f"{look.size:g} pt": look.size > 0,
        "Bold": look.bold,
        "Italic": look.italic,
        f"{look.color:06X}": look.color != BLACK,
    }
    return [word for word, applies in words.items() if applies]


def plain_paragraphs(text: str, paragraph_start: str) -> str:
    """Make a paragraph of each line, with no formatting but the paragraph's."""
    start, end = f"{paragraph_start}<w:r>{TEXT_START}", f"{RUN_END}</w:p>"
    return start + escape(text).replace("\n", end + start) + end


def mixed_paragraphs(runs: Iterable[tuple[str, int]], paragraph_start: str, inherited: int) -> str:
    """Make a paragraph of each line. A run states only how it differs from its paragraph."""
    parts = [paragraph_start]
    for text, style in runs:
        start = f"<w:r>{run_properties(style, inherited)}{TEXT_START}"
        lines = (start + line + RUN_END if line else "" for line in escape(text).split("\n"))
        parts.append(f"</w:p>{paragraph_start}".join(lines))
    return "".join(parts) + "</w:p>"


@lru_cache(maxsize=4096)
def run_properties(style: int, inherited: int) -> str:
    changed, look, half_points = style ^ inherited, unpack_style(style), style >> SIZE_SHIFT
    color = "auto" if look.color == BLACK else f"{look.color:06X}"
    properties = (
        (changed & BOLD, _switch("b", look.bold)),
        (changed & ITALIC, _switch("i", look.italic)),
        (changed & COLOR_MASK, f'<w:color w:val="{color}"/>'),
        (
            # Word makes shifted text smaller by itself, and the source's size is small already.
            changed >> SIZE_SHIFT and half_points and not style & SHIFTED,
            f'<w:sz w:val="{half_points}"/><w:szCs w:val="{half_points}"/>',
        ),
        (
            style & SHIFTED,
            f'<w:vertAlign w:val="{"superscript" if look.raised else "subscript"}"/>',
        ),
    )
    xml = "".join(element for applies, element in properties if applies)
    return f"<w:rPr>{xml}</w:rPr>" if xml else ""


@lru_cache(maxsize=4096)
def printed_style(style: int, fill: int, text_scale: float) -> int:
    """Scale a style to its printed size. A scale of 0 leaves the size to the template."""
    style = visible_on(fill, style)
    size = style >> SIZE_SHIFT
    if not size or not text_scale:
        return style & WITHOUT_SIZE
    size = max(int(size * text_scale), min(size, SMALLEST_SHRUNK), SMALLEST_DRAWN)
    return style & WITHOUT_SIZE | min(size, LARGEST_DRAWN) << SIZE_SHIFT


def _switch(tag: str, is_on: bool) -> str:
    """Set a property, and the same one for complex scripts such as Arabic."""
    value = "" if is_on else ' w:val="0"'
    return f"<w:{tag}{value}/><w:{tag}Cs{value}/>"
