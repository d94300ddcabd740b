"""Read Excel and OpenDocument workbooks through calamine."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

import numpy as np
import python_calamine as calamine

from tablemill.engine.errors import DamagedWorkbookError, DocumentError, LimitError
from tablemill.engine.sheets.readers.packing import pack
from tablemill.engine.sheets.readers.sparse import compact_copy, repacked
from tablemill.engine.sheets.sheet import Sheet, Tab


def read_workbook(path: Path) -> Iterator[Tab]:
    try:
        with path.open("rb") as file:
            copy = compact_copy(file)
            for index, tab in enumerate(_worksheets(copy.file if copy else file)):
                yield tab._replace(sheet=copy.restore(tab.sheet, index)) if copy else tab
    except (calamine.CalamineError, BadZipFile) as error:
        raise _explained(error, path) from error


def _worksheets(file: BinaryIO) -> Iterator[Tab]:
    """Read the worksheets. Given no name, calamine goes by content: an .xls may be an .xlsx."""
    file.seek(0)
    with _open_book(file) as book:
        for index, about in enumerate(book.sheets_metadata):
            if about.typ == calamine.SheetTypeEnum.WorkSheet:
                is_hidden = about.visible != calamine.SheetVisibleEnum.Visible
                yield Tab(about.name, _read_sheet(book, index), is_hidden)


def _open_book(file: BinaryIO) -> calamine.CalamineWorkbook:
    try:
        return calamine.load_workbook(file)
    except calamine.CalamineError:  # unlike Excel, it refuses a ZIP whose two headers differ
        with ZipFile(file) as archive:
            return calamine.load_workbook(repacked(archive, {}))


def _read_sheet(book: calamine.CalamineWorkbook, index: int) -> Sheet:
    try:
        source = book.get_sheet_by_index(index, load_merged_cells=True)
        merges = source.merged_cell_ranges
    except calamine.MergedCellsNotSupported:
        source, merges = book.get_sheet_by_index(index, load_merged_cells=False), []
    if source.start is None:
        return pack(source.name, [])
    sheet = pack(source.name, source.iter_rows(preserve_errors=True, empty_as_none=True))
    # calamine gives the empty rows above the first cell, but not the empty columns to its left.
    return sheet._replace(
        cols=sheet.cols + np.int32(source.start[1]),
        merges=np.array(merges, np.int32).reshape(-1, 4),
    )


def _explained(error: Exception, path: Path) -> DocumentError:
    try:  # told the type by the name, calamine says more than that it cannot detect one
        calamine.load_workbook(path).close()
    except calamine.CalamineError as closer:
        error = closer
    if isinstance(error, calamine.PasswordError):
        return DocumentError("the workbook is protected by a password; save a copy without one")
    if "limit exceeded" in str(error):
        return LimitError(f"a sheet is too large ({error}); delete any cells far from the rest")
    return DamagedWorkbookError(error)
