"""The classes of characters, and the opening words, that features are made of."""

import numpy as np

from tablemill.engine import lexicon
from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel

CLASS_NAMES = (
    *("digit", "lower", "upper", "ideograph", "currency", "dash", "bullet"),
    *("opener", "closer", "comma", "colon", "stop", "other"),
)
DIGIT, LOWER, UPPER, IDEOGRAPH, CURRENCY, DASH, BULLET = range(7)
OPENER, CLOSER, COMMA, COLON, STOP, OTHER = range(7, 13)
MARKS = {
    CURRENCY: "$€£¥₽￥",
    DASH: "-–—−‐",
    BULLET: "•▪➢✓●○■□◆◇★☆·*†‡",
    OPENER: "(（[【《“«<",
    CLOSER: ")）]】》”»>%",
    COMMA: ",，、;；/&",
    COLON: ":：=",
    STOP: ".。!?",
}
N_TABULATED = 0x500  # Latin, Greek and Cyrillic
CLASSES = np.array(
    [
        DIGIT
        if letter.isdecimal()
        else LOWER
        if letter.islower()
        else UPPER
        if letter.isupper()
        else OTHER
        for letter in map(chr, range(N_TABULATED))
    ]
)
LOWER_CASE = np.array([ord(chr(code).lower()[0]) for code in range(N_TABULATED)])
MARK_CLASSES = np.array([(ord(mark), kind) for kind, marks in MARKS.items() for mark in marks])

# How captions, notes and totals begin.
CAPTION, NOTE, TOTAL = 1, 2, 3
OPENINGS = {
    CAPTION: lexicon.words("caption", "continued_caption", "figure"),
    NOTE: lexicon.words("note", "remark"),
    TOTAL: lexicon.words("total"),
}
KEYWORD_LETTERS = 8  # only so many are compared
KEYWORDS = np.array(
    [
        (kind, *map(ord, word), *[0] * (KEYWORD_LETTERS - len(word)))
        for kind, words in OPENINGS.items()
        for word in (whole[:KEYWORD_LETTERS] for whole in words)
    ]
)


@kernel
def class_of(code: int) -> int:
    if code < N_TABULATED and CLASSES[code] != OTHER:
        return int(CLASSES[code])
    if 0x3400 <= code < 0xA000:
        return IDEOGRAPH
    for i in range(len(MARK_CLASSES)):
        if MARK_CLASSES[i, 0] == code:
            return int(MARK_CLASSES[i, 1])
    return OTHER


@kernel
def keyword_at(glyphs: Array, start: int) -> int:
    for k in range(len(KEYWORDS)):
        length = 0
        while length < KEYWORD_LETTERS and start + length < len(glyphs):
            if lower_case(glyphs[start + length].code) != KEYWORDS[k, 1 + length]:
                break
            length += 1
        if length == KEYWORD_LETTERS or not KEYWORDS[k, 1 + length]:
            return int(KEYWORDS[k, 0])
    return 0


@kernel
def lower_case(code: int) -> int:
    return int(LOWER_CASE[code]) if code < N_TABULATED else int(code)
