"""One array of objects, a row to a line."""

from collections.abc import Iterator, Sequence

from tablemill.jobs.results.values import Result, as_json


def json_lines(result: Result) -> Iterator[str]:
    keys, separator = _distinct(result.columns), "\n"
    yield "["
    for row in result.rows:
        yield separator + as_json(dict(zip(keys, row, strict=True)))
        separator = ",\n"
    yield "\n]\n"


def _distinct(names: Sequence[str]) -> list[str]:
    """A repeated key would hide a column from whoever parses the object."""
    keys: list[str] = []
    for name in names:
        key, repeat = name, 0
        while key in keys or (repeat and key in names):
            repeat += 1
            key = f"{name}_{repeat}"
        keys.append(key)
    return keys
