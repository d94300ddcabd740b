"""Invent a page's structure tags from its truth, with the faults of real producers.

Few of the real pages are tagged. From faultless tags a network would learn to ignore the page.
"""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.pdf.page import no_tags
from tablemill.jobs.training.pages.labelled import NO_CELL

MARGIN = 0.07  # of the page's height; running headers and footers have no tags
LAYOUT_TABLE = 10**6  # the number of a table that only places text
WIDE = 1000  # more than a table's rows or columns


def invented_tags(
    phrases: Array, cell_of: Array, cells: Array, height: float, rng: np.random.Generator
) -> Array:
    """A TAG for each phrase. `cell_of` has the true cell of each."""
    tags = no_tags(phrases)
    lines = np.cumsum(np.diff(phrases["y"], prepend=0) > phrases["size"] / 2)
    is_prose = (cell_of == NO_CELL) & (abs(phrases["y"] / height - 0.5) < 0.5 - MARGIN)
    tags["is_tagged"] = is_prose | (cell_of >= 0)
    tag_layout(tags, is_prose, lines, rng)
    for table in np.unique(cells["table"][cell_of[cell_of >= 0]]):
        members = np.flatnonzero((cell_of >= 0) & (cells["table"][cell_of.clip(0)] == table))
        if rng.random() > 0.1:  # or its author set it with tabs
            own = cells[cell_of[members]]
            tags[members] = table_tags(phrases[members], own, lines[members], rng)
    return tags


def tag_layout(tags: Array, is_prose: Array, lines: Array, rng: np.random.Generator) -> None:
    """Sometimes put the prose in one cell, or each part of a parted line in a cell of its own."""
    draw = rng.random()
    if draw < 0.04:
        for field in ("table", "row", "cell"):
            tags[field][is_prose] = LAYOUT_TABLE
    elif draw < 0.1:
        placed = np.flatnonzero(is_prose & (np.bincount(lines)[lines] > 1))
        tags["table"][placed] = LAYOUT_TABLE
        tags["row"][placed], tags["cell"][placed] = -lines[placed], -1 - placed


def table_tags(phrases: Array, cells: Array, lines: Array, rng: np.random.Generator) -> Array:
    tags, rows, cols = no_tags(phrases), cells["row"].astype(int), cells["col"].astype(int)
    if rng.random() < 0.06:  # a row for each printed line
        rows = lines
    elif rng.random() < 0.12:  # a row for each line of the headings
        rows = np.where(cells["is_header"], WIDE // 2 + lines, rows)
    if rng.random() < 0.04:  # stacked figures in one cell
        rows = np.where(cells["is_header"], rows, rows // 3 * 3 + 2)
    if rng.random() < 0.06:  # two columns, parted by a tab
        cols -= cols == rng.integers(1, cols.max() + 2)
    if rng.random() < 0.3:  # a cell for each currency sign
        is_sign = (phrases["n_chars"] == 1) & (phrases["n_digits"] + phrases["n_letters"] == 0)
        cols += is_sign * (WIDE // 2)
    tags["table"] = cells["table"] + 1
    tags["row"] = tags["table"] * WIDE + rows
    tags["cell"] = tags["row"] * WIDE + cols
    draw, tags["is_tagged"] = rng.random(), True
    tags["is_header"] = cells["is_header"] if draw < 0.3 else (cells["row"] == 0) & (draw < 0.5)
    tags["is_header"] |= (cols == 0) & (rng.random() < 0.15)
    if rng.random() < 0.15:  # a repeated header
        tags[cells["is_header"]] = 0
    return tags
