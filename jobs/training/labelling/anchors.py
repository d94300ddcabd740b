"""Find a table's cells by their text alone, trusting the order in which the page is drawn."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.jobs.training.labelling.labels import PageLabels, Placement

WORD_GAP = 0.15  # ems
# Skipping truth is nearly free, because the rest of a cell that the page cuts is overleaf.
MATCH, MISMATCH, NEW_GAP, SKIP_TRUTH, SKIP_PAGE = 100, -150, -350, -1, -15
START, PAIR, TRUTH_GAP, PAGE_GAP, TRUTH_GAP_GOES_ON, PAGE_GAP_GOES_ON = 0, 1, 2, 3, 4, 8
MIN_AGREEMENT = 0.75  # of the letters of a word, or of a cell
MIN_RUN = 8  # letters in a row, which seldom agree by chance


class Words(NamedTuple):
    """The words that no cell has taken yet, in drawing order."""

    text: list[str]
    glyphs: list[list[int]]
    boxes: Array  # around the centres of the glyphs, so that neighbours never overlap
    size: Array
    angle: Array

    def spell(self, words: list[int]) -> str:
        return "".join(self.text[word] for word in words)

    def box(self, words: list[int]) -> Array:
        return np.concatenate([self.boxes[words, :2].min(0), self.boxes[words, 2:].max(0)])

    def glyphs_of(self, words: list[int]) -> list[int]:
        return [glyph for word in words for glyph in self.glyphs[word]]


def free_words(labels: PageLabels) -> Words:
    letters, free = labels.letters, np.flatnonzero(labels.free())
    if not len(free):
        return Words([], [], np.zeros((0, 4)), np.zeros(0), np.zeros(0))
    glyphs = labels.page.glyphs[free]
    angle, size = np.radians(glyphs["angle"][:-1].astype(float)), glyphs["size"][:-1]
    dx, dy = np.diff(glyphs["x"]), np.diff(glyphs["y"])
    gap = dx * np.cos(angle) + dy * np.sin(angle) - glyphs["advance"][:-1]
    shift = np.abs(dy * np.cos(angle) - dx * np.sin(angle))
    is_break = (np.diff(free) > 1) | (gap > WORD_GAP * size) | (gap < -size) | (shift > 0.6 * size)
    starts = np.append(0, np.flatnonzero(is_break) + 1)
    members = [part.tolist() for part in np.split(free, starts[1:])]
    centres = np.column_stack([letters.x[free], letters.y[free]])
    return Words(
        ["".join(letters.spelling[glyph] for glyph in word) for word in members],
        members,
        np.hstack([np.minimum.reduceat(centres, starts), np.maximum.reduceat(centres, starts)]),
        np.maximum.reduceat(glyphs["size"], starts),
        glyphs["angle"][starts],
    )


def find_anchors(words: Words, texts: dict[int, str]) -> Placement:
    """List the words of each cell that aligns well when the cells are read in the given order."""
    truth, page = "".join(texts.values()), "".join(words.text)
    if not truth or not page:
        return {}
    partner = align(codes(truth), codes(page))
    owner = np.repeat(list(texts), [len(text) for text in texts.values()])
    cell_of = np.where(partner >= 0, owner[partner], -1).tolist()
    run = np.cumsum(np.append(True, (np.diff(partner) != 1) | (np.diff(cell_of) != 0)))
    run_length = np.bincount(run)[run]
    found: Placement = defaultdict(list)
    sure: Placement = defaultdict(list)
    n_matched: dict[int, int] = defaultdict(int)
    end = 0
    for word, text in enumerate(words.text):
        start, end = end, end + len(text)
        cells = [cell for cell in cell_of[start:end] if cell >= 0]
        if len(set(cells)) == 1 and len(cells) >= MIN_AGREEMENT * len(text):
            found[cells[0]].append(word)
            n_matched[cells[0]] += len(cells)
            if run_length[start:end].max() >= MIN_RUN:
                sure[cells[0]].append(word)
    whole = {i: found[i] for i in found if n_matched[i] >= MIN_AGREEMENT * len(texts[i])}
    return {**sure, **whole}


def codes(text: str) -> Array:
    return np.array([ord(letter) for letter in text], np.int32)


@kernel
def align(truth: Array, page: Array) -> Array:
    """Pair each letter of the page with an equal one of the truth, or -1 (Smith-Waterman)."""
    moves = np.zeros((len(truth) + 1, len(page) + 1), np.uint8)
    scores = np.zeros(len(page) + 1, np.int64)
    truth_gaps = np.zeros(len(page) + 1, np.int64)
    best, last_i, last_j = 0, 0, 0
    for i in range(1, len(truth) + 1):
        diagonal, page_gap = 0, 0
        for j in range(1, len(page) + 1):
            flags = TRUTH_GAP_GOES_ON * (truth_gaps[j] + SKIP_TRUTH > scores[j] + NEW_GAP)
            flags += PAGE_GAP_GOES_ON * (page_gap + SKIP_PAGE > scores[j - 1] + NEW_GAP)
            truth_gaps[j] = max(truth_gaps[j] + SKIP_TRUTH, scores[j] + NEW_GAP)
            page_gap = max(page_gap + SKIP_PAGE, scores[j - 1] + NEW_GAP)
            score, move = diagonal + (MATCH if truth[i - 1] == page[j - 1] else MISMATCH), PAIR
            if truth_gaps[j] > score:
                score, move = truth_gaps[j], TRUTH_GAP
            if page_gap > score:
                score, move = page_gap, PAGE_GAP
            if score <= 0:
                score, move = 0, START
            diagonal = scores[j]
            scores[j], moves[i, j] = score, move + flags
            if score > best:
                best, last_i, last_j = score, i, j
    return trace_back(truth, page, moves, last_i, last_j)


@kernel
def trace_back(truth: Array, page: Array, moves: Array, i: int, j: int) -> Array:
    partner = np.full(len(page), -1, np.int64)
    while moves[i, j] & 3 != START:
        move = moves[i, j] & 3
        if move == PAIR:
            if truth[i - 1] == page[j - 1]:
                partner[j - 1] = i - 1
        elif move == TRUTH_GAP:
            while moves[i, j] & TRUTH_GAP_GOES_ON:
                i -= 1
        else:
            while moves[i, j] & PAGE_GAP_GOES_ON:
                j -= 1
        i -= 0 if move == PAGE_GAP else 1
        j -= 0 if move == TRUTH_GAP else 1
    return partner
