"""One entry of the corrections file."""

import json
from enum import StrEnum, auto
from typing import NamedTuple

from tablemill.engine.extracted import Box

HASH_DIGITS = 16  # enough to tell two versions of a file apart


class Action(StrEnum):
    JOIN = auto()  # the page's first table goes on from the table before it
    SPLIT = auto()  # it does not
    DROP = auto()
    TABLE = auto()


class Correction(NamedTuple):
    action: Action
    document: str
    sha256: str  # its first digits will do
    page: int
    area: Box | None = None  # on the page as it is displayed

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
