"""Choose what reads a page: PP-OCR, or Tesseract and PP-OCR together where there is Russian."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tablemill.engine.errors import IllegibleError, UnreadScanError
from tablemill.engine.pdf.page import UNREADABLE
from tablemill.engine.pdf.scans.bitmap import Bitmap
from tablemill.engine.pdf.scans.lettering import RecognisedLine, is_wide, recognise
from tablemill.engine.pdf.scans.look_alikes import (
    AS_DIGITS,
    could_be_cyrillic,
    has_cyrillic,
    is_in_both_alphabets,
    is_misread_cyrillic,
    with_digits_restored,
)
from tablemill.engine.pdf.scans.reading import Recognise, View, upright_view
from tablemill.engine.pdf.scans.russian import read_russian
from tablemill.engine.pdf.scans.spelling import KNOWN, LIKELY, MAX_NEAR_TWINS, MIN_KNOWN_LETTERS
from tablemill.engine.pdf.scans.unread import unread_letters, with_unread_marked
from tablemill.models.recognition import (
    Line,
    Recogniser,
    Recognition,
    RecognitionError,
    find_model,
    load_recogniser,
)

MIN_RUSSIAN = 0.2  # of the letters, for a page to be Russian
MIN_UNREAD = 2  # letters of a line; one may be a bullet or a tick
UNSURE = 0.9  # PP-OCR's chance for a letter
LETTERS = re.compile(r"[^\W\d_]+")

HasRussian = Callable[[], bool]  # whether Tesseract reads it; asking starts the program


def choose_reading(
    darkness: Bitmap, rules: Bitmap, model: Path, has_russian: HasRussian
) -> tuple[View, Recognise]:
    """Find which way up a page is, and what reads it. A model of the user's own reads alone."""
    latin = load_recogniser(model)
    if model != find_model(None):
        return upright_view(darkness, rules, reading_with(latin)), reading_with(latin)
    view = upright_view(darkness, rules, reading_with(partial(read_any, latin, has_russian)))
    return view, reading_with(recogniser_for(view.sample, latin, has_russian))


def reading_with(recogniser: Recogniser) -> Recognise:
    return lambda strips, letter: with_digits_restored(recognise(strips, letter, recogniser))


def recogniser_for(
    sample: Sequence[RecognisedLine], latin: Recogniser, has_russian: HasRussian
) -> Recogniser:
    """Choose from a few lines that `read_any` has read."""
    text = "".join(line.text for line in sample)
    n_letters, n_unread = sum(map(str.isalpha, text)), text.count(chr(UNREADABLE))
    if n_unread > max(MIN_RUSSIAN * (n_letters + n_unread), 2 * MIN_UNREAD) and not has_russian():
        raise IllegibleError
    if is_russian(text):
        return partial(with_tesseract, latin)
    return partial(read_any, latin, has_russian)


def read_any(
    latin: Recogniser, has_russian: HasRussian, lines: Sequence[Line], letter: float
) -> list[Recognition]:
    """Read with PP-OCR, and start Tesseract only for the lines that show signs of Cyrillic."""
    found = latin(lines, letter)
    unread = [unread_letters(*each, letter) for each in zip(lines, found, strict=True)]
    suspects = [i for i, read in enumerate(found) if may_be_russian(read, unread[i], letter)]
    for i in suspects:
        if len(unread[i]) >= MIN_UNREAD:
            found[i] = with_unread_marked(found[i], unread[i])
    if not (suspects and has_russian()):
        return found

    def reread(chosen: list[int]) -> dict[int, Recognition]:
        again = with_tesseract(latin, [lines[i] for i in chosen], letter)
        return dict(zip(chosen, again, strict=True))

    again = reread(suspects)
    russian = {i: read for i, read in again.items() if has_russian_word(read, len(unread[i]) > 0)}
    if is_russian("".join(russian.get(i, read).text for i, read in enumerate(found))):
        russian = again | reread([i for i in range(len(lines)) if i not in again])
    return [russian.get(i, read) for i, read in enumerate(found)]


def is_russian(text: str) -> bool:
    """Whether to read it all with Tesseract, which would cut Chinese into words at random."""
    letters = [*filter(str.isalpha, text.replace("一", ""))]  # PP-OCR's name for a dash
    n_cyrillic = sum(map(has_cyrillic, letters))
    return n_cyrillic > MIN_RUSSIAN * len(letters) and not any(map(is_wide, letters))


def with_tesseract(latin: Recogniser, lines: Sequence[Line], letter: float) -> list[Recognition]:
    try:
        return read_russian(latin, lines, letter)
    except RecognitionError as error:
        raise UnreadScanError(f"{error}; install Tesseract again") from error


def may_be_russian(read: Recognition, unread: NDArray[np.float64], letter: float) -> bool:
    """Whether PP-OCR left letters out, or read a word that is made of look-alikes."""
    n_unread = len(unread)
    if any(map(is_wide, read.text)):
        return n_unread >= 2 * MIN_UNREAD
    if n_unread >= MIN_UNREAD or (n_unread and not read.text.strip()):
        return True
    if any(map(is_misread_cyrillic, read.text.split())):
        return True
    is_latin_line = not could_be_cyrillic(read.text)
    for found in LETTERS.finditer(read.text):
        word, span = found[0], slice(*found.span())
        lacks_letter = (abs(read.middles[span, None] - unread) < 1.5 * letter).any()
        if is_latin_line and len(word) <= MAX_NEAR_TWINS and not lacks_letter:
            continue
        is_unsure = lacks_letter or (read.chances[span].min() < UNSURE and len(word) > 1)
        if is_unsure and (could_be_cyrillic(word) or not word.isascii()):
            return True
        if word.isupper() and len(word) >= MIN_KNOWN_LETTERS and is_in_both_alphabets(word):
            return True
    return False


def has_russian_word(read: Recognition, is_missed: bool) -> bool:
    """Whether Tesseract found one. A word of look-alikes counts only if it is in its dictionary."""
    for word in LETTERS.finditer(read.text):
        chance, length = read.chances[slice(*word.span())].min(), len(word[0])
        if not has_cyrillic(word[0]):
            continue
        if is_in_both_alphabets(word[0].translate(AS_DIGITS)):  # Мб may be M6
            if chance >= KNOWN and length >= MIN_KNOWN_LETTERS:
                return True
        elif chance >= LIKELY and (length > 1 or is_missed):
            return True
    return False
