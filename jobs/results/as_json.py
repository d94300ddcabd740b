"""One array of objects, a row to a line."""

from collections.abc import Iterator
from operator import add

from tablemill.jobs.results.values import Result, as_json, distinct


def json_lines(result: Result) -> Iterator[str]:
    keys, separator = [f"{as_json(key)}: " for key in distinct(result.columns)], "\n"
    yield "["
    for row in result.rows:
        yield f"{separator}{{{', '.join(map(add, keys, map(as_json, row)))}}}"
        separator = ",\n"
    yield "\n]\n"
