"""What is read from a scan. This module needs no extra."""

from collections.abc import Callable
from typing import NamedTuple

from tablemill.engine.arrays import Array, Box
from tablemill.engine.pdf.page import Page, turned


class Scan(NamedTuple):
    page: Page
    chances: Array  # for each glyph, that its line was read right
    n_skipped: int = 0  # lines of prose that were not read
    with_prose: Callable[[], "Scan"] | None = None  # reads those too

    def chance_in(self, box: Box, quarters: int) -> float:
        """The mean chance inside a box of the page, as it lies after so many quarter turns."""
        glyphs = turned(self.page, quarters).glyphs
        x, y = glyphs["x"], glyphs["y"]
        inside = self.chances[(box[0] <= x) & (x <= box[2]) & (box[1] <= y) & (y <= box[3])]
        return float(inside.mean()) if len(inside) else 1.0
