"""What the models' features are made with: lookups among the rules, and rows of numbers."""

from typing import NamedTuple

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel, ranking
from tablemill.engine.pdf.page import HORIZONTAL, VERTICAL
from tablemill.engine.pdf.tables.rules import find_rules

FAR = 40.0  # ems; stands for any longer distance, and for nothing there at all
ALIGNED = 0.12  # ems


class Paper(NamedTuple):
    """A page as the features see it."""

    width: float
    height: float
    shapes: Array
    across: Array  # rules, sorted by position
    down: Array


@kernel
def page_rules(shapes: Array) -> tuple[Array, Array]:
    return find_rules(shapes, HORIZONTAL), find_rules(shapes, VERTICAL)


@kernel
def first_from(rules: Array, at: float) -> int:
    low, high = 0, len(rules)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if rules[middle].at < at else (low, middle)
    return low


@kernel
def nearest_rule(rules: Array, at: float, along: float, step: int) -> int:
    """The first rule that a ray from a point meets, going forward (1) or back (-1); or -1."""
    i = first_from(rules, at) - (step < 0)
    while 0 <= i < len(rules):
        if rules[i].low <= along <= rules[i].high:
            return i
        i += step
    return -1


@kernel
def rule_between(rules: Array, low: float, high: float, along: float) -> int:
    for i in range(first_from(rules, low), first_from(rules, high)):
        if rules[i].low <= along <= rules[i].high:
            return i
    return -1


@kernel
def ems(length: float, size: float) -> float:
    return max(min(length / size, FAR), -FAR)


@kernel
def put(row: Array, start: int, values: list[float]) -> int:
    """Write features into a row, and return where the next ones go."""
    if start + len(values) > len(row):
        raise IndexError("more features than the model takes")
    for k, value in enumerate(values):
        row[start + k] = value
    return start + len(values)


@kernel
def quantile(values: Array, share: float) -> float:
    return float(values[ranking(values)[int(share * (len(values) - 1))]]) if len(values) else 0.0
