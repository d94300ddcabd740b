"""The sheet record that every spreadsheet reader returns, and the blocks that it is cut into."""

import json
from collections import Counter
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa

from tablemill.engine.arrays import Array
from tablemill.engine.style import NO_COLOR

ONLY_SHEET = "Sheet1"  # the name of a text file's sheet
HEAD_BYTES = 1 << 15

# What a cell holds. A csv file has only text.
TEXT, NUMBER, DATE = range(3)


def read_head(path: Path) -> str:
    """Return a file's start, in which only ASCII is sure to be right. A binary file gives none."""
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    text = head.decode(json.detect_encoding(head), "replace")
    return "" if "\0" in text else text


def has_tabbed_rows(head: str) -> bool:
    """Tell a table from prose: at least half its lines, and two, have as many tabs."""
    lines = [line for line in head.splitlines() if line.strip()]
    widths = Counter(line.count("\t") for line in lines if "\t" in line.lstrip())
    return max(widths.values(), default=0) >= max(2, len(lines) / 2)


class Sheet(NamedTuple):
    """The cells of a sheet that are not blank, in row-major order, counted from 0 at A1.

    It holds nothing but arrays, or numba would spend 0.3 ms on its type at each call.
    """

    rows: Array  # int32
    cols: Array  # int32
    kinds: Array  # uint8
    utf8: Array  # uint8: every cell's text, stripped, end to end, as in an Arrow array
    offsets: Array  # int64: where each text starts, and the end of the last
    merges: Array  # int32, one row each: top, left, bottom, right, all inclusive
    is_bold: Array  # bool, for each cell
    is_underlined: Array  # bool, for each cell
    is_struck: Array  # bool, for each cell
    fills: Array  # int32, for each cell: 0xRRGGBB or NO_COLOR
    indents: Array  # uint8, for each cell
    levels: Array  # uint8, for each cell: the outline level of its row, from 0
    hidden_rows: Array  # int32, ascending
    hidden_cols: Array  # int32, ascending
    frozen_rows: Array  # int32, ascending: those that stay in view
    tables: Array  # int32, one row for each defined Table: its range as in merges, its header rows


def plain_sheet(rows: Array, cols: Array, kinds: Array, utf8: Array, offsets: Array) -> Sheet:
    """Make a sheet with no merges and no formatting."""
    return Sheet(
        rows,
        cols,
        kinds,
        utf8,
        offsets,
        merges=np.empty((0, 4), np.int32),
        is_bold=np.zeros(len(rows), bool),
        is_underlined=np.zeros(len(rows), bool),
        is_struck=np.zeros(len(rows), bool),
        fills=np.full(len(rows), NO_COLOR, np.int32),
        indents=np.zeros(len(rows), np.uint8),
        levels=np.zeros(len(rows), np.uint8),
        hidden_rows=np.empty(0, np.int32),
        hidden_cols=np.empty(0, np.int32),
        frozen_rows=np.empty(0, np.int32),
        tables=np.empty((0, 5), np.int32),
    )


def cell_texts(sheet: Sheet) -> pa.Array:
    buffers = pa.py_buffer(sheet.offsets), pa.py_buffer(sheet.utf8)
    return pa.LargeStringArray.from_buffers(len(sheet.rows), *buffers)


def text_arrays(texts: pa.Array) -> tuple[Array, Array]:
    """Return a sheet's `utf8` and `offsets` for its cells' texts."""
    _, offsets, utf8 = texts.buffers()
    return (
        np.frombuffer(utf8 or b"", np.uint8).copy(),
        np.frombuffer(offsets, np.int64, len(texts) + 1).copy(),
    )


class Tab(NamedTuple):
    """A sheet, as its file lists it."""

    name: str
    sheet: Sheet
    is_hidden: bool = False
    encoding: str | None = None  # of a text file
    doubt: str | None = None  # why its cells may be wrong, and the remedy
    shown: pa.Array | None = None  # for each cell: a number's text, if it has a format
    hidden_cells: Array | None = None  # for each cell: whether it is hidden by itself, as in HTML


class Block(NamedTuple):
    """A range of a sheet, its last row and column included.

    A cell belongs to the first block that holds it. Tables come first, and never overlap.
    """

    kind: Literal["table", "key_value", "text", "junk"]
    top: int
    left: int
    bottom: int
    right: int
    confidence: float
