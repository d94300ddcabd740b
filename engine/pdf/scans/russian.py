"""Read Russian lines: Cyrillic words with Tesseract, and figures and Latin words with PP-OCR."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tablemill.engine.pdf.scans.bitmap import runs
from tablemill.engine.pdf.scans.cleaning import SOLID
from tablemill.engine.pdf.scans.look_alikes import (
    DOUBTFUL,
    has_cyrillic,
    may_be_italic_cyrillic,
    with_letter_o,
)
from tablemill.engine.pdf.scans.spelling import (
    LIKELY,
    ReadWord,
    Script,
    as_russian,
    better_reading,
    digits_of,
    is_known,
)
from tablemill.engine.pdf.scans.unread import unread_letters
from tablemill.models.recognition import Line, Recogniser, Recognition
from tablemill.models.tesseract import Word, read_words

MIN_SPACE = 0.22  # of a tall letter's height; Tesseract cuts Latin words at narrower gaps
MAX_HYPHEN = 0.2  # of that height too: its thickness
MAX_SMALL_LETTER = 1.15  # of the height of the small letters in the page's small print


def read_russian(latin: Recogniser, lines: Sequence[Line], letter: float) -> list[Recognition]:
    """With `latin` given, this is a Recogniser. It rereads each word that may not be Russian."""
    if not lines:
        return []
    found = zip(lines, in_right_case(lines, read_words(lines, letter)), strict=True)
    words = [
        [
            part
            for word in fitted_to_ink(line, own, letter)
            for part in cut_at_hyphen(line, word, letter)
        ]
        for line, own in found
    ]
    crops = {
        (number, word): lines[number][:, word.left : word.right]
        for number, own in enumerate(words)
        for word in own
        if not is_known(word)
    }
    reread = dict(zip(crops, latin(list(crops.values()), letter), strict=True))

    def settled(number: int, place: int) -> ReadWord:
        own = words[number]
        word = own[place]
        if (other := reread.get((number, word))) is None:
            return ReadWord(Script.CYRILLIC, word.spelled())
        is_whole = not len(unread_letters(crops[number, word], other, letter))
        if may_hold_letter_o(word, other.text.strip(), own[place - 1].text if place else ""):
            other = with_letter_o(crops[number, word], other)
        other = other._replace(middles=other.middles + word.left)
        if may_be_italic_cyrillic(crops[number, word], other.text.strip(), word.text):
            return ReadWord(Script.EITHER, as_russian(word, other.text).read, other)
        return better_reading(word, other, is_whole, is_alone=len(own) == 1)

    return [
        joined([settled(number, place) for place in range(len(own))], own)
        for number, own in enumerate(words)
    ]


def may_hold_letter_o(word: Word, other: str, before: str) -> bool:
    """Whether PP-OCR's zeros are in a code such as Е1О1, or may be a word such as ООО or о."""
    if re.match(r"\W*[A-Z]", other):
        return True
    is_word = other.strip(",") == "000" or (other == "0" and has_cyrillic(word.text))
    return is_word and not before[-1:].isdigit()


def in_right_case(lines: Sequence[Line], words: list[list[Word]]) -> list[list[Word]]:
    """Most Russian letters differ only in size, so a line with no tall one is read as capitals."""
    texts = ["".join(word.text for word in own) for own in words]
    heights = list(map(body_height, lines))
    small = [h for h, text in zip(heights, texts, strict=True) if re.search("[а-я]{5}", text)]
    limit = MAX_SMALL_LETTER * np.percentile(small, 10) if small else 0
    return [
        [word._replace(text=word.text.lower()) for word in own]
        if text.isupper() and not digits_of(text) and height <= limit
        else own
        for own, text, height in zip(words, texts, heights, strict=True)
    ]


def body_height(line: Line) -> int:
    """Without the few strokes that rise or hang past the rest."""
    profile = np.count_nonzero(line > SOLID, axis=1)
    return int(np.ptp(np.flatnonzero(profile >= profile.max() / 3))) + 1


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


def cut_at_hyphen(line: Line, word: Word, letter: float) -> list[Word]:
    """The halves of a word such as IP-адрес are in different scripts."""
    halves = re.fullmatch(r"([^-]{2,})(-[а-я]{4}[^-]*)", word.text)
    if not halves or is_known(word):
        return [word]
    ink = line[:, word.left : word.right] > SOLID
    is_flat = ink.max(axis=0) & (ink.sum(axis=0) <= MAX_HYPHEN * letter)
    guess = ink.shape[1] * len(halves[1]) / len(word.text)
    hyphens = [
        start
        for start, stop in runs(is_flat)
        if start and stop - start > MAX_HYPHEN * letter and not ink[:, start - 1].any()
    ]
    if not hyphens:
        return [word]
    cut = word.left + min(hyphens, key=lambda start: abs(start - guess))
    return [word._replace(text=halves[1], right=cut), word._replace(text=halves[2], left=cut)]


def joined(words: list[ReadWord], places: list[Word]) -> Recognition:
    """Make a line. A word that could be in either alphabet follows its neighbours."""
    text = ""
    middles: list[float] = []
    chances: list[float] = []
    for place, word in enumerate(words):
        read = in_alphabet(word, *scripts_beside(words, place))
        if text and read.text and places[place].left > places[place - 1].right:
            text += " "
            middles.append((middles[-1] + read.middles[0]) / 2)
            chances.append(chances[-1])
        text += read.text
        middles += read.middles.tolist()
        chances += read.chances.tolist()
    return Recognition(text, np.array(middles), np.array(chances, np.float32))


def in_alphabet(word: ReadWord, before: Script, after: Script) -> Recognition:
    """A Russian noun comes before a brand, and a model after it: Насос Grundfos, Xeon E5."""
    if not word.in_latin:
        return word.read
    beside = {before, after} - {Script.NONE}
    follows_latin = before is Script.LATIN and after is not Script.CYRILLIC
    is_latin = follows_latin or (word.leans_latin and Script.LATIN in beside)
    read = word.in_latin if is_latin else word.read
    if Script.LATIN in beside and not follows_latin:
        return doubted(read, DOUBTFUL)
    is_code = read.text.isupper() and (word.leans_latin or not beside)
    return doubted(read, LIKELY) if is_code and not is_latin else read


def doubted(read: Recognition, chance: float) -> Recognition:
    """One character lowers a table's confidence. All of them could make the page illegible."""
    chances = read.chances.copy()
    chances[0] = min(chances[0], chance)
    return read._replace(chances=chances)


def scripts_beside(words: list[ReadWord], place: int) -> tuple[Script, Script]:
    """Those of the nearest words before and after it whose script is plain."""
    before, after = (
        next((w.script for w in side if w.script in (Script.CYRILLIC, Script.LATIN)), Script.NONE)
        for side in (words[:place][::-1], words[place + 1 :])
    )
    return before, after
