"""Read Hebrew and the Arabic scripts.

Files and readers give such glyphs in either order. So they are first sorted as they stand on the
page, which is all that geometry needs, and the finished lines are then put in reading order.
"""

import re
import unicodedata
from itertools import groupby

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.extracted import Lines
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.page import SPACE, Page
from tablemill.engine.pdf.text.glyphs import COSINES, SINES
from tablemill.engine.pdf.text.spelling import RUN, TIGHT_GAP

Letter = tuple[str, int]  # a character with its vowel marks, and its style

LETTERS, PRESENTATION_FORMS, JOINED_FORMS = (0x590, 0x7FF), (0xFB00, 0xFDFF), (0xFE70, 0xFEFC)
LAM, ALEFS = ord("ل"), [*map(ord, "اأإآ")]
MARK_REACH = 8  # glyphs, in the file's order, between a vowel mark and its letter
OPENERS, CLOSERS = "([{«", ")]}»"

# The patterns below match a line's directions, one sign for each letter: R and L for the two kinds
# of script, 0 for a digit, and a sample of each kind of mark.
DIRECTIONS = {"R": "R", "AL": "R", "L": "L", "EN": "0", "AN": "0", "CS": ".", "ES": "-", "WS": " "}
FIGURE = r"(?:(?<![^ (])-)?\$?(?:0{1,3}(?: 000)+(?!0)|0+)(?:[-.]0+)*[%$]?"
BRACKETED = r"\([^R(]*\("
LATIN_WORDS = rf"(?:{FIGURE} ?)?L(?:[^R(]*(?:[L0]%?|{BRACKETED}))*"
LEFT_TO_RIGHT = re.compile(f"{LATIN_WORDS}|{FIGURE}|.")
RIGHT_TO_LEFT = re.compile("R(?:[^L]*R)?")


def in_visual_order(page: Page) -> Page:
    """The page with each text object's glyphs from left to right; itself if none run leftward."""
    glyphs = page.glyphs
    if not may_run_leftward(glyphs):
        return page
    # PDFium adds spaces of no width where /ActualText makes it lose its way.
    glyphs = glyphs[(glyphs["code"] != SPACE) | (glyphs["advance"] > 0)]
    kinds = np.array([unicodedata.bidirectional(chr(code)) for code in glyphs["code"]])
    is_leftward, is_mark = np.isin(kinds, ("R", "AL")), kinds == "NSM"
    if not is_leftward.any():
        return page
    glyphs = with_marks_on_letters(glyphs, is_mark)
    along = glyphs["x"] * COSINES[glyphs["angle"]] + glyphs["y"] * SINES[glyphs["angle"]]
    # A ligature's letters share a place. They come in reading order, unless the reader has
    # reversed the whole word; but lam is always read before its alef.
    steps = np.diff(along)[is_leftward[1:] & is_leftward[:-1]]
    within = np.arange(len(glyphs)) * np.where(is_leftward & (np.sign(steps).sum() > 0), -1, 1)
    within[np.isin(glyphs["code"], ALEFS) & is_beside(glyphs, LAM)] = -len(glyphs)
    order = np.lexsort((within, is_mark, along, glyphs["layer"]))
    glyphs = glyphs[order]
    glyphs["advance"] = cluster_advances(glyphs, along[order])
    return page._replace(glyphs=glyphs)


@kernel
def may_run_leftward(glyphs: Array) -> bool:
    count = 0
    for glyph in glyphs:
        for first, last in (LETTERS, PRESENTATION_FORMS, JOINED_FORMS):
            count += (first <= glyph.code) & (glyph.code <= last)
    return count > 0


def cluster_advances(glyphs: Array, along: Array) -> Array:
    """Give the whole width of a ligature, or of a letter with its marks, to its first glyph.

    Where a file spells one out in /ActualText, PDFium has shared that width among the glyphs.
    """
    starts = np.flatnonzero(np.append(True, ~is_tied(glyphs)))
    own = np.maximum.reduceat(glyphs["advance"], starts)
    shares = own * np.diff(starts, append=len(glyphs))
    room = np.diff(along[starts], append=-np.inf) + TIGHT_GAP * glyphs["size"][starts]
    advances = np.zeros(len(glyphs))
    advances[starts] = np.where(shares <= room, shares, own)
    return advances


def is_tied(glyphs: Array) -> Array:
    """Whether each glyph but the last has the same origin as the next."""
    tied: Array = (np.diff(glyphs["x"]) == 0) & (np.diff(glyphs["y"]) == 0)
    return tied


def is_beside(glyphs: Array, code: int) -> Array:
    """Whether each glyph makes a ligature of two letters with one of this code."""
    tied = np.pad(is_tied(glyphs), 2)
    has_code, is_pair = glyphs["code"] == code, tied[1:-1] & ~tied[:-2] & ~tied[2:]
    beside: Array = is_pair[:-1] & np.roll(has_code, 1) | is_pair[1:] & np.roll(has_code, -1)
    return beside


def with_marks_on_letters(glyphs: Array, is_mark: Array) -> Array:
    """Move each vowel mark to the origin of the letter that it stands over or under."""
    moved = glyphs.copy()
    for i in np.flatnonzero(is_mark):
        window = slice(max(i - MARK_REACH, 0), i + MARK_REACH)
        near, mark = glyphs[window][~is_mark[window]], glyphs[i]
        if len(near):
            across = np.abs(near["x"] + near["advance"] / 3 - mark["x"])
            moved[i] = near[np.argmin(across + np.abs(near["y"] - mark["y"]))]
            moved["code"][i], moved["advance"][i] = mark["code"], 0
    return moved


def in_reading_order(text: Lines) -> Lines:
    """The lines as they are read, with presentation forms and ligatures as plain letters."""
    lead, second = text.utf8[:-1], text.utf8[1:]
    is_form = (lead == 0xEF) & (second >= 0xAC) & (second <= 0xBB)  # U+FB00 to U+FEFF
    places = np.flatnonzero(is_form | (lead >= 0xD6) & (lead <= 0xDF))  # U+0580 to U+07FF
    if not len(places):
        return text
    lines = text.lines.copy()
    byte_edges, run_edges = (np.append(0, np.cumsum(lines[key])) for key in ("n_bytes", "n_runs"))
    changed = np.unique(np.searchsorted(byte_edges, places, side="right")) - 1
    cuts = np.column_stack([changed, changed + 1]).ravel()  # every second part is such a line
    utf8, runs = np.split(text.utf8, byte_edges[cuts]), np.split(text.runs, run_edges[cuts])
    for index, i in zip(changed, range(1, len(utf8), 2), strict=True):
        line, shown = lines[index], letters_of(utf8[i].tobytes().decode(), runs[i])
        directions = "".join(direction(letter[0]) for letter, _ in shown)
        read = [(plain(letter), style) for letter, style in reordered(shown, directions)]
        words = "".join(letter for letter, _ in read)
        utf8[i], runs[i] = np.frombuffer(words.encode(), np.uint8), runs_of(read)
        line["n_bytes"], line["n_runs"] = len(utf8[i]), len(runs[i])
        if starts_at_right(directions):
            line["space_before"], line["space_after"] = line["space_after"], line["space_before"]
            line["first_word"] = (line["x1"] - line["x0"]) * len(words.split()[0]) / len(words)
    return Lines(lines, np.concatenate(utf8), np.concatenate(runs, dtype=RUN))


def letters_of(text: str, runs: Array) -> list[Letter]:
    letters: list[Letter] = []
    for character, style in zip(text, np.repeat(runs["style"], runs["length"]), strict=True):
        if letters and unicodedata.bidirectional(character) == "NSM":
            letters[-1] = letters[-1][0] + character, letters[-1][1]
        else:
            letters.append((character, style))
    return letters


def runs_of(letters: list[Letter]) -> Array:
    runs = groupby(letters, key=lambda letter: letter[1])
    return np.array([(style, sum(len(text) for text, _ in run)) for style, run in runs], RUN)


def direction(character: str) -> str:
    if character in OPENERS + CLOSERS:
        return "("
    if unicodedata.bidirectional(character) == "ET":
        return "$" if unicodedata.category(character) == "Sc" else "%"
    return DIRECTIONS.get(unicodedata.bidirectional(character), "?")


def starts_at_right(directions: str) -> bool:
    """The script at both ends of a line is its own. If they differ, the one with more words is."""
    words = re.findall("R+|L+", directions)
    if words and words[0][0] == words[-1][0]:
        return bool(words[0][0] == "R")
    return 2 * sum(word[0] == "R" for word in words) >= len(words) > 0


def reordered(shown: list[Letter], directions: str) -> list[Letter]:
    if starts_at_right(directions):
        return with_brackets_facing(from_right(shown, directions))
    read = shown.copy()
    for match in RIGHT_TO_LEFT.finditer(directions):
        span = slice(*match.span())
        read[span] = from_right(shown[span], match[0])
    return with_brackets_facing(read) if "R" in directions else read


def from_right(shown: list[Letter], directions: str) -> list[Letter]:
    """Reverse the letters, but for those within a figure or a stretch of Latin words."""
    spans = [match.span() for match in LEFT_TO_RIGHT.finditer(directions)]
    return [letter for start, stop in reversed(spans) for letter in shown[start:stop]]


def with_brackets_facing(letters: list[Letter]) -> list[Letter]:
    """Files and readers may each mirror a bracket, so its place says whether it opens or closes."""
    faced, depth = [], 0
    padded = [" ", *(text for text, _ in letters), " "]
    for before, (text, style), after in zip(padded, letters, padded[2:], strict=False):
        kind = (OPENERS + CLOSERS).find(text)
        if kind >= 0:
            opens = before == " " if (before == " ") != (after == " ") else not depth
            depth = max(depth + (1 if opens else -1), 0)
            faced.append(((OPENERS if opens else CLOSERS)[kind % len(OPENERS)], style))
        else:
            faced.append((text, style))
    return faced


def plain(letter: str) -> str:
    is_form = any(low <= ord(letter[0]) <= high for low, high in (PRESENTATION_FORMS, JOINED_FORMS))
    return unicodedata.normalize("NFKC", letter).strip() if is_form else letter
