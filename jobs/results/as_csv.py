"""CSV in which a document's text never becomes a spreadsheet's formula."""

from collections.abc import Iterator
from itertools import chain

from tablemill.engine.writers.csv import csv_line, defused
from tablemill.jobs.results.values import Result, as_plain_text


def csv_lines(result: Result) -> Iterator[str]:
    return (csv_line(list(map(_field, row))) for row in chain([result.columns], result.rows))


def _field(value: object) -> str:
    return defused(value) if isinstance(value, str) else as_plain_text(value)
