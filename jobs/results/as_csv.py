"""CSV in which a document's text never becomes a spreadsheet's formula."""

from collections.abc import Iterator
from itertools import chain

from tablemill.engine.writers.csv import csv_field, csv_line
from tablemill.jobs.results.values import PLAIN_SPELLERS, Result, as_json

# Numbers and truths need neither quotes nor disarming.
SPELLERS = PLAIN_SPELLERS | {
    str: csv_field,
    list: lambda values: csv_field(as_json(values)),
    dict: lambda pairs: csv_field(as_json(pairs)),
}


def csv_lines(result: Result) -> Iterator[str]:
    for row in chain([result.columns], result.rows):
        yield csv_line([SPELLERS[type(value)](value) for value in row])
