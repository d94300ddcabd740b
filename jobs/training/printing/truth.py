"""Turn the drafts of a printed document into its truth.

A `Draft` is the table model of all three printers. Its texts mark a superscript as `^a` or
`^{ab}`, and a subscript as `_{ab}`. Each printer puts named destinations at the ends of a table,
so that the PDF itself says which pages the table fell on.
"""

import ctypes
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from tablemill.jobs.training.pages.draft import Draft, DraftCell

SCRIPT = re.compile(r"([_^])\{([^}]*)\}|\^(\S)")
DESTINATION = re.compile(r"table(\d+)at\d+")
BULLET = re.compile(r"(?:[•–-]|\d+[.)]) ")


class Manuscript(NamedTuple):
    """The file that a program is to print, and the tables in it."""

    source: bytes
    drafts: list[Draft]


def runs(text: str) -> Iterator[tuple[str, str]]:
    """Split a text into its runs, each after its mark: "^", "_" or none."""
    start = 0
    for script in SCRIPT.finditer(text):
        if script.start() > start:
            yield "", text[start : script.start()]
        yield script[1] or "^", script[2] or script[3]
        start = script.end()
    if start < len(text):
        yield "", text[start:]


def plain(text: str) -> str:
    lines = "".join(run for _, run in runs(text)).split("\n")
    return "\n".join(" ".join(line.split()) for line in lines)


def grid_of(draft: Draft) -> list[list[DraftCell]]:
    """Give each position the cell that covers it, or an empty one."""
    columns = range(len(draft.columns))
    grid = [[DraftCell("", row, col) for col in columns] for row in range(len(draft.roles))]
    for cell in draft.cells:
        for row in grid[cell.row : cell.row + cell.row_span]:
            row[cell.col : cell.col + cell.col_span] = [cell] * cell.col_span
    return grid


def header_rows(draft: Draft) -> int:
    return next((row for row, role in enumerate(draft.roles) if role != "header"), 0)


def is_printable(draft: Draft) -> bool:
    """Refuse a draft with a row or column in which no text starts: no reader could find it."""
    filled = [cell for cell in draft.cells if cell.text.strip()]
    rows, columns = {cell.row for cell in filled}, {cell.col for cell in filled}
    return len(rows) == len(draft.roles) and len(columns) == len(draft.columns)


def table_truth(draft: Draft, pages: list[int]) -> dict[str, Any]:
    cells = dict.fromkeys(cell for row in grid_of(draft) for cell in row)
    return {
        "pages": pages,
        "n_rows": len(draft.roles),
        "n_cols": len(draft.columns),
        "header_rows": header_rows(draft),
        "cells": [
            {
                "row": cell.row,
                "col": cell.col,
                "row_span": cell.row_span,
                "col_span": cell.col_span,
                "text": plain(cell.text),
            }
            for cell in cells
        ],
    }


def destination(table: int, place: int) -> str:
    return f"table{table}at{place}"


def pages_of_tables(path: Path) -> dict[int, list[int]]:
    found = defaultdict(list)
    with pypdfium2.PdfDocument(path) as pdf:
        for index in range(raw.FPDF_CountNamedDests(pdf)):
            name, size = ctypes.create_string_buffer(256), ctypes.c_long(256)
            place = raw.FPDF_GetNamedDest(pdf, index, name, size)
            if match := DESTINATION.match(name.raw.decode("utf-16-le")):
                found[int(match[1])].append(raw.FPDFDest_GetDestPageIndex(pdf, place) + 1)
    return {table: list(range(min(pages), max(pages) + 1)) for table, pages in found.items()}


def document_truth(drafts: list[Draft], path: Path) -> dict[str, Any]:
    pages = pages_of_tables(path)
    if lost := [number + 1 for number in range(len(drafts)) if number not in pages]:
        raise ValueError(f"{path} does not mark the pages of tables {lost}. Try another seed.")
    tables = [table_truth(draft, pages[number]) for number, draft in enumerate(drafts)]
    return {"tables": sorted(tables, key=lambda table: table["pages"])}
