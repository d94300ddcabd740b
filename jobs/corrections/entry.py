"""One entry of the corrections file."""

import json
from enum import StrEnum, auto
from typing import NamedTuple

from tablemill.engine.arrays import Box
from tablemill.engine.extracted import Mark

HASH_DIGITS = 16  # enough to tell two versions of a file apart


class Action(StrEnum):
    JOIN = auto()  # the page's first table goes on from the table before it
    SPLIT = auto()  # it does not
    DROP = auto()
    TABLE = auto()

    @property
    def takes_area(self) -> bool:
        return self in (Action.DROP, Action.TABLE)


class Correction(NamedTuple):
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
        """What extraction is told. A join is the link stage's business."""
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
