"""Classify each cell by its own value: an amount, a year, a label, a note and so on."""

from typing import NamedTuple

import numpy as np

from tablemill.engine import lexicon
from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.sheets.sheet import DATE, NUMBER, Sheet

BLANK, COUNT, AMOUNT, YEAR, DAY, MISSING, CODE, WORDS, LABEL, TOTAL, NOTE, CAPTION = range(12)
LAST_FIGURE = MISSING  # the kinds up to this one are what a table's body is made of
MAX_BYTES_READ = 48  # bytes of a text that decide its kind
HYPHEN, POINT, SLASH, ZERO, COLON = b"-./0:"

NOTE_MARKS = ["*", "©", "http", "www"]
OPENINGS = {
    TOTAL: lexicon.words("total", "sheet_total"),
    NOTE: lexicon.words("note", "remark", "sheet_note") + NOTE_MARKS,
    CAPTION: lexicon.words("caption", "continued_caption", "figure"),
}
SPELLINGS = [
    (kind, spelling.encode())
    for kind, words in OPENINGS.items()
    for word in words
    for spelling in sorted({word, word.title(), word.upper()})
]
LONGEST_KEYWORD = max(len(word) for _, word in SPELLINGS)
# Kernels take these two as arguments: a cached kernel would keep the words it was compiled with.
KEYWORDS = np.array(
    [(kind, len(word), *word.ljust(LONGEST_KEYWORD, b"\0")) for kind, word in SPELLINGS]
)
OPENS_KEYWORD = np.isin(np.arange(256), KEYWORDS[:, 2])  # by a text's first byte


def _counter(byte: int) -> int:
    """Give what a byte of UTF-8 adds to three counts, of 8 bits each: digits, letters, others."""
    if bytes([byte]).isdigit():
        return 1
    # 0xC2 and 0xE2 lead the spaces, dashes and signs that figures are written with.
    if bytes([byte]).isalpha() or (byte > 0xC2 and byte != 0xE2):
        return 1 << 8
    return 0 if byte >> 6 == 2 else 1 << 16  # only the first byte of a character counts


COUNTERS = np.array([_counter(byte) for byte in range(256)])


class Contents(NamedTuple):
    kinds: Array
    lengths: Array  # in characters
    hashes: Array  # of the texts; 0 for an amount


@kernel
def describe_contents(sheet: Sheet, keywords: Array, opens_keyword: Array) -> Contents:
    kinds, lengths = np.empty(len(sheet.rows), np.uint8), np.empty(len(sheet.rows), np.int32)
    hashes = np.zeros(len(sheet.rows), np.uint32)
    for i in range(len(kinds)):
        start, stop = sheet.offsets[i], sheet.offsets[i + 1]
        n_seen, counts, mixed = min(stop - start, MAX_BYTES_READ), 0, 0
        for k in range(start, start + n_seen):
            byte = sheet.utf8[k]
            counts, mixed = counts + COUNTERS[byte], (mixed * 31 + int(byte)) & 0xFFFFFFFF
        n_digits, n_letters, n_others = counts & 0xFF, counts >> 8 & 0xFF, counts >> 16
        lengths[i] = (n_digits + n_letters + n_others) * (stop - start) // max(n_seen, 1)
        kinds[i] = kind_of(sheet.utf8, start, stop, sheet.kinds[i], n_digits, n_letters, n_others)
        if kinds[i] > LAST_FIGURE and opens_keyword[sheet.utf8[start]]:
            kinds[i] = keyword_at(keywords, sheet.utf8, start, stop, kinds[i])
        hashes[i] = mixed if kinds[i] > AMOUNT else 0
    return Contents(kinds, lengths, hashes)


@kernel
def kind_of(
    utf8: Array, start: int, stop: int, typed: int, n_digits: int, n_letters: int, n_others: int
) -> int:
    if typed == DATE:
        return DAY
    if typed == NUMBER or (n_digits and not n_letters):
        return kind_of_figure(utf8, start, stop, typed, n_digits, n_others)
    if not n_digits and n_letters <= 1 and n_letters + n_others <= 3:
        return MISSING
    ends_in_wide_colon = stop - start > 3 and utf8[stop - 2] == 0xBC and utf8[stop - 1] == 0x9A
    if utf8[stop - 1] == COLON or ends_in_wide_colon:
        return LABEL
    return CODE if n_digits >= n_letters else WORDS


@kernel
def kind_of_figure(
    utf8: Array, start: int, stop: int, typed: int, n_digits: int, n_others: int
) -> int:
    is_float_year = stop - start == 6 and utf8[start + 4] == POINT and utf8[stop - 1] == ZERO
    if n_digits - n_others == 4 and (not n_others or is_float_year):
        century = (utf8[start] - ZERO) * 10 + utf8[start + 1] - ZERO
        if century in (19, 20):
            return YEAR
    n_parts = 0
    for k in range(start + 1, min(stop, start + 11)):
        n_parts += utf8[k] in (HYPHEN, SLASH, COLON)
    return DAY if n_parts and typed != NUMBER else AMOUNT if n_others else COUNT


@kernel
def keyword_at(keywords: Array, utf8: Array, start: int, stop: int, default: int) -> int:
    """Return the kind of the keyword that a text opens with, or else `default`."""
    for k in range(len(keywords)):
        same, length = 0, keywords[k, 1]
        while same < min(length, stop - start) and utf8[start + same] == keywords[k, 2 + same]:
            same += 1
        if same == length:
            return int(keywords[k, 0])
    return default
