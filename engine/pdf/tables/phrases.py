"""Join words into phrases: stretches of a line that surely lie in one cell, or in none.

A phrase is described well enough to be judged without its words, so the models know no language.
"""

import numpy as np

from tablemill.engine.arrays import Array, features_type, record_type
from tablemill.engine.kernel import Record, kernel, ranking
from tablemill.engine.pdf.page import ASCENT, DESCENT, MIDLINE, SPACE, Page
from tablemill.engine.pdf.tables.characters import (
    CAPTION,
    CLASS_NAMES,
    CLOSER,
    COLON,
    CURRENCY,
    DASH,
    DIGIT,
    IDEOGRAPH,
    LOWER,
    NOTE,
    TOTAL,
    UPPER,
    class_of,
    keyword_at,
)
from tablemill.engine.pdf.tables.drawing import NONE, Drawing, rule_between, shading_at
from tablemill.engine.pdf.tables.typed_marks import LEADER
from tablemill.engine.style import BOLD, ITALIC, WHITE

TAG_FIELDS = ["tag_table", "tag_row", "tag_cell", "is_tagged_header", "is_tagged"]  # as in TAG
PHRASE = record_type(
    [(name, "f8") for name in ("x0", "x1", "y0", "y1", "y", "size")]  # `y` places it in a line
    + [
        ("first_width", "f8"),  # of its first word
        ("start", "i8"),  # its range in the reading order of pieces
        ("stop", "i8"),
        ("drawn", "i8"),  # its first glyph, which gives the order of drawing
        ("last", "i8"),
        ("n_chars", "i8"),
        ("n_digits", "i8"),
        ("n_letters", "i8"),
        ("n_capitals", "i8"),
        ("n_labels", "i8"),  # colons that follow no digit
        ("n_words", "i8"),
        ("opening", "i8"),  # the classes of its first and last character
        ("closing", "i8"),
        ("area", "i8"),  # the filled shape under it
        ("shade", "i8"),
        ("is_bold", "i8"),  # its first character
        ("is_turned", "i8"),
        ("is_spaced", "i8"),  # a space character follows it
    ]
    + [(name, "i8") for name in TAG_FIELDS]
)
TEXT_FEATURES = features_type(
    " ".join(f"{end}_with_{name}" for end in ("opens", "ends") for name in CLASS_NAMES)
    + """ width n_chars n_words digit_share letter_share capital_share n_labels is_figure is_year
    is_caption is_note is_total is_bold is_italic is_coloured is_turned has_leader is_spaced
    is_shaded is_tagged_cell is_tagged_header is_tagged_prose"""
)
N_CLASSES = len(CLASS_NAMES)

# In ems.
TOUCHING = 0.1
TOUCHING_FIGURES = 0.03  # two cells may all but touch; single glyphs are only kerned
MAX_SPACE = 0.65  # a typewriter's
MAX_UNDRAWN_SPACE = 0.45
MAX_THOUSANDS_SPACE = 0.4


@kernel
def find_phrases(
    glyphs: Array, pieces: Array, lines: Array, order: Array, drawing: Drawing
) -> Array:
    """The phrases from top to bottom. Slanted text makes none."""
    phrases, n = np.zeros(len(order) + 1, PHRASE), 0
    draws_spaces = has_drawn_spaces(pieces)
    for line in lines:
        k = line.start
        while k < line.stop and line.angle in (0, 90, 270):
            word = phrases[n]
            k = read_word(word, glyphs, pieces, order, k, line.stop)
            if word.start > line.start and is_space(
                phrases[n - 1], word, glyphs, draws_spaces, drawing.down
            ):
                absorb(phrases[n - 1], word)
                phrases[n - 1].n_words += 1
            else:
                word.is_turned = line.angle
                n += 1
    middles = np.empty(n)
    for i in range(n):
        place(phrases[i], drawing)
        middles[i] = phrases[i].y
    return phrases[ranking(middles)]


def add_tags(phrases: Array, page: Page) -> None:
    phrases[TAG_FIELDS] = page.tags_of(page.glyphs["layer"][phrases["drawn"]])


@kernel
def compare_tags(a: Record, b: Record) -> tuple[int, int, int]:
    """For table, row and cell: 1 if the PDF's tags put both in the same, -1 if not, else 0."""
    is_known = a.is_tagged * b.is_tagged * (a.tag_cell != 0 or b.tag_cell != 0)
    return (
        is_known * (2 * (a.tag_table == b.tag_table) - 1),
        is_known * (2 * (a.tag_row == b.tag_row) - 1),
        is_known * (2 * (a.tag_cell == b.tag_cell) - 1),
    )


@kernel
def has_drawn_spaces(pieces: Array) -> bool:
    n_spaced = 0
    for piece in pieces:
        n_spaced += piece.space_after
    return 20 * n_spaced > len(pieces)


@kernel
def read_word(word: Record, glyphs: Array, pieces: Array, order: Array, k: int, stop: int) -> int:
    """Describe the pieces that touch from `k` on, and return where they end."""
    first = before = pieces[order[k]]
    word.x0, word.x1, word.start, word.drawn, word.size = first.left, first.right, k, first.start, 0
    word.n_chars = word.n_digits = word.n_letters = word.n_capitals = word.n_labels = 0
    word.opening, word.n_words = class_of(glyphs[first.start].code), 1
    word.is_bold = glyphs[first.start].style & BOLD > 0
    while k < stop:
        piece = pieces[order[k]]
        are_strings = min(before.stop - before.start, piece.stop - piece.start) > 1
        reach = TOUCHING_FIGURES if are_strings and word.n_digits else TOUCHING
        if k > word.start and piece.left - word.x1 >= reach * word.size:
            break
        if k > word.start and abs(piece.start - before.stop) > 3 and piece.size >= word.size:
            break  # drawn at another time, so it belongs to another cell
        for glyph in glyphs[piece.start : piece.stop]:
            word.closing = class_of(glyph.code)
            word.n_chars += 1
            word.n_labels += word.closing == COLON and not word.n_digits
            word.n_digits += word.closing == DIGIT
            word.n_letters += LOWER <= word.closing <= IDEOGRAPH
            word.n_capitals += word.closing == UPPER
        if piece.size > word.size:
            word.size, word.y = piece.size, piece.baseline
        word.x1, word.last, word.is_spaced = (
            max(word.x1, piece.right),
            piece.stop - 1,
            piece.space_after,
        )
        before, k = piece, k + 1
    word.stop = k
    word.first_width = word.size if word.opening == IDEOGRAPH else word.x1 - word.x0
    return k


@kernel
def is_space(phrase: Record, word: Record, glyphs: Array, draws_spaces: bool, walls: Array) -> bool:
    """Whether the gap before a word is surely no more than a space. The models judge the others."""
    gap = (word.x0 - phrase.x1) / max(phrase.size, word.size)
    if gap > (MAX_SPACE if phrase.is_spaced else MAX_UNDRAWN_SPACE):
        return False
    if not 0 < word.drawn - phrase.last < 4:
        return False
    if rule_between(walls, phrase.x1 - 0.5, word.x0 + 0.5, word.y - MIDLINE * word.size) != NONE:
        return False
    if glyphs[word.drawn].code == ord("$") and is_figure(phrase) and is_complete(phrase):
        return False  # the sign of the next column's amount
    if is_figure(word) and is_figure(phrase) and phrase.closing not in (UPPER, LOWER):
        is_group = phrase.closing == word.opening == DIGIT and word.n_digits >= 3
        is_sign = not (phrase.n_digits and word.n_digits)
        if phrase.is_spaced and glyphs[phrase.last].layer == glyphs[word.drawn].layer:
            return (is_sign and word.opening != DASH) or is_thousands(phrase, word, glyphs)
        is_narrow = gap < MAX_THOUSANDS_SPACE and (phrase.is_spaced or not draws_spaces)
        return bool(is_narrow and (is_group or is_sign))
    is_chinese = IDEOGRAPH in (phrase.closing, word.opening)
    return bool(phrase.is_spaced or not draws_spaces or (is_chinese and gap < 0.3))


@kernel
def is_complete(figure: Record) -> bool:
    """Whether a figure can take no sign after it, as (39), 10% and $5 cannot."""
    return bool(figure.closing == CLOSER or (figure.opening == CURRENCY and figure.n_digits > 0))


@kernel
def is_thousands(phrase: Record, word: Record, glyphs: Array) -> bool:
    """Whether a space parts one to three digits from exactly three, as in 10 662,91."""
    n_before = n_after = 0
    while n_before < phrase.last - phrase.drawn + 1 and is_digit(glyphs[phrase.last - n_before]):
        n_before += 1
    while n_after < word.n_chars and is_digit(glyphs[word.drawn + n_after]):
        n_after += 1
    mark = glyphs[max(phrase.last - n_before, phrase.drawn)].code
    return 1 <= n_before <= 3 and n_after == 3 and mark != ord(",") and mark != ord(".")


@kernel
def is_digit(glyph: Record) -> bool:
    return bool(ord("0") <= glyph.code <= ord("9"))


@kernel
def absorb(phrase: Record, word: Record) -> None:
    phrase.x1, phrase.stop, phrase.last = max(phrase.x1, word.x1), word.stop, word.last
    phrase.closing, phrase.is_spaced = word.closing, word.is_spaced
    if word.size > phrase.size:
        phrase.size, phrase.y = word.size, word.y
    phrase.n_chars += word.n_chars
    phrase.n_digits += word.n_digits
    phrase.n_letters += word.n_letters
    phrase.n_capitals += word.n_capitals
    phrase.n_labels += word.n_labels


@kernel
def place(phrase: Record, drawing: Drawing) -> None:
    """Turn a phrase's ends and baseline into its box on the page."""
    left, right, em = phrase.x0, phrase.x1, phrase.size
    top, bottom = phrase.y - ASCENT * em, phrase.y + DESCENT * em
    if phrase.is_turned == 90:
        phrase.x0, phrase.y0, phrase.x1, phrase.y1 = -bottom, left, -top, right
    elif phrase.is_turned == 270:
        phrase.x0, phrase.y0, phrase.x1, phrase.y1 = top, -right, bottom, -left
    else:
        phrase.y0, phrase.y1 = top, bottom
    phrase.y = phrase.y1 - em / 2  # a turned heading stands on its line
    x = (phrase.x0 + phrase.x1) / 2
    phrase.area, phrase.shade = shading_at(drawing.shapes, drawing.areas, x, phrase.y)


@kernel
def is_figure(phrase: Record) -> bool:
    """A number, a date or a code, or the dash that stands for a missing one."""
    return bool(
        phrase.n_digits > phrase.n_letters or (phrase.n_chars <= 2 and not phrase.n_letters)
    )


@kernel
def text_features(phrases: Array, glyphs: Array) -> Array:
    """A row for each phrase, and a last one of zeros that the index NONE finds."""
    rows = np.zeros(len(phrases) + 1, TEXT_FEATURES)
    numbers = rows.view(np.float32)
    for i, phrase in enumerate(phrases):
        row, first, at = rows[i], glyphs[phrase.drawn], i * (len(numbers) // len(rows))
        numbers[at + phrase.opening] = numbers[at + N_CLASSES + phrase.closing] = 1
        row.width = (phrase.x1 - phrase.x0) / phrase.size
        row.n_chars, row.n_words, row.n_labels = phrase.n_chars, phrase.n_words - 1, phrase.n_labels
        row.digit_share = phrase.n_digits / phrase.n_chars
        row.letter_share = phrase.n_letters / phrase.n_chars
        row.capital_share = phrase.n_capitals / phrase.n_chars
        row.is_figure, row.is_year = is_figure(phrase), ends_with_year(phrase, glyphs)
        keyword = keyword_at(glyphs, phrase.drawn)
        row.is_caption, row.is_note, row.is_total = (
            keyword == CAPTION,
            keyword == NOTE,
            keyword == TOTAL,
        )
        row.is_bold, row.is_italic = phrase.is_bold, first.style & ITALIC > 0
        row.is_coloured = first.style & 0x808080 > 0
        row.is_turned, row.is_spaced = phrase.is_turned > 0, phrase.is_spaced
        row.is_shaded = phrase.shade != WHITE
        row.is_tagged_cell, row.is_tagged_header = phrase.tag_cell != 0, phrase.is_tagged_header
        row.is_tagged_prose = phrase.is_tagged and not phrase.tag_cell
        for glyph in glyphs[phrase.last + 1 : phrase.last + 4]:
            row.has_leader += glyph.code == SPACE and glyph.style == LEADER
    return rows


@kernel
def ends_with_year(phrase: Record, glyphs: Array) -> bool:
    number = 0
    for glyph in glyphs[max(phrase.last - 4, phrase.drawn) : phrase.last + 1]:
        number = 10 * number + glyph.code - ord("0") if is_digit(glyph) else 0
    return 1950 <= number < 2100
