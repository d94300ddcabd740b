"""Decide how many of a true table's rows are its header."""

import re

from tablemill.jobs.training.labelling.letters import Table, spell

MAX_HEADER_ROWS = 5
NUMBER = r"[(\[<>≤≥~+-]*(\d[\d,.]*|\.\d+)%?[)\]]?%?"
FIGURE = re.compile(rf"{NUMBER}([±/(\[+-].*\d.*|\(\w\)|[*†‡]+|[a-ekmx×])?|-+%?")
YEAR = re.compile(r"(19|20)\d\d([/-]\d+|\(\w\)|\*+)*")


def count_header_rows(table: Table) -> int:
    if table.get("header_rows", 0) > 0:
        return int(table["header_rows"])
    cells = [cell for cell in table["cells"] if cell["text"].strip()]
    if not cells:
        return 0
    return rows_above_figures(cells) or rows_under_spans(cells)


def is_figure(text: str) -> bool:
    text = re.sub("[$€£¥]", "", spell(text))
    return bool(FIGURE.fullmatch(text)) and not YEAR.fullmatch(text)


def rows_above_figures(cells: list[Table]) -> int:
    """Count the rows of headings over the first figure; 0 if they may be records instead."""
    right = [cell for cell in cells if cell["col"]]
    first = min((cell["row"] for cell in right if is_figure(cell["text"])), default=0)
    n_rows: int = max((cell["row"] + 1 for cell in right if cell["row"] < first), default=0)
    rows = [[cell for cell in cells if cell["row"] == row] for row in range(n_rows)]
    # Headings leave the corner empty or span columns. Two plain rows with labels are records.
    n_plain = sum(
        len(row) > 1
        and any(cell["col"] == 0 for cell in row)
        and all(cell.get("col_span", 1) == cell.get("row_span", 1) == 1 for cell in row)
        for row in rows
    )
    n_figures = sum(is_figure(cell["text"]) for cell in right)
    is_numeric = n_figures > 0.6 * sum(cell["row"] >= n_rows for cell in right)
    is_heading = n_plain <= 1 or (is_numeric and n_rows <= 3)
    return n_rows if is_heading and sum(map(bool, rows)) <= MAX_HEADER_ROWS else 0


def rows_under_spans(cells: list[Table]) -> int:
    """Count the first row, the rows that it spans, and the rows that divide its column spans."""
    first: int = min(cell["row"] for cell in cells)
    last: int = max(cell["row"] for cell in cells)
    end = first + 1
    for cell in sorted(cells, key=lambda cell: cell["row"]):
        if cell["row"] >= end:
            break
        below = cell["row"] + cell.get("row_span", 1)
        columns = range(cell["col"], cell["col"] + cell.get("col_span", 1))
        under = [c for c in cells if c["row"] == below and c["col"] in columns]
        is_divided = len(under) > 1 and (
            cell["col"] or not any(is_figure(c["text"]) for c in under)
        )
        end = max(end, below + bool(is_divided))
    return end if end <= min(last, first + MAX_HEADER_ROWS) else first + 1
