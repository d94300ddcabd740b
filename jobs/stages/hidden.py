"""Take a workbook's hidden sheets, rows, columns and cells out of the tables that are written."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tablemill.engine.arrays import Array
from tablemill.engine.file_types import DELIMITED_TYPES
from tablemill.engine.writers.table import TableRecord
from tablemill.jobs.stages.table_records import READING_COLUMNS

REMEDY = "--include-hidden writes them."
# A table that is hidden whole keeps its number, and none of its words.
NOTHING_SHOWN = {
    **dict.fromkeys(["sheet", "sheet_range", "caption", "unit", "lead_in"]),
    **dict.fromkeys(["section_path", "notes"], ()),
}

BLANK_CELL = {"text": "", **dict.fromkeys(READING_COLUMNS)}


class UnmarkedError(ValueError):
    """Nothing says which of a workbook's cells are hidden."""


def check_marked(source: str, tables: Sequence[TableRecord]) -> None:
    """Refuse tables that may hold hidden cells without a mark. A PDF or a csv file has none."""
    is_unmarked = any(table.is_unmarked and table.sheet is not None for table in tables)
    if is_unmarked and not source.lower().endswith(DELIMITED_TYPES):
        raise UnmarkedError(
            "an earlier release read this workbook, and did not note its hidden rows and columns; "
            "do a run on its source first, or give --include-hidden"
        )


def without_hidden(relations: Mapping[str, pa.Table]) -> Mapping[str, pa.Table]:
    """Return `tables` and `cells` as a spreadsheet program shows them. Both must be in order."""
    cells = relations["cells"]
    if "is_hidden" not in cells.column_names:
        cells = cells.append_column("is_hidden", pa.nulls(len(cells), pa.bool_()))
    if cells["is_hidden"].null_count:
        unmarked = cells["table_id"].filter(cells["is_hidden"].is_null()).unique()
        is_unmarked = pc.is_in(relations["tables"]["table_id"], unmarked)
        relations = {
            **relations,
            "tables": relations["tables"].append_column("is_unmarked", is_unmarked),
        }
    if not pc.any(cells["is_hidden"]).as_py():
        return relations
    tables, parts, start = [], [], 0
    counts = pc.value_counts(cells["table_id"]).field("counts").to_pylist()
    for table, count in zip(relations["tables"].to_pylist(), counts, strict=True):
        own, start = cells.slice(start, count), start + count
        if pc.any(own["is_hidden"]).as_py():
            table, own = _shown_part(table, own)
        tables.append(table)
        parts.append(own)
    schema = relations["tables"].schema.append(pa.field("left_out", pa.string()))
    return {"tables": pa.Table.from_pylist(tables, schema), "cells": pa.concat_tables(parts)}


def _shown_part(table: dict[str, Any], cells: pa.Table) -> tuple[dict[str, Any], pa.Table]:
    is_shown = ~cells["is_hidden"].fill_null(False).to_numpy()
    shown_rows, cells = _close_up(cells, "row", table["n_rows"], is_shown)
    shown_cols, cells = _close_up(cells, "col", len(table["widths"]), is_shown)
    cells = cells.filter((pc.field("row_span") > 0) & (pc.field("col_span") > 0))
    is_lone = cells["is_hidden"].fill_null(False)  # its row and its column show
    for name in BLANK_CELL.keys() & cells.column_names:
        cells = _with_column(cells, name, pc.if_else(is_lone, BLANK_CELL[name], cells[name]))
    lack = _describe(shown_rows, shown_cols, pc.sum(is_lone).as_py())
    shown = {
        "n_rows": int(shown_rows.sum()),
        "widths": list(compress(table["widths"], shown_cols)),
        "header_rows": int(shown_rows[: table["header_rows"]].sum()),
        "left_out": f"Table {table['number']} {lack}. {REMEDY}",
    }
    in_order = cells.sort_by([("row", "ascending"), ("col", "ascending")])
    return table | shown | ({} if len(cells) else NOTHING_SHOWN), in_order


def _close_up(cells: pa.Table, axis: str, size: int, is_shown: Array) -> tuple[Array, pa.Table]:
    """Find the rows or columns that show, and number the cells by those alone.

    A merged cell shrinks to its part that shows, and a cell with no such part gets a span of 0.
    """
    starts, spans = cells[axis].to_numpy(), cells[f"{axis}_span"].to_numpy()
    shown = np.zeros(size, bool)
    shown[starts[is_shown & (spans == 1)]] = True
    is_merged = is_shown & (spans > 1)
    for start, span in zip(starts[is_merged], spans[is_merged], strict=True):
        shown[start] |= not shown[start : start + span].any()
    places = np.append(0, np.cumsum(shown)).astype(np.int32)
    renumbered = {axis: places[starts], f"{axis}_span": places[starts + spans] - places[starts]}
    for name, values in renumbered.items():
        cells = _with_column(cells, name, pa.array(values, cells[name].type))
    return shown, cells


def _with_column(cells: pa.Table, name: str, column: pa.Array) -> pa.Table:
    return cells.set_column(cells.column_names.index(name), cells.field(name), column)


def _describe(shown_rows: Array, shown_cols: Array, n_lone: int) -> str:
    if not shown_rows.any():
        return "is left out, as all its cells are hidden"
    counts = {"row": np.sum(~shown_rows), "column": np.sum(~shown_cols), "cell": n_lone}
    parts = (f"{n:,} hidden {noun}{'s' if n > 1 else ''}" for noun, n in counts.items() if n)
    return f"lacks {' and '.join(parts) or 'its hidden cells'}"
