"""The right answer to each question that the borderless finder asks about a labelled page."""

from collections import Counter
from itertools import pairwise
from typing import Any

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.pdf.borderless.layout import Layout
from tablemill.engine.pdf.borderless.rows import NEW_ROW, NEW_TABLE, SAME_ROW
from tablemill.engine.pdf.borderless.verdict import FLAWED, NO_TABLE, RIGHT
from tablemill.engine.pdf.tables.contents import own_pieces
from tablemill.engine.pdf.tables.grid import Grid
from tablemill.engine.pdf.text.pieces import find_pieces
from tablemill.jobs.training.pages.labelled import LabelledPage

UNKNOWN = -1
OUTSIDE = -1
PLAIN_GAP = 1.0  # ems; outside tables, a wider gap ends a phrase


def gaps(truth: LabelledPage, about: tuple[Array, Array]) -> Array:
    words, asked = about
    before, after = words[asked - 1], words[asked]
    left, right = truth.cell_of[before["last"]], truth.cell_of[after["first"]]
    is_wide = after["x0"] - before["x1"] > PLAIN_GAP * after["size"]
    return np.asarray(np.where((left == OUTSIDE) & (right == OUTSIDE), is_wide, left != right), int)


def members(truth: LabelledPage, phrases: Array) -> Array:
    return np.asarray(truth.cell_of[phrases["first"]] != OUTSIDE, int)


def rows(truth: LabelledPage, layout: Layout) -> Array:
    owners = np.split(truth.cell_of[layout.phrases["first"]], layout.starts[1:-1])
    places = [row_of(truth.cells[found[found != OUTSIDE]]) for found in owners]
    answers = np.full(len(places) - 1, UNKNOWN)
    for k, (above, below) in enumerate(pairwise(places)):
        if above[0] != below[0]:
            answers[k] = NEW_TABLE
        elif UNKNOWN not in (above[1], below[1]):
            answers[k] = SAME_ROW if above == below else NEW_ROW
    return answers


def row_of(cells: Array) -> tuple[int, int]:
    """The table and row of a line. Merged cells alone say nothing about the row."""
    if not len(cells):
        return OUTSIDE, UNKNOWN
    plain = cells[cells["row_span"] == 1]
    return int(cells["table"][0]), int(plain["row"].max()) if len(plain) else UNKNOWN


def verdict(truth: LabelledPage, grid: Grid) -> Array:
    pieces = find_pieces(truth.page.glyphs)
    found, true = own_pieces(grid, pieces), truth.cell_of[pieces["start"]]
    is_typed_line = np.isin(truth.page.glyphs["code"][pieces["start"]], list(b".-=_"))
    found[is_typed_line & (true == OUTSIDE)] = OUTSIDE
    held = true[found != OUTSIDE]
    if not len(held) or np.mean(held != OUTSIDE) < 0.5:
        return np.array([NO_TABLE])
    table = Counter(truth.cells["table"][held[held != OUTSIDE]].tolist()).most_common(1)[0][0]
    concerned = (found != OUTSIDE) | (true != OUTSIDE) & (truth.cells["table"][true] == table)
    pairs = set(zip(found[concerned].tolist(), true[concerned].tolist(), strict=True))
    ours, theirs = (set(side) for side in zip(*pairs, strict=True))
    is_right = len(pairs) == len(ours) == len(theirs) and OUTSIDE not in ours | theirs
    return np.array([RIGHT if is_right else FLAWED])


ANSWERS: dict[str, Any] = {
    "gaps": gaps,
    "phrases": members,
    "members": members,
    "rows": rows,
    "verdict": verdict,
}
