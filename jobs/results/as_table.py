"""Columns that line up on a terminal, where a Chinese character is two places wide."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from tablemill.jobs.names import printable
from tablemill.jobs.results.values import Result, as_plain_text, is_number

GUTTER = "  "


def table_lines(result: Result) -> Iterator[str]:
    rows = [result.columns, *result.rows]
    columns = [_padded(column) for column in zip(*rows, strict=True)]
    for line in zip(*columns, strict=True):
        yield GUTTER.join(line).rstrip() + "\n"


def _padded(column: Sequence[object]) -> list[str]:
    """The name, a rule and the values, all of one width. Numbers stand to the right."""
    name, *texts = [printable(as_plain_text(value)) for value in column]
    width = max(map(cell_len, [name, *texts]))
    justify = str.rjust if any(map(is_number, column)) else str.ljust
    return [
        justify(text, width + len(text) - cell_len(text)) for text in [name, "-" * width, *texts]
    ]
