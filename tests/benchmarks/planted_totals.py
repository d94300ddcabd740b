"""Count the tables with a `wrong_total`, and how many planted errors raise one.

    python -m tests.benchmarks.planted_totals CORPUS

Each table of CORPUS/*.pdf that has a sum that holds gets one error: a digit is changed in the total
or in one of its items. A sum holds if a total equals two or more figures just above it. The figures
are given apart for every other document, in the order of their names.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from tablemill.engine.pdf.extraction import extract_pages
from tablemill.engine.pdf.readers import open_pdf
from tablemill.jobs.stages import interpret
from tablemill.jobs.stages.derive import derive
from tablemill.jobs.stages.relations import to_arrow
from tablemill.jobs.stages.steps import StepRunner

Cell = dict[str, Any]
Relations = Mapping[str, pa.Table]

INPUTS = ("grid_cells", "grid_tables", "sheet_tables", "nearby_lines", "extra_lines", "sheet_lines")
CHECKS = (*interpret.CELL_STEPS, *interpret.TOTAL_STEPS)


def sums_that_hold(column: list[Cell]) -> Iterator[list[Cell]]:
    """Yield each total with its items, the total last."""
    for end, total in enumerate(column):
        if total["row_kind"].endswith("total"):
            runs = (column[start:end] for start in reversed(range(end - 1)))
            for items in runs:
                if sum(item["value"] for item in items) == total["value"]:
                    yield [*items, total]
                    break


def misprint(text: str, dice: random.Random) -> str:
    """Change a digit other than the last, in which rounding could hide the change."""
    place = dice.choice([place for place, sign in enumerate(text) if sign.isdigit()][:-1])
    return text[:place] + dice.choice("123456789".replace(text[place], "")) + text[place + 1 :]


def plant(cells: pa.Table, dice: random.Random) -> dict[tuple[str, int, int], tuple[str, int]]:
    """Map one cell of each table to its new text and the row of its total."""
    columns, choices = defaultdict(list), defaultdict(list)
    for cell in cells.select(["table_id", "row", "col", "row_kind", "text", "value"]).to_pylist():
        if cell["value"] and cell["col"]:
            columns[cell["table_id"], cell["col"]].append(cell)
    for (table_id, _), column in columns.items():
        for *items, total in sums_that_hold(column):
            cell = dice.choice([total, dice.choice(items)])
            if sum(map(str.isdigit, cell["text"])) > 1:
                choices[table_id].append((cell, total["row"]))
    return {
        (cell["table_id"], cell["row"], cell["col"]): (misprint(cell["text"], dice), total_row)
        for cell, total_row in map(dice.choice, choices.values())
    }


def wrong_totals(relations: Relations, texts: Mapping[tuple[str, int, int], str]) -> set[Any]:
    """Check the totals again with some texts changed, and return the places of the wrong ones."""
    cells = relations["grid_cells"]
    places = zip(*(cells[name].to_pylist() for name in ("table_id", "row", "col")), strict=True)
    changed = pa.array(map(texts.get, places, cells["text"].to_pylist()))
    cells = cells.set_column(cells.column_names.index("text"), "text", changed)
    with StepRunner({**{name: relations[name] for name in INPUTS}, "grid_cells": cells}) as runner:
        runner.build(CHECKS)
        return set(runner.db.sql("select table_id, row, col from wrong_totals").fetchall())


def report(relations: Relations) -> None:
    planted = plant(relations["cells"], random.Random(0))
    alarms = wrong_totals(relations, {})
    raised = wrong_totals(relations, {place: text for place, (text, _) in planted.items()}) - alarms
    columns = {(table, col) for table, _, col in raised}
    found = {table for table, _, col in planted if (table, col) in columns}
    owners = relations["tables"].select(["table_id", "doc_id"]).to_pylist()
    documents = sorted({table["doc_id"] for table in owners})
    for name, half in (("1st, 3rd, ...", documents[::2]), ("2nd, 4th, ...", documents[1::2])):
        tables = {table["table_id"] for table in owners if table["doc_id"] in half}
        n_alarms = len(tables & {table for table, _, _ in alarms})
        n_planted = len(tables & {table for table, _, _ in planted})
        print(
            f"{name}: wrong_total in {n_alarms} of {len(tables):,} tables; "
            f"{len(tables & found)} of {n_planted} planted errors found"
        )


def main(corpus: Path) -> None:
    parts = []
    for path in sorted(corpus.glob("*.pdf")):
        with open_pdf(path, "pdfium") as pdf:
            parts.append((path.stem, extract_pages(pdf, range(1, pdf.n_pages + 1), "all")))
    report(derive(to_arrow(parts), keep=("tables", "cells", *INPUTS)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
