"""Nest a document's headings, and list those that each table stands under.

A heading's depth depends on every heading before it, so this step is a loop and not a query.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import groupby, takewhile
from operator import attrgetter
from typing import NamedTuple

import pyarrow as pa

# Kinds of numbering, as in lexicon.toml, that have a fixed order from the outermost.
DIVISIONS = ("part", "chapter", "section")
SIZE_TOLERANCE = 0.6  # points
MAX_TITLE_DISTANCE = 5  # paragraphs; a date and a unit may stand between a title and its table
NUMBER = re.compile(r"\d+(?:\.\d+)*|[一二三四五六七八九十]+")


class Item(NamedTuple):
    """A heading, a numbered clause, or the start of a table."""

    doc_id: int
    page: int
    position: int  # among the paragraphs
    table_id: int | None
    clause: str | None  # the text of a paragraph that has a number, such as 1.4, and is no heading
    text: str
    level: int | None  # in the outline, from 0
    numbering: str | None
    size: float
    is_bold: bool
    is_italic: bool
    is_centred: bool
    is_upper: bool


Path = Sequence[Item]


def nest_headings(items: pa.Table) -> pa.Table:
    rows = map(Item, *(items[name].to_pylist() for name in Item._fields))
    paths = {}
    for _, document in groupby(rows, attrgetter("doc_id")):
        path: Path = []
        lasting = path  # what a later heading may stand under
        for item in document:
            if item.clause:
                path, lasting = still_open(item.clause, path), still_open(item.clause, lasting)
            elif item.table_id is None:
                lasting = path = [*parents_of(item, lasting), item]
            else:
                paths[item.table_id] = [text for text, _ in groupby(head.text for head in path)]
                lasting = [heading for heading in lasting if not is_title_of(item, heading)]
    return pa.table(
        {
            "table_id": pa.array(paths, items["table_id"].type),
            "section_path": pa.array(paths.values(), pa.list_(pa.string())),
        }
    )


def is_title_of(table: Item, heading: Item) -> bool:
    """Tell whether a heading names only this table, as that of a balance sheet does."""
    is_near = table.position - heading.position <= MAX_TITLE_DISTANCE
    return is_near and heading.is_centred and not heading.numbering and heading.level is None


def still_open(clause: str, path: Path) -> Path:
    """Close the section that a clause follows: 1.4 ends 1.1, though it is no heading itself."""
    number = number_of(clause)

    def is_ended(heading: Item) -> bool:
        if heading.numbering in ("bracketed_digit", "closed_digit"):  # an item of an earlier clause
            return number[-1] > 1 and not heading.is_bold and heading.level is None
        own = number_of(heading.text) if heading.numbering == "decimal" else ()
        return bool(own) and own[:-1] == number[: len(own) - 1] and own < number[: len(own)]

    return list(takewhile(lambda heading: not is_ended(heading), path))


def parents_of(heading: Item, path: Path) -> Path:
    """Keep those of the open headings that a new one does not close."""
    if heading.level is None:
        return by_numbering(heading, path) if heading.numbering else by_type(heading, path)
    # Some outlines are flat, so printed numbers count for more than levels.
    if heading.numbering:
        return [
            other
            for other in by_numbering(heading, path)
            if other.numbering or (other.level is not None and other.level < heading.level)
        ]
    return [other for other in path if other.level is not None and other.level < heading.level]


def by_numbering(heading: Item, path: Path) -> Path:
    if heading.numbering in DIVISIONS:
        outer = DIVISIONS[: DIVISIONS.index(heading.numbering)]
        return [other for other in path if other.numbering in outer]
    if heading.numbering == "annex":  # it follows the last clause, and is no part of it
        path = list(takewhile(lambda other: other.numbering not in ("digit", "decimal"), path))
    number = number_of(heading.text)
    if heading.numbering == "decimal":
        parent = innermost(path, lambda other: number_of(other.text) == number[:-1])
        if parent is not None and path[parent].numbering in ("decimal", "digit"):
            return path[: parent + 1]
    peers = [
        depth
        for depth, other in enumerate(path)
        if other.numbering == heading.numbering and len(number_of(other.text)) >= len(number)
    ]
    # A list may start again inside an item of its own kind, though not straight under it.
    if not peers or (number == (1,) and len(peers) == 1 and peers[0] < len(path) - 1):
        parents = without_lesser(heading, path)
        if any(other.numbering for other in parents):
            return parents
        # What precedes a document's first numbered heading is its cover and front matter.
        return [other for other in parents if other.page == heading.page or other.level is not None]
    if heading.numbering == "decimal":
        return path[: peers[0]]
    earlier = [depth for depth in peers if number_of(path[depth].text) < number]
    return path[: max(earlier or peers, key=lambda depth: (number_of(path[depth].text), depth))]


def by_type(heading: Item, path: Path) -> Path:
    def is_peer(other: Item) -> bool:
        return not other.numbering and look(other, heading) == look(heading, heading)

    depth = innermost(path, is_peer)
    if depth is None or any(
        look(other, heading) > look(heading, heading) for other in path[depth:]
    ):
        return without_lesser(heading, path)
    if heading.is_centred and path[depth].position == heading.position - 1:
        return path  # a further line of one title
    while depth and is_peer(path[depth - 1]):
        depth -= 1
    return path[:depth]


def without_lesser(heading: Item, path: Path) -> Path:
    """Close the headings that stand out less than a new one."""

    def holds(other: Item) -> bool:
        if other.level is not None or other.numbering in DIVISIONS:
            return True
        if other.numbering:
            return not heading.numbering or (other.is_bold or not heading.is_bold)
        if heading.numbering == "note" and not (other.is_centred or other.is_upper):
            return other.size > heading.size + SIZE_TOLERANCE
        return look(other, heading) > look(heading, heading) or (
            other.position == heading.position - 1 and other.size >= heading.size
        )

    depth = innermost(path, holds)
    return [] if depth is None else path[: depth + 1]


def look(heading: Item, beside: Item) -> tuple[float, ...]:
    """Describe a heading's type so that the more prominent sorts higher."""
    step = heading.size - beside.size
    size = step if abs(step) > SIZE_TOLERANCE else 0
    return size, heading.is_bold, heading.is_upper, heading.is_centred, not heading.is_italic


def innermost(path: Path, matches: Callable[[Item], bool]) -> int | None:
    return next((depth for depth in reversed(range(len(path))) if matches(path[depth])), None)


def number_of(text: str) -> tuple[int, ...]:
    """Read the number near the start of a heading: 3.2 is (3, 2), and 二十一 is (21,)."""
    found = NUMBER.search(text, 0, 16)
    if not found:
        return ()
    if found[0][0].isdecimal():
        return tuple(map(int, found[0].split(".")))
    value = 0
    for digit in (int(unicodedata.numeric(numeral)) for numeral in found[0]):
        value = max(value, 1) * 10 if digit == 10 else value + digit
    return (value,)
