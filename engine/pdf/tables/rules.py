"""Join line segments into rules, and rules into the networks that may be tables."""

import numpy as np

from tablemill.engine.arrays import Array, record_type
from tablemill.engine.kernel import Record, count_below, kernel, ranking
from tablemill.engine.pdf.page import BOX, HORIZONTAL
from tablemill.engine.pdf.text.lines import KEY_RANGE

# A rule lies `at` one coordinate, and runs from `low` to `high` along the other.
RULE = record_type([("at", "f8"), ("low", "f8"), ("high", "f8"), ("network", "i8")])
# The box of a network's vertical rules, and whether any horizontal one lies inside it.
SPAN = record_type([*BOX, ("n_walls", "i4"), ("has_rows", "?")], align=True)
MAX_PIECES = 64  # networks that are compared with each one

# In points.
COLLINEAR = 0.8
MAX_GAP = 2.6  # between segments of one rule, as where another rule crosses it
TOUCHING = 0.3
MAX_DASH = 10.0
MAX_DASH_GAP = 5.5
MIN_LENGTH = 4.0
MIN_PIECE_HEIGHT = 12.0
MIN_LONE_COLUMN = 200.0  # taller than the boxes that stand in a row in a diagram
MAX_LONE_WIDTH = 120.0  # narrower than a chart's frame
REACH = 2.0  # by which a rule may stop short of one that it meets
DOUBLE_GAP = 3.5  # between the two lines of a double rule; no row of text is this low


@kernel
def find_networks(across: Array, down: Array) -> tuple[Array, Array]:
    """The horizontal and the vertical rules, each sorted by network and then by position."""
    parents = np.arange(len(across) + len(down))
    unite_crossing(across, down, parents)
    unite_doubles(across, parents, 0)
    unite_doubles(down, parents, len(across))
    unite_level(across, down, parents)
    return by_network(across, parents, 0), by_network(down, parents, len(across))


@kernel
def find_rules(shapes: Array, kind: int) -> tuple[Array, Array]:
    """The rules sorted by position, and their strokes: the stretches with no gap in the ink."""
    segments, keys, n = np.empty(len(shapes), RULE), np.empty(len(shapes)), 0
    for shape in shapes:
        if shape.kind == kind:
            segment = segments[n]
            if kind == HORIZONTAL:
                segment.at, segment.low, segment.high = shape.y0, shape.x0, shape.x1
            else:
                segment.at, segment.low, segment.high = shape.x0, shape.y0, shape.y1
            keys[n] = segment.at
            n += 1
    track, track_at = 0, -np.inf
    for i in ranking(keys[:n]):
        if segments[i].at - track_at > COLLINEAR:
            track, track_at = track + 1, segments[i].at
        segments[i].at = track_at
        keys[i] = track * KEY_RANGE + segments[i].low
    order = ranking(keys[:n])
    return join(segments, order, MAX_GAP, MAX_DASH_GAP), join(segments, order, TOUCHING, TOUCHING)


@kernel
def join(segments: Array, order: Array, max_gap: float, max_dash_gap: float) -> Array:
    rules, n = np.empty(len(order), RULE), 0
    after_dash = False
    for i in order:
        segment = segments[i]
        is_dash = segment.high - segment.low <= MAX_DASH
        gap = max_dash_gap if is_dash and after_dash else max_gap
        if n and rules[n - 1].at == segment.at and segment.low - rules[n - 1].high <= gap:
            rules[n - 1].high = max(rules[n - 1].high, segment.high)
        else:
            n -= n and length(rules[n - 1]) < MIN_LENGTH
            rules[n] = segment
            n += 1
        after_dash = is_dash
    n -= n and length(rules[n - 1]) < MIN_LENGTH
    return rules[:n]


@kernel
def length(rule: Record) -> float:
    return float(rule.high - rule.low)


@kernel
def root(parents: Array, i: int) -> int:
    while parents[i] != i:
        parents[i] = parents[parents[i]]
        i = parents[i]
    return i


@kernel
def unite(parents: Array, a: int, b: int) -> None:
    a, b = root(parents, a), root(parents, b)
    parents[max(a, b)] = min(a, b)


@kernel
def unite_crossing(across: Array, down: Array, parents: Array) -> None:
    xs = np.array([rule.at for rule in down])
    for i, rule in enumerate(across):
        for j in range(count_below(xs, rule.low - REACH), count_below(xs, rule.high + REACH)):
            if down[j].low - REACH <= rule.at <= down[j].high + REACH:
                unite(parents, i, len(across) + j)


@kernel
def unite_doubles(rules: Array, parents: Array, offset: int) -> None:
    for i, rule in enumerate(rules):
        for j in range(i + 1, len(rules)):
            other = rules[j]
            if other.at - rule.at > DOUBLE_GAP:
                break
            shared = min(rule.high, other.high) - max(rule.low, other.low)
            if shared > 0.8 * min(length(rule), length(other)):
                unite(parents, offset + i, offset + j)


@kernel
def unite_level(across: Array, down: Array, parents: Array) -> None:
    """At a page break, merged cells and long rows leave out the rules that would tie a table's
    columns together. Its pieces still end level with each other."""
    spans = np.zeros(len(parents), SPAN)
    for j, rule in enumerate(down):
        span = spans[root(parents, len(across) + j)]
        if not span.n_walls:
            span.x0, span.y0, span.y1, span.n_walls = rule.at, rule.low, rule.high, 1
        elif rule.at - span.x1 > DOUBLE_GAP:
            span.n_walls += 1
        span.x1, span.y0, span.y1 = rule.at, min(span.y0, rule.low), max(span.y1, rule.high)
    for i, rule in enumerate(across):
        span = spans[root(parents, i)]
        span.has_rows |= span.y0 + DOUBLE_GAP < rule.at < span.y1 - DOUBLE_GAP
    tall = [i for i in range(len(spans)) if spans[i].y1 - spans[i].y0 >= MIN_PIECE_HEIGHT]
    for k, i in enumerate(tall):
        for j in tall[k + 1 : k + MAX_PIECES]:
            if are_one_table(spans[i], spans[j]):
                unite(parents, i, j)


@kernel
def are_one_table(a: Record, b: Record) -> bool:
    same_top, same_bottom = abs(a.y0 - b.y0) <= REACH, abs(a.y1 - b.y1) <= REACH
    if a.x0 < b.x1 and b.x0 < a.x1:
        return bool(same_top or same_bottom)
    is_bare = a.n_walls == b.n_walls == 1
    is_narrow = min(a.x1 - a.x0, b.x1 - b.x0) <= MAX_LONE_WIDTH and min(a.n_walls, b.n_walls) <= 2
    is_lone_column = is_narrow and a.y1 - a.y0 >= MIN_LONE_COLUMN
    is_lone_row = min(a.n_walls, b.n_walls) > 2 and not (a.has_rows or b.has_rows)
    return bool(same_top and same_bottom and (is_bare or is_lone_column or is_lone_row))


@kernel
def by_network(rules: Array, parents: Array, offset: int) -> Array:
    networks = np.empty(len(rules))
    for i, rule in enumerate(rules):
        networks[i] = rule.network = root(parents, offset + i)
    return rules[ranking(networks)]
