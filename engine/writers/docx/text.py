"""A cell's text as paragraphs and runs."""

from collections.abc import Iterable
from functools import lru_cache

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

TEXT_START = '<w:t xml:space="preserve">'
RUN_END = "</w:t></w:r>"
SHIFTED = RAISED | LOWERED
WITHOUT_SIZE = (1 << SIZE_SHIFT) - 1

# Text sizes, in half points.
SMALLEST_SHRUNK = 10  # smaller cannot be read, so from here on the text wraps instead
SMALLEST_DRAWN = 2
LARGEST_DRAWN = 3276


def plain_paragraphs(text: str, paragraph_start: str) -> str:
    """A paragraph for each line, with no formatting but the paragraph's."""
    start, end = f"{paragraph_start}<w:r>{TEXT_START}", f"{RUN_END}</w:p>"
    return start + escape(text).replace("\n", end + start) + end


def mixed_paragraphs(runs: Iterable[tuple[str, int]], paragraph_start: str, inherited: int) -> str:
    """A paragraph for each line; a run states only how it differs from the paragraph's style."""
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
    """The style at the size that it is printed in; a scale of 0 leaves the size to the template."""
    style = visible_on(fill, style)
    size = style >> SIZE_SHIFT
    if not size or not text_scale:
        return style & WITHOUT_SIZE
    size = max(int(size * text_scale), min(size, SMALLEST_SHRUNK), SMALLEST_DRAWN)
    return style & WITHOUT_SIZE | min(size, LARGEST_DRAWN) << SIZE_SHIFT


def _switch(tag: str, is_on: bool) -> str:
    """A property, and its twin for complex scripts such as Arabic."""
    value = "" if is_on else ' w:val="0"'
    return f"<w:{tag}{value}/><w:{tag}Cs{value}/>"
