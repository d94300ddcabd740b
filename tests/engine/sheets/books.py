"""Small workbooks, made for a test."""

import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import xlsxwriter


class Error(NamedTuple):
    text: str


def make_workbook(
    path: Path,
    sheets: dict[str, dict[str, Sequence[Sequence[Any]]]],
    merges: Sequence[str] = (),
    hidden: Sequence[str] = (),
) -> Path:
    """A sheet is rows of values, by the address of their corner. Only the first has merges."""
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        for name, ranges in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.add_write_handler(Error, _write_error)
            for area in merges if sheet.index == 0 else ():
                sheet.merge_range(area, None)
            for address, rows in ranges.items():
                top, left = xlsxwriter.utility.xl_cell_to_rowcol(address)
                for row, values in enumerate(rows, top):
                    sheet.write_row(row, left, values)
            if name in hidden:
                sheet.hide()
    return path


def _write_error(sheet: Any, row: int, col: int, error: Error, *_: object) -> Any:
    return sheet.write_formula(row, col, "=1/0", None, error.text)


def make_ods(path: Path, cells: str, about_content: str = "", rows_above: str = "") -> Path:
    """One sheet, whose last row's cells are given as XML."""
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "META-INF/manifest.xml",
            '<manifest:manifest><manifest:file-entry manifest:full-path="content.xml">'
            f"{about_content}</manifest:file-entry></manifest:manifest>",
        )
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="S">'
            f"{rows_above}<table:table-row>{cells}</table:table-row>"
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return path
