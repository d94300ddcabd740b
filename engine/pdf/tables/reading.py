"""Read tables from a page's words with the two networks. Rules and shading are only evidence.

words → phrases → regions → columns → rows, spans and header → fragment
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.limits import MAX_GRID_SLOTS
from tablemill.engine.pdf.page import Page
from tablemill.engine.pdf.tables.columns import find_columns
from tablemill.engine.pdf.tables.contents import clear_unseen_borders
from tablemill.engine.pdf.tables.drawing import NONE, Drawing
from tablemill.engine.pdf.tables.fragment import Fragment, left_out_pieces, read_fragment
from tablemill.engine.pdf.tables.overprints import disown_overprints
from tablemill.engine.pdf.tables.phrase_features import phrase_graph
from tablemill.engine.pdf.tables.phrases import add_tags, find_phrases
from tablemill.engine.pdf.tables.regions import IN_TABLE, add_tail, chance_of_bounds, find_regions
from tablemill.engine.pdf.tables.slot_features import slot_graph
from tablemill.engine.pdf.tables.slots import lay_out
from tablemill.engine.pdf.tables.structure import build_grid, own_phrases
from tablemill.engine.pdf.text.lines import find_lines
from tablemill.models.runtime import Graph, shipped_network

MAX_PHRASES = 10_000  # on a page; more is a map or a drawing


class Networks(NamedTuple):
    regions: Callable[[Graph], Array]
    cells: Callable[[Graph], Array]


def shipped_networks() -> Networks:
    return Networks(*(shipped_network(f"tables/{name}") for name in Networks._fields))


class JudgedPage(NamedTuple):
    """A page's phrases, with the region model's answers."""

    page: Page
    pieces: Array
    order: Array
    drawing: Drawing
    phrases: Array
    texts: Array
    neighbours: Array
    odds: Array

    def regions(self) -> list[Array]:
        """For each region, which of the phrases it holds."""
        regions = find_regions(self.phrases, self.neighbours, self.odds)
        add_tail(regions, self.phrases, self.odds)
        return [regions == head for head in sorted(set(regions.tolist()) - {NONE})]

    def table_probability(self, chosen: Array) -> float:
        """The mean chance that the chosen phrases are in a table."""
        return float(np.mean(1 / (1 + np.exp(-self.odds[chosen, IN_TABLE]))))

    def of_phrases(self, owners: Array) -> Array:
        """From an owner for each piece to one for each phrase."""
        return np.asarray(owners[self.order[self.phrases["start"]]])


class Candidate(NamedTuple):
    fragment: Fragment
    owners: Array  # of each of the page's phrases


def judge(
    page: Page, pieces: Array, owners: Array, drawing: Drawing, networks: Networks
) -> JudgedPage | None:
    """Ask the region model about the pieces that have an owner."""
    lines, order = find_lines(page.glyphs, pieces, owners)
    if disown_overprints(page.glyphs, pieces, lines, order, owners):
        lines, order = find_lines(page.glyphs, pieces, owners)
    phrases = find_phrases(page.glyphs, pieces, lines, order, drawing)
    if not 0 < len(phrases) <= MAX_PHRASES:
        return None
    add_tags(phrases, page)
    graph, texts = phrase_graph(phrases, page.glyphs, drawing)
    odds = networks.regions(graph)
    return JudgedPage(page, pieces, order, drawing, phrases, texts, graph.neighbours, odds)


def read_region(
    judged: JudgedPage, members: Array, networks: Networks, min_columns: int = 2
) -> Candidate | None:
    page, pieces, order, drawing, phrases, texts, neighbours, odds = judged
    if len(members) < min_columns:
        return None
    xs = find_columns(phrases, members, neighbours, odds, drawing.down)
    if len(xs) <= min_columns:
        return None
    slots = lay_out(phrases, members, xs, drawing)
    if slots.first.size > MAX_GRID_SLOTS:
        raise OverflowError("a table has over a million cells")
    answers = networks.cells(slot_graph(slots, texts, drawing)).reshape(*slots.first.shape, -1)
    grid, tops, header_rows, log_chance = build_grid(slots, answers, drawing)
    owners, is_table = (
        own_phrases(grid, tops, slots, order, pieces),
        judged.table_probability(members),
    )
    fragment = read_fragment(grid, page, pieces, drawing, owners, header_rows)._replace(
        turn=0,
        is_ruled=False,
        is_table=is_table,
        is_whole=chance_of_bounds(members, neighbours, odds),
        is_right=is_table * np.exp(log_chance),
        left_out=left_out_pieces(grid, pieces, owners),
    )
    clear_unseen_borders(fragment.grid, drawing.shapes)
    return Candidate(fragment, judged.of_phrases(owners))
