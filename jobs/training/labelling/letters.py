"""Spell a page and its truth in one alphabet, so that the two can be compared."""

import re
import unicodedata
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.pdf.page import MIDLINE, Page

Table = dict[str, Any]  # as the truth lists it
Box = tuple[float, float, float, float]

FILLER = re.compile(r"(?:\.\s*){4,}|([·…_=—─-])\1{3,}")  # leader dots and typed rules
DOT_GAP = 0.9  # ems; figures' dashes and dots in neighbouring columns stand further apart
RULE_GAP = 0.2
LOOKALIKES = str.maketrans("−–—‐‑‒―‘’′ʼ“”″∗⋆∼˜⋅∙•∧ˆ◦ϵ∆", "-------''''\"\"\"**~~···^^°εδ")


class Letters(NamedTuple):
    """One entry for each glyph of a page."""

    spelling: list[str]  # empty for spaces and filler
    is_text: Array
    is_filler: Array
    x: Array  # of the glyph's centre
    y: Array
    half_width: Array
    size: Array

    def within(self, box: Box) -> Array:
        x0, y0, x1, y1 = box
        inside: Array = (self.x >= x0) & (self.x < x1) & (self.y >= y0) & (self.y < y1)
        return inside

    def box(self, glyphs: Array | list[int]) -> Box:
        x, y = self.x[glyphs], self.y[glyphs]
        across, down = self.half_width[glyphs], self.size[glyphs] / 2
        return (x - across).min(), (y - down).min(), (x + across).max(), (y + down).max()


def read_letters(page: Page) -> Letters:
    glyphs = page.glyphs
    characters = [chr(code) for code in glyphs["code"].tolist()]
    angle = np.radians(glyphs["angle"].astype(float))
    cos, sin = np.cos(angle), np.sin(angle)
    along, up = glyphs["advance"] / 2, glyphs["size"] * MIDLINE
    is_filler = find_filler(glyphs, characters)
    spelling = ["" if is_filler[i] else fold(character) for i, character in enumerate(characters)]
    return Letters(
        spelling,
        np.array([bool(letter) for letter in spelling], bool),
        is_filler,
        glyphs["x"] + along * cos + up * sin,
        glyphs["y"] + along * sin - up * cos,
        np.abs(along * cos) + np.abs(glyphs["size"] / 2 * sin),
        glyphs["size"].astype(float),
    )


def find_filler(glyphs: Array, characters: list[str]) -> Array:
    is_filler = np.zeros(len(glyphs), bool)
    inked = [i for i, character in enumerate(characters) if not character.isspace()]
    for match in FILLER.finditer("".join(characters[i] for i in inked)):
        run = np.array(inked[match.start() : match.end()])
        before, after = glyphs[run[:-1]], glyphs[run[1:]]
        limit = before["size"] * (DOT_GAP if match[0][0] in ".·" else RULE_GAP)
        is_apart = np.abs(after["x"] - before["x"] - before["advance"]) > limit
        for part in np.split(run, np.flatnonzero(is_apart) + 1):
            is_filler[part] = len(part) >= 4
    return is_filler


@cache
def fold(character: str) -> str:
    """Drop what producers and truths write differently: case, accents, ligatures and spaces."""
    parts = unicodedata.normalize("NFKD", character.translate(LOOKALIKES)).casefold()
    kept = (c for c in parts if not c.isspace() and unicodedata.category(c) not in ("Mn", "Cf"))
    return "".join(kept).translate(LOOKALIKES)


def spell(text: str) -> str:
    return "".join(map(fold, FILLER.sub("", text)))
