"""Take the unused rows and columns out of an xlsx file."""

import re
from zipfile import ZipFile

from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell_fast

from tablemill.engine.sheets.sheet import Places

WORKSHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
LAST_CELL = re.compile(rb'dimension ref="(?:\w+:)?([A-Z]{1,3}\d+)"')
# Every cell's tag, with its address if it states one.
CELL = re.compile(rb'(<(?:\w+:)?c)(?=[\s>/])(?:([^>]*?\sr=")([A-Z]{1,3}\d+))?')
HEAD_BYTES = 2048
HARMLESS_SLOTS = 1_000_000


def squeeze_xlsx(archive: ZipFile) -> tuple[dict[str, bytes], Places] | None:
    names = list(filter(WORKSHEET.fullmatch, archive.namelist()))
    if not any(_is_sparse(archive, name) for name in names):
        return None
    parts = {name: archive.read(name) for name in names}
    addresses = {cell[3] for name in names for cell in CELL.finditer(parts[name])}
    if not addresses or None in addresses:
        return None
    places = {address: xl_cell_to_rowcol(address.decode()) for address in addresses}
    rows, cols = (sorted(set(lines)) for lines in zip(*places.values(), strict=True))
    moves = _moves(places, rows, cols)
    for name in names:
        parts[name] = CELL.sub(lambda cell: cell[1] + cell[2] + moves[cell[3]], parts[name])
    return parts, lambda _: (rows, cols)


def _is_sparse(archive: ZipFile, name: str) -> bool:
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
