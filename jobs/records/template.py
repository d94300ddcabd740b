"""A record template, once it is read and checked."""

from dataclasses import dataclass

from tablemill.jobs.cards.listing import path_fits

EXTENTS = ("key", "paragraph")
OWN_COLUMNS = ("record_id", "doc_id", "page")
OWN_VIEWS = ("rejects", "images")


# Compared by identity, as they are looked up for every printed field.
@dataclass(frozen=True, eq=False)
class Field:
    name: str
    keys: tuple[str, ...]
    type: str = "text"
    required: bool = False
    terminal: bool = False
    until: str = "key"
    pattern: str | None = None
    format: str | None = None

    @property
    def columns(self) -> dict[str, str]:
        """Each one's type. 5万元 is not 5, so a number keeps its unit beside it."""
        unit = {f"{self.name}_unit": "text"} if self.type == "number" else {}
        return {self.name: self.type} | unit


@dataclass(frozen=True, eq=False)
class Template:
    name: str
    fields: tuple[Field, ...]
    start: str | None = None  # without one, a document is one record
    files: tuple[str, ...] = ("*",)
    numbered: bool = False
    cell_keys: bool = False
    pictures: bool = True
    decimal_mark: str | None = None

    def applies_to(self, path: str) -> bool:
        return any(path_fits(path, pattern) for pattern in self.files)
