"""Read Russian lines: Cyrillic words with Tesseract, and figures and Latin words with PP-OCR."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tablemill.engine.pdf.scans.bitmap import runs
from tablemill.engine.pdf.scans.cleaning import SOLID
from tablemill.engine.pdf.scans.lettering import is_wide
from tablemill.engine.pdf.scans.look_alikes import (
    AS_CYRILLIC,
    AS_DIGITS,
    DOUBTFUL,
    could_be_cyrillic,
    has_cyrillic,
    is_in_both_alphabets,
    is_misread_cyrillic,
    looks_like,
)
from tablemill.engine.pdf.scans.unread import unread_letters
from tablemill.models.recognition import Line, Recogniser, Recognition
from tablemill.models.tesseract import Word, read_words

# Tesseract's chances.
KNOWN = 0.98  # only a word of its dictionary gets this
LIKELY = 0.8
MIN_KNOWN_LETTERS = 5  # a shorter word of look-alikes may be in both languages, as TYPE is
MAX_NEAR_TWINS = 3  # letters; PP-OCR is not sure of a longer Russian word, as it is of кг as Kr
MIN_SPACE = 0.22  # of a tall letter's height; Tesseract cuts Latin words at narrower gaps
# PP-OCR's chances.
MIN_LATIN_MEAN, MIN_LATIN_LETTER = 0.88, 0.5
PLAINLY_LATIN = 0.95


class Script(Enum):
    CYRILLIC = auto()
    LATIN = auto()  # or any other that PP-OCR reads
    EITHER = auto()
    NONE = auto()  # figures and signs


class ReadWord(NamedTuple):
    script: Script
    read: Recognition
    in_latin: Recognition | None = None  # of a word that could be in either alphabet


def read_russian(latin: Recogniser, lines: Sequence[Line], letter: float) -> list[Recognition]:
    """With `latin` given, this is a Recogniser. It rereads each word that may not be Russian."""
    if not lines:
        return []
    found = zip(lines, read_words(lines, letter), strict=True)
    words = [fitted_to_ink(line, own, letter) for line, own in found]
    crops = {
        (number, word): lines[number][:, word.left : word.right]
        for number, own in enumerate(words)
        for word in own
        if not is_known(word)
    }
    reread = dict(zip(crops, latin(list(crops.values()), letter), strict=True))

    def settled(number: int, word: Word) -> ReadWord:
        if (other := reread.get((number, word))) is None:
            return ReadWord(Script.CYRILLIC, word.spelled())
        is_whole = not len(unread_letters(crops[number, word], other, letter))
        other = other._replace(middles=other.middles + word.left)
        return better_reading(word, other, is_whole, is_alone=len(words[number]) == 1)

    return [joined([settled(number, word) for word in own]) for number, own in enumerate(words)]


def fitted_to_ink(line: Line, words: list[Word], letter: float) -> list[Word]:
    """Share all of the line's ink among the words, and join those that no space parts."""
    marks = runs(line.max(axis=0) > SOLID) or [(0, line.shape[1])]
    spaces = [(a[1], b[0]) for a, b in pairwise(marks) if b[0] - a[1] >= MIN_SPACE * letter]
    first, *rest = words or [Word("", 0, 0, 0)]
    fitted = [first._replace(left=marks[0][0], right=marks[-1][1])]
    for word in rest:
        last = fitted.pop()
        near = [s for s in spaces if s[0] > last.left and abs(s[1] - word.left) < letter / 2]
        if near:
            start, stop = max(near, key=lambda space: space[1] - space[0])
            fitted += [last._replace(right=start), word._replace(left=stop, right=last.right)]
        else:
            chance = min(last.chance, word.chance)
            fitted.append(Word(f"{last.text} {word.text}", last.left, last.right, chance))
    return fitted


def is_known(word: Word) -> bool:
    """Whether it is so plainly Russian that it needs no second reading."""
    text = word.text
    if word.chance < KNOWN or digits_of(text) or not has_cyrillic(text.translate(AS_DIGITS)):
        return False
    return sum(map(str.isalpha, text)) >= MIN_KNOWN_LETTERS or not is_in_both_alphabets(text)


def better_reading(word: Word, other: Recognition, is_whole: bool, is_alone: bool) -> ReadWord:
    """Choose between Tesseract's word and PP-OCR's, which may have left letters out."""
    text = other.text.strip()
    if not word.text:
        return ReadWord(Script.NONE, other)
    is_shorter = len(text) < len(word.text) and has_cyrillic(word.text)
    is_chinese_sign = len(text) == 1 and is_wide(text)  # as 一 for a dash
    if not text or is_chinese_sign or (is_shorter and not is_whole):
        return as_russian(word, text)
    if not any(map(str.isalpha, text)):
        is_letter = not is_alone and not digits_of(word.text)  # as in "б)" and "О порядке"
        has_unit = has_cyrillic(word.text.translate(AS_DIGITS))
        if has_cyrillic(word.text) and word.chance >= LIKELY and (is_letter or has_unit):
            return as_russian(word, text)
        return ReadWord(Script.NONE, checked(other, word))
    if is_in_both_alphabets(text):
        return ReadWord(Script.EITHER, in_cyrillic(word, other), other)
    return latin_or_russian(word, other)


def latin_or_russian(word: Word, other: Recognition) -> ReadWord:
    """Settle a word in which PP-OCR saw a letter that Cyrillic lacks."""
    text, weakest, russian = other.text.strip(), other.chances.min(), as_russian(word, other.text)
    is_plain = weakest >= PLAINLY_LATIN
    if is_misread_cyrillic(text) or (not is_plain and ("II" in text or not text.isascii())):
        return russian
    if looks_like(text, word.text):
        is_latin = is_plain and sum(map(str.isalpha, text)) > MAX_NEAR_TWINS
        return (
            ReadWord(Script.LATIN, other)
            if is_latin
            else ReadWord(Script.EITHER, russian.read, other)
        )
    is_sure = other.chances.mean() >= MIN_LATIN_MEAN and weakest >= MIN_LATIN_LETTER
    if (is_sure and not could_be_cyrillic(text)) or is_plain or weakest > word.chance:
        return ReadWord(Script.LATIN, other)
    return russian


def in_cyrillic(word: Word, other: Recognition) -> Recognition:
    """Spell a word of look-alikes. Tesseract knows their case, and PP-OCR the digits of a code."""
    twin = other.text.strip().translate(AS_CYRILLIC)
    is_same = re.sub(r"б(?!\d)", "6", word.text).lower() == twin.lower()  # as in Тб
    if is_same or (word.chance >= LIKELY and has_cyrillic(word.text) and not digits_of(twin)):
        return as_russian(word, twin).read
    chances = other.chances.clip(max=LIKELY)
    return other._replace(text=other.text.translate(AS_CYRILLIC), chances=chances)


def as_russian(word: Word, other: str) -> ReadWord:
    """Tesseract scores a word that it does not know too low, and it would be dropped as dirt."""
    chance = max(word.chance, DOUBTFUL) if has_cyrillic(word.text) else word.chance
    if digits_of(word.text) not in digits_of(other):
        chance = min(chance, DOUBTFUL)
    script = Script.CYRILLIC if has_cyrillic(word.text) else Script.NONE
    return ReadWord(script, word._replace(chance=chance).spelled())


def checked(figure: Recognition, word: Word) -> Recognition:
    """A figure is doubtful if Tesseract is fairly sure of another."""
    if word.chance < LIKELY or digits_of(figure.text) == digits_of(word.text):
        return figure
    return figure._replace(chances=figure.chances.clip(max=DOUBTFUL))


def digits_of(text: str) -> str:
    """With the marks between them, which decide a figure's value too."""
    return "".join(re.findall(r"\d|(?<=\d)[.,](?=\d)", text))


def joined(words: list[ReadWord]) -> Recognition:
    """Make a line. A word that could be in either alphabet follows its neighbours."""
    text, middles, chances = "", [], []
    for place, word in enumerate(words):
        read = word.read
        if word.in_latin and is_latin_here(word.in_latin.text, scripts_beside(words, place)):
            read = word.in_latin
        if text and read.text:
            text += " "
            middles.append((middles[-1] + read.middles[0]) / 2)
            chances.append(chances[-1])
        text += read.text
        middles += read.middles.tolist()
        chances += read.chances.tolist()
    return Recognition(text, np.array(middles), np.array(chances, np.float32))


def is_latin_here(text: str, beside: set[Script]) -> bool:
    """Between the two scripts, capitals such as HP are Latin, and a preposition is Russian."""
    is_acronym = len(text) > 1 and text.isupper()
    return Script.LATIN in beside and (is_acronym or Script.CYRILLIC not in beside)


def scripts_beside(words: list[ReadWord], place: int) -> set[Script]:
    """Those of the nearest word on each side whose script is plain."""
    before, after = (
        [word.script for word in side if word.script in (Script.CYRILLIC, Script.LATIN)]
        for side in (words[:place], words[place + 1 :])
    )
    return {*before[-1:], *after[:1]}
