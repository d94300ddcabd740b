"""Shrink each run of empty rows in an ods file to one row."""

import re
from zipfile import ZipFile

from tablemill.engine.sheets.sheet import Places

CONTENT = "content.xml"
MAX_COLUMNS = 1 << 14
SHEET_START = re.compile(rb"(?=<table:table[ >])")
ROW_START = re.compile(rb"(?=<table:table-row[ />])")
REPEAT = re.compile(rb'\stable:number-rows-repeated="(\d+)"')
LONG_REPEAT = re.compile(rb'table:number-rows-repeated="\d{4}')
FILLED = re.compile(rb"office:value-type=|<text:p[ >]")


def squeeze_ods(archive: ZipFile) -> tuple[dict[str, bytes], Places] | None:
    if CONTENT not in archive.namelist():
        return None
    head, *sheets = SHEET_START.split(archive.read(CONTENT))
    if not any(map(_is_sparse, sheets)):
        return None
    shrunk, rows = zip(*map(_shrunk, sheets), strict=True)
    return {CONTENT: b"".join([head, *shrunk])}, lambda index: (rows[index], range(MAX_COLUMNS))


def _is_sparse(sheet: bytes) -> bool:
    """Most sheets end with a long run, which costs nothing."""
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
