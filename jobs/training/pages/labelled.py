"""A page together with the table cell that each of its glyphs belongs to."""

from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.pdf.page import Page

CELL = np.dtype(
    [(name, "i4") for name in ("table", "row", "col", "row_span", "col_span")]
    + [("is_header", "?")],
    align=True,
)
NO_CELL = -1  # also for leader dots, typed rules and the spaces that pad columns


class LabelledPage(NamedTuple):
    page: Page
    cell_of: Array  # for each glyph, an index into `cells` or NO_CELL
    cells: Array  # only those with text; rows and columns are numbered without holes
