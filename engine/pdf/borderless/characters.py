"""The classes of characters, and the opening words, that features are made of."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel

(
    DIGIT,
    LOWER,
    UPPER,
    IDEOGRAPH,
    CURRENCY,
    DASH,
    BULLET,
    OPENER,
    CLOSER,
    COMMA,
    COLON,
    STOP,
    OTHER,
) = range(13)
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
MARK_CLASSES = np.array([(ord(mark), kind) for kind, marks in MARKS.items() for mark in marks])

# How captions, notes and totals begin.
CAPTION, NOTE, TOTAL = 1, 2, 3
OPENINGS = {
    CAPTION: "table exhibit figure fig. chart таблица рис 表 续表 附表 图",
    NOTE: "note source abbrev примеч источник 注 资料来源 数据来源 单位： 说明：",
    TOTAL: "total итого всего 合计 总计 小计",
}
KEYWORDS = np.array(
    [
        (kind, *(ord(letter) | 0x20 for letter in word), *[0] * (8 - len(word)))
        for kind, words in OPENINGS.items()
        for word in words.split()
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
        while length < 8 and start + length < len(glyphs):
            if glyphs[start + length].code | 0x20 != KEYWORDS[k, 1 + length]:
                break
            length += 1
        if length == 8 or not KEYWORDS[k, 1 + length]:
            return int(KEYWORDS[k, 0])
    return 0
