"""Recognise the two shapes that the models' labels lack: a lone column, and a line of keys."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.sheets.contents import CODE, LABEL, MISSING, NOTE, WORDS, YEAR
from tablemill.engine.sheets.sheet import Sheet
from tablemill.engine.sheets.surroundings import MERGED_COLS, MERGED_ROWS, Surroundings

MIN_LIST_ROWS = 3
MAX_ITEM_LENGTH = 50  # characters, at the median; longer lines are prose
MAX_PROSE_LINES = 30  # more are a list, however long
MAX_KEY_LINES = 8
MIN_HEADINGS = 3


def lone_list(sheet: Sheet, around: Surroundings) -> tuple[int, int, int, int] | None:
    """Find a list in the fullest column. It starts at the first cell that has one right below."""
    col = int(np.bincount(sheet.cols).argmax())
    cells = np.flatnonzero(sheet.cols == col)
    touching = np.flatnonzero(np.diff(sheet.rows[cells]) == 1)
    if not len(touching) or len(cells := cells[touching[0] :]) < MIN_LIST_ROWS:
        return None
    is_prose = np.median(around.lengths[cells]) > MAX_ITEM_LENGTH
    is_prose |= np.mean(around.kinds[cells] >= NOTE) >= 0.25
    if is_prose and len(cells) <= MAX_PROSE_LINES:
        return None
    return int(sheet.rows[cells[0]]), col, int(sheet.rows[cells[-1]]), col


def count_key_lines(sheet: Sheet, around: Surroundings, rows: Array, left: int, right: int) -> int:
    """Count the lines such as `Account | 4321 | Type | Debit` that lie on a table's header."""
    above: list[Array] = []
    for row in rows[:-1][: MAX_KEY_LINES + 1]:
        cells = cells_in_row(sheet, row, left, right)
        if any(has_values(around.kinds[line]) for line in above) and is_header_under(
            sheet, around, cells, above
        ):
            return len(above)
        if not is_paired(sheet, around, cells):
            break
        above.append(cells)
    return 0


def is_key_line(sheet: Sheet, around: Surroundings, row: int, left: int, right: int) -> bool:
    cells = cells_in_row(sheet, row, left, right)
    return is_paired(sheet, around, cells) and has_values(around.kinds[cells])


def cells_in_row(sheet: Sheet, row: int, left: int, right: int) -> Array:
    cells = np.arange(*np.searchsorted(sheet.rows, np.array([row, row + 1], np.int32)))
    return cells[(sheet.cols[cells] >= left) & (sheet.cols[cells] <= right)]


def is_paired(sheet: Sheet, around: Surroundings, cells: Array) -> bool:
    """Test whether every other cell is a word, with a value right beside it."""
    keys, values = cells[::2], cells[1::2]
    return bool(
        len(keys) == len(values)
        and np.isin(around.kinds[keys], (WORDS, LABEL)).all()
        and (sheet.cols[values] - sheet.cols[keys] == 1).all()
        and not around.cell_facts[cells, MERGED_COLS : MERGED_ROWS + 1].any()
    )


def has_values(kinds: Array) -> bool:
    """Tell keys and values from an upper row of headings, by their colons or by a figure."""
    is_figure = (kinds[1::2] <= CODE) & ~np.isin(kinds[1::2], (YEAR, MISSING))
    return bool((kinds[::2] == LABEL).all() or is_figure.any())


def is_header_under(sheet: Sheet, around: Surroundings, cells: Array, lines: list[Array]) -> bool:
    """Test for a row of words that needs no row above to name any column."""
    return bool(
        len(cells) >= MIN_HEADINGS
        and (around.kinds[cells] == WORDS).mean() >= 0.75
        and (around.kinds[cells] >= MISSING).all()
        and len(set(around.hashes[cells].tolist())) == len(cells)
        and np.isin(sheet.cols[np.concatenate(lines)], sheet.cols[cells]).all()
    )
