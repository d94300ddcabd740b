"""Write a file's named styles.

There are a few base styles, and one paragraph style for each size and colour of text in the file.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tablemill.engine.style import (
    BLACK,
    SIZE_MASK,
    SIZE_SHIFT,
    half_points,
    unpack_style,
    visible_on,
)
from tablemill.engine.writers.docx.runs import USUAL_LANGUAGES, look_properties

TEXT = "Table Text"
HEADING = "Table Heading"
NOTE = "Table Note"
CAPTION = "caption"  # Word stores this built-in name in lower case
RULED = "Table Grid"
UNRULED = "Table Plain"

LINE = 'w:val="single" w:sz="4" w:space="0" w:color="auto"'
GRID_LINES = "".join(
    f"<w:{side} {LINE}/>" for side in ("top", "left", "bottom", "right", "insideH", "insideV")
)

# Text sizes, in half points.
SMALLEST_SHRUNK = 10  # smaller cannot be read, so from here on the text wraps instead
SMALLEST_DRAWN = 2
LARGEST_DRAWN = 3276
NOTE_SIZE = 18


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
    NOTE: BaseStyle(
        "paragraph",
        TEXT,
        f'<w:qFormat/><w:rPr><w:sz w:val="{NOTE_SIZE}"/><w:szCs w:val="{NOTE_SIZE}"/>'
        f"{USUAL_LANGUAGES}</w:rPr>",
    ),
    CAPTION: BaseStyle(
        "paragraph",
        "Normal",
        '<w:qFormat/><w:pPr><w:keepNext/><w:spacing w:before="120" w:after="80"/>'
        f'<w:jc w:val="center"/></w:pPr><w:rPr><w:b/><w:bCs/>{USUAL_LANGUAGES}</w:rPr>',
    ),
    RULED: BaseStyle(
        "table", "Normal Table", f"<w:tblPr><w:tblBorders>{GRID_LINES}</w:tblBorders></w:tblPr>"
    ),
    UNRULED: BaseStyle("table", "Normal Table", ""),
}
# Under a template with smaller text than a note's, a note takes the text's size.
SMALL_TEXT_STYLES = {
    NOTE: BaseStyle("paragraph", TEXT, f"<w:qFormat/><w:rPr>{USUAL_LANGUAGES}</w:rPr>")
}


class NamedStyle(NamedTuple):
    style_id: str
    definition: str  # empty where the template has it already


class StyleSheet:
    """A document's styles. They are found by name, since Word translates their ids."""

    def __init__(self, ids: Mapping[str, str], text_size: float | None, is_template: bool) -> None:
        """Add the base styles that the document lacks; those that it has are left as they are."""
        self._ids = dict(ids)
        self.text_size, self.is_template = text_size, is_template
        self.added_definitions = ""
        is_small = text_size is not None and 2 * text_size < NOTE_SIZE
        for name, base in (BASE_STYLES | (SMALL_TEXT_STYLES if is_small else {})).items():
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
        properties = f"<w:rPr>{look_properties(text_style, 0)}{USUAL_LANGUAGES}</w:rPr>"
        return self._define(name, BaseStyle("paragraph", base, properties))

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
        f"{look.color:06X}": look.color != BLACK,
    }
    return [word for word, applies in words.items() if applies]


@lru_cache(maxsize=4096)
def printed_style(style: int, fill: int, text_scale: float) -> int:
    """Scale a style to its printed size. A scale of 0 leaves the size to the template."""
    style = visible_on(fill, style)
    size = half_points(style)
    if not size or not text_scale:
        return style & ~SIZE_MASK
    size = max(int(size * text_scale), min(size, SMALLEST_SHRUNK), SMALLEST_DRAWN)
    return style & ~SIZE_MASK | min(size, LARGEST_DRAWN) << SIZE_SHIFT
