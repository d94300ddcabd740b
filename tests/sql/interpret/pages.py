"""Shorthand for drawing one table, with any lines beside it."""

from collections.abc import Sequence

from tests.drawing.pen import LEADING, LEFT, Pen, Rows
from tests.drawing.shard import Document, Shard

TABLE_TOP = 200


def add_table(
    shard: Shard, grid: str, above: Sequence[str] = (), below: Sequence[str] = ()
) -> Document:
    """The grid is written as `a|b / c|d`."""

    def draw(pen: Pen) -> None:
        for distance, line in enumerate(reversed(above)):
            pen.text(LEFT, TABLE_TOP - 6 - distance * LEADING, line)
        bottom = pen.table(rows_of(grid), top=TABLE_TOP)
        for distance, line in enumerate(below, 1):
            pen.text(LEFT, bottom + distance * LEADING, line)

    return shard.add(draw)


def rows_of(grid: str) -> Rows:
    return [row.split("|") for row in grid.split(" / ")]
