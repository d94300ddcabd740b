"""Columns that line up on a terminal, where a Chinese character is two places wide."""

from collections.abc import Container, Iterator, Sequence

from rich.cells import cell_len

from tablemill.jobs.names import printable
from tablemill.jobs.results.values import Result, as_plain_text, is_number

GUTTER = "  "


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
    name, *texts = [printable(as_plain_text(value)) for value in column]
    width = max(map(cell_len, [name, *texts]))
    justify = str.rjust if to_right or any(map(is_number, column)) else str.ljust
    return [
        justify(text, width + len(text) - cell_len(text)) for text in [name, "-" * width, *texts]
    ]
