"""Read and check STORE/corrections.toml, in which users overrule what a run decided.

The whole file is checked first, so that a mistake in it stops a run before any work.
"""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import chain, repeat
from pathlib import Path
from typing import Any, NamedTuple

from tablemill.engine.arrays import Box
from tablemill.engine.extracted import Mark
from tablemill.engine.limits import MAX_PAGES
from tablemill.jobs.errors import JobError
from tablemill.jobs.user_files import parsed_toml, unicode_text

HASH_DIGITS = 16  # enough to tell two versions of a file apart

SHA256 = re.compile(f"[0-9a-fA-F]{{{HASH_DIGITS},64}}")


class Action(StrEnum):
    JOIN = auto()  # the page's first table goes on from the table before it
    SPLIT = auto()  # it does not
    DROP = auto()
    TABLE = auto()

    @property
    def takes_area(self) -> bool:
        return self in (Action.DROP, Action.TABLE)


class Correction(NamedTuple):
    """One entry of the corrections file."""

    action: Action
    document: str
    sha256: str  # its first digits will do
    page: int
    area: Box | None = None  # on the page as it is displayed

    def __str__(self) -> str:
        area = f" at {list(self.area)}" if self.area else ""
        return f"[[{self.action}]] on page {self.page}{area}"

    @property
    def mark(self) -> Mark | None:
        """Return the area that extraction must take or drop. Joins are left to the link stage."""
        return self.area and Mark(self.page, self.action is Action.TABLE, self.area)

    def contradicts(self, other: "Correction") -> bool:
        if self.page != other.page or not (self.fits(other.sha256) or other.fits(self.sha256)):
            return False
        if self.action is other.action is Action.TABLE and self.area and other.area:
            a, b = self.area, other.area
            return max(a[0], b[0]) < min(a[2], b[2]) and max(a[1], b[1]) < min(a[3], b[3])
        return {self.action, other.action} == {Action.JOIN, Action.SPLIT}

    def fits(self, sha256: str | None) -> bool:
        return sha256 is not None and sha256.startswith(self.sha256)

    def as_toml(self) -> str:
        # JSON's strings are TOML's too, but for the one control character that JSON allows.
        document = json.dumps(self.document, ensure_ascii=False).replace("\x7f", "\\u007f")
        area = f"area = {list(self.area)}\n" if self.area else ""
        return (
            f"[[{self.action}]]\ndocument = {document}\n"
            f'sha256 = "{self.sha256[:HASH_DIGITS]}"\npage = {self.page}\n{area}'
        )


@dataclass(frozen=True)
class Corrections:
    """Looks up a run's corrections by source file."""

    by_name: Mapping[str, Sequence[Correction]]

    def about(self, root: str, path: str) -> tuple[Correction, ...]:
        """Return a document's corrections, sorted so that moving an entry redoes nothing."""
        names = (path, f"{root.rstrip('/')}/{path}")
        entries = sorted(found for name in names for found in self.by_name.get(name, ()))
        # One that is written under two of the document's names counts once.
        return tuple({found._replace(document=""): found for found in entries}.values())

    def following(self, moves: Iterable[tuple[str, str]]) -> "Corrections":
        """Add the corrections of each former name to those of the document's full path now."""
        by_name = dict(self.by_name)
        for former, now in moves:
            by_name[now] = [*by_name.get(now, ()), *self.by_name.get(former, ())]
        return Corrections(by_name)


ENTRIES = ", ".join(f"[[{action}]]" for action in Action)


def read_corrections(path: Path) -> dict[str, list[Correction]]:
    """Read the corrections, grouped by the name that each gives its document."""
    corrections: dict[str, list[Correction]] = {}
    for place, action, fields in _entries(path):
        try:
            correction = _correction(action, fields)
            _add(correction, corrections.setdefault(correction.document, []))
        except ValueError as error:
            raise JobError(f"{path}, {place}: {error}.") from None
    return corrections


def _entries(path: Path) -> Iterator[tuple[str, Action, dict[str, Any]]]:
    text = unicode_text(path.read_bytes(), path) if path.exists() or path.is_symlink() else ""
    for name, entries in parsed_toml(text, path).items():
        is_list = isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)
        if name not in list(Action) or not is_list:
            place = next(_lines(text, rf"[\[ \t]*{re.escape(name)}\b"), "somewhere")
            raise JobError(f"{path}, {place}: {name!r} starts no entry. Use one of {ENTRIES}.")
        lines = chain(_lines(text, rf"[ \t]*\[\[\s*{name}\s*\]\]"), repeat(None))
        for number, (fields, line) in enumerate(zip(entries, lines, strict=False), start=1):
            yield line or f"{name} number {number}", Action(name), fields


def _lines(text: str, opening: str) -> Iterator[str]:
    """Yield the place of each line that starts with `opening`.

    tomllib does not say where a value came from.
    """
    opens = re.compile(opening).match
    return (f"line {n}" for n, line in enumerate(text.split("\n"), start=1) if opens(line))


def _correction(action: Action, fields: dict[str, Any]) -> Correction:
    keys = ["document", "sha256", "page", *["area"] * action.takes_area]
    if unknown := [key for key in fields if key not in keys]:
        raise ValueError(f"[[{action}]] takes {', '.join(keys)}, and not {unknown[0]!r}")
    document, sha256, page = map(fields.get, keys[:3])
    if not isinstance(document, str) or not document:
        raise ValueError("`document` must be a path in quotes, as in the catalog's `documents`")
    if not isinstance(sha256, str) or not SHA256.fullmatch(sha256):
        raise ValueError(f"`sha256` must be at least {HASH_DIGITS} digits of the hash, in quotes")
    if type(page) is not int or not 1 <= page <= MAX_PAGES:
        raise ValueError("`page` must be a page's number, counted from 1, without quotes")
    area = _area(fields.get("area")) if action.takes_area else None
    return Correction(action, document, sha256.lower(), page, area)


def _area(value: object) -> Box:
    numbers = value if isinstance(value, list) else []
    if len(numbers) == 4 and all(type(n) in (int, float) and abs(n) < math.inf for n in numbers):
        left, top, right, bottom = numbers
        if left < right and top < bottom:
            return left, top, right, bottom
    raise ValueError("`area` must be [left, top, right, bottom], in points from the top left")


def _add(new: Correction, earlier: list[Correction]) -> None:
    """Add a correction, unless it contradicts an earlier one.

    One that was pasted twice counts once.
    """
    if new in earlier:
        return
    if rival := next(filter(new.contradicts, earlier), None):
        raise ValueError(f"this contradicts the {rival}. Remove one of the two")
    earlier.append(new)
