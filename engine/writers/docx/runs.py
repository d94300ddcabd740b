"""Write text as Word's runs, each with its look and its language.

A run states only how it differs from its paragraph's style, whose language is English.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tablemill.engine.style import BLACK, COLOR_MASK, LOWERED, RAISED, half_points, unpack_style
from tablemill.engine.writers.ooxml import escape

TEXT_START = '<w:t xml:space="preserve">'
RUN_END = "</w:t></w:r>"
SHIFTED = RAISED | LOWERED
USUAL_LANGUAGES = '<w:lang w:val="en-US" w:eastAsia="zh-CN"/>'


class Script(NamedTuple):
    """The first and the last of a run's properties."""

    fonts: str = ""
    language: str = ""


SYMBOL_FONT = " ".join(f'w:{kind}="Segoe UI Symbol"' for kind in ("ascii", "hAnsi", "eastAsia"))
SCRIPTS = {
    "latin": Script(),
    "cyrillic": Script(language='<w:lang w:val="ru-RU"/>'),
    # The hint gives quotation marks, dashes and ① the Chinese font too.
    "han": Script('<w:rFonts w:hint="eastAsia"/>', '<w:lang w:eastAsia="zh-CN"/>'),
    "ticks": Script(f"<w:rFonts {SYMBOL_FONT}/>"),  # fonts for text lack them
}
LATIN, CYRILLIC = "A-Za-zÀ-ÖØ-öø-ɏ", "\u0400-\u052f"
HAN, TICKS = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff", "☐-☒✓-✘"
# Digits, spaces and punctuation go with the letters before them, or else with those after them.
# Word itself sets the Latin letters in a Chinese run in their own font and language.
STRETCH = re.compile(
    f"[^{LATIN}{CYRILLIC}{HAN}{TICKS}]*+(?:"
    f"(?P<han>[{HAN}][^{CYRILLIC}{TICKS}À-ÖØ-öø-ɏ]*)"
    f"|(?P<cyrillic>[{CYRILLIC}][^{LATIN}{HAN}{TICKS}]*)"
    f"|(?P<latin>[{LATIN}][^{CYRILLIC}{HAN}{TICKS}]*))"
    f"|(?P<ticks>[{TICKS}]+)|[^{TICKS}]+"
)


def paragraphs(runs: Iterable[tuple[str, int]], paragraph_start: str, inherited: int = 0) -> str:
    """Make a paragraph of each line of some texts, which come with their styles."""
    parts = [paragraph_start]
    for text, style in runs:
        for number, line in enumerate(text.split("\n")):
            if number:
                parts += "</w:p>", paragraph_start
            for script, stretch in _stretches(line):
                parts += run_start(style, inherited, script), escape(stretch), RUN_END
    return "".join(parts) + "</w:p>"


def _stretches(line: str) -> Iterator[tuple[str, str]]:
    return ((match.lastgroup or "latin", match[0]) for match in STRETCH.finditer(line))


@lru_cache(maxsize=4096)
def run_start(style: int, inherited: int, script: str = "latin") -> str:
    fonts, language = SCRIPTS[script]
    xml = fonts + look_properties(style, inherited) + language
    return f"<w:r><w:rPr>{xml}</w:rPr>{TEXT_START}" if xml else f"<w:r>{TEXT_START}"


def look_properties(style: int, inherited: int) -> str:
    """List a text style's properties in the schema's order. Only size and colour are inherited."""
    look, size = unpack_style(style), half_points(style)
    color = "auto" if look.color == BLACK else f"{look.color:06X}"
    properties = (
        (look.bold, "<w:b/><w:bCs/>"),
        (look.italic, "<w:i/><w:iCs/>"),
        (look.struck, "<w:strike/>"),
        ((style ^ inherited) & COLOR_MASK, f'<w:color w:val="{color}"/>'),
        (
            # Word makes shifted text smaller by itself, and the source's size is small already.
            size not in (0, half_points(inherited)) and not style & SHIFTED,
            f'<w:sz w:val="{size}"/><w:szCs w:val="{size}"/>',
        ),
        (look.underlined, '<w:u w:val="single"/>'),
        (
            style & SHIFTED,
            f'<w:vertAlign w:val="{"superscript" if look.raised else "subscript"}"/>',
        ),
    )
    return "".join(element for applies, element in properties if applies)
