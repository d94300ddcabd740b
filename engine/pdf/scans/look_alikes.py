"""Characters that are printed alike: Latin and Cyrillic letters, and letters and digits."""

import re

import numpy as np

from tablemill.engine.pdf.scans.bitmap import runs
from tablemill.engine.pdf.scans.cleaning import SOLID
from tablemill.engine.pdf.scans.lettering import RecognisedLine
from tablemill.models.recognition import Line, Recognition

LATIN_TWINS, CYRILLIC_TWINS = "ABCEHKMOPTXYacekopxy", "АВСЕНКМОРТХУасекорху"
# Latin letters, and the Cyrillic ones that PP-OCR may take for them. Some are alike in italics.
NEAR_TWINS = {"b": "ьъб", "m": "тм", "n": "пл", "r": "г", "u": "ицч", "w": "шщ"} | {
    "N": "ИЙП",
    "R": "Я",
    "U": "ЦЧ",
    "W": "ШЩ",
}
AS_CYRILLIC = str.maketrans(LATIN_TWINS, CYRILLIC_TWINS)
AS_DIGITS = str.maketrans("OoОоЗзбlI|", "0000336111")
CYRILLIC = re.compile("[Ѐ-ӿ]")
GREEK = re.compile("[ΓΔΛΠΦπφ]")  # those that Cyrillic has too
FIGURE = re.compile(r"[-–—−+($]*\d[\d\s.,]*[%)]*")
ROMAN = re.compile(r"I+\.?")

DOUBTFUL = 0.5  # the chance of a character that is a guess, or on which two readings differ
SURE_ROMAN = 0.9
MIN_O_WIDTH, MAX_O_WIDTH = 0.86, 1.15  # of its height; a zero has 0.6 to 0.8, and two have more
ITALIC_SLANT = 0.25
NEIGHBOURS = 4  # the lines of a column that tell whether it holds figures


def has_cyrillic(text: str) -> bool:
    return bool(CYRILLIC.search(text))


def is_in_both_alphabets(text: str) -> bool:
    """Whether it has letters, and each of them could be Latin or Cyrillic."""
    letters = set(filter(str.isalpha, text))
    return bool(letters) and letters <= set(LATIN_TWINS + CYRILLIC_TWINS)


def could_be_cyrillic(text: str) -> bool:
    """Whether each of its letters is at least much like a Cyrillic one."""
    return set(filter(str.isalpha, text)) <= {*LATIN_TWINS, *NEAR_TWINS}


def looks_like(latin: str, cyrillic: str) -> bool:
    """Whether these could be two readings of the same Cyrillic print."""
    return len(latin) == len(cyrillic) and all(
        seen.translate(AS_CYRILLIC).lower() == meant.lower()
        or meant in NEAR_TWINS.get(seen, "")
        or seen == meant.translate(AS_DIGITS)
        for seen, meant in zip(latin, cyrillic, strict=True)
    )


def is_misread_cyrillic(word: str) -> bool:
    """Whether it has what PP-OCR puts for letters with no Latin twin: Greek, or II for ш and п."""
    rest = re.sub("[IVX]", "", word)
    has_strokes = "II" in word and is_in_both_alphabets(rest)
    return has_strokes or (len(word) > 1 and bool(GREEK.search(word)))


def may_be_italic_cyrillic(line: Line, latin: str, cyrillic: str) -> bool:
    """Whether it slants, and is Latin only by the n, m and u that п, т and и become in italics."""
    rest = re.sub("[mnu]", "", latin)
    if rest == latin or not (looks_like(latin, cyrillic) and is_in_both_alphabets(rest)):
        return False
    ys, xs = np.nonzero(line > SOLID)
    upright, slanted = (np.bincount(xs + (ys * slant).astype(int)) for slant in (0, ITALIC_SLANT))
    return bool(slanted @ slanted > upright @ upright)


def with_letter_o(line: Line, read: Recognition) -> Recognition:
    """Take a zero that is about as wide as high for the letter, doubtfully."""
    ink = line > SOLID
    marks = runs(ink.max(axis=0))

    def is_round(middle: float) -> bool:
        left, right = min(marks, key=lambda mark: abs(sum(mark) / 2 - middle), default=(0, 1))
        height = ink[:, left:right].any(axis=1).sum()
        return bool(MIN_O_WIDTH * height <= right - left <= MAX_O_WIDTH * height)

    zeros = [i for i, character in enumerate(read.text) if character == "0"]
    letters = [i for i in zeros if is_round(read.middles[i])]
    if letters and len(zeros) == sum(map(str.isalnum, read.text)):
        letters = zeros  # ООО is all letters or none
    chances = read.chances.copy()
    chances[letters] = chances[letters].clip(max=DOUBTFUL)
    text = "".join("O" if i in letters else character for i, character in enumerate(read.text))
    return Recognition(text, read.middles, chances)


def with_digits_restored(lines: list[RecognisedLine]) -> list[RecognisedLine]:
    """In a column of figures, take a letter that looks like a digit for that digit, doubtfully."""

    def restored(line: RecognisedLine) -> RecognisedLine:
        text = line.text.translate(AS_DIGITS)
        is_roman = ROMAN.fullmatch(line.text) and line.chances.min() >= SURE_ROMAN
        if text == line.text or is_roman or not FIGURE.fullmatch(text):
            return line
        if not is_among_figures(line, lines):
            return line
        return line._replace(text=text, chances=line.chances.clip(max=DOUBTFUL))

    return list(map(restored, lines))


def is_among_figures(line: RecognisedLine, lines: list[RecognisedLine]) -> bool:
    """Whether most of the nearest lines above and below are figures, and it is no heading."""
    x, y, width, _ = line.strip.area
    column = [
        other
        for other in lines
        if other is not line and -other.strip.area.width < other.strip.area.x - x < width
    ]
    nearest = sorted(column, key=lambda other: abs(other.strip.area.y - y))[:NEIGHBOURS]
    is_heading = not any(other.strip.area.y < y for other in column)
    figures = [bool(FIGURE.fullmatch(other.text)) for other in nearest]
    return not is_heading and bool(np.mean(figures) > 0.5)
