"""Choose between Tesseract's and PP-OCR's readings of one word on a Russian page."""

import re
from enum import Enum, auto
from typing import NamedTuple

from tablemill.engine import lexicon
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
SURE = 0.9
LIKELY = 0.8
MIN_KNOWN_LETTERS = 5  # a shorter word of look-alikes may be in both languages, as TYPE is
MAX_NEAR_TWINS = 3  # letters; PP-OCR is not sure of a longer Russian word, as it is of кг as Kr
# PP-OCR's chances.
MIN_LATIN_MEAN, MIN_LATIN_LETTER = 0.88, 0.5
PLAINLY_LATIN = 0.95

LISTED = frozenset(lexicon.words("look_alikes"))
STROKES = re.compile(r"[ПШпш]\.?")  # what Tesseract makes of II and III
PARTS_OF_LETTERS = re.compile("II|[Bb]I")  # and PP-OCR of п and ы
ONLY_LATIN = re.compile("[DFGQSVZfqsv]")
PUNCTUATION = ' ,.;:()«»"'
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
    leans_latin: bool = False  # so that a Latin word on either side of it decides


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
    if not word.text and not is_in_both_alphabets(text):
        return ReadWord(Script.NONE, other)
    is_shorter = len(text) < len(word.text) and has_cyrillic(word.text)
    is_chinese_sign = len(text) == 1 and is_wide(text)  # as 一 for a dash
    if is_alone and word.chance < LIKELY and is_chinese_sign and not word.text.isalnum():
        return ReadWord(Script.NONE, word._replace(chance=0).spelled())  # a scribble
    is_numero = word.text.startswith("№") and (
        word.chance >= LIKELY or not re.search("[A-Za-z]{3}", text)
    )
    if not text or is_chinese_sign or is_numero or (is_shorter and not is_whole):
        return as_russian(word, text)
    if not any(map(str.isalpha, text)):
        if is_alone and word.chance >= SURE and len(word.text) > 1 and word.text in LISTED:
            return as_russian(word._replace(chance=DOUBTFUL), text)  # об, or else 06
        is_letter = not is_alone and not digits_of(word.text)  # as in "б)" and "О порядке"
        if has_cyrillic(word.text) and word.chance >= LIKELY and (is_letter or has_letters(word)):
            return as_russian(word, text)
        return ReadWord(Script.NONE, checked(other, word))
    if is_in_both_alphabets(text):
        return in_either(in_cyrillic(word, other), other)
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
    has_parts = bool(PARTS_OF_LETTERS.search(text)) or not text.isascii()
    if is_misread_cyrillic(text) or has_accents or (has_parts and not is_plain):
        return russian
    if looks_like(text, word.text):
        is_latin = is_plain and sum(map(str.isalpha, text)) > MAX_NEAR_TWINS
        return ReadWord(Script.LATIN, other) if is_latin else in_either(russian.read, other)
    if is_plain or has_latin_letter(other):
        return ReadWord(Script.LATIN, other)
    if could_be_cyrillic(text) and has_letters(word):
        return in_either(russian.read, other)
    is_sure = other.chances.mean() >= MIN_LATIN_MEAN and word.chance < LIKELY
    is_latin = weakest >= MIN_LATIN_LETTER and (is_sure or weakest > word.chance)
    return ReadWord(Script.LATIN, other) if is_latin else russian


def has_latin_letter(read: Recognition) -> bool:
    """Whether PP-OCR plainly saw one that is like no Cyrillic letter, nor part of one."""
    return any(read.chances[m.start()] >= PLAINLY_LATIN for m in ONLY_LATIN.finditer(read.text))


def in_either(cyrillic: Recognition, latin: Recognition) -> ReadWord:
    """Settle a word of look-alikes if it can be known by itself, or leave it to its line."""
    ours, theirs = (read.text.strip(PUNCTUATION) for read in (cyrillic, latin))
    is_alike, is_sure = looks_like(theirs, ours), cyrillic.chances.min() >= SURE
    is_listed = is_alike and theirs in LISTED
    if is_listed and ours not in LISTED:
        return ReadWord(Script.LATIN, latin)
    if not is_listed and (ours in LISTED or (is_sure and not is_alike)):
        return ReadWord(Script.CYRILLIC, cyrillic)
    is_code = theirs.isupper() and ours.isupper() and bool(digits_of(theirs))
    is_plain = latin.chances.min() >= PLAINLY_LATIN and not is_in_both_alphabets(theirs)
    return ReadWord(Script.EITHER, cyrillic, latin, is_listed or is_code or is_plain)


def in_cyrillic(word: Word, other: Recognition) -> Recognition:
    """Spell a word of look-alikes. Tesseract knows their case, and PP-OCR the digits of a code."""
    twin = other.text.strip().translate(AS_CYRILLIC)
    is_same = re.sub(r"б(?!\d)", "6", word.text).lower().replace("э", "3") == twin.lower()
    enough = SURE if digits_of(twin) else LIKELY
    is_unsure = not digits_of(twin) and other.chances.min() < LIKELY
    is_word = has_cyrillic(word.text) and not digits_of(word.text)
    if is_same or (is_word and (word.chance >= enough or is_unsure)):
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
