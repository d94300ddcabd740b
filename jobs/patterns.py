"""The regular expressions and date formats of maps and record templates. DuckDB applies them."""

import re

import duckdb

from tablemill import sql
from tablemill.jobs.entries import Entry


def value_group(pattern: str | None) -> int:
    """The part of a match that is the value: the first group, or else all of it."""
    outside_classes = re.sub(r"\\.|\[(?:\\.|[^]])*]", "_", pattern or "")
    return 1 if re.search(r"\((?!\?)|\(\?P?<", outside_classes) else 0


def checked_pattern(entry: Entry) -> str:
    return _tried(entry, "select regexp_matches('', ?)", "a regular expression")


def checked_format(entry: Entry, type_name: str) -> str:
    if type_name != "date":
        entry.refuse(f"only a date has a format, and this column's type is {type_name}.")
    if "%y" not in entry.text().lower():
        entry.refuse("the format needs a year, %Y or %y, as in '%d.%m.%Y'.")
    return _tried(entry, "select try_strptime('', ?)", "a date format")


def _tried(entry: Entry, query: str, what: str) -> str:
    try:
        with sql.connect() as db:
            db.execute(query, [entry.text()]).fetchall()
    except duckdb.Error as error:
        entry.refuse(f"this is not {what}: {str(error).splitlines()[0].partition(': ')[2]}")
    return entry.text()
