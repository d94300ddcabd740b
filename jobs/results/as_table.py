"""Columns that line up on a terminal, where a Chinese character is two places wide."""

from collections.abc import Container, Iterator, Sequence
from decimal import Decimal

from rich.cells import cell_len

from tablemill.jobs.names import printable
from tablemill.jobs.results.values import Result, as_plain_text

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
    texts = list(map(as_plain_text, column))
    if not all(map(str.isprintable, texts)):
        texts = list(map(printable, texts))
    places = [len(text) if text.isascii() else cell_len(text) for text in texts]
    width = max(places)
    justify = str.ljust if NUMBERS.isdisjoint(map(type, column)) and not to_right else str.rjust
    name, *values = (
        justify(text, width + len(text) - taken) for text, taken in zip(texts, places, strict=True)
    )
    return [name, "-" * width, *values]
