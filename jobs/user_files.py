"""Handle the names of a user's files, and read the files that users write by hand.

Those are queries, maps, record templates, corrections and passwords. A mistake in one is reported
with its place.
"""

import json
import os
import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from typing import Any, NoReturn, Self

from tablemill.jobs.errors import JobError

MAX_NAME_BYTES = 255

LINE_ENDS = re.compile(r"\r\n?")
MAX_QUOTED = 100  # characters of a faulty line

SQL_TYPES = {"text": "varchar", "number": "decimal(38, 10)", "integer": "bigint", "date": "date"}


def as_text(path: str | os.PathLike[str]) -> str:
    """Turn any path into valid Unicode. A byte that is not UTF-8 is spelled out, as in `\\xff`."""
    return os.fsencode(path).decode(errors="backslashreplace")


def clipped(name: str, n_bytes: int = MAX_NAME_BYTES) -> str:
    return name.encode()[:n_bytes].decode(errors="ignore")


def unicode_text(content: bytes, name: object) -> str:
    try:
        text = content.decode(json.detect_encoding(content))  # UTF-8, -16 or -32, BOM or not
    except UnicodeDecodeError:
        # The original error holds the file's bytes, which may be passwords.
        raise JobError(f"{name} is not Unicode text. Save it as UTF-8.") from None
    return LINE_ENDS.sub("\n", text)


def parsed_toml(text: str, name: object) -> dict[str, Any]:
    """Parse TOML.

    A faulty line is quoted, which shows what an editor hides, such as a no-break space.
    """
    try:
        # Without a last newline, a mistake in the last line would have no line number.
        return tomllib.loads(text + "\n")
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"\(at line (\d+)", str(error))
        line = f"{text}\n".split("\n")[int(place[1]) - 1][:MAX_QUOTED] if place else None
        remedy = f"Correct {line!r}" if line else "Close what is left open"
        raise JobError(f"{name} is not valid TOML: {error}. {remedy}.") from error


def read_passwords(path: Path | None) -> list[str]:
    """Read one password from each line.

    A space at either end may be part of a password or a slip, so both forms are tried.
    """
    if path is None:
        return []
    if not path.is_file():
        raise JobError(f"The password file {path} is not a file. Name a plain text file.")
    lines = unicode_text(path.read_bytes(), f"The password file {path}").split("\n")
    return list(dict.fromkeys(form for line in lines for form in (line, line.strip()) if form))


@dataclass(frozen=True)
class TomlEntry:
    """A value of a TOML file that knows its place, so that a mistake can be pointed at."""

    value: object
    file: str
    keys: tuple[str, ...] = ()

    def refuse(self, problem: str) -> NoReturn:
        place = ", at " + " > ".join(self.keys) if self.keys else ""
        raise JobError(f"{self.file}{place}: {problem}")

    def table(
        self, known: Collection[str] | None = None, needed: Collection[str] = ()
    ) -> dict[str, Self]:
        if not isinstance(self.value, dict) or not self.value:
            self.refuse("expected one or more lines of the form key = value.")
        for key in self.value:
            self._inner(key).text(known)
        for key in needed:
            if key not in self.value:
                self.refuse(f"{key!r} is missing.")
        return {key: self._inner(value, *self.keys, key) for key, value in self.value.items()}

    def items(self) -> list[Self]:
        """Return a list's items. A lone value stands for a list of one."""
        if not isinstance(self.value, list):
            return [self]
        *outer, key = self.keys
        return [self._inner(value, *outer, f"{key} {n}") for n, value in enumerate(self.value, 1)]

    def text(self, known: Collection[str] | None = None) -> str:
        if not isinstance(self.value, str) or not self.value.strip() or "\0" in self.value:
            self.refuse(f"expected some text in quotes, not {self.value!r}.")
        if known is not None and self.value not in known:
            close = get_close_matches(self.value, known, n=1)
            advice = f"Did you mean {close[0]!r}?" if close else f"Use one of: {' '.join(known)}"
            self.refuse(f"{self.value!r} is unknown. {advice}")
        return self.value

    def texts(self, known: Collection[str] | None = None) -> tuple[str, ...]:
        return tuple(item.text(known) for item in self.items())

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            self.refuse(f"expected true or false, not {self.value!r}.")
        return self.value

    def _inner(self, value: object, *keys: str) -> Self:
        return type(self)(value, self.file, keys or self.keys)


def read_toml(path: Path) -> TomlEntry:
    return TomlEntry(parsed_toml(unicode_text(path.read_bytes(), path), path), str(path))


def value_group(pattern: str | None) -> int:
    """Return the group of a match that is the value: the first, or else the whole match."""
    outside_classes = re.sub(r"\\.|\[(?:\\.|[^]])*]", "_", pattern or "")
    return 1 if re.search(r"\((?!\?)|\(\?P?<", outside_classes) else 0


def checked_pattern(entry: TomlEntry) -> str:
    """Check a regular expression with DuckDB, which is what will apply it."""
    return _tried(entry, "select regexp_matches('', ?)", "a regular expression")


def checked_format(entry: TomlEntry, type_name: str) -> str:
    if type_name != "date":
        entry.refuse(f"only a date has a format, and this column's type is {type_name}.")
    if "%y" not in entry.text().lower():
        entry.refuse("the format needs a year, %Y or %y, as in '%d.%m.%Y'.")
    return _tried(entry, "select try_strptime('', ?)", "a date format")


def _tried(entry: TomlEntry, query: str, what: str) -> str:
    import duckdb  # slow to import, and neither --help nor the parser needs it

    from tablemill import sql

    try:
        with sql.connect() as db:
            db.execute(query, [entry.text()]).fetchall()
    except duckdb.Error as error:
        entry.refuse(f"this is not {what}: {str(error).splitlines()[0].partition(': ')[2]}")
    return entry.text()


def path_fits(path: str, pattern: str) -> bool:
    """Match a pattern against the whole path, or against the file's name in any folder."""
    return fits(path, pattern) or fits(PurePosixPath(path).name, pattern)


def fits(text: str | None, pattern: str) -> bool:
    """Match a pattern in which only * and ? are special, since names often hold brackets."""
    return fnmatchcase((text or "").casefold(), pattern.casefold().replace("[", "[[]"))
