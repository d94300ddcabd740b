"""The depth of a statement's rows, its sections, and the indents of its lines."""

from typing import Any

import pytest

from tests.drawing import LEFT, Pen, Shard
from tests.drawing.unruled import unruled

STEP = 12  # points of indent for each level
HEADER = ["Item", "2024", "2023"]
BODY = [  # each row with its depth
    (0, ["Assets", "", ""]),
    (1, ["Cash and deposits", "1,204", "987"]),
    (1, ["Receivables", "", ""]),
    (2, ["Trade", "15,330", "14,018"]),
    (2, ["Other parties", "42", "310"]),
    (0, ["Total assets", "16,576", "15,315"]),
    (0, ["Liabilities", "", ""]),
    (1, ["Bank loans", "8,761", "9,004"]),
    (1, ["Tax", "455", "61"]),
    (0, ["Total liabilities", "9,216", "9,065"]),
]


@Shard().add
def statement(pen: Pen) -> None:
    y = unruled(pen, [HEADER], (LEFT, -400, -500), 160, bold_rows=1)[-1]
    pen.line(LEFT, y, 500, y)
    for depth, row in BODY:
        y = unruled(pen, [row], (LEFT + STEP * depth, -400, -500), y)[-1]


def column(col: int) -> list[dict[str, Any]]:
    """Its cells below the header, from the top."""
    cells = [cell for cell in statement.rows_of("fragment_cells") if cell["col"] == col]
    return sorted(cells, key=lambda cell: cell["row"])[1:]


def indents(col: int) -> dict[str, float]:
    ids = {cell["cell_id"] for cell in column(col)}
    lines = statement.rows_of("cell_lines")
    return {line["text"]: line["indent"] for line in lines if line["cell_id"] in ids}


def test_a_row_is_as_deep_as_its_label_is_indented() -> None:
    assert [cell["depth"] for cell in column(0)] == [depth for depth, _ in BODY]


def test_a_label_without_figures_opens_a_section() -> None:
    assert [cell["is_section"] for cell in column(0)] == [not row[1] for _, row in BODY]


def test_an_indent_is_measured_from_the_leftmost_label() -> None:
    assert indents(0) == pytest.approx({row[0]: STEP * depth for depth, row in BODY}, abs=0.5)


def test_figures_that_are_set_flush_right_have_no_indent() -> None:
    assert indents(1) == {row[1]: 0 for _, row in BODY if row[1]}
