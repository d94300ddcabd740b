"""A query's result as text: a table for a terminal, CSV or JSON."""

from collections.abc import Callable, Iterator

from tablemill.jobs.results.as_csv import csv_lines
from tablemill.jobs.results.as_json import json_lines
from tablemill.jobs.results.as_table import table_lines
from tablemill.jobs.results.values import Result

RENDERERS: dict[str, Callable[[Result], Iterator[str]]] = {
    "table": table_lines,
    "csv": csv_lines,
    "json": json_lines,
}
