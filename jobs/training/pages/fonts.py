"""Measure text and break it into lines."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth

from tablemill.engine.style import BOLD, COLOR_MASK

RAISE = "^"  # takes no room, and makes the next character a superscript
RAISED_SCALE = 0.65
FIRST_WIDE = "\u2e80"  # from here on, characters are one em wide
# Each Cyrillic letter borrows the width of a Latin letter of about its shape.
CYRILLIC, LATIN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя№", "abcrdeewsnnknwnonpczymxnvmmdwcemaw"
STAND_INS = str.maketrans(CYRILLIC + CYRILLIC[:-1].upper(), LATIN + LATIN[:-1].upper())
UNBREAKABLE = re.compile(r"[\u2e80-\uffff][，。；、）]? *|[^ \u2e80-\uffff-]+-? *|.")


class Widths(dict[str, float]):
    """The advance of each character of one face, in ems."""

    def __init__(self, face: str) -> None:
        self.face = face
        self[RAISE] = (RAISED_SCALE - 1) / 2

    def __missing__(self, char: str) -> float:
        is_wide = char >= FIRST_WIDE
        self[char] = 1.0 if is_wide else stringWidth(char.translate(STAND_INS), self.face, 1)
        return self[char]


@cache
def widths_of(family: str, bold: int) -> Widths:
    return Widths(f"{family}-Bold" if bold else family.replace("Times", "Times-Roman"))


class Font(NamedTuple):
    family: str
    size: float
    style: int = 0
    stretch: float = 1.0  # stands for the narrower and wider faces of the same kind

    def ems(self, text: str) -> Iterator[float]:
        return map(widths_of(self.family, self.style & BOLD).__getitem__, text)

    def width(self, text: str) -> float:
        return sum(self.ems(text)) * self.size * self.stretch

    def styled(self, flags: int) -> "Font":
        return self._replace(style=self.style | flags) if flags else self

    def colored(self, color: int) -> "Font":
        return self._replace(style=self.style & ~COLOR_MASK | color)

    def scaled(self, factor: float) -> "Font":
        is_typed = self.family == "Courier"
        return self if is_typed else self._replace(size=round(self.size * factor, 1))


class WrappedLine(NamedTuple):
    text: str  # with the space at which it was broken
    indent: float
    is_last: bool  # of its paragraph
    bullet: str = ""  # stands in the indent


def wrap(text: str, font: Font, width: float, hang: float = 0) -> list[WrappedLine]:
    """A positive `hang` indents all but a paragraph's first line, a negative one only that."""
    lines = []
    for paragraph in text.split("\n"):
        line, indent = "", max(-hang, 0)
        if indent + font.width(paragraph) <= width + 0.01:
            lines.append(WrappedLine(paragraph, indent, True))
            continue
        used, space = indent, font.width(" ")
        for word in UNBREAKABLE.findall(paragraph):
            fits = word_width(word, font) - space * (word[-1] == " ") <= width - abs(hang) + 0.01
            for piece in [word] if fits else word:
                needed = word_width(piece, font)
                if line and used + needed - space * (piece[-1] == " ") > width + 0.01:
                    lines.append(WrappedLine(line, indent, False))
                    line, indent = "", max(hang, 0)
                    used = indent
                line, used = line + piece, used + needed
        lines.append(WrappedLine(line, indent, True))
    return [line for line in lines if line.text.strip()]


@lru_cache(maxsize=2048)
def word_width(word: str, font: Font) -> float:
    return font.width(word)


def widest_word(text: str, font: Font) -> float:
    words = UNBREAKABLE.findall(text.replace("\n", " "))
    return max((word_width(word.rstrip(), font) for word in words), default=0)
