"""One array of objects, a row to a line."""

from collections.abc import Iterator

from tablemill.jobs.results.values import Result, as_json, distinct


def json_lines(result: Result) -> Iterator[str]:
    keys, separator = distinct(result.columns), "\n"
    yield "["
    for row in result.rows:
        yield separator + as_json(dict(zip(keys, row, strict=True)))
        separator = ",\n"
    yield "\n]\n"
