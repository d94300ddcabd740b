"""Extract a spreadsheet: its sheets, their blocks and the blocks' cells."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, groupby
from operator import itemgetter
from typing import Any

import numpy as np
import pyarrow as pa

from tablemill.engine.arrays import Array
from tablemill.engine.errors import DocumentError
from tablemill.engine.extracted import Spreadsheet
from tablemill.engine.sheets.readers.delimited import doubt_about
from tablemill.engine.sheets.relations import BLOCKS, SHEET_CELLS, SHEETS
from tablemill.engine.sheets.sheet import TEXT, Block, Sheet, Tab
from tablemill.engine.sheets.tiling import BLANK, Tiles, scatter, tile

Finder = Callable[[Sheet], list[Block]]
Row = dict[str, Any]

# calamine does not give the columns' widths, so they are made to fit the text.
POINTS_PER_BYTE = 5.5
WIDTH_RANGE = (30.0, 250.0)


def extract_sheets(tabs: Iterable[Tab], find_blocks: Finder) -> Spreadsheet:
    listed: list[Row] = []
    blocks: list[Row] = []
    cells, table_numbers, doubt = [SHEET_CELLS.empty_table()], count(1), None
    for number, tab in enumerate(tabs, 1):
        sheet = tab.sheet
        listed.append(_sheet_row(tab, number))
        doubt = doubt or doubt_about(tab)
        for block, tiles in _laid_out(sheet, find_blocks):
            cells.append(_cells(sheet, tiles, len(blocks) + 1))
            row = _block_row(block, tiles) | {"block": len(blocks) + 1, "sheet": tab.name}
            if block.kind == "table":
                row |= {"table_number": next(table_numbers), "widths": _widths(sheet, tiles)}
            else:
                row |= {"text": _lines(cells[-1])}
            blocks.append(row)
    if not listed:
        raise DocumentError("the workbook has no worksheets, only charts or macros")
    return Spreadsheet(
        {
            "sheets": pa.Table.from_pylist(listed, SHEETS),
            "blocks": pa.Table.from_pylist(blocks, BLOCKS),
            "sheet_cells": pa.concat_tables(cells).combine_chunks(),
        },
        doubt,
    )


def _laid_out(sheet: Sheet, find_blocks: Finder) -> Iterator[tuple[Block, Tiles]]:
    """In reading order."""
    if len(sheet.rows):
        claims = sorted(_claims(sheet, find_blocks(sheet)), key=lambda claim: claim[0][1:3])
        sheet = sheet._replace(merges=np.asfortranarray(np.unique(sheet.merges, axis=0)))
        for block, members in claims:
            yield block, (tile if block.kind == "table" else scatter)(sheet, members)


def _claims(sheet: Sheet, blocks: list[Block]) -> Iterator[tuple[Block, Array]]:
    """Each block with its cells. Those that none holds are kept as junk."""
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


def _cells(sheet: Sheet, tiles: Tiles, block: int) -> pa.Table:
    is_blank = tiles.members == BLANK
    buffers = pa.py_buffer(sheet.offsets), pa.py_buffer(sheet.utf8)
    texts = pa.LargeStringArray.from_buffers(len(sheet.rows), *buffers)
    columns = {
        "block": np.full(len(is_blank), block, np.int32),
        "row": tiles.rows,
        "col": tiles.cols,
        "row_span": tiles.row_spans,
        "col_span": tiles.col_spans,
        "sheet_row": (tiles.sheet_rows + 1).astype(np.int32)[tiles.rows],
        "sheet_col": (tiles.sheet_cols + 1).astype(np.int32)[tiles.cols],
        "type": np.where(is_blank, TEXT, sheet.kinds[tiles.members]),
        "text": texts.take(pa.array(tiles.members, mask=is_blank)).fill_null(""),
    }
    return pa.table(columns, SHEET_CELLS)


def _sheet_row(tab: Tab, number: int) -> Row:
    facts = number, tab.name, tab.is_hidden, tab.encoding, len(tab.sheet.rows)
    return dict(zip(SHEETS.names, facts, strict=True))


def _block_row(block: Block, tiles: Tiles) -> Row:
    kind, top, left, bottom, right, confidence = block
    return {
        "kind": kind,
        "sheet_range": f"{_address(top, left)}:{_address(bottom, right)}",
        "first_row": top + 1,
        "last_row": bottom + 1,
        "first_col": left + 1,
        "last_col": right + 1,
        "n_rows": len(tiles.sheet_rows),
        "n_cols": len(tiles.sheet_cols),
        "n_cells": np.count_nonzero(tiles.members != BLANK),
        "confidence": confidence,
    }


def _address(row: int, col: int) -> str:
    """A csv file may have more columns than a workbook, and the letters just go on."""
    letters = ""
    while col >= 0:
        col, letter = col // 26 - 1, chr(ord("A") + col % 26)
        letters = letter + letters
    return f"{letters}{row + 1}"


def _widths(sheet: Sheet, tiles: Tiles) -> Array:
    is_narrow = (tiles.members != BLANK) & (tiles.col_spans == 1)
    members, longest = tiles.members[is_narrow], np.zeros(len(tiles.sheet_cols), np.int64)
    np.maximum.at(
        longest, tiles.cols[is_narrow], sheet.offsets[members + 1] - sheet.offsets[members]
    )
    return np.asarray(np.clip((longest + 2) * POINTS_PER_BYTE, *WIDTH_RANGE), np.float32)


def _lines(cells: pa.Table) -> str:
    placed = zip(cells["row"].to_pylist(), cells["text"].to_pylist(), strict=True)
    return "\n".join(
        "\t".join(text for _, text in row) for _, row in groupby(placed, itemgetter(0))
    )
