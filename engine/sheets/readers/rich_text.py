"""Spell a cell whose font changes within its text, so that its parts never join into one number.

A cell keeps one font. So a struck part stands between tildes, as in csv output: ~~100~~ 900.
A raised mark is written in superscript characters, as it is from a PDF: 1,200¹.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from tablemill.engine.style import SUPERSCRIPT_FORMS

EDGE = "\0"  # stands at both ends of struck text, until those that touch are joined
TOUCHING_EDGES = re.compile(f"{EDGE}( *){EDGE}")
FILLED_LINE = re.compile(r"\S(?:.*\S)?")
# The "nd" of "2nd" stays in letters that a search will find.
OUTSIDE_WORDS = re.compile(r"[\W\d]|(?<![^\W\d])\w(?![^\W\d])")
CENTS = re.compile(r"\d[.,]\^\d\d|.?\d\^[.,]\d\d")  # ^ stands where the raised part begins
MINUS_SIGNS = {"−": "⁻", "–": "⁻"}


class Font(NamedTuple):
    """What matters of the font of a cell's part. None leaves it to the cell's own font."""

    is_struck: bool | None = None
    is_raised: bool | None = None

    def over(self, outer: "Font") -> "Font":
        return Font(
            *(theirs if own is None else own for own, theirs in zip(self, outer, strict=True))
        )


Run = tuple[str, Font]
RichCells = Mapping[tuple[int, int], Sequence[Run]]  # by row and column


def spell_runs(runs: Sequence[Run]) -> tuple[str, bool]:
    """Return a cell's text, and whether all of it is struck out."""
    fonts = [font for text, font in runs if text.strip()]
    is_all_struck = bool(fonts) and all(font.is_struck for font in fonts)
    is_all_raised = all(font.is_raised for font in fonts)  # it is then only small text
    parts: list[str] = []
    for text, font in runs:
        part = text.replace(EDGE, "")
        if font.is_raised and not is_all_raised and not _is_cents(part, "".join(parts[-2:])):
            part = OUTSIDE_WORDS.sub(_superscript, part)
        if font.is_struck and not is_all_struck:
            part = FILLED_LINE.sub(rf"{EDGE}\g<0>{EDGE}", part)
        parts.append(part)
    return TOUCHING_EDGES.sub(r"\1", "".join(parts)).replace(EDGE, "~~"), is_all_struck


def _is_cents(raised: str, before: str) -> bool:
    return bool(CENTS.fullmatch(f"{before[-2:]}^{raised.rstrip()}"))


def _superscript(mark: re.Match[str]) -> str:
    return MINUS_SIGNS.get(mark[0]) or SUPERSCRIPT_FORMS.get(mark[0], mark[0])


def cut_into_runs(
    text: str, changes: Sequence[tuple[int, int]], fonts: Sequence[Font]
) -> list[Run]:
    """Cut a text of xls or xlsb. A change is a place in UTF-16 units, and a font's index."""
    units = text.encode("utf-16-le", "replace")
    edges = [0, *(2 * start for start, _ in changes), len(units)]
    texts = (units[start:end].decode("utf-16-le", "replace") for start, end in pairwise(edges))
    own = (fonts[index] if index < len(fonts) else Font() for _, index in changes)
    return list(zip(texts, [Font(), *own], strict=True))
