"""Correct the dashes and dollar signs that a recogniser misreads among figures."""

import re

import numpy as np

from tablemill.engine.pdf.scans.lettering import RecognisedLine

IDEOGRAPH = re.compile("[丁-鿿]")  # any but the one that looks like a dash
LONE_ONE = re.compile("(?<![丁-鿿])一(?![丁-鿿])")
LETTER = re.compile(r"[^\W\d_]")
SPACE_BEFORE_SIGN = re.compile(r"(?<=[\d)%—]) (?=\$)")
LONE_S = re.compile(r"(?<!\S)S(?=[ \d(—]|$)")
GROUPED = re.compile(r" ?\(?\d{1,3},\d{3}")
MAX_STRAY_CHINESE = 0.02  # of a page's letters, for them to be misread marks
SAME_COLUMN = 0.5  # of a tall letter's height


def with_signs_restored(lines: list[RecognisedLine], letter: float) -> list[RecognisedLine]:
    text = "".join(line.text for line in lines)
    if len(IDEOGRAPH.findall(text)) <= MAX_STRAY_CHINESE * len(LETTER.findall(text)):
        lines = [line._replace(text=LONE_ONE.sub("—", line.text)) for line in lines]
    dollars = [place_of(line, i) for line in lines for i, c in enumerate(line.text) if c == "$"]
    return [parted_at_signs(with_dollars(line, dollars, letter)) for line in lines]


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


def parted_at_signs(line: RecognisedLine) -> RecognisedLine:
    """Drop the space that would tie a figure to the next column's sign. Their gap parts them."""
    if LETTER.search(line.text):
        return line
    spaces = [found.start() for found in SPACE_BEFORE_SIGN.finditer(line.text)]
    return line._replace(
        text=SPACE_BEFORE_SIGN.sub("", line.text),
        middles=np.delete(line.middles, spaces),
        chances=np.delete(line.chances, spaces),
    )
