"""Write tables.json, the list of one document's tables."""

import json
from collections.abc import Mapping, Sequence

from tablemill.engine.writers.table import TableRecord

PREVIEW_COLUMNS = 5

as_json = json.JSONEncoder(ensure_ascii=False).encode


def write_tables_json(
    source_name: str,
    tables: Sequence[TableRecord],
    files: Sequence[str | None],
    notes: Mapping[int, str] | None = None,
) -> bytes:
    """List the tables of one source.

    `files` holds each table's path relative to tables.json, or None where it has no file.
    `notes` says, by a table's number, why a file or a part of the table is missing.
    """
    noted = {number: {"note": note} for number, note in (notes or {}).items()}
    entries = (
        _entry(table, file) | noted.get(table.number, {})
        for table, file in zip(tables, files, strict=True)
    )
    # A table to a line: asked to indent, json gives up its C encoder.
    listing = ",".join(f"\n    {as_json(entry)}" for entry in entries)
    listing += "\n  " if tables else ""
    text = (
        f'{{\n  "pdf_file": {as_json(source_name)},\n  "total_tables": {len(tables)},\n'
        f'  "tables": [{listing}]\n}}\n'
    )
    # A file name that is not UTF-8 holds lone surrogates, which JSON can carry only as escapes.
    return text.encode(errors="backslashreplace")


def _entry(table: TableRecord, file: str | None) -> dict[str, object]:
    place = {"sheet": table.sheet, "sheet_range": table.sheet_range} if table.sheet_range else {}
    return {
        "id": table.number,
        "file": file,
        "pages": list(table.pages),
        **place,
        "rows": table.n_rows,
        "cols": table.n_cols,
        "cross_page": len(table.pages) > 1,
        "preview": _preview(table),
        "section_path": table.section_path or [],
        "lead_in": table.lead_in,
        "notes": table.notes or [],
    }


def _preview(table: TableRecord) -> list[str]:
    """List the first texts of the first row. A column that a merge covers is empty."""
    texts = {cell.col: cell.text for cell in table.cells[:PREVIEW_COLUMNS] if cell.row == 0}
    return [texts.get(col, "") for col in range(min(table.n_cols, PREVIEW_COLUMNS))]
