"""Fit a table to the page: its columns' widths, and the heights that Word cannot find."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from operator import add, sub
from typing import NamedTuple

from tablemill.engine.style import unpack_style
from tablemill.engine.writers.docx.base import TWIPS_PER_POINT, WordPage
from tablemill.engine.writers.table import CellRecord, TableRecord, ems_of

MAX_COLUMNS = 63  # Word opens no file with a wider table
CELL_PADDING = 40  # twips; less than most sources have, so that a line that fitted there fits here
NARROWEST_COLUMN = 1.0  # points; a column of no width would vanish from the grid
# Columns can lose this much to their smaller padding. Past it the page turns, then text shrinks.
TIGHTEST_SQUEEZE = 0.85
# A template's style is worth some more wrapping, but not words and figures that break apart.
TIGHTEST_TEMPLATE_SQUEEZE = 0.8

WIDE_LETTER = 0.75  # ems; that of a wide bold font, as a template's is not known
# What should stay on one line, such as `1 200` or `$ 5`. Chinese and long addresses may break.
WORD = re.compile(r"(?:[^ \n\-\u2e80-\U0010ffff]|(?<=[\d$€£¥₽]) (?=\d)){1,16}")

LINE_HEIGHT = 1.5  # ems; generous, as the font is not known
USUAL_SIZE = 10.5  # points
TALLEST_TURNED_CELL = 0.8  # of the page, leaving room for a caption and a header


class FittedColumns(NamedTuple):
    edges: list[int]  # twips from the table's left side
    text_scale: float  # 0 leaves the size to the template


def split_wide(table: TableRecord) -> list[TableRecord]:
    """Return the table itself, or even slices of its columns that Word can open."""
    if table.n_cols <= MAX_COLUMNS:
        return [table]
    n_slices = math.ceil(table.n_cols / MAX_COLUMNS)
    cuts = [table.n_cols * index // n_slices for index in range(n_slices + 1)]
    first, *later = (
        table._replace(widths=table.widths[start:stop], cells=cells, notes=None)
        for (start, stop), cells in zip(
            pairwise(cuts), _slice_cells(table.cells, cuts), strict=True
        )
    )
    later[-1] = later[-1]._replace(notes=table.notes)
    return [first, *(each._replace(caption=None, unit=None) for each in later)]


def is_too_wide(table: TableRecord, page: WordPage) -> bool:
    return sum(table.widths) * TWIPS_PER_POINT * TIGHTEST_SQUEEZE > page.text_width


def fit_columns(widths: Sequence[float], page: WordPage, growth: float | None) -> FittedColumns:
    """Take the source's own widths, narrowed in proportion if they pass the margin.

    `growth` is the size of a template's text over the source's. The columns widen with it as far
    as the page allows, and a table that is still too dense for it keeps its own sizes.
    """
    edges = list(accumulate([max(width, NARROWEST_COLUMN) for width in widths], initial=0.0))
    scale = min(max(1.0, growth or 1.0), page.text_width / (edges[-1] * TWIPS_PER_POINT))
    if growth and scale >= growth * TIGHTEST_TEMPLATE_SQUEEZE:
        text_scale = 0.0
    elif TIGHTEST_SQUEEZE <= scale <= 1:
        text_scale = 1.0
    else:
        text_scale = max(math.floor(scale * 20), 1) / 20  # coarse steps keep the cached looks few
    return FittedColumns([round(edge * scale * TWIPS_PER_POINT) for edge in edges], text_scale)


def widen_for_words(
    edges: Sequence[int], cells: Iterable[CellRecord], text_size: float, page: WordPage
) -> list[int]:
    """Widen the columns whose words or figures a template's font could break apart.

    The room comes from the rest of the page, and then from the columns that have some to spare.
    """
    widths = [right - left for left, right in pairwise(edges)]
    letter = WIDE_LETTER * text_size * TWIPS_PER_POINT
    needs = (n * letter + 2 * CELL_PADDING for n in _longest_words(cells, len(widths)))
    lacks = list(map(sub, needs, widths))
    wanted, spare = sum(max(lack, 0) for lack in lacks), sum(max(-lack, 0) for lack in lacks)
    free = max(page.text_width - edges[-1], 0)
    granted = min(wanted, free + spare)
    taken = max(granted - free, 0)
    changes = (lack and lack * (granted / wanted if lack > 0 else taken / spare) for lack in lacks)
    return [round(edge) for edge in accumulate(map(add, widths, changes), initial=0)]


def _longest_words(cells: Iterable[CellRecord], n_cols: int) -> list[float]:
    """Count the letters of each column's longest word. A merged cell's columns share its word."""
    texts = defaultdict(list)
    for cell in cells:
        if not cell.angle:
            texts[cell.col, cell.col_span].append(cell.text)
    longest = [1.0] * n_cols
    for (first, span), own in texts.items():
        n_letters = max(map(len, WORD.findall("\n".join(own))), default=0)
        for col in range(first, first + span):
            longest[col] = max(longest[col], n_letters / span)
    return longest


def least_height(turned: CellRecord, edges: Sequence[int], page: WordPage) -> int:
    """Find the twips that each row of a turned cell needs. Word clips it, but not level text."""
    length = _turned_length(turned, edges[turned.col + turned.col_span] - edges[turned.col])
    return math.ceil(min(length, page.text_height * TALLEST_TURNED_CELL) / turned.row_span)


def _turned_length(cell: CellRecord, width: int) -> float:
    em = (unpack_style(cell.style).size or USUAL_SIZE) * TWIPS_PER_POINT
    lines = cell.text.split("\n")
    wraps = max(1, int((width - 2 * CELL_PADDING) / (em * LINE_HEIGHT)) // len(lines))
    longest_word = max((ems_of(word) for word in cell.text.split()), default=0)
    wrapped = max(map(ems_of, lines)) / wraps + longest_word
    return (min(max(map(ems_of, lines)), wrapped) + 1) * em


def _slice_cells(cells: Iterable[CellRecord], cuts: Sequence[int]) -> list[list[CellRecord]]:
    """Sort the cells into slices, whose columns count from its own left side."""
    slices: list[list[CellRecord]] = [[] for _ in cuts[1:]]
    for cell in cells:
        first = bisect_right(cuts, cell.col) - 1
        if cell.col_span == 1:  # nearly every cell, and `_clip` is slow
            slices[first].append(CellRecord._make((cell.row, cell.col - cuts[first], *cell[2:])))
            continue
        for index in range(first, bisect_left(cuts, cell.col + cell.col_span)):
            slices[index].append(_clip(cell, cuts[index], cuts[index + 1]))
    return slices


def _clip(cell: CellRecord, start: int, stop: int) -> CellRecord:
    """Cut a cell down to some columns. Its text stays where the cell begins."""
    if cell.col < start:
        cell = cell._replace(text="", style=0, run_lengths=None, run_styles=None)
    left, right = max(cell.col, start), min(cell.col + cell.col_span, stop)
    return cell._replace(col=left - start, col_span=right - left)
