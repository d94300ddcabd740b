"""tables.json: the list of one document's tables."""

import json
from collections.abc import Sequence

from tablemill.engine.writers.table import Table

PREVIEW_COLUMNS = 5


def write_tables_json(
    source_name: str, tables: Sequence[Table], files: Sequence[str | None]
) -> bytes:
    """`files` holds each table's path relative to tables.json, or None where it has no file."""
    manifest = {
        "pdf_file": source_name,
        "total_tables": len(tables),
        "tables": [_entry(table, file) for table, file in zip(tables, files, strict=True)],
    }
    text = json.dumps(manifest, ensure_ascii=False, indent=2) + "\n"
    # A file name that is not UTF-8 holds lone surrogates, which JSON can carry only as escapes.
    return text.encode(errors="backslashreplace")


def _entry(table: Table, file: str | None) -> dict[str, object]:
    return {
        "id": table.number,
        "file": file,
        "pages": list(table.pages),
        "rows": table.n_rows,
        "cols": table.n_cols,
        "cross_page": len(table.pages) > 1,
        "preview": _preview(table),
    }


def _preview(table: Table) -> list[str]:
    """The first row's first columns; a column that a merge covers is empty."""
    texts = {cell.col: cell.text for cell in table.cells[:PREVIEW_COLUMNS] if cell.row == 0}
    return [texts.get(col, "") for col in range(min(table.n_cols, PREVIEW_COLUMNS))]
