"""Choose between Tesseract's and PP-OCR's readings of one word on a Russian page."""

import re
from enum import Enum, auto
from typing import NamedTuple

from tablemill.engine.pdf.scans.lettering import is_wide
from tablemill.engine.pdf.scans.look_alikes import (
    AS_CYRILLIC,
    AS_DIGITS,
    DOUBTFUL,
    ROMAN,
    SURE_ROMAN,
    could_be_cyrillic,
    has_cyrillic,
    is_in_both_alphabets,
    is_misread_cyrillic,
    looks_like,
)
from tablemill.models.recognition import Recognition
from tablemill.models.tesseract import Word

# Tesseract's chances.
KNOWN = 0.98  # only a word of its dictionary gets this
LIKELY = 0.8
MIN_KNOWN_LETTERS = 5  # a shorter word of look-alikes may be in both languages, as TYPE is
MAX_NEAR_TWINS = 3  # letters; PP-OCR is not sure of a longer Russian word, as it is of кг as Kr
# PP-OCR's chances.
MIN_LATIN_MEAN, MIN_LATIN_LETTER = 0.88, 0.5
PLAINLY_LATIN = 0.95

STROKES = re.compile(r"[ПШпш]\.?")  # what Tesseract makes of II and III
DIGITS_AFTER_SIGN = re.compile(r"(?<=[=№/])[\dОЗб]{2,}\b")


class Script(Enum):
    CYRILLIC = auto()
    LATIN = auto()  # or any other that PP-OCR reads
    EITHER = auto()
    NONE = auto()  # figures and signs


class ReadWord(NamedTuple):
    script: Script
    read: Recognition
    in_latin: Recognition | None = None  # of a word that could be in either alphabet


def is_known(word: Word) -> bool:
    """Whether it is so plainly Russian that it needs no second reading."""
    text = word.text
    if word.chance < KNOWN or digits_of(text) or not has_letters(word):
        return False
    if STROKES.fullmatch(text):
        return False
    return sum(map(str.isalpha, text)) >= MIN_KNOWN_LETTERS or not is_in_both_alphabets(text)


def better_reading(word: Word, other: Recognition, is_whole: bool, is_alone: bool) -> ReadWord:
    """Choose between Tesseract's word and PP-OCR's, which may have left letters out."""
    text = other.text.strip()
    if not word.text:
        return ReadWord(Script.NONE, other)
    is_shorter = len(text) < len(word.text) and has_cyrillic(word.text)
    is_chinese_sign = len(text) == 1 and is_wide(text)  # as 一 for a dash
    if is_alone and word.chance < LIKELY and is_chinese_sign and not word.text.isalnum():
        return ReadWord(Script.NONE, word._replace(chance=0).spelled())  # a scribble
    if not text or is_chinese_sign or word.text.startswith("№") or (is_shorter and not is_whole):
        return as_russian(word, text)
    if not any(map(str.isalpha, text)):
        is_letter = not is_alone and not digits_of(word.text)  # as in "б)" and "О порядке"
        if has_cyrillic(word.text) and word.chance >= LIKELY and (is_letter or has_letters(word)):
            return as_russian(word, text)
        return ReadWord(Script.NONE, checked(other, word))
    if is_in_both_alphabets(text):
        return ReadWord(Script.EITHER, in_cyrillic(word, other), other)
    return latin_or_russian(word, other)


def has_letters(word: Word) -> bool:
    """Whether it has Cyrillic ones that cannot be digits."""
    return has_cyrillic(word.text.translate(AS_DIGITS))


def latin_or_russian(word: Word, other: Recognition) -> ReadWord:
    """Settle a word in which PP-OCR saw a letter that Cyrillic lacks."""
    text, weakest, russian = other.text.strip(), other.chances.min(), as_russian(word, other.text)
    is_plain = weakest >= PLAINLY_LATIN
    if ROMAN.fullmatch(text) and weakest >= SURE_ROMAN:
        return ReadWord(Script.NONE, other)
    has_accents = not text.isascii() and word.chance >= LIKELY
    if (
        is_misread_cyrillic(text)
        or has_accents
        or (not is_plain and ("II" in text or not text.isascii()))
    ):
        return russian
    if looks_like(text, word.text):
        is_latin = is_plain and sum(map(str.isalpha, text)) > MAX_NEAR_TWINS
        return (
            ReadWord(Script.LATIN, other)
            if is_latin
            else ReadWord(Script.EITHER, russian.read, other)
        )
    floor = LIKELY if word.chance >= LIKELY and has_letters(word) else MIN_LATIN_LETTER
    is_sure = other.chances.mean() >= MIN_LATIN_MEAN and weakest >= floor
    if (is_sure and not could_be_cyrillic(text)) or is_plain or weakest > word.chance:
        return ReadWord(Script.LATIN, other)
    return russian


def in_cyrillic(word: Word, other: Recognition) -> Recognition:
    """Spell a word of look-alikes. Tesseract knows their case, and PP-OCR the digits of a code."""
    twin = other.text.strip().translate(AS_CYRILLIC)
    is_same = re.sub(r"б(?!\d)", "6", word.text).lower().replace("э", "3") == twin.lower()
    if is_same or (word.chance >= LIKELY and has_cyrillic(word.text) and not digits_of(twin)):
        return as_russian(word, twin).read
    chances = other.chances.clip(max=LIKELY)
    return other._replace(text=other.text.translate(AS_CYRILLIC), chances=chances)


def as_russian(word: Word, other: str) -> ReadWord:
    """Tesseract scores a word that it does not know too low, and it would be dropped as dirt."""
    run = DIGITS_AFTER_SIGN.search(word.text)
    if run and (digits := run[0].translate(AS_DIGITS)) in other:  # as in Д=63
        word = word._replace(text=word.text.replace(run[0], digits))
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
