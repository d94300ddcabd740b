"""Find the print that a recogniser passed over.

PP-OCR leaves out the letters of a script that it lacks, and is as sure of the rest as ever.
"""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tablemill.engine.pdf.page import UNREADABLE
from tablemill.engine.pdf.scans.bitmap import runs
from tablemill.engine.pdf.scans.cleaning import SOLID
from tablemill.engine.pdf.scans.lettering import is_wide
from tablemill.engine.pdf.scans.look_alikes import DOUBTFUL
from tablemill.models.recognition import Line, Recognition

# In heights of the line.
MIN_LETTER = 0.45  # lower marks are stops, dashes and dirt
MAX_LETTER_WIDTH = 1.0  # a wider mark is several letters that touch
REACH, WIDE_REACH = 0.25, 0.7  # from a mark's edge to where the model may place its character


def unread_letters(line: Line, read: Recognition, letter: float) -> NDArray[np.float64]:
    """The middles of the marks of a letter's size that have no character near them."""
    ink, height = line > SOLID, max(len(line), letter)
    shown = [i for i, character in enumerate(read.text) if character != " "]
    reach = height * np.array([WIDE_REACH if is_wide(read.text[i]) else REACH for i in shown])
    marks: list[tuple[int, int]] = []
    for left, right in runs(ink.max(axis=0)):
        count = math.ceil((right - left) / (MAX_LETTER_WIDTH * height))
        edges = [left + (right - left) * i // count for i in range(count + 1)]
        marks += pairwise(edges)
    lefts, rights = np.array(marks, int).reshape(-1, 2).T
    middles = read.middles[shown]
    is_near = (lefts[:, None] - reach <= middles) & (middles <= rights[:, None] + reach)
    unread = [
        (left + right) / 2
        for (left, right), is_read in zip(marks, is_near.any(axis=1), strict=True)
        if not is_read and ink[:, left:right].any(axis=1).sum() >= MIN_LETTER * height
    ]
    return np.array(unread)


def with_unread_marked(read: Recognition, unread: NDArray[np.float64]) -> Recognition:
    """Put the replacement character where each unread letter stands."""
    text, middles = read.text + chr(UNREADABLE) * len(unread), np.append(read.middles, unread)
    order = np.argsort(middles, kind="stable")
    chances = np.append(read.chances, np.full(len(unread), DOUBTFUL, np.float32))
    return Recognition("".join(text[i] for i in order), middles[order], chances[order])
