"""Gather the phrases that the region model places in tables into regions, one for each table."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, kernel, ranking
from tablemill.engine.pdf.tables.drawing import NONE
from tablemill.engine.pdf.tables.phrase_features import DRAWN_BEFORE, NEAR_ABOVE, RIGHT, SIDES
from tablemill.engine.pdf.tables.phrases import is_figure
from tablemill.engine.pdf.tables.rules import root

N_LINKS = DRAWN_BEFORE  # the neighbours that are found by geometry
# The region model gives the log odds of each of these for each phrase.
REGION_OUTPUTS = (
    "is_in_table",
    "spans_columns",
    *(f"{side}.is_same_table" for side in SIDES[:N_LINKS]),
    *(f"{side}.is_same_cell" for side in ("left", "right")),
    *(f"{side}.is_same_column" for side in ("near_above", "near_below")),
)
IN_TABLE, SPANS, SAME_TABLE, SAME_CELL, SAME_COLUMN = 0, 1, 2, 2 + N_LINKS, 4 + N_LINKS
MAX_LINES_OVER_TAIL = 2  # a running header
MIN_TAIL_ODDS = -2.5
SURE_ODDS = 4.0
MAX_LEADING = 1.5  # ems between the lines of a paragraph
MAX_ODDS = 6.0  # that one link counts for


@kernel
def find_regions(phrases: Array, neighbours: Array, odds: Array) -> Array:
    """For each phrase, the first phrase of its region, or NONE. A region takes all in its box."""
    keep_paragraphs_out(phrases, neighbours, odds)
    parents = cluster(neighbours, odds)
    join_tagged(phrases, neighbours, odds, parents)
    boxes = np.full((len(phrases), 4), np.inf)  # left, top, and less right and bottom
    for i, phrase in enumerate(phrases):
        if odds[i, IN_TABLE] > 0:
            widen(boxes[root(parents, i)], phrase.x0, phrase.y - 1, -phrase.x1, -phrase.y - 1)
    heads = join_overlapping(boxes)
    regions = np.full(len(phrases), NONE, np.int64)
    for i, phrase in enumerate(phrases):
        x = (phrase.x0 + phrase.x1) / 2
        for head in heads:
            box = boxes[head]
            if box[0] <= x <= -box[2] and box[1] <= phrase.y <= -box[3]:
                regions[i] = head
    return regions


@kernel
def join_tagged(phrases: Array, neighbours: Array, odds: Array, parents: Array) -> None:
    """Join clusters that stand side by side in one tagged row, where few real pages teach it."""
    for i, phrase in enumerate(phrases):
        j = neighbours[i, RIGHT]
        is_link = j != NONE and min(odds[i, IN_TABLE], odds[j, IN_TABLE]) > 0
        if is_link and phrase.tag_cell and phrase.tag_row == phrases[j].tag_row:
            parents[root(parents, i)] = root(parents, j)


@kernel
def keep_paragraphs_out(phrases: Array, neighbours: Array, odds: Array) -> None:
    """Give a doubtful line the odds of the prose that it goes on from, as in a margin's caption."""
    for i, phrase in enumerate(phrases):
        j = neighbours[i, NEAR_ABOVE]
        if j == NONE or not phrase.n_letters:
            continue
        above, em = phrases[j], phrase.size
        is_under = abs(phrase.x0 - above.x0) < em / 10 and phrase.y - above.y < MAX_LEADING * em
        if is_under and abs(odds[i, IN_TABLE]) < min(SURE_ODDS, -odds[j, IN_TABLE]):
            odds[i, IN_TABLE] = odds[j, IN_TABLE]


@kernel
def is_level(a: Record, b: Record) -> bool:
    return bool(abs(a.y - b.y) < b.size / 2)


@kernel
def chance_of_bounds(members: Array, neighbours: Array, odds: Array) -> float:
    """The chance that a region begins and ends where it should, by its least sure line or link."""
    log_chance = 0.0
    for i in members:
        own = log_chance_of(odds[i, IN_TABLE])
        for side in range(N_LINKS):
            j = neighbours[i, side]
            if j != NONE:
                own += log_chance_of(odds[i, SAME_TABLE + side]) + log_chance_of(odds[j, IN_TABLE])
        log_chance = min(log_chance, own)
    return float(np.exp(log_chance))


@kernel
def log_chance_of(odds: float) -> float:
    """Of the likelier answer."""
    return float(-np.log1p(np.exp(-abs(odds))))


@kernel
def widen(box: Array, left: float, top: float, less_right: float, less_bottom: float) -> None:
    box[0], box[1] = min(box[0], left), min(box[1], top)
    box[2], box[3] = min(box[2], less_right), min(box[3], less_bottom)


@kernel
def cluster(neighbours: Array, odds: Array) -> Array:
    """Join the surest links first, but two clusters only if their links agree on the whole.

    So one wrong link does not tie two tables together. Returns a union-find forest.
    """
    n = len(neighbours)
    doubts = np.full(n * N_LINKS, np.inf)
    for i in range(n):
        for side in range(N_LINKS):
            j = neighbours[i, side]
            if j != NONE and min(odds[i, IN_TABLE], odds[j, IN_TABLE]) > 0:
                doubts[i * N_LINKS + side] = -odds[i, SAME_TABLE + side]
    parents, following, sizes = np.arange(n), np.arange(n), np.ones(n, np.int64)
    for link in ranking(doubts):
        if doubts[link] >= 0:
            break
        a = root(parents, link // N_LINKS)
        b = root(parents, neighbours[link // N_LINKS, link % N_LINKS])
        a, b = (a, b) if sizes[a] < sizes[b] else (b, a)
        if (
            a != b
            and support(neighbours, doubts, parents, following, a, b) - doubts[link] / 100 > 0
        ):
            parents[a], sizes[b] = b, sizes[a] + sizes[b]
            following[a], following[b] = following[b], following[a]  # splices their rings
    return parents


@kernel
def support(
    neighbours: Array, doubts: Array, parents: Array, following: Array, a: int, b: int
) -> float:
    """The summed odds of the links from cluster `a`, whose members form a ring, to `b`."""
    total, i = 0.0, a
    while True:
        for side in range(N_LINKS):
            doubt = doubts[i * N_LINKS + side]
            if doubt < np.inf and root(parents, neighbours[i, side]) == b:
                total -= min(max(doubt, -MAX_ODDS), MAX_ODDS)
        i = following[i]
        if i == a:
            return total


@kernel
def join_overlapping(boxes: Array) -> Array:
    """Widen each box over those that it overlaps, and list the boxes that remain."""
    heads, n = np.empty(len(boxes), np.int64), 0
    for i in range(len(boxes)):
        box, k = boxes[i], 0
        while k < n and box[0] < np.inf:
            other = boxes[heads[k]]
            width = -max(box[2], other[2]) - max(box[0], other[0])
            height = -max(box[3], other[3]) - max(box[1], other[1])
            if width > 0 and height > 0:
                widen(box, other[0], other[1], other[2], other[3])
                heads[k], n, k = heads[n - 1], n - 1, 0
            else:
                k += 1
        heads[n] = i
        n += box[0] < np.inf
    return heads[:n]


@kernel
def add_tail(regions: Array, phrases: Array, odds: Array) -> None:
    """Make a region of a line at the top of the page that may be the last row of a table.

    One row alone hardly looks like a table. The link stage keeps it if it fits the page before.
    """
    start = 0
    for _ in range(MAX_LINES_OVER_TAIL + 1):
        stop, n_figures, likeliest = start, 0, -np.inf
        while stop < len(phrases) and is_level(phrases[stop], phrases[start]):
            if regions[stop] != NONE:
                return
            n_figures += is_figure(phrases[stop]) and phrases[stop].n_digits > 0
            stop, likeliest = stop + 1, max(likeliest, odds[stop, IN_TABLE])
        if stop - start > 2 and (n_figures > 1 or likeliest > MIN_TAIL_ODDS):
            for i in range(start, stop):
                regions[i] = start
            return
        start = stop
