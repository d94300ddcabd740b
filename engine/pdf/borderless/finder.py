"""Find a page's borderless tables: words, phrases, regions, columns, rows, and a verdict."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.pdf.borderless.characters import COLON, KEYWORDS
from tablemill.engine.pdf.borderless.columns import find_columns, split_at_edges
from tablemill.engine.pdf.borderless.endings import SURE, find_ending, is_spaced
from tablemill.engine.pdf.borderless.evidence import Paper, page_rules
from tablemill.engine.pdf.borderless.gaps import gap_features, may_hold_table
from tablemill.engine.pdf.borderless.layout import lay_out
from tablemill.engine.pdf.borderless.members import (
    N_OWN_FEATURES,
    add_context,
    member_features,
    vertical_neighbours,
)
from tablemill.engine.pdf.borderless.partitions import build_grid
from tablemill.engine.pdf.borderless.regions import find_regions, find_tail
from tablemill.engine.pdf.borderless.rows import row_features
from tablemill.engine.pdf.borderless.stacking import header_over, stacked
from tablemill.engine.pdf.borderless.verdict import NO_TABLE, RIGHT, verdict_features
from tablemill.engine.pdf.borderless.words import find_words, join_words, line_starts
from tablemill.engine.pdf.page import Page
from tablemill.engine.pdf.tables.grid import Grid
from tablemill.engine.pdf.text.lines import find_lines
from tablemill.models.runtime import shipped

MAX_WORDS = 20_000  # on a page; more is a map or a drawing, where rivers are costly to follow
MIN_CHANCE = 0.1  # that a candidate is a table; the link stage asks more of one that joins nothing
FORM_SHARE = 0.45  # of a region's phrases
WORTH_A_SECOND_LOOK = 0.2  # the first judgement of a page's likeliest phrase


class Judge(Protocol):
    def __call__(self, model: str, features: Array, about: object) -> Array:
        """Class probabilities for each row. Training uses `about` to look up the right answers."""


class Candidate(NamedTuple):
    grid: Grid
    is_table: float  # probabilities
    is_right: float


class Scene(NamedTuple):
    """What all the regions of a page share."""

    paper: Paper
    words: Array
    chances: Array  # that each word is in a table
    headers: list[Grid]
    judge: Judge


def shipped_judge(model: str, features: Array, about: object) -> Array:
    return shipped(f"borderless/{model}")(features)


def find_borderless(
    page: Page, pieces: Array, free: Array, sure: Array | None, headers: list[Grid], judge: Judge
) -> list[Candidate]:
    """Candidates among the `free` pieces.

    `sure` marks the glyphs known to be in some table, and `headers` are grids that may head one.
    """
    lines, order = find_lines(page.glyphs, pieces, free)
    if len(order) > MAX_WORDS or (sure is None and not may_hold_table(pieces, lines, order)):
        return []
    paper = paper_of(page)
    words = find_words(page.glyphs, page.shapes, pieces, lines, order, KEYWORDS)
    phrases = find_phrases(words, paper, judge)
    starts = line_starts(phrases)
    chances = member_chances(phrases, starts, paper, judge)
    if sure is not None:
        chances[sure[phrases["first"]]] = SURE
    scene = Scene(paper, words, chances.repeat(phrases["n_words"]), headers, judge)
    regions = find_regions(phrases, starts, chances, paper)
    found = [table for region in regions for table in candidates_in(phrases[region], scene)]
    found = [table for table in found if table.is_table >= MIN_CHANCE]
    tail = phrases[find_tail(phrases, starts)]
    if len(tail) and all(table.grid.ys[0] > tail[0]["y"] for table in found):
        found += [row._replace(is_table=MIN_CHANCE) for row in candidates_in(tail, scene)]
    return found


def grid_of_all(page: Page, pieces: Array, free: Array, judge: Judge) -> Grid | None:
    """One grid for all the `free` pieces, which are known to be a table. No verdict is asked."""
    lines, order = find_lines(page.glyphs, pieces, free)
    if not len(lines):
        return None
    paper = paper_of(page)
    words = find_words(page.glyphs, page.shapes, pieces, lines, order, KEYWORDS)
    phrases = find_phrases(words, paper, judge)
    xs = find_columns(phrases, line_starts(phrases), paper)
    phrases = split_at_edges(phrases, words, xs)
    layout = lay_out(phrases, line_starts(phrases), xs, paper)
    return build_grid(layout, judge("rows", row_features(layout), layout), paper, True)


def paper_of(page: Page) -> Paper:
    return Paper(float(page.width), float(page.height), page.shapes, *page_rules(page.shapes))


def find_phrases(words: Array, paper: Paper, judge: Judge) -> Array:
    features, asked = gap_features(words, line_starts(words), paper)
    parts_cells = np.zeros(len(words), np.bool_)
    parts_cells[asked] = judge("gaps", features, (words, asked))[:, 1] >= 0.5
    return join_words(words, parts_cells)


def member_chances(phrases: Array, starts: Array, paper: Paper, judge: Judge) -> Array:
    neighbours = vertical_neighbours(phrases, starts)
    features = member_features(phrases, starts, neighbours, paper)
    alone = judge("phrases", features[:, :N_OWN_FEATURES].copy(), phrases)[:, 1].astype(np.float64)
    if alone.max() < WORTH_A_SECOND_LOOK:
        return alone
    add_context(features, phrases, starts, neighbours, alone)
    return judge("members", features, phrases)[:, 1].astype(np.float64)


def is_form(phrases: Array) -> bool:
    """Mostly "label: value" phrases, as in a row of signatures."""
    labelled = (
        (phrases["n_labels"] > 0) & (phrases["n_letters"] > 0) & (phrases["closing"] != COLON)
    )
    return bool(labelled.mean() >= FORM_SHARE)


def is_lone_row(candidate: Candidate) -> bool:
    """Cut off from its table, such a row would be lost: one row is no table."""
    return len(candidate.grid.ys) == 2 and candidate.is_table >= 0.5


def candidates_in(phrases: Array, scene: Scene) -> Iterator[Candidate]:
    paper, judge = scene.paper, scene.judge
    xs = find_columns(phrases, line_starts(phrases), paper)
    if len(xs) < 3 or is_form(phrases):
        return
    header = header_over(phrases, xs, scene.headers)
    xs = header.xs if header else xs
    phrases = split_at_edges(phrases, scene.words, xs)
    layout = lay_out(phrases, line_starts(phrases), xs, paper)
    members, rows = scene.chances[phrases["word"]], judge("rows", row_features(layout), layout)
    if split := layout.starts[find_ending(layout, members, rows, paper.height)]:
        parts = [*candidates_in(phrases[:split], scene), *candidates_in(phrases[split:], scene)]
        if is_spaced(phrases[split - 1], phrases[split]) or not any(map(is_lone_row, parts)):
            yield from parts
            return
    grid = build_grid(layout, rows, paper, header is None)
    verdict = judge("verdict", verdict_features(layout, grid, members, rows, paper), grid)[0]
    grid = stacked(header, grid) if header else grid
    yield Candidate(grid, 1 - float(verdict[NO_TABLE]), float(verdict[RIGHT]))
