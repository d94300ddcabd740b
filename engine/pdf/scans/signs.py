"""Correct the dashes, dollar signs and underlines that a recogniser misreads among figures."""

import re
from itertools import compress

import numpy as np

from tablemill.engine.pdf.scans.lettering import SIGN_AFTER_FIGURE, RecognisedLine

IDEOGRAPH = re.compile("[丁-鿿]")  # any but the one that looks like a dash
LONE_ONE = re.compile("(?<![丁-鿿])一(?![丁-鿿])")
LETTER = re.compile(r"[^\W\d_]")
AMOUNT = re.compile(r"\$|\d[,.]\d")
LONE_S = re.compile(r"(?<!\S)S(?=[ \d(—]|$)")
GROUPED = re.compile(r" ?\(?\d{1,3},\d{3}")
MAX_STRAY_CHINESE = 0.02  # of a page's letters, for them to be misread marks
SAME_COLUMN = 0.5  # of a tall letter's height


def with_signs_restored(lines: list[RecognisedLine], letter: float) -> list[RecognisedLine]:
    text = "".join(line.text for line in lines)
    if len(IDEOGRAPH.findall(text)) <= MAX_STRAY_CHINESE * len(LETTER.findall(text)):
        lines = [line._replace(text=LONE_ONE.sub("—", line.text)) for line in lines]
    dollars = [place_of(line, i) for line in lines for i, c in enumerate(line.text) if c == "$"]
    return [without_fillers(with_dollars(line, dollars, letter)) for line in lines]


def place_of(line: RecognisedLine, index: int) -> float:
    return float(line.strip.area.x + line.middles[index])


def with_dollars(line: RecognisedLine, dollars: list[float], letter: float) -> RecognisedLine:
    """On a page with dollars, S is one in a column of them, or before a figure such as 1,250."""
    if not dollars or set(LETTER.findall(line.text)) != {"S"}:
        return line

    def sign(found: re.Match[str]) -> str:
        offset = np.abs(np.subtract(dollars, place_of(line, found.start()))).min()
        is_dollar = offset < SAME_COLUMN * letter or GROUPED.match(line.text, found.end())
        return "$" if is_dollar else "S"

    return line._replace(text=LONE_S.sub(sign, line.text))


def without_fillers(line: RecognisedLine) -> RecognisedLine:
    """Drop what is left of an amount's underline, and the space that ties it to the next sign."""
    if LETTER.search(line.text) or not AMOUNT.search(line.text):
        return line
    text = line.text.replace("_", " ")
    is_kept = np.ones(len(text), np.bool_)
    for gap in re.finditer(" +", text):
        start, stop = gap.span()
        is_inner = start > 0 and stop < len(text)
        is_space = is_inner and not SIGN_AFTER_FIGURE.fullmatch(text[start - 1] + text[stop])
        is_kept[start + is_space : stop] = False
    kept = "".join(compress(text, is_kept))
    return line._replace(text=kept, middles=line.middles[is_kept], chances=line.chances[is_kept])
