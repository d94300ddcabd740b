"""Labelled sheets: a file of JSON lines, each naming a sheet beside it and its tables' ranges."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.errors import DocumentError
from tablemill.engine.sheets.readers import read_tabs
from tablemill.engine.sheets.sheet import Sheet
from tablemill.jobs.errors import JobError
from tablemill.jobs.user_files import unicode_text

EXAMPLE = '{"file": "a.xlsx", "sheet": "Data", "tables": [[2, 1, 39, 5]]}'
OUTSIDE = -1


class LabelledSheet(NamedTuple):
    file: str
    group: str  # sheets made from one template
    sheet: Sheet
    tables: list[list[int]]  # top, left, bottom, right, from 0 at A1

    def owners(self) -> Array:
        """The table that each cell is in, or OUTSIDE."""
        owners = np.full(len(self.sheet.rows), OUTSIDE)
        for number, table in enumerate(self.tables):
            owners[within(self.sheet, table)] = number
        return owners


def within(sheet: Sheet, cells: list[int]) -> Array:
    top, left, bottom, right = cells
    return (
        (sheet.rows >= top) & (sheet.rows <= bottom) & (sheet.cols >= left) & (sheet.cols <= right)
    )


def read_labels(path: Path) -> list[LabelledSheet]:
    found = []
    for number, line in enumerate(unicode_text(path.read_bytes(), path).split("\n"), 1):
        try:
            found += [read_label(line, path.parent)] if line.strip() else []
        except (DocumentError, OSError, LookupError, TypeError, ValueError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise JobError(
                f"{path}, line {number}: {cause}. A line looks like {EXAMPLE}"
            ) from error
    if not found:
        raise JobError(f"{path} labels no sheet. Each line looks like {EXAMPLE}")
    return found


def read_label(line: str, folder: Path) -> LabelledSheet:
    label = json.loads(line)
    tables, name = [list(map(int, table)) for table in label["tables"]], label.get("sheet")
    sheets = read_tabs(folder / label["file"])
    sheet = next((found.sheet for found in sheets if name in (None, found.name)), None)
    if sheet is None or not len(sheet.rows):
        raise ValueError(f"{label['file']} has no sheet {name!r} with cells in it")
    for table in tables:
        if not within(sheet, table).any():
            raise ValueError(f"the range {table} holds no cell")
    return LabelledSheet(label["file"], label.get("group", label["file"]), sheet, tables)
