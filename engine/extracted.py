"""What extraction hands to the later stages. This module stays free of numba."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tablemill.engine.arrays import Array, Box

EXTRACTOR_VERSION = 18  # raise it when the same file would give other rows
NAMED = 2.0  # the `is_table` of an area that a person named as a table, which no model reaches
UNDECIDED = -1  # the `header_rows` of a closed grid, which the interpret stage judges

# The marks of a line outside the cells: see pdf/outside_lines.py.
IS_MARGIN = 1  # it is near a fragment, or at either end of its page
HAS_FIGURE = 2  # that stands apart from any sentence
IS_ROW = 4  # its figures line up as a table's do
IS_PARTED = 8  # it runs through two columns of text, and its halves are lines too

PAGE = np.dtype(
    [
        ("page", "i4"),
        ("width", "f4"),
        ("height", "f4"),
        ("turn", "i4"),
        ("n_lines", "i4"),
        ("n_hidden", "i4"),
        ("n_skipped", "i4"),
        ("gutter", "f4"),  # between two columns of text; 0 on a page with one
        ("skew", "f4"),
    ]
)
FRAGMENT = np.dtype(
    [
        ("page", "i4"),
        ("place", "i4"),  # among the fragments of its page
        ("turn", "i4"),
        ("n_strays", "i4"),
        ("is_ruled", "?"),
        ("is_table", "f4"),
        ("is_whole", "f4"),
        ("is_right", "f4"),
        ("legibility", "f4"),
        ("header_rows", "i4"),
        ("x0", "f4"),
        ("y0", "f4"),
        ("x1", "f4"),
        ("y1", "f4"),
        ("n_rows", "i4"),
        ("n_cols", "i4"),
        ("n_cells", "i4"),
        ("n_lines", "i4"),
    ]
)


class Problem(NamedTuple):
    page: int
    status: str  # ocr, needs_ocr or failed
    reason: str


class Mark(NamedTuple):
    """An area of a displayed page that a person says is a table, or is not."""

    page: int
    is_table: bool
    area: Box
    columns: tuple[float, ...] | None = None  # the inner boundaries, where they are given
    rows: tuple[float, ...] | None = None


class Bookmark(NamedTuple):
    """An entry of a PDF's outline."""

    page: int
    level: int  # from 0
    title: str


class Picture(NamedTuple):
    width: float  # of the displayed page, in points
    height: float
    webp: bytes


class Lines(NamedTuple):
    """Printed lines. Each takes its `n_bytes` of `utf8` and its `n_runs` of `runs`, in turn."""

    lines: Array
    utf8: NDArray[np.uint8]
    runs: Array


class Placement(NamedTuple):
    """Where a picture is drawn."""

    page: int
    middle: float  # from the top of the page, with its text upright
    box: Box  # on the displayed page
    is_decor: bool = False  # it lies where a logo would: in a margin, or behind text


class ImageFile(NamedTuple):
    extension: str
    content: bytes


class WholeText(NamedTuple):
    """What records are read from, together with the cells of the ruled tables."""

    lines: Lines
    pages: Array  # each line's
    placements: list[Placement]


class Extracted(NamedTuple):
    """A range of pages. Each page or fragment takes its count of the arrays that follow it."""

    pages: Array
    outside: Lines  # each with its marks as its `owner`
    fragments: Array
    col_edges: NDArray[np.float64]
    cells: Array
    cell_lines: Lines
    problems: list[Problem]
    heeded: Sequence[Mark] = ()
    whole_text: WholeText | None = None
    has_scans: bool = False  # pages whose result depends on OCR
    bookmarks: Sequence[Bookmark] = ()

    @property
    def n_rows(self) -> int:
        return len(self.outside.lines) + len(self.cells) + len(self.cell_lines.lines)


class Spreadsheet(NamedTuple):
    """A whole workbook or csv file, as the Arrow tables of engine/sheets/relations.py."""

    relations: dict[str, Any]
    doubt: str | None = None  # why its text may be misread
    problems: tuple[Problem, ...] = ()  # it is read whole or not at all
    heeded: tuple[()] = ()  # corrections name pages, and it has none
    has_scans: bool = False

    @property
    def n_rows(self) -> int:
        return sum(map(len, self.relations.values()))


Part = Extracted | Spreadsheet
