"""Turn each network of rules into a grid."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import count_below, kernel
from tablemill.engine.limits import MAX_GRID_SLOTS
from tablemill.engine.pdf.tables.grid import DRAWN, OPEN, Grid, tile, without_idle_edges
from tablemill.engine.pdf.tables.rules import DOUBLE_GAP, find_networks, length
from tablemill.engine.pdf.tables.unmerging import unmerge_records

# In points.
MIN_WIDTH = 20.0
MIN_OPEN_CELL = 6.0  # rules that stick out less are ticks or overshoot
MIN_EMPTY_OPEN_CELL = 15.0
MIN_COVER = 0.7  # share of a slot's side that a rule must run along


@kernel
def ruled_grids(across: Array, down: Array, pieces: Array) -> list[Grid]:
    across, down = find_networks(across, down)
    across_networks = np.array([np.float64(rule.network) for rule in across])
    down_networks = np.array([np.float64(rule.network) for rule in down])
    grids, start = [], 0
    while start < len(down):
        network = down_networks[start]
        stop = count_below(down_networks, network + 1)
        first = count_below(across_networks, network)
        last = count_below(across_networks, network + 1)
        xs, ys = grid_edges(across[first:last], down[start:stop], pieces)
        if min(len(xs), len(ys)) >= 2 and xs[-1] - xs[0] >= MIN_WIDTH:
            if len(xs) * len(ys) > MAX_GRID_SLOTS:
                raise OverflowError("a grid of rules has over a million cells")
            floors = partitions(across[first:last], ys, xs)
            walls = partitions(down[start:stop], xs, ys)
            unmerge_records(xs, ys, floors, walls, pieces)
            grids.append(without_idle_edges(tile(xs, ys, floors, walls)))
        start = stop
    return grids


@kernel
def grid_edges(across: Array, down: Array, pieces: Array) -> tuple[Array, Array]:
    xs, ys = snap(down), snap(across)
    left, right = extent(across, xs)
    top, bottom = extent(down, ys)
    if right - left < MIN_WIDTH or bottom - top < MIN_OPEN_CELL:
        return np.empty(0), np.empty(0)
    if not ys:
        return np.array(xs), np.array([top, bottom])
    text_left, text_top, text_right, text_bottom = np.inf, np.inf, -np.inf, -np.inf
    is_closed = max(xs[0] - left, right - xs[-1], ys[0] - top, bottom - ys[-1]) <= MIN_OPEN_CELL
    for piece in pieces[: 0 if is_closed else len(pieces)]:  # only an open side depends on the text
        if left < piece.x < right and top < piece.y < bottom:
            text_left, text_right = min(text_left, piece.x), max(text_right, piece.x)
            text_top, text_bottom = min(text_top, piece.y), max(text_bottom, piece.y)
    return (
        with_open_sides(xs, across, left, right, text_left, text_right),
        with_open_sides(ys, down, top, bottom, text_top, text_bottom),
    )


@kernel
def snap(rules: Array) -> list[float]:
    """One edge for each bunch of parallel rules, nearest to the longest of them."""
    edges = []
    first, weight, moment = 0, 0.0, 0.0
    for i, rule in enumerate(rules):
        weight, moment = weight + length(rule), moment + length(rule) * rule.at
        following = rules[i + 1].at if i + 1 < len(rules) else np.inf
        if following - rule.at > DOUBLE_GAP or following - rules[first].at > 2 * DOUBLE_GAP:
            edges.append(moment / weight)
            first, weight, moment = i + 1, 0.0, 0.0
    return edges


@kernel
def extent(rules: Array, edges: list[float]) -> tuple[float, float]:
    low, high = (edges[0], edges[-1]) if edges else (np.inf, -np.inf)
    for rule in rules:
        low, high = min(low, rule.low), max(high, rule.high)
    return low, high


@kernel
def with_open_sides(
    edges: list[float], rules: Array, low: float, high: float, text_low: float, text_high: float
) -> Array:
    """Close a side that has no rule, where the crossing rules run on past the last edge."""
    reach_low = reach_high = 0
    for rule in rules:
        reach_low += rule.low - low < DOUBLE_GAP and edges[0] - rule.low > MIN_EMPTY_OPEN_CELL
        reach_high += high - rule.high < DOUBLE_GAP and rule.high - edges[-1] > MIN_EMPTY_OPEN_CELL
    opens_low = edges[0] - low > MIN_OPEN_CELL and (text_low < edges[0] or reach_low > 2)
    opens_high = high - edges[-1] > MIN_OPEN_CELL and (text_high > edges[-1] or reach_high > 2)
    return np.array([low] * int(opens_low) + edges + [high] * int(opens_high))


@kernel
def partitions(rules: Array, edges: Array, crossing: Array) -> Array:
    """For each edge, which of the slots along it have a rule drawn there."""
    drawn = np.full((len(edges), len(crossing) - 1), OPEN, np.int8)
    for rule in rules:
        edge = min(count_below(edges, rule.at), len(edges) - 1)
        edge -= edge > 0 and rule.at - edges[edge - 1] < edges[edge] - rule.at
        first, last = count_below(crossing, rule.low), count_below(crossing, rule.high)
        for slot in range(max(first - 1, 0), min(last, len(crossing) - 1)):
            side = crossing[slot + 1] - crossing[slot]
            covered = min(rule.high, crossing[slot + 1]) - max(rule.low, crossing[slot])
            if covered >= max(min(MIN_COVER * side, side - DOUBLE_GAP), side / 3):
                drawn[edge, slot] = DRAWN
    return drawn
