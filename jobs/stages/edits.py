"""Apply the corrections that name a table: cells, merges, headers, units, drops and checks.

Each is applied just after the step that it overrules, so all that follows is worked out from it.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from tablemill import sql
from tablemill.jobs.corrections import HASH_DIGITS, Action, Correction
from tablemill.jobs.stages.steps import Revision, Step

Cell = dict[str, Any]

RESULT_COLUMNS = ["row", "col", "row_span", "col_span", "text"]
# What a cell loses with its text, or when its text becomes that of several.
UNREAD = dict.fromkeys(["runs", "stored_text", "stored_value", "stored_unit", "stored_date"]) | {
    "is_typed": False
}


class Edit(NamedTuple):
    """A correction, with the table that it was found to be about."""

    doc_id: str
    correction: Correction
    table_id: int
    n_rows: int
    n_cols: int


class TableEdits:
    """Applies a shard's corrections of tables, and keeps in `misses` why any could not be."""

    def __init__(self, corrections: Mapping[str, Sequence[Correction]]) -> None:
        self._corrections = {
            doc_id: own for doc_id, own in corrections.items() if any(each.table for each in own)
        }
        self._edits: list[Edit] = []
        self.misses: dict[tuple[str, Correction], str] = {}

    def __bool__(self) -> bool:
        return bool(self._corrections)

    def among(self, steps: Sequence[Step], number_of: Callable[[str], int]) -> list[Step]:
        """Add the edits to the stages' steps. Those know a document by `number_of` its id."""
        grids = ("grid_tables", "grid_cells")
        after: dict[Step, Revision] = {
            "assemble/grid_cells": Revision(grids, partial(self._edit_cells, number_of)),
            "interpret/headers": Revision(("headers",), self._set_headers),
            "interpret/units": Revision(("units", "headers"), self._set_units),
            "interpret/fact_texts": Revision(("fact_texts",), self._add_unit_texts),
            "interpret/table_units": Revision(("table_units", "stated_units"), self._set_scales),
        }
        return [each for step in steps for each in (step, after.get(step)) if each]

    def finish(self, derived: dict[str, pa.Table]) -> dict[str, pa.Table]:
        """Mark the checked tables, and leave out the dropped ones. The rest keep their numbers."""
        tables, cells = derived["tables"], derived["cells"]
        is_checked = tables["is_checked"].to_pylist()
        for edit in self._of(Action.CHECKED):
            own = pc.field("table_id") == edit.table_id
            if result_of(tables.filter(own), cells.filter(own)) == edit.correction.result:
                is_checked[pc.index(tables["table_id"], edit.table_id).as_py()] = True
        place = tables.column_names.index("is_checked")
        derived["tables"] = tables.set_column(place, "is_checked", pa.array(is_checked, pa.bool_()))
        if dropped := [edit.table_id for edit in self._of(Action.DROP)]:
            for name, rows in derived.items():
                if "table_id" in rows.column_names:
                    derived[name] = rows.filter(~pc.field("table_id").isin(dropped))
        return derived

    def _of(self, action: Action) -> list[Edit]:
        return [edit for edit in self._edits if edit.correction.action is action]

    def _miss(self, doc_id: str, found: Correction, reason: str) -> None:
        if found.action is not Action.CHECKED:  # which is meant to lapse
            self.misses[doc_id, found] = reason

    def _edit_cells(self, number_of: Callable[[str], int], db: DuckDBPyConnection) -> None:
        for doc_id, own in self._corrections.items():
            self._edits += self._locate(db, doc_id, number_of(doc_id), own)
        # A text may have been corrected before its cell was merged, or after.
        waiting = [edit for edit in self._of(Action.CELL) if not _set_text(db, edit)]
        merges = self._of(Action.MERGE)
        for edit in sorted(merges, key=lambda e: e.correction.row_span * e.correction.col_span):
            if reason := _merge(db, edit):
                self._miss(edit.doc_id, edit.correction, reason)
        for edit in waiting:
            if not _set_text(db, edit):
                self._miss(edit.doc_id, edit.correction, "no cell there has the text in `was`")
        for edit in self._of(Action.HEADER):
            if reason := _header_fault(db, edit):
                self._miss(edit.doc_id, edit.correction, reason)
                self._edits.remove(edit)

    def _locate(
        self, db: DuckDBPyConnection, doc_id: str, key: int, corrections: Sequence[Correction]
    ) -> Iterator[Edit]:
        """Find each entry's table by its `start`, or by its number where that cannot have moved."""
        listed = "select number, pages, table_id, n_rows, n_cols from grid_tables where doc_id = ?"
        tables = {number: rest for number, *rest in db.execute(listed, [key]).fetchall()}
        starts = {found.start for found in corrections if found.start}
        numbers = {start: table_at(db, key, start, "grid_") for start in starts}
        corrected_pages = [found.page for found in corrections if found.page]
        for found in filter(lambda found: found.table, corrections):
            number = numbers[found.start] if found.start else found.table
            if number not in tables:
                self._miss(doc_id, found, "that table is gone, or is now part of another")
                continue
            pages, table_id, *size = tables[number]
            if not found.start and pages and any(page <= pages[0] for page in corrected_pages):
                line = f"start = {start_of(db, table_id, 'grid_')}"
                advice = f"If you mean the one that is now number {number}, add `{line}`"
                self._miss(doc_id, found, f"other corrections renumber the tables. {advice}")
            else:
                yield Edit(doc_id, found, table_id, *size)

    def _set_headers(self, db: DuckDBPyConnection) -> None:
        for edit in self._of(Action.HEADER):
            values = [edit.correction.rows, edit.table_id]
            db.execute("update headers set header_rows = ? where table_id = ?", values)

    def _set_units(self, db: DuckDBPyConnection) -> None:
        for edit in self._of(Action.UNIT):
            db.execute("delete from units where table_id = ?", [edit.table_id])
            db.execute(sql.text("edits/add_unit"), [edit.correction.text, edit.table_id])

    def _add_unit_texts(self, db: DuckDBPyConnection) -> None:
        for edit in self._of(Action.UNIT):
            new = "select '(' || ? || ')' except from fact_texts"
            db.execute(f"insert into fact_texts {new}", [edit.correction.text])

    def _set_scales(self, db: DuckDBPyConnection) -> None:
        for edit in self._of(Action.UNIT):
            values = {"text": edit.correction.text, "table_id": edit.table_id}
            db.execute(sql.text("edits/set_scale"), values)


def table_at(
    db: DuckDBPyConnection, doc_id: object, start: Sequence[float], prefix: str = ""
) -> int | None:
    """Return the number that the table with this `start` now has, if there is one."""
    names = {"tables": f"{prefix}tables", "cells": f"{prefix}cells", "doc_id": doc_id}
    point = dict(zip(("page", "x", "y"), start, strict=True))
    found = db.execute(sql.text("edits/table_at"), names | point).fetchall()
    return found[0][0] if found else None


def start_of(db: DuckDBPyConnection, table_id: object, prefix: str = "") -> list[float] | None:
    """Return a table's `start`. A sheet's table has none, as nothing renumbers it."""
    values = {"cells": f"{prefix}cells", "table_id": table_id}
    found = db.execute(sql.text("edits/start"), values).fetchall()
    return list(found[0]) if found else None


def result_of(table: pa.Table, cells: pa.Table) -> str:
    """Digest what a person checks in one table: its cells, its header and its unit."""
    ordered = cells.select(RESULT_COLUMNS).sort_by([("row", "ascending"), ("col", "ascending")])
    facts = [table.select(["header_rows", "unit"]).to_pydict(), ordered.to_pydict()]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:HASH_DIGITS]


def _set_text(db: DuckDBPyConnection, edit: Edit) -> bool:
    values = {key: getattr(edit.correction, key) for key in ("row", "col", "was", "text")}
    changed = db.execute(sql.text("edits/set_text"), values | {"table_id": edit.table_id})
    return changed.fetchall() != [(0,)]


def _header_fault(db: DuckDBPyConnection, edit: Edit) -> str | None:
    rows = edit.correction.rows
    [(most,)] = db.execute("select least(max_header_rows(), ?)", [edit.n_rows - 1]).fetchall()
    if rows > most:
        return f"at most {most} of its rows can be its header"
    cut = "from grid_cells where table_id = $1 and row < $2 and row + row_span > $2"
    if db.execute(cut, [edit.table_id, rows]).fetchall():
        return "a merged cell would lie half in the header; part it first"
    return None


def _merge(db: DuckDBPyConnection, edit: Edit) -> str | None:
    """Part every cell that reaches into a block, and make the block one. Returns any obstacle."""
    found = edit.correction
    block = {key: getattr(found, key) for key in ("row", "col", "row_span", "col_span")}
    if found.row + found.row_span > edit.n_rows or found.col + found.col_span > edit.n_cols:
        return "it reaches outside the table"
    values = block | {"table_id": edit.table_id}
    old = db.sql(sql.text("edits/overlapping"), params=values).to_arrow_table()
    slots = {(part["row"], part["col"]): part for cell in old.to_pylist() for part in _parted(cell)}
    inside = [slots.pop(place) for place in _places(block)]
    if len({cell["is_hidden"] for cell in inside}) > 1:
        return "it would merge hidden cells with shown ones"
    new = pa.Table.from_pylist([_joined(inside) | block, *slots.values()], old.schema)
    db.register("old_cells", old)
    db.register("new_cells", new)
    db.execute(sql.text("edits/replace_cells"))
    return None


def _places(cell: Cell) -> Iterator[tuple[int, int]]:
    rows = range(cell["row"], cell["row"] + cell["row_span"])
    return product(rows, range(cell["col"], cell["col"] + cell["col_span"]))


def _parted(cell: Cell) -> Iterator[Cell]:
    """Yield a cell for each slot of one. The first keeps the text."""
    for nth, (row, col) in enumerate(_places(cell)):
        slot = {"row": row, "col": col, "row_span": 1, "col_span": 1, "is_corrected": True}
        yield cell | slot | (UNREAD | {"text": "", "raw_text": ""} if nth else {})


def _joined(cells: Sequence[Cell]) -> Cell:
    """Make one cell with the text of all. Each stays on a line of its own, so no figures fuse."""
    filled = [cell for cell in cells if cell["text"]]
    joined = dict((filled or cells)[0])
    if len(filled) > 1:
        joined |= UNREAD | {
            key: "\n".join(cell[key] for cell in filled) for key in ("text", "raw_text")
        }
    if boxes := [cell["bbox"] for cell in cells if cell["bbox"] and cell["page"] == joined["page"]]:
        x0, y0, x1, y1 = zip(*boxes, strict=True)
        joined["bbox"] = [min(x0), min(y0), max(x1), max(y1)]
    return joined
