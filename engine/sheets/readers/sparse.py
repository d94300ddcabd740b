"""Copy a workbook whose cells lie far apart, without its unused rows and columns.

calamine takes 32 bytes for every slot between a sheet's outermost cells, filled or not.
"""

import io
import re
from collections.abc import Callable, Sequence
from typing import BinaryIO, NamedTuple
from zipfile import ZipFile, is_zipfile

import numpy as np

from tablemill.engine.addresses import cell_address, parse_address
from tablemill.engine.sheets.sheet import Sheet

# Given a sheet's index in the copy, returns the original numbers of its rows and columns.
Places = Callable[[int], tuple[Sequence[int], Sequence[int]]]

# xlsx
WORKSHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
LAST_CELL = re.compile(rb'dimension ref="(?:\w+:)?([A-Z]{1,3}\d+)"')
# Every cell's tag, with its address if it states one.
CELL = re.compile(rb'(<(?:\w+:)?c)(?=[\s>/])(?:([^>]*?\sr=")([A-Z]{1,3}\d+))?')
HEAD_BYTES = 2048
HARMLESS_SLOTS = 1_000_000

# ods
CONTENT = "content.xml"
MAX_COLUMNS = 1 << 14
SHEET_START = re.compile(rb"(?=<table:table[ >])")
ROW_START = re.compile(rb"(?=<table:table-row[ />])")
REPEAT = re.compile(rb'\stable:number-rows-repeated="(\d+)"')
LONG_REPEAT = re.compile(rb'table:number-rows-repeated="\d{4}')
FILLED = re.compile(rb"office:value-type=|<text:p[ >]")


class CompactCopy(NamedTuple):
    file: BinaryIO
    places: Places

    def restore(self, sheet: Sheet, index: int) -> Sheet:
        """Put the cells back in their original places. The merges were never moved."""
        rows, cols = (np.array(lines, np.int32) for lines in self.places(index))
        return sheet._replace(rows=rows[sheet.rows], cols=cols[sheet.cols])


def compact_copy(file: BinaryIO) -> CompactCopy | None:
    """Make the copy, or return None if the workbook needs none or its format allows none."""
    if not is_zipfile(file):
        return None
    with ZipFile(file) as archive:
        if not (found := _compact_xlsx(archive) or _compact_ods(archive)):
            return None
        changed, places = found
        return CompactCopy(repacked(archive, changed), places)


def repacked(archive: ZipFile, changed: dict[str, bytes]) -> BinaryIO:
    copy = io.BytesIO()
    with ZipFile(copy, "w") as out:
        for name in archive.namelist():
            out.writestr(name, changed.get(name) or archive.read(name))
    copy.seek(0)
    return copy


def _compact_xlsx(archive: ZipFile) -> tuple[dict[str, bytes], Places] | None:
    """Renumber the cells, so that no row or column is unused."""
    names = list(filter(WORKSHEET.fullmatch, archive.namelist()))
    if not any(_is_sparse_xlsx(archive, name) for name in names):
        return None
    parts = {name: archive.read(name) for name in names}
    addresses = {cell[3] for name in names for cell in CELL.finditer(parts[name])}
    if not addresses or None in addresses:
        return None
    places = {address: parse_address(address.decode()) for address in addresses}
    rows, cols = (sorted(set(lines)) for lines in zip(*places.values(), strict=True))
    moves = _moves(places, rows, cols)
    for name in names:
        parts[name] = CELL.sub(lambda cell: cell[1] + cell[2] + moves[cell[3]], parts[name])
    return parts, lambda _: (rows, cols)


def _is_sparse_xlsx(archive: ZipFile, name: str) -> bool:
    with archive.open(name) as part:
        last = LAST_CELL.search(part.read(HEAD_BYTES))
    row, col = parse_address(last[1].decode()) if last else (0, 0)
    return bool((row + 1) * (col + 1) > max(HARMLESS_SLOTS, archive.getinfo(name).file_size))


def _moves(
    places: dict[bytes, tuple[int, int]], rows: list[int], cols: list[int]
) -> dict[bytes, bytes]:
    new_row, new_col = ({line: rank for rank, line in enumerate(used)} for used in (rows, cols))
    return {
        address: cell_address(new_row[row], new_col[col]).encode()
        for address, (row, col) in places.items()
    }


def _compact_ods(archive: ZipFile) -> tuple[dict[str, bytes], Places] | None:
    """Shrink each run of empty rows to one row."""
    if CONTENT not in archive.namelist():
        return None
    head, *sheets = SHEET_START.split(archive.read(CONTENT))
    if not any(map(_is_sparse_ods, sheets)):
        return None
    shrunk, rows = zip(*map(_shrunk, sheets), strict=True)
    return {CONTENT: b"".join([head, *shrunk])}, lambda index: (rows[index], range(MAX_COLUMNS))


def _is_sparse_ods(sheet: bytes) -> bool:
    """Look for cells after a long run of rows. A run at the end is usual, and costs nothing."""
    run = LONG_REPEAT.search(sheet)
    return bool(run and FILLED.search(sheet, run.end()))


def _shrunk(sheet: bytes) -> tuple[bytes, list[int]]:
    head, *rows = ROW_START.split(sheet)
    places: list[int] = []
    kept, place = [head], 0
    for row in rows:
        repeat = REPEAT.search(row)
        count, is_filled = int(repeat[1]) if repeat else 1, FILLED.search(row)
        kept.append(row if is_filled else REPEAT.sub(b"", row))
        places += range(place, place + (count if is_filled else 1))
        place += count
    return b"".join(kept), places
