"""Find the table cells that a tagged PDF's structure tree puts a page's content in.

The tree is read upward from the content, so a page costs the same in a table of any length.
"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pikepdf
from pikepdf import Dictionary, NumberTree, Object

from tablemill.engine.arrays import Array
from tablemill.engine.pdf.page import TAG
from tablemill.engine.pdf.readers.redrawing import entries

MAX_DEPTH = 50  # an element may be its own ancestor

ObjectId = tuple[int, int]


class Tag(NamedTuple):
    table: int = 0
    row: int = 0
    cell: int = 0
    is_header: bool = False
    is_tagged: bool = True


UNTAGGED = Tag(is_tagged=False)


class StructureTree:
    def __init__(self, root: Dictionary) -> None:
        self._parents = root.get("/ParentTree")
        self._roles = {name: str(role) for name, role in entries(root, "/RoleMap").items()}

    def tags(self, page: Dictionary, marks: Array, layers: Array) -> Array:
        """The TAG of each of the `layers`. `marks` has the marked content id of every layer."""
        elements, known = self._elements(page), dict[ObjectId, Tag]()
        wanted, places = np.unique(marks[layers], return_inverse=True)
        found = [
            self._tag_of(elements[mark], MAX_DEPTH, known)
            if 0 <= mark < len(elements)
            else UNTAGGED
            for mark in wanted.tolist()
        ]
        return np.array(found, TAG)[places]

    def _elements(self, page: Dictionary) -> pikepdf.Array:
        """By marked content id. Tags are only evidence, so a damaged tree counts as none."""
        key, listed = page.get("/StructParents"), None
        if isinstance(self._parents, Dictionary) and isinstance(key, int):
            with suppress(pikepdf.PdfError, LookupError, RuntimeError, TypeError, ValueError):
                listed = NumberTree(self._parents)[key]
        return listed if isinstance(listed, pikepdf.Array) else pikepdf.Array()

    def _tag_of(self, element: Object | None, depth: int, known: dict[ObjectId, Tag]) -> Tag:
        """Of the innermost cell. Tables, rows and cells go by their objects' numbers."""
        if not (isinstance(element, Dictionary) and element.is_indirect and depth):
            return UNTAGGED
        key = element.objgen
        if key not in known:
            tag = self._tag_of(element.get("/P"), depth - 1, known)._replace(is_tagged=True)
            name = str(element.get("/S"))
            role = self._roles.get(name, name)
            if role == "/Table":
                tag = Tag(table=key[0])
            elif role == "/TR":
                tag = tag._replace(row=key[0])
            elif role in ("/TD", "/TH"):
                tag = tag._replace(cell=key[0], is_header=role == "/TH")
            known[key] = tag
        return known[key]
