"""Collect a page's labels, table by table."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.pdf.page import Page
from tablemill.jobs.training.labelling.letters import Box, Table, read_letters
from tablemill.jobs.training.pages.labelled import CELL, NO_CELL, LabelledPage

UNKNOWN_CELL = -2  # the truth cannot be trusted here, so training must skip the glyph

Placement = dict[int, list[int]]  # the glyphs of each cell, by its index in the true table


class PageLabels:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.letters = read_letters(page)
        self.cell_of = np.full(len(page.glyphs), NO_CELL, np.int32)
        self.cells: list[tuple[int, int, int, int, int, bool]] = []

    def free(self) -> Array:
        """Mark the text that no cell has taken."""
        is_free: Array = self.letters.is_text & (self.cell_of < 0)
        return is_free

    def add_table(self, table: Table, placement: Placement, n_header_rows: int) -> None:
        number = self.cells[-1][0] + 1 if self.cells else 0
        placed = sorted(i for i, glyphs in placement.items() if glyphs)
        cells = [table["cells"][i] for i in placed]
        rows = renumber([extent(cell, "row") for cell in cells])
        cols = renumber([extent(cell, "col") for cell in cells])
        for i, cell, (row, n_rows), (col, n_cols) in zip(placed, cells, rows, cols, strict=True):
            self.cell_of[placement[i]] = len(self.cells)
            self.cells.append((number, row, col, n_rows, n_cols, cell["row"] < n_header_rows))

    def doubt(self, box: Box | None = None) -> None:
        """Mark as unknown whatever no cell has taken in the box, or on the whole page."""
        inside = self.letters.within(box) if box else True
        self.cell_of[inside & (self.cell_of == NO_CELL)] = UNKNOWN_CELL

    def finish(self) -> LabelledPage:
        """Give each space the label of the text on both sides of it, if they agree."""
        cell_of, text = self.cell_of.copy(), np.flatnonzero(self.letters.is_text)
        blanks = np.flatnonzero(~self.letters.is_text)
        if len(text):
            following = np.searchsorted(text, blanks)
            before = cell_of[text[np.maximum(following - 1, 0)]]
            after = cell_of[text[np.minimum(following, len(text) - 1)]]
            cell_of[blanks] = np.where(before == after, before, NO_CELL)
        cell_of[self.letters.is_filler & (cell_of >= 0)] = NO_CELL
        return LabelledPage(self.page, cell_of, np.array(self.cells, CELL))


def extent(cell: Table, axis: str) -> tuple[int, int]:
    """The half-open range of rows ("row") or columns ("col") that a true cell covers."""
    return cell[axis], cell[axis] + cell.get(f"{axis}_span", 1)


def renumber(extents: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Give each range its start and span on the smallest grid that keeps the ranges apart."""
    starts = sorted({start for start, _ in extents})
    kept = sorted({starts[np.searchsorted(starts, end) - 1] for _, end in extents})
    places = np.searchsorted(kept, extents).tolist()
    return [(start, end - start) for start, end in places]
