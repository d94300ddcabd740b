"""calamine takes 32 bytes for every slot between a sheet's outermost cells, filled or not.

So an xlsx file with far-apart cells is given to it as a copy without the unused rows and columns.
"""

import io
import re
import zipfile
from typing import BinaryIO, NamedTuple

import numpy as np
from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell_fast

from tablemill.engine.sheets.sheet import Sheet

WORKSHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
LAST_CELL = re.compile(rb'dimension ref="(?:\w+:)?([A-Z]{1,3}\d+)"')
# Every cell's tag, with its address if it states one.
CELL = re.compile(rb'(<(?:\w+:)?c)(?=[\s>/])(?:([^>]*?\sr=")([A-Z]{1,3}\d+))?')
HEAD_BYTES = 2048
HARMLESS_SLOTS = 1_000_000


class Squeezed(NamedTuple):
    file: BinaryIO
    rows: list[int]  # the sheet's row for each of the copy's
    cols: list[int]

    def spread(self, sheet: Sheet) -> Sheet:
        """The cells back in their places. The merges were never moved."""
        rows, cols = np.array(self.rows, np.int32), np.array(self.cols, np.int32)
        return sheet._replace(rows=rows[sheet.rows], cols=cols[sheet.cols])


def squeezed(file: BinaryIO) -> Squeezed | None:
    """None where there is no need, or no way."""
    if not zipfile.is_zipfile(file):
        return None
    with zipfile.ZipFile(file) as archive:
        names = list(filter(WORKSHEET.fullmatch, archive.namelist()))
        if not any(_is_sparse(archive, name) for name in names):
            return None
        parts = {name: archive.read(name) for name in archive.namelist()}
    addresses = {cell[3] for name in names for cell in CELL.finditer(parts[name])}
    if not addresses or None in addresses:
        return None
    places = {address: xl_cell_to_rowcol(address.decode()) for address in addresses}
    rows, cols = (sorted(set(lines)) for lines in zip(*places.values(), strict=True))
    moves = _moves(places, rows, cols)
    for name in names:
        parts[name] = CELL.sub(lambda cell: cell[1] + cell[2] + moves[cell[3]], parts[name])
    return Squeezed(_zipped(parts), rows, cols)


def _is_sparse(archive: zipfile.ZipFile, name: str) -> bool:
    with archive.open(name) as part:
        last = LAST_CELL.search(part.read(HEAD_BYTES))
    row, col = xl_cell_to_rowcol(last[1].decode()) if last else (0, 0)
    return bool((row + 1) * (col + 1) > max(HARMLESS_SLOTS, archive.getinfo(name).file_size))


def _moves(
    places: dict[bytes, tuple[int, int]], rows: list[int], cols: list[int]
) -> dict[bytes, bytes]:
    new_row, new_col = ({line: rank for rank, line in enumerate(used)} for used in (rows, cols))
    return {
        address: xl_rowcol_to_cell_fast(new_row[row], new_col[col]).encode()
        for address, (row, col) in places.items()
    }


def _zipped(parts: dict[str, bytes]) -> BinaryIO:
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return copy
