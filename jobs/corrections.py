"""Read and check STORE/corrections.toml, in which users overrule what a run decided.

The whole file is checked first, so that a mistake in it stops a run before any work.
"""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import chain, pairwise, repeat
from pathlib import Path
from typing import Any, NamedTuple

from tablemill.engine.arrays import Box
from tablemill.engine.extracted import Mark
from tablemill.engine.limits import MAX_PAGES
from tablemill.jobs.errors import JobError
from tablemill.jobs.user_files import parsed_toml, unicode_text

HASH_DIGITS = 16  # enough to tell two versions of a file apart
MAX_BOUNDARIES = 500

NO_TEXT = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
SHA256 = re.compile(f"[0-9a-fA-F]{{{HASH_DIGITS},64}}")


class Action(StrEnum):
    JOIN = auto()  # the page's first table goes on from the table before it
    SPLIT = auto()  # it does not
    DROP = auto()
    TABLE = auto()
    CELL = auto()
    HEADER = auto()
    UNIT = auto()
    MERGE = auto()
    CHECKED = auto()


# The keys of each kind of entry, after `document` and `sha256`. Those with a ? may be left out.
KEYS = {
    Action.JOIN: "page",
    Action.SPLIT: "page",
    Action.DROP: "page area",
    Action.TABLE: "page area columns? rows?",
    Action.CELL: "table start? row col was text",
    Action.HEADER: "table start? rows",
    Action.UNIT: "table start? text",
    Action.MERGE: "table start? row col row_span col_span",
    Action.CHECKED: "table start? result",
}
WHOLE_DROP_KEYS = "table start?"


class Correction(NamedTuple):
    """One entry of the corrections file. It is about a page, or else about a whole table."""

    action: Action
    document: str
    sha256: str  # its first digits will do
    page: int = 0
    area: Box | None = None  # on the page as it is displayed
    columns: tuple[float, ...] | None = None
    rows: Any = None  # the boundaries in an area, or the number that head a table
    table: int = 0
    start: tuple[int, float, float] | None = None  # its first page, and a point in it there
    row: int = 0
    col: int = 0
    row_span: int = 1
    col_span: int = 1
    was: str = ""
    text: str = ""
    result: str = ""

    def __str__(self) -> str:
        if self.table:
            cell = f", row {self.row}, col {self.col}" if "row" in self.fields else ""
            return f"[[{self.action}]] of table {self.table}{cell}"
        area = f" at {list(self.area)}" if self.area else ""
        return f"[[{self.action}]] on page {self.page}{area}"

    @property
    def fields(self) -> dict[str, Any]:
        """Return its keys and values as the file has them, without `document` and `sha256`."""
        values = {key: getattr(self, key) for key in _keys(self.action, bool(self.table))}
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in values.items()
            if value is not None
        }

    @property
    def mark(self) -> Mark | None:
        """Return the area that extraction must take or drop. The rest is left to later stages."""
        is_table = self.action is Action.TABLE
        return self.area and Mark(self.page, is_table, self.area, self.columns, self.rows)

    def contradicts(self, other: "Correction") -> bool:
        if self.page != other.page or not (self.fits(other.sha256) or other.fits(self.sha256)):
            return False
        if self.table:
            return self.subject == other.subject and self.fields | _UNPLACED != (
                other.fields | _UNPLACED
            )
        if not (self.area and other.area):
            return {self.action, other.action} == {Action.JOIN, Action.SPLIT}
        a, b = self.area, other.area
        width, height = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
        if width <= 0 or height <= 0 or self.action is other.action is Action.DROP:
            return False
        # A table may be named in a small part of what is dropped, or beside it.
        is_one_area = width * height > max(_size(a), _size(b)) / 2
        return self.action is other.action or is_one_area

    @property
    def subject(self) -> tuple[object, ...]:
        """Tell what an entry about a table decides. Two that decide one thing must agree."""
        return self.action, self.start or self.table, self.row, self.col, self.was, self.result

    def fits(self, sha256: str | None) -> bool:
        return sha256 is not None and sha256.startswith(self.sha256)

    def as_toml(self) -> str:
        fields = {"document": self.document, "sha256": self.sha256[:HASH_DIGITS], **self.fields}
        lines = (
            f"{key} = {json.dumps(each, ensure_ascii=False)}\n" for key, each in fields.items()
        )
        # JSON's values are TOML's too, but for the one control character that JSON allows.
        return f"[[{self.action}]]\n" + "".join(lines).replace("\x7f", "\\u007f")


_UNPLACED = {"table": None}  # one table may have had two numbers


def _size(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _keys(action: Action, names_table: bool) -> dict[str, bool]:
    """List an entry's keys, each with whether it is needed."""
    keys = WHOLE_DROP_KEYS if action is Action.DROP and names_table else KEYS[action]
    return {key.rstrip("?"): not key.endswith("?") for key in keys.split()}


@dataclass(frozen=True)
class Corrections:
    """Looks up a run's corrections by source file."""

    by_name: Mapping[str, Sequence[Correction]]

    def about(self, root: str, path: str) -> tuple[Correction, ...]:
        """Return a document's corrections, sorted so that moving an entry redoes nothing."""
        names = (path, f"{root.rstrip('/')}/{path}")
        named = (found for name in names for found in self.by_name.get(name, ()))
        entries = sorted(named, key=Correction.as_toml)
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
    return parse_corrections(corrections_text(path), path)


def corrections_text(path: Path) -> str:
    return unicode_text(path.read_bytes(), path) if path.exists() or path.is_symlink() else ""


def parse_corrections(text: str, path: Path) -> dict[str, list[Correction]]:
    corrections: dict[str, list[Correction]] = {}
    for place, action, fields in _entries(text, path):
        try:
            correction = checked_correction(action, fields)
            add_correction(correction, corrections.setdefault(correction.document, []))
        except ValueError as error:
            raise JobError(f"{path}, {place}: {error}.") from None
    return corrections


def _entries(text: str, path: Path) -> Iterator[tuple[str, Action, dict[str, Any]]]:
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


def checked_correction(action: Action, fields: Mapping[str, Any]) -> Correction:
    """Make a correction from an entry's keys, or raise a ValueError that says what is wrong."""
    keys = {"document": True, "sha256": True} | _keys(action, "table" in fields)
    if unknown := [key for key in fields if key not in keys]:
        raise ValueError(f"[[{action}]] takes {', '.join(keys)}, and not {unknown[0]!r}")
    document, sha256 = fields.get("document"), fields.get("sha256")
    if not isinstance(document, str) or not document:
        raise ValueError("`document` must be a path in quotes, as in the catalog's `documents`")
    if not isinstance(sha256, str) or not SHA256.fullmatch(sha256):
        raise ValueError(f"`sha256` must be at least {HASH_DIGITS} digits of the hash, in quotes")
    values: dict[str, Any] = {}
    for key, is_needed in list(keys.items())[2:]:
        if is_needed or key in fields:
            values[key] = _value(key, fields.get(key), values.get("area"))
    return Correction(action, document, sha256.lower(), **values)


def _value(key: str, value: Any, area: Box | None) -> Any:
    is_numbers = isinstance(value, list) and all(
        type(n) in (int, float) and abs(n) < math.inf for n in value
    )
    match key:
        case "page":
            is_right = type(value) is int and 1 <= value <= MAX_PAGES
            wanted = "a page's number, counted from 1, without quotes"
        case "area":
            is_right = (
                is_numbers and len(value) == 4 and value[0] < value[2] and value[1] < value[3]
            )
            wanted = "[left, top, right, bottom], in points from the top left"
        case "columns" | "rows" if area:
            low, high = area[::2] if key == "columns" else area[1::2]
            is_right = is_numbers and all(a < b for a, b in pairwise([low, *value, high]))
            is_right = is_right and len(value) <= MAX_BOUNDARIES
            wanted = f"a list of up to {MAX_BOUNDARIES} rising positions inside `area`, in points"
        case "start":
            is_right = is_numbers and len(value) == 3 and type(value[0]) is int
            is_right = is_right and 1 <= value[0] <= MAX_PAGES
            wanted = "[page, x, y]: the table's first page, and a point in the table there"
        case "text" | "was" | "result":
            is_right = isinstance(value, str) and not (key == "text" and NO_TEXT.search(value))
            wanted = "text in quotes, without control characters"
        case _:
            least = 0 if key in ("row", "col", "rows") else 1
            is_right = type(value) is int and least <= value < 1 << 30
            wanted = f"a whole number from {least}, without quotes"
    if not is_right:
        raise ValueError(f"`{key}` must be {wanted}")
    return tuple(value) if is_numbers else value


def add_correction(new: Correction, earlier: list[Correction]) -> None:
    """Add a correction, unless it contradicts an earlier one.

    One that was pasted twice counts once.
    """
    if new in earlier:
        return
    if rival := next(filter(new.contradicts, earlier), None):
        raise ValueError(f"this contradicts the {rival}. Remove one of the two")
    earlier.append(new)
