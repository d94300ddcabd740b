"""Extract a spreadsheet: its sheets, their blocks, and each block's cells on a grid.

A table's grid leaves out the rows and columns in which no cell starts.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, groupby
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tablemill.engine.addresses import cell_address
from tablemill.engine.arrays import Array
from tablemill.engine.errors import DocumentError
from tablemill.engine.extracted import Spreadsheet
from tablemill.engine.limits import check_table
from tablemill.engine.sheets.relations import BLOCKS, SHEET_CELLS, SHEETS
from tablemill.engine.sheets.sheet import NUMBER, TEXT, Block, Sheet, Tab, cell_texts
from tablemill.engine.style import NO_COLOR

Finder = Callable[[Sheet], list[Block]]
Row = dict[str, Any]

# calamine does not give the columns' widths, so they are made to fit the text.
POINTS_PER_BYTE = 5.5
WIDTH_RANGE = (30.0, 250.0)

BLANK, COVERED = -1, -2


class Tiles(NamedTuple):
    """Cells in row-major order. `rows` and `cols` index `sheet_rows` and `sheet_cols`."""

    sheet_rows: Array
    sheet_cols: Array
    members: Array  # each one's index among the sheet's cells, or BLANK
    rows: Array
    cols: Array
    row_spans: Array
    col_spans: Array


def extract_sheets(tabs: Iterable[Tab], find_blocks: Finder) -> Spreadsheet:
    listed: list[Row] = []
    blocks: list[Row] = []
    cells: list[pa.Table] = []
    table_numbers, doubt = count(1), None
    for number, tab in enumerate(tabs, 1):
        sheet = tab.sheet
        listed.append(_sheet_row(tab, number))
        doubt = doubt or tab.doubt
        for block, tiles in _laid_out(sheet, find_blocks):
            cells.append(_cells(tab, tiles, len(blocks) + 1))
            row = _block_row(block, tiles) | {"block": len(blocks) + 1, "sheet": tab.name}
            if block.kind == "table":
                row |= {"table_number": next(table_numbers), "widths": _widths(cells[-1], tiles)}
                row |= _stated_header(sheet, tiles)
            else:
                row |= {"text": _lines(cells[-1])}
            blocks.append(row)
    if not listed:
        raise DocumentError("the workbook has no worksheets, only charts or macros")
    return Spreadsheet(
        {
            "sheets": pa.Table.from_pylist(listed, SHEETS),
            "blocks": pa.Table.from_pylist(blocks, BLOCKS),
            "sheet_cells": pa.concat_tables(cells or [SHEET_CELLS.empty_table()]).combine_chunks(),
        },
        doubt,
    )


def _laid_out(sheet: Sheet, find_blocks: Finder) -> Iterator[tuple[Block, Tiles]]:
    """Yield each block with its cells on a grid, in reading order."""
    if len(sheet.rows):
        assigned = sorted(_assign_cells(sheet, find_blocks(sheet)), key=lambda pair: pair[0][1:3])
        sheet = sheet._replace(merges=np.asfortranarray(np.unique(sheet.merges, axis=0)))
        for block, members in assigned:
            yield block, (tile if block.kind == "table" else scatter)(sheet, members)


def _assign_cells(sheet: Sheet, blocks: list[Block]) -> Iterator[tuple[Block, Array]]:
    """Pair each block with its cells. Cells that no block holds make a block of junk."""
    is_free = np.ones(len(sheet.rows), bool)
    for block in blocks:
        first, end = np.searchsorted(sheet.rows, np.array([block.top, block.bottom + 1], "i4"))
        cols = sheet.cols[first:end]
        is_own = is_free[first:end] & (cols >= block.left) & (cols <= block.right)
        if len(members := first + np.flatnonzero(is_own)):
            is_free[members] = False
            yield block, members
    if len(members := np.flatnonzero(is_free)):
        rows, cols = sheet.rows[members], sheet.cols[members]
        yield Block("junk", rows[0], cols.min(), rows[-1], cols.max(), 0.0), members


def _cells(tab: Tab, tiles: Tiles, block: int) -> pa.Table:
    sheet, is_blank = tab.sheet, tiles.members == BLANK
    members = pa.array(tiles.members, mask=is_blank)
    texts, stored = cell_texts(sheet).take(members).fill_null(""), pa.nulls(len(members))
    if tab.shown is not None:
        shown = pc.coalesce(tab.shown.take(members), texts)
        is_number = sheet.kinds[tiles.members] == NUMBER
        stored = pc.if_else(pc.and_(pc.not_equal(shown, texts), is_number), texts, None)
        texts = shown
    columns = {
        "block": np.full(len(is_blank), block, np.int32),
        "row": tiles.rows,
        "col": tiles.cols,
        "row_span": tiles.row_spans,
        "col_span": tiles.col_spans,
        "sheet_row": (tiles.sheet_rows + 1).astype(np.int32)[tiles.rows],
        "sheet_col": (tiles.sheet_cols + 1).astype(np.int32)[tiles.cols],
        "type": np.where(is_blank, TEXT, sheet.kinds[tiles.members]),
        "text": texts,
        "stored_text": stored,
        "is_bold": sheet.is_bold[tiles.members] & ~is_blank,
        "is_underlined": sheet.is_underlined[tiles.members] & ~is_blank,
        "is_struck": sheet.is_struck[tiles.members] & ~is_blank,
        "is_hidden": _is_hidden(tiles.sheet_rows, sheet.hidden_rows, tiles.rows, tiles.row_spans)
        | _is_hidden(tiles.sheet_cols, sheet.hidden_cols, tiles.cols, tiles.col_spans),
        "fill": np.where(is_blank, NO_COLOR, sheet.fills[tiles.members]),
        "indent": np.where(is_blank, 0, sheet.indents[tiles.members]),
        "outline_level": sheet.levels[np.searchsorted(sheet.rows, tiles.sheet_rows)][tiles.rows],
    }
    if tab.hidden_cells is not None:
        columns["is_hidden"] |= tab.hidden_cells[tiles.members] & ~is_blank
    return pa.table(columns, SHEET_CELLS)


def _is_hidden(lines: Array, hidden: Array, starts: Array, spans: Array) -> Array:
    """Tell which cells lie wholly in hidden rows, or wholly in hidden columns."""
    if not len(hidden):
        return np.zeros(len(starts), bool)
    n_shown_before = np.cumsum(np.append(0, ~np.isin(lines, hidden)))
    return np.asarray(n_shown_before[starts + spans] == n_shown_before[starts])


def _stated_header(sheet: Sheet, tiles: Tiles) -> Row:
    """Count a table's rows that are frozen, and those that head a defined Table at its corner."""
    top, left = tiles.sheet_rows[0], tiles.sheet_cols[0]
    tops, lefts, _, rights, header_rows = sheet.tables.T
    defined = header_rows[(tops == top) & (lefts <= left) & (left <= rights)]
    return {
        "frozen_rows": np.count_nonzero(np.isin(sheet.frozen_rows, tiles.sheet_rows)),
        "defined_header_rows": defined[0] if len(defined) else None,
    }


def _sheet_row(tab: Tab, number: int) -> Row:
    facts = number, tab.name, tab.is_hidden, tab.encoding, len(tab.sheet.rows)
    return dict(zip(SHEETS.names, facts, strict=True))


def _block_row(block: Block, tiles: Tiles) -> Row:
    kind, top, left, bottom, right, confidence = block
    return {
        "kind": kind,
        "sheet_range": f"{cell_address(top, left)}:{cell_address(bottom, right)}",
        "first_row": top + 1,
        "last_row": bottom + 1,
        "first_col": left + 1,
        "last_col": right + 1,
        "n_rows": len(tiles.sheet_rows),
        "n_cols": len(tiles.sheet_cols),
        "n_cells": np.count_nonzero(tiles.members != BLANK),
        "confidence": confidence,
    }


def _widths(cells: pa.Table, tiles: Tiles) -> Array:
    lengths = pc.binary_length(cells["text"]).to_numpy() * (tiles.col_spans == 1)
    longest = np.zeros(len(tiles.sheet_cols), lengths.dtype)
    np.maximum.at(longest, tiles.cols, lengths)
    return np.asarray(np.clip((longest + 2) * POINTS_PER_BYTE, *WIDTH_RANGE), np.float32)


def _lines(cells: pa.Table) -> str:
    placed = zip(cells["row"].to_pylist(), cells["text"].to_pylist(), strict=True)
    return "\n".join(
        "\t".join(text for _, text in row) for _, row in groupby(placed, itemgetter(0))
    )


def scatter(sheet: Sheet, members: Array) -> Tiles:
    """Place the cells on a grid, with no blanks between them."""
    sheet_rows, rows = _ranked(sheet.rows[members])
    sheet_cols, cols = _ranked(sheet.cols[members])
    ones = np.ones(len(members), np.int32)
    return Tiles(sheet_rows, sheet_cols, members, rows, cols, ones, ones)


def tile(sheet: Sheet, members: Array) -> Tiles:
    """Place the cells, and blanks so that each slot is covered once. Merges must be sorted."""
    sheet_rows, sheet_cols, _, rows, cols, *_ = scatter(sheet, members)
    n_rows, n_cols = len(sheet_rows), len(sheet_cols)
    check_table(n_rows, n_cols, len(members))
    grid = np.full((n_rows, n_cols), BLANK, np.int32)
    grid[rows, cols] = members
    spans = _merge(grid, _merges_on_grid(sheet.merges, sheet_rows, sheet_cols))
    is_cell = grid != COVERED
    places = [index[is_cell] for index in np.indices(grid.shape, np.int32)]
    return Tiles(sheet_rows, sheet_cols, grid[is_cell], *places, *(s[is_cell] for s in spans))


def _ranked(lines: Array) -> tuple[Array, Array]:
    """Return what np.unique does with its inverse, but without a sort."""
    first = lines.min()
    is_used = np.bincount(lines - first) > 0
    return np.flatnonzero(is_used) + first, (np.cumsum(is_used, dtype=np.int32) - 1)[lines - first]


def _merges_on_grid(merges: Array, sheet_rows: Array, sheet_cols: Array) -> Array:
    """List the top, left and ends of the merges that start in the table and span its slots."""
    first, end = np.searchsorted(merges[:, 0], np.array([sheet_rows[0], sheet_rows[-1] + 1], "i4"))
    own = merges[first:end][merges[first:end, 1] >= sheet_cols[0]]
    top, left = np.searchsorted(sheet_rows, own[:, 0]), np.searchsorted(sheet_cols, own[:, 1])
    row_end = np.searchsorted(sheet_rows, own[:, 2], side="right")
    col_end = np.searchsorted(sheet_cols, own[:, 3], side="right")
    is_merge = (row_end > top) & ((row_end - top) * (col_end - left) > 1)
    return np.column_stack([top, left, row_end, col_end]).compress(is_merge, axis=0)


def _merge(grid: Array, merges: Array) -> Array:
    """Return each slot's spans. Ignore a merge that would hide a value or cross another."""
    spans = np.ones((2, *grid.shape), np.int32)
    is_merged = np.zeros(grid.shape, bool)
    for top, left, row_end, col_end in merges.tolist():
        area, anchor = np.s_[top:row_end, left:col_end], grid[top, left]
        if not is_merged[area].any() and grid[area].ravel()[1:].max() == BLANK:
            grid[area], is_merged[area] = COVERED, True
            grid[top, left], spans[:, top, left] = anchor, grid[area].shape
    return spans
