"""CSV in which a document's text never becomes a spreadsheet's formula."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain

from tablemill.jobs.results.values import Result, as_plain_text

FORMULA = re.compile(r"\s*[-+=@]|[\t\r]")
SIGNED_NUMBER = re.compile(r"[-+][\d.,]*%?|-+")  # or the dashes that stand for none


def csv_lines(result: Result) -> Iterator[str]:
    return map(_line, chain([result.columns], result.rows))


def _line(row: Sequence[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_field, row))
    return line.getvalue().removesuffix("\r\n") + "\n"


def _field(value: object) -> str:
    if isinstance(value, str) and FORMULA.match(value) and not SIGNED_NUMBER.fullmatch(value):
        return f"'{value}"
    return as_plain_text(value)
