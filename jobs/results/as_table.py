"""Columns that line up on a terminal, where a Chinese character is two places wide."""

from collections.abc import Container, Iterator, Sequence
from decimal import Decimal
from operator import sub

from rich.cells import cell_len

from tablemill.jobs.names import printable
from tablemill.jobs.results.values import PLAIN_SPELLERS, Result

GUTTER = "  "
NUMBERS = {int, float, Decimal}


def table_lines(result: Result, to_right: Container[int] = ()) -> Iterator[str]:
    """Numbers stand to the right, and so do the columns in `to_right`."""
    rows = [result.columns, *result.rows]
    columns = [
        _padded(column, col in to_right) for col, column in enumerate(zip(*rows, strict=True))
    ]
    for line in zip(*columns, strict=True):
        yield GUTTER.join(line).rstrip() + "\n"


def _padded(column: Sequence[object], to_right: bool) -> list[str]:
    """The name, a rule and the values, all of one width."""
    texts = [PLAIN_SPELLERS[type(value)](value) for value in column]
    if not all(map(str.isprintable, texts)):
        texts = list(map(printable, texts))
    justify = str.ljust if NUMBERS.isdisjoint(map(type, column)) and not to_right else str.rjust
    # How many more characters each text has than places; below 0 for Chinese.
    spares = [0 if text.isascii() else len(text) - cell_len(text) for text in texts]
    width = max(map(sub, map(len, texts), spares))
    name, *values = map(justify, texts, [width + spare for spare in spares])
    return [name, "-" * width, *values]
