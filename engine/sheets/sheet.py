"""The sheet record that every spreadsheet reader returns, and the blocks that it is cut into."""

from typing import Literal, NamedTuple

from tablemill.engine.arrays import Array

DELIMITED_TYPES = (".csv", ".tsv")
SHEET_TYPES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", *DELIMITED_TYPES)

# What a cell holds. A csv file has only text.
TEXT, NUMBER, DATE = range(3)


def is_spreadsheet(name: str) -> bool:
    return name.lower().endswith(SHEET_TYPES)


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


class Tab(NamedTuple):
    """A sheet, as its file lists it."""

    name: str
    sheet: Sheet
    is_hidden: bool = False
    encoding: str | None = None  # of a csv file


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
