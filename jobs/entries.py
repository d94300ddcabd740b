"""A value of a TOML file that knows its place, so that a mistake can be pointed at."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import NoReturn, Self

from tablemill.jobs.errors import JobError
from tablemill.jobs.text_files import parsed_toml, unicode_text


@dataclass(frozen=True)
class Entry:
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
        """A lone value stands for a list of one."""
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


def read_toml(path: Path) -> Entry:
    return Entry(parsed_toml(unicode_text(path.read_bytes(), path), path), str(path))
