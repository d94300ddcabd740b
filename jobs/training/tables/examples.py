"""Turn a labelled page into examples: each network's input, with the right answers."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.pdf.tables.columns import find_columns
from tablemill.engine.pdf.tables.drawing import NONE, drawing_of
from tablemill.engine.pdf.tables.phrase_features import (
    LEFT,
    NEAR_ABOVE,
    NEAR_BELOW,
    RIGHT,
    phrase_graph,
)
from tablemill.engine.pdf.tables.phrases import TAG_FIELDS, add_tags, find_phrases
from tablemill.engine.pdf.tables.regions import (
    IN_TABLE,
    N_LINKS,
    REGION_OUTPUTS,
    SAME_CELL,
    SAME_COLUMN,
    SAME_TABLE,
    SPANS,
)
from tablemill.engine.pdf.tables.slot_features import slot_graph
from tablemill.engine.pdf.tables.slots import Slots, lay_out
from tablemill.engine.pdf.tables.structure import (
    CELL_OUTPUTS,
    IS_HEADER,
    JOINS_ABOVE,
    JOINS_RIGHT,
    OPENS_ROW,
)
from tablemill.engine.pdf.tables.typed_marks import without_typed_marks
from tablemill.engine.pdf.text.lines import NO_OWNER, find_lines
from tablemill.engine.pdf.text.pieces import find_pieces
from tablemill.jobs.training.labelling import UNKNOWN_CELL
from tablemill.jobs.training.pages.labelled import NO_CELL, LabelledPage
from tablemill.jobs.training.tables.tagging import invented_tags
from tablemill.models.runtime import Graph

UNKNOWN = -1  # an answer that is not trained on
SURE_ODDS = 5.0
HEADER_WEIGHT = 3  # a wrong heading is wrong for every figure under it
TAGGED_SHARE = 0.15  # of the pages without tags, which are given invented ones
LARGEST_FEATURE = 1e4
MAX_PHRASES = 1500
MAX_SLOTS = 700  # a larger table would outweigh the others in its batch


class Example(NamedTuple):
    graph: Graph
    answers: Array  # 1, 0 or UNKNOWN, for each node and output
    weights: Array  # of each node


def page_examples(
    truth: LabelledPage, is_hidden: Array, rng: np.random.Generator
) -> tuple[Example | None, list[Example]]:
    """An example for the region model, and those for the cell model.

    `is_hidden` marks the glyphs that the networks would not be shown.
    """
    page = without_typed_marks(truth.page)
    pieces, drawing = find_pieces(page.glyphs), drawing_of(page)
    owners = np.where(is_hidden[pieces["start"]], NO_OWNER, 0)
    phrases = find_phrases(page.glyphs, pieces, *find_lines(page.glyphs, pieces, owners), drawing)
    if not 1 < len(phrases) <= MAX_PHRASES:
        return None, []
    first, last = truth.cell_of[phrases["drawn"]], truth.cell_of[phrases["last"]]
    cell_of = np.where(first == last, first, UNKNOWN_CELL)
    add_tags(phrases, page)
    if not phrases["is_tagged"].any() and rng.random() < TAGGED_SHARE:
        phrases[TAG_FIELDS] = invented_tags(phrases, cell_of, truth.cells, page.height, rng)
    graph, texts = phrase_graph(phrases, page.glyphs, drawing)
    answers = region_answers(graph.neighbours, cell_of, truth.cells)
    answers[(first >= 0) & (last >= 0), IN_TABLE] = 1
    odds = (SURE_ODDS * np.where(answers == UNKNOWN, 0, 2 * answers - 1)).astype(np.float32)
    tables = []
    for members in table_members(phrases, cell_of, truth.cells):
        xs = find_columns(phrases, members, graph.neighbours, odds, drawing.down)
        slots = lay_out(phrases, members, xs, drawing)
        if 1 < slots.first.size <= MAX_SLOTS:
            known = cell_answers(slots, cell_of[slots.indexes], truth.cells)
            weights = np.where(known[:, IS_HEADER] == 1, HEADER_WEIGHT, 1)
            tables.append(compact(slot_graph(slots, texts, drawing), known, weights))
    return compact(graph, answers, np.ones(len(answers))), tables


def compact(graph: Graph, answers: Array, weights: Array) -> Example:
    """Millions of nodes are held in memory."""
    features = graph.features.clip(-LARGEST_FEATURE, LARGEST_FEATURE).astype(np.float16)
    small: list[Array] = [
        features,
        graph.neighbours.astype(np.int16),
        graph.groups.astype(np.int16),
    ]
    return Example(Graph(*small), answers, weights.astype(np.uint8))


def region_answers(neighbours: Array, cell_of: Array, cells: Array) -> Array:
    answers = np.full((len(cell_of), len(REGION_OUTPUTS)), UNKNOWN, np.int8)
    is_in = cell_of >= 0
    answers[:, IN_TABLE] = np.where(cell_of == UNKNOWN_CELL, UNKNOWN, is_in)
    if not is_in.any():
        return answers
    own = cells[np.maximum(cell_of, 0)]
    answers[is_in, SPANS] = own["col_span"][is_in] > 1
    for side in range(N_LINKS):
        near = neighbours[:, side]
        other, other_cell = own[near], np.where(near == NONE, UNKNOWN_CELL, cell_of[near])
        is_same = is_in & (other_cell >= 0) & (other["table"] == own["table"])
        is_asked = is_in & (other_cell != UNKNOWN_CELL)
        answers[is_asked, SAME_TABLE + side] = is_same[is_asked]
        if side in (LEFT, RIGHT):
            answers[is_same, SAME_CELL + side - LEFT] = (other_cell == cell_of)[is_same]
        if side in (NEAR_ABOVE, NEAR_BELOW):
            ends, other_ends = own["col"] + own["col_span"], other["col"] + other["col_span"]
            overlaps = (own["col"] < other_ends) & (other["col"] < ends)
            answers[is_same, SAME_COLUMN + side - NEAR_ABOVE] = overlaps[is_same]
    return answers


def table_members(phrases: Array, cell_of: Array, cells: Array) -> Iterator[Array]:
    """Each table's phrases, with those of unknown cells that lie among them."""
    x, y = (phrases["x0"] + phrases["x1"]) / 2, phrases["y"]
    tables = np.append(cells["table"], NO_CELL)[np.maximum(cell_of, NO_CELL)]
    for table in np.unique(tables[tables != NO_CELL]):
        own = tables == table
        is_inside = (
            (x[own].min() <= x) & (x <= x[own].max()) & (y[own].min() <= y) & (y <= y[own].max())
        )
        yield np.flatnonzero(own | is_inside & (cell_of == UNKNOWN_CELL))


def cell_answers(slots: Slots, cell_of: Array, cells: Array) -> Array:
    """`cell_of` has the true cell of each of the slots' phrases."""
    n_lines, n_cols = slots.first.shape
    is_known = cell_of >= 0
    held, (lines, cols) = cells[cell_of[is_known]], slots.places[is_known].T
    true_rows = line_rows(held, lines, n_lines)
    true_cols = np.array(
        [commonest(held["col"][(cols == col) & (held["col_span"] == 1)]) for col in range(n_cols)]
    )
    own = np.flatnonzero(cells["table"] == held["table"][0])
    height, width = (
        (cells[own][axis] + cells[own][f"{axis}_span"]).max() for axis in ("row", "col")
    )
    covering = len(cells) + np.arange(height * width).reshape(height, width)  # blanks
    for i in own:
        _, row, col, row_span, col_span, _ = cells[i].item()
        covering[row : row + row_span, col : col + col_span] = i
    ids = covering[true_rows[:, None], true_cols]
    ids[true_rows == UNKNOWN] = ids[:, true_cols == UNKNOWN] = UNKNOWN
    ids[tuple(slots.places[~is_known].T)] = UNKNOWN
    ids[lines, cols] = cell_of[is_known]
    n_header_rows = (held["row"] + held["row_span"])[held["is_header"]].max(initial=0)
    answers = np.full((n_lines, n_cols, len(CELL_OUTPUTS)), UNKNOWN, np.int8)
    same_row = compare(true_rows[1:], true_rows[:-1])
    answers[1:, :, OPENS_ROW] = np.where(same_row == UNKNOWN, UNKNOWN, 1 - same_row)[:, None]
    answers[:, :, IS_HEADER] = np.where(true_rows == UNKNOWN, UNKNOWN, true_rows < n_header_rows)[
        :, None
    ]
    answers[1:, :, JOINS_ABOVE] = compare(ids[1:], ids[:-1])
    answers[:, :-1, JOINS_RIGHT] = compare(ids[:, 1:], ids[:, :-1])
    return answers.reshape(-1, len(CELL_OUTPUTS))


def line_rows(held: Array, lines: Array, n_lines: int) -> Array:
    """Each line's true row. A line of merged cells alone stays in the row above, if it can."""
    rows = np.full(n_lines, UNKNOWN)
    for line in np.unique(lines):
        own = held[lines == line]
        rows[line] = commonest(own["row"][own["row_span"] == 1])
        if rows[line] == UNKNOWN:
            last = (own["row"] + own["row_span"]).min() - 1
            rows[line] = min(max(rows[:line].max(initial=0), own["row"].max()), last)
    return rows


def commonest(values: Array) -> int:
    return Counter(values.tolist()).most_common(1)[0][0] if len(values) else UNKNOWN


def compare(a: Array, b: Array) -> Array:
    return np.where((a == UNKNOWN) | (b == UNKNOWN), UNKNOWN, a == b)
