"""A page's rules and shading, indexed for looking up what lies around a point."""

from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.areas import AreaIndex, index_areas, top_area
from tablemill.engine.pdf.page import FILL, HORIZONTAL, TINT, VERTICAL, Page
from tablemill.engine.pdf.tables.rules import find_rules
from tablemill.engine.style import WHITE

NONE = -1  # in place of an index


class Drawing(NamedTuple):
    width: float
    height: float
    shapes: Array
    areas: AreaIndex
    across: Array  # rules, sorted by position
    down: Array
    strokes: Array  # `across` again, but parted at every gap, as between two headings' underlines


def drawing_of(page: Page) -> Drawing:
    across, strokes = find_rules(page.shapes, HORIZONTAL)
    down, _ = find_rules(page.shapes, VERTICAL)
    size = float(page.width), float(page.height)
    return Drawing(*size, page.shapes, index_areas(page.shapes), across, down, strokes)


@kernel
def first_from(rules: Array, at: float) -> int:
    low, high = 0, len(rules)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if rules[middle].at < at else (low, middle)
    return low


@kernel
def nearest_rule(rules: Array, at: float, along: float, step: int) -> int:
    """The first rule that a ray from a point meets, going forward (1) or back (-1)."""
    i = first_from(rules, at) - (step < 0)
    while 0 <= i < len(rules):
        if rules[i].low <= along <= rules[i].high:
            return i
        i += step
    return NONE


@kernel
def rule_between(rules: Array, low: float, high: float, along: float) -> int:
    i = first_from(rules, low)
    while i < len(rules) and rules[i].at < high:
        if rules[i].low <= along <= rules[i].high:
            return i
        i += 1
    return NONE


@kernel
def shading_at(shapes: Array, areas: AreaIndex, x: float, y: float) -> tuple[int, int]:
    """The filled shape under a point, and its colour."""
    top = top_area(shapes, areas, x, y)
    if top == NONE or shapes[top].kind not in (FILL, TINT):
        return NONE, WHITE
    return top, int(np.int64(shapes[top].color))
