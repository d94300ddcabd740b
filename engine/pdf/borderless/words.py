"""Words and phrases: stretches of a line, described well enough to judge without their text."""

import numpy as np

from tablemill.engine.arrays import Array, record_type
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.areas import index_areas, top_area
from tablemill.engine.pdf.borderless.characters import (
    COLON,
    DIGIT,
    IDEOGRAPH,
    LOWER,
    class_of,
    keyword_at,
)
from tablemill.engine.pdf.borderless.leaders import LEADER
from tablemill.engine.pdf.page import FILL, MIDLINE, SPACE, TINT
from tablemill.engine.pdf.text.glyphs import is_cjk
from tablemill.engine.style import BOLD, WHITE

WORD = record_type(
    [
        ("x0", "f8"),
        ("x1", "f8"),
        ("y", "f8"),  # the middle of its line
        ("size", "f8"),
        ("first_width", "f8"),  # of its first word
        ("line", "i8"),
        ("first", "i8"),  # its first and last glyph, which also give the order of drawing
        ("last", "i8"),
        ("n_chars", "i8"),
        ("n_digits", "i8"),
        ("n_letters", "i8"),
        ("n_labels", "i8"),  # colons that follow no digit
        ("word", "i8"),  # its first word among the page's
        ("n_words", "i8"),
        ("opening", "i8"),  # the classes of its first and last character
        ("closing", "i8"),
        ("keyword", "i8"),
        ("area", "i8"),  # the filled shape under it, or -1
        ("shade", "i8"),
        ("is_bold", "i8"),
        ("has_leader", "i8"),
        ("is_spaced", "i8"),  # a space character follows it
    ]
)
MIN_GAP = 0.1  # ems
MIN_GAP_BETWEEN_STRINGS = 0.03  # two cells may all but touch; single glyphs are only kerned


@kernel
def find_words(
    glyphs: Array, shapes: Array, pieces: Array, lines: Array, order: Array, keywords: Array
) -> Array:
    areas, words, n = index_areas(shapes), np.zeros(len(order), WORD), 0
    for number, line in enumerate(lines):
        for k in range(line.start, line.stop):
            piece, word = pieces[order[k]], words[n]
            describe(word, piece, glyphs)
            word.line, word.y = number, line.baseline - MIDLINE * line.size
            if k > line.start and touches(words[n - 1], word, line.size):
                absorb(words[n - 1], word)
                words[n - 1].n_words, words[n - 1].size = 1, max(words[n - 1].size, word.size)
                if not is_cjk(glyphs[word.last].code):
                    words[n - 1].first_width = word.x1 - words[n - 1].x0
                continue
            top = top_area(shapes, areas, np.float64(piece.x), np.float64(piece.y))
            is_shaded = top >= 0 and shapes[top].kind in (FILL, TINT)
            word.area, word.shade = (top, shapes[top].color + 0) if is_shaded else (-1, WHITE)
            word.keyword, word.word = keyword_at(keywords, glyphs, word.first), n
            n += 1
    return words[:n]


@kernel
def touches(before: Record, after: Record, em: float) -> bool:
    are_strings = min(before.n_chars, after.n_chars) > 1 and after.opening != IDEOGRAPH
    return bool(after.x0 - before.x1 < em * (MIN_GAP_BETWEEN_STRINGS if are_strings else MIN_GAP))


@kernel
def describe(word: Record, piece: Record, glyphs: Array) -> None:
    word.x0, word.x1, word.size = piece.left, piece.right, piece.size
    word.first, word.last, word.n_chars = piece.start, piece.stop - 1, piece.stop - piece.start
    word.n_words, word.n_digits, word.n_letters, word.n_labels = 1, 0, 0, 0
    for glyph in glyphs[piece.start : piece.stop]:
        word.closing = class_of(glyph.code)
        word.n_labels += word.closing == COLON and not word.n_digits
        word.n_digits += word.closing == DIGIT
        word.n_letters += LOWER <= word.closing <= IDEOGRAPH
    word.opening = class_of(glyphs[piece.start].code)
    word.first_width = piece.size if word.opening == IDEOGRAPH else piece.right - piece.left
    word.is_bold, word.is_spaced = glyphs[piece.start].style & BOLD > 0, piece.space_after
    word.has_leader = 0
    for glyph in glyphs[piece.stop : piece.stop + 3]:
        word.has_leader |= glyph.code == SPACE and glyph.style == LEADER


@kernel
def absorb(phrase: Record, word: Record) -> None:
    phrase.x1, phrase.last, phrase.closing = max(phrase.x1, word.x1), word.last, word.closing
    phrase.has_leader, phrase.is_spaced = word.has_leader, word.is_spaced
    phrase.n_chars += word.n_chars
    phrase.n_digits += word.n_digits
    phrase.n_letters += word.n_letters
    phrase.n_labels += word.n_labels
    phrase.n_words += word.n_words


@kernel
def join_words(words: Array, parts_cells: Array) -> Array:
    """Phrases: the words of a line joined, except where `parts_cells` is true before a word."""
    phrases, n = np.empty(len(words), WORD), 0
    for i, word in enumerate(words):
        is_apart = parts_cells[i] or (is_long_amount(word) and is_long_amount(words[i - 1]))
        if i and word.line == words[i - 1].line and not is_apart:
            absorb(phrases[n - 1], word)
        else:
            phrases[n] = word
            n += 1
    return phrases[:n]


@kernel
def is_long_amount(word: Record) -> bool:
    """Such as 1,200. Two of them side by side are never one number."""
    is_digits = word.opening == word.closing == DIGIT and not word.n_letters
    return bool(
        is_digits
        and word.n_chars > word.n_digits > 3
        and word.n_chars - word.n_digits < word.n_digits / 3
    )


@kernel
def line_starts(words: Array) -> Array:
    """Where each line's words begin, and the end. Renumbers the lines to leave out empty ones."""
    starts, n, last = np.empty(len(words) + 1, np.int64), 0, -1
    for i, word in enumerate(words):
        if word.line != last:
            starts[n], last = i, word.line
            n += 1
        word.line = n - 1
    starts[n] = len(words)
    return starts[: n + 1]


@kernel
def is_figure(word: Record) -> bool:
    """A number, a date or a code, or the dash that stands for a missing one."""
    return bool(word.n_digits > word.n_letters or (word.n_chars <= 2 and not word.n_letters))
