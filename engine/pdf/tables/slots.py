"""Set a region's phrases out in lines and columns. A slot is one column's part of one line."""

from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import count_below, kernel, ranking
from tablemill.engine.pdf.tables.drawing import NONE, Drawing, rule_between
from tablemill.engine.pdf.text.lines import KEY_RANGE

SAME_LINE = 0.4  # ems between the middles of two phrases
MIN_OVERHANG = 0.3  # ems by which a phrase must pass an edge to cross it
MAX_MARGIN = 2.0  # ems from the first or last line to a rule that bounds the table


class Slots(NamedTuple):
    phrases: Array  # by line, and from left to right
    indexes: Array  # of each among the page's phrases
    places: Array  # each one's line and column
    xs: Array
    ys: Array  # the middle of each line
    first: Array  # for each line and column, its first phrase, or NONE
    last: Array
    extents: Array  # the left and right end of each column's own text
    floors: Array  # for each boundary between lines and each column, the rule there, or NONE


@kernel
def lay_out(page_phrases: Array, members: Array, xs: Array, drawing: Drawing) -> Slots:
    ys, lines, keys = (
        np.empty(len(members)),
        np.empty(len(members), np.int64),
        np.empty(len(members)),
    )
    n_lines, size = 0, 0.0
    for k, i in enumerate(members):
        phrase = page_phrases[i]
        if not n_lines or phrase.y - ys[n_lines - 1] > SAME_LINE * max(size, phrase.size):
            n_lines, size = n_lines + 1, 0.0
        if phrase.size > size:
            ys[n_lines - 1], size = phrase.y, phrase.size
        lines[k], keys[k] = n_lines - 1, n_lines * KEY_RANGE + phrase.x0
    order = ranking(keys)
    indexes, places = members[order], np.empty((len(members), 2), np.int64)
    phrases, n_cols = page_phrases[indexes], len(xs) - 1
    first, last = (
        np.full((n_lines, n_cols), NONE, np.int64),
        np.full((n_lines, n_cols), NONE, np.int64),
    )
    for k, phrase in enumerate(phrases):
        line, col = lines[order[k]], column_of(xs, phrase.x0, phrase.x1)
        places[k, 0], places[k, 1], last[line, col] = line, col, k
        if first[line, col] == NONE:
            first[line, col] = k
    extents = column_extents(phrases, places, xs)
    floors = find_floors(ys[:n_lines], extents, phrases[0].size, drawing.across)
    return Slots(phrases, indexes, places, xs, ys[:n_lines], first, last, extents, floors)


@kernel
def column_of(xs: Array, left: float, right: float) -> int:
    return min(max(count_below(xs, (left + right) / 2) - 1, 0), len(xs) - 2)


@kernel
def column_extents(phrases: Array, places: Array, xs: Array) -> Array:
    extents = np.empty((len(xs) - 1, 2))
    for col in range(len(extents)):
        extents[col, 0], extents[col, 1] = xs[col + 1], xs[col]
    for k, phrase in enumerate(phrases):
        col, slack = places[k, 1], MIN_OVERHANG * phrase.size
        if xs[col] - slack < phrase.x0 and phrase.x1 < xs[col + 1] + slack:
            extents[col, 0] = min(extents[col, 0], phrase.x0)
            extents[col, 1] = max(extents[col, 1], phrase.x1)
    for col in range(len(extents)):
        if extents[col, 0] > extents[col, 1]:
            extents[col, 0], extents[col, 1] = xs[col], xs[col + 1]
    return extents


@kernel
def find_floors(ys: Array, extents: Array, em: float, rules: Array) -> Array:
    floors = np.empty((len(ys) + 1, len(extents)), np.int64)
    for line in range(len(ys) + 1):
        low = ys[line - 1] if line else ys[0] - MAX_MARGIN * em
        high = ys[line] if line < len(ys) else ys[-1] + MAX_MARGIN * em
        for col in range(len(extents)):
            floors[line, col] = rule_between(
                rules, low, high, (extents[col, 0] + extents[col, 1]) / 2
            )
    return floors
