"""A table's cells, each listed once, as rows in which a merged cell is in every place it covers."""

from collections.abc import Iterable
from typing import Any, TypeVar

# It begins with row, col, row_span and col_span.
Placed = TypeVar("Placed", bound=tuple[Any, ...])


def spread(cells: Iterable[Placed], n_rows: int, n_cols: int) -> list[list[Placed]]:
    grid: list[list[Any]] = [[None] * n_cols for _ in range(n_rows)]
    for cell in cells:
        row, col, row_span, col_span = cell[:4]
        if row_span == 1 == col_span:
            grid[row][col] = cell
            continue
        for places in grid[row : row + row_span]:
            places[col : col + col_span] = [cell] * col_span
    return grid
