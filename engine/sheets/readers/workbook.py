"""Read Excel and OpenDocument workbooks: their formatting, and their values through calamine."""

import io
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

import numpy as np
import python_calamine as calamine

from tablemill.engine.errors import DamagedWorkbookError, DocumentError, LimitError
from tablemill.engine.sheets.readers.formatting import Formatting, formatted
from tablemill.engine.sheets.readers.ods_formatting import OdsFormatting
from tablemill.engine.sheets.readers.packing import pack
from tablemill.engine.sheets.readers.sparse import CONTENT, compact_copy, repacked
from tablemill.engine.sheets.readers.xls_formatting import XlsFormatting
from tablemill.engine.sheets.readers.xlsb_formatting import WORKBOOK, XlsbFormatting
from tablemill.engine.sheets.readers.xlsx_formatting import XlsxFormatting
from tablemill.engine.sheets.sheet import Sheet, Tab

FormattingReader = Callable[[str], Formatting]  # given a sheet's name

COMPOUND_FILE = bytes.fromhex("d0cf11e0")


def read_workbook(path: Path) -> Iterator[Tab]:
    try:
        with path.open("rb") as file:
            copy = compact_copy(file)
            open_formatting = cache(lambda: _open_formatting(io.BytesIO(path.read_bytes())))
            with _open_book(copy.file if copy else file) as book:
                for number, (index, about) in enumerate(_worksheets(book)):
                    stated, doubt = _read_formatting(about.name, open_formatting)
                    # calamine parses a sheet a second time for its merges.
                    sheet = _read_sheet(book, index, not stated or stated.merges is None)
                    sheet = copy.restore(sheet, number) if copy else sheet
                    is_hidden = about.visible != calamine.SheetVisibleEnum.Visible
                    tab = Tab(about.name, sheet, is_hidden, doubt=doubt)
                    yield formatted(tab, stated) if stated else tab
    except (calamine.CalamineError, BadZipFile) as error:
        raise _explained(error, path) from error


def _open_formatting(file: io.BytesIO) -> FormattingReader:
    """Choose by content, as calamine does."""
    if file.getvalue().startswith(COMPOUND_FILE):
        return XlsFormatting(file.getvalue())
    archive = ZipFile(file)
    if CONTENT in archive.namelist():
        return OdsFormatting(archive)
    return XlsbFormatting(archive) if WORKBOOK in archive.namelist() else XlsxFormatting(archive)


def _read_formatting(
    name: str, open_formatting: Callable[[], FormattingReader]
) -> tuple[Formatting | None, str | None]:
    """Return a sheet's formatting, or the doubt that its loss leaves."""
    try:
        return open_formatting()(name), None
    except (DocumentError, MemoryError):
        raise
    except Exception as error:  # noqa: BLE001  xlrd raises any kind, and the values still count
        return None, (
            f"the formatting of sheet {name!r} cannot be read ({error}), so its number "
            "formats and hidden rows are ignored; open the workbook and save it again"
        )


def _worksheets(book: calamine.CalamineWorkbook) -> Iterator[tuple[int, calamine.SheetMetadata]]:
    for index, about in enumerate(book.sheets_metadata):
        if about.typ == calamine.SheetTypeEnum.WorkSheet:
            yield index, about


def _open_book(file: BinaryIO) -> calamine.CalamineWorkbook:
    """Given no name, calamine goes by content: an .xls may be an .xlsx."""
    file.seek(0)
    try:
        return calamine.load_workbook(file)
    except calamine.CalamineError:  # unlike Excel, it refuses a ZIP whose two headers differ
        with ZipFile(file) as archive:
            return calamine.load_workbook(repacked(archive, {}))


def _read_sheet(book: calamine.CalamineWorkbook, index: int, with_merges: bool) -> Sheet:
    try:
        source = book.get_sheet_by_index(index, load_merged_cells=with_merges)
        merges = source.merged_cell_ranges if with_merges else []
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
