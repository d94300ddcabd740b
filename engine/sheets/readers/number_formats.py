"""Spell numbers as their format codes show them, through xlfmt.

xlfmt takes 20 µs for a number. Under most codes, numbers of one sign and length differ only in
their digits, so it spells one of each length, and the digits are filled in for all at once.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xlfmt import format_value

from tablemill.engine.arrays import Array
from tablemill.engine.sheets.readers.packing import EXCEL_DIGITS, spell_texts

GENERAL = "General"
LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]<>=]*\]')
# Conditions, exponents, fractions and optional decimals: the digits decide the layout.
VARYING = re.compile(r"[<>=/e]|\.0*[#?]|\.0{8}", re.IGNORECASE)
SAMPLE_DIGITS = 7  # on each side of the point, in the number that shows where a code rounds
POWERS = 10 ** np.arange(EXCEL_DIGITS, dtype=np.int64)
HALF_UP = 1 + 4e-16  # 2.675 is a little less as a float, and Excel rounds it to 2.68
NEGATIVE = re.compile("[-−–(△▲]")
NONZERO = re.compile(r"(?<![^\W\d])[1-9]")  # a digit that is not part of a word, as in m2
PADDED = r"^0\d[\d -]*\d$"
DIGITS = r"^\d[\d -]*$"


def number_format(code: str | None) -> str:
    """Return the code, or GENERAL if it says nothing of how a number is spelled."""
    return code if code and code.lower() not in ("general", "@") else GENERAL


def shown_texts(numbers: Array, codes: Sequence[str], code_of: Array) -> pa.Array:
    """Spell each number by its code. The text is null where the sheet shows nothing."""
    places, texts = [], []
    for group in _groups(2 * code_of + (numbers < 0)):
        for members, own in _spelled(numbers[group], codes[code_of[group[0]]]):
            places.append(group[members])
            texts.append(own.cast(pa.large_string()))
    shown = pa.concat_arrays(texts).take(pc.inverse_permutation(np.concatenate(places)))
    shown = spell_texts(shown)
    return pc.if_else(pc.equal(shown, ""), None, shown)


def find_codes(numbers: Array, texts: pa.Array, format_of: Array) -> Array:
    """Tell which numbers are codes: whole ones, in a format that pads some number with zeros."""
    is_padded = pc.match_substring_regex(texts, PADDED).fill_null(False)
    is_code = np.isin(format_of, format_of[np.array(is_padded)]) & (numbers == np.floor(numbers))
    is_code[is_code] = pc.match_substring_regex(texts.filter(is_code), DIGITS).fill_null(False)
    return np.asarray(is_code)


def _groups(keys: Array) -> list[Array]:
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)


def _spelled(numbers: Array, code: str) -> Iterator[tuple[Array, pa.Array]]:
    """Yield groups of numbers, which have one sign, as their indices and their texts."""
    sign = -1 if numbers[0] < 0 else 1
    decimals = len(_layout(code, sign, 2 * SAMPLE_DIGITS, SAMPLE_DIGITS)[1]) - SAMPLE_DIGITS
    rounded = np.floor(np.abs(numbers).clip(max=1e30) * 10.0**decimals * HALF_UP + 0.5)
    lengths = np.searchsorted(POWERS, rounded, side="right")
    if VARYING.search(LITERAL.sub("", code)):
        lengths[:] = 0
    for members in _groups(lengths):
        length = int(lengths[members[0]])
        sample, slots = _layout(code, sign, length, decimals)
        if 0 < length < EXCEL_DIGITS and len(slots) == length:
            yield members, _filled(sample, slots, rounded[members].astype(np.int64))
        else:
            distinct, places = np.unique(numbers[members], return_inverse=True)
            yield members, pa.array([_spell(one, code) for one in distinct.tolist()]).take(places)


@lru_cache(maxsize=4096)
def _layout(code: str, sign: int, length: int, decimals: int) -> tuple[bytes, list[int]]:
    """Spell 11…1 and 22…2. Return the first, and the places of its digits, where they differ."""
    ones = sign * (10**length // 9) / 10.0**decimals
    first, second = (_spell(number, code).encode() for number in (ones, 2 * ones))
    return first, [i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b]


def _filled(sample: bytes, slots: list[int], wholes: Array) -> pa.Array:
    utf8 = np.tile(np.frombuffer(sample, np.uint8), (len(wholes), 1))
    for slot in reversed(slots):
        wholes, digits = np.divmod(wholes, 10)
        utf8[:, slot] = digits + ord("0")
    offsets = np.arange(len(wholes) + 1, dtype=np.int64) * len(sample)
    return pa.LargeStringArray.from_buffers(len(wholes), pa.py_buffer(offsets), pa.py_buffer(utf8))


def _spell(number: float, code: str) -> str:
    try:
        text = str(format_value(number, code)).strip()
    except (ValueError, ArithmeticError):  # a code that is not one
        return ""
    # Some codes mark a loss only by its colour, which the text does not keep.
    is_unsigned = number < 0 and not NEGATIVE.search(text) and NONZERO.search(text)
    return f"-{text}" if is_unsigned else text
