"""Gather what was found on each page into the few flat arrays that leave the parser."""

from collections.abc import Sequence

import numpy as np

from tablemill.engine.arrays import concatenated
from tablemill.engine.extracted import (
    FRAGMENT,
    PAGE,
    Bookmark,
    Extracted,
    Lines,
    Mark,
    Placement,
    Problem,
    WholeText,
)
from tablemill.engine.pdf.page_tables import PageTables
from tablemill.engine.pdf.tables.fragment import Fragment
from tablemill.engine.pdf.tables.grid import CELL
from tablemill.engine.pdf.text.right_to_left import in_reading_order
from tablemill.engine.pdf.text.spelling import RUN, SPELLED
from tablemill.engine.pdf.whole_page import page_lines, placements


class Bundle:
    """It keeps no page's glyphs, so a long document's memory grows only with its text."""

    def __init__(self, whole_text: bool) -> None:
        self.problems: list[Problem] = []
        self.has_scans = False
        self._wants_text = whole_text
        self._pages: list[tuple[float, ...]] = []
        self._outside: list[Lines] = []
        self._fragments: list[Fragment] = []
        self._fragment_rows: list[tuple[float, ...]] = []
        self._heeded: list[Mark] = []
        self._texts: dict[int, Lines] = {}
        self._pictures: list[Placement] = []

    def add(self, found: PageTables) -> None:
        number, width, height, *_, skew = found.page
        if self._wants_text:
            self._texts[number], pictures = page_lines(found), placements(found)
            self._pictures += pictures
        counts = len(found.outside.lines), found.page.n_hidden, found.n_skipped
        self._pages.append((number, width, height, found.turn, *counts, found.gutter, skew))
        self._outside.append(found.outside)
        self._fragment_rows += [
            (number, place, (found.turn + part.turn) % 4, *_summary(part))
            for place, part in enumerate(found.fragments)
        ]
        self._fragments += found.fragments
        self._heeded += found.heeded

    def add_failed(self, number: int, reason: str) -> None:
        self.problems.append(Problem(number, "failed", reason))
        self._pages.append((number, 0.0, 0.0, 0, 0, 0, 0, 0.0, 0.0))

    def packed(self, outline: Sequence[Bookmark]) -> Extracted:
        numbers = {page[0] for page in self._pages}
        grids = [part.grid for part in self._fragments]
        return Extracted(
            pages=np.array(self._pages, PAGE),
            outside=_joined(self._outside),
            fragments=np.array(self._fragment_rows, FRAGMENT),
            col_edges=concatenated([grid.xs for grid in grids], np.dtype(np.float64)),
            cells=concatenated([grid.cells for grid in grids], CELL),
            cell_lines=_joined([part.text for part in self._fragments]),
            problems=self.problems,
            heeded=self._heeded,
            has_scans=self.has_scans,
            bookmarks=[entry for entry in outline if entry.page in numbers],
            whole_text=self._whole_text() if self._wants_text else None,
        )

    def _whole_text(self) -> WholeText:
        texts = [*self._texts.values()]
        pages = np.repeat(np.array([*self._texts], np.int32), [len(text.lines) for text in texts])
        return WholeText(_joined(texts), pages, self._pictures)


def _summary(fragment: Fragment) -> tuple[float, ...]:
    xs, ys, cells = fragment.grid
    chances = (fragment.is_table, fragment.is_whole, fragment.is_right, fragment.legibility)
    judgement = (fragment.is_ruled, *chances, fragment.header_rows)
    counts = (len(ys) - 1, len(xs) - 1, len(cells), len(fragment.text.lines))
    return fragment.n_strays, *judgement, *fragment.box, *counts


def _joined(texts: Sequence[Lines]) -> Lines:
    joined = Lines(
        concatenated([text.lines for text in texts], SPELLED),
        concatenated([text.utf8 for text in texts], np.dtype(np.uint8)),
        concatenated([text.runs for text in texts], RUN),
    )
    return in_reading_order(joined)
