"""Place a region's column edges in the white space that the region model asks for."""

import numpy as np

from tablemill.engine.arrays import Array, record_type
from tablemill.engine.kernel import Record, count_below, kernel, ranking
from tablemill.engine.pdf.tables.characters import CLOSER, CURRENCY
from tablemill.engine.pdf.tables.drawing import NONE, first_from, nearest_rule
from tablemill.engine.pdf.tables.phrase_features import LEFT, NEAR_ABOVE, NEAR_BELOW, RIGHT
from tablemill.engine.pdf.tables.phrases import is_figure
from tablemill.engine.pdf.tables.regions import SAME_CELL, SAME_COLUMN, SPANS

# A stretch of the page's width. A gap between two cells has a positive weight, which one edge in
# it gains. A phrase, or a gap inside a cell, has a negative one, which every edge in it loses.
STRETCH = record_type([("low", "f8"), ("high", "f8"), ("weight", "f8")])
LINE_WEIGHT = 0.5  # a gap in a line is judged from both of its sides
COLUMN_WEIGHT = 0.25
CUT_COST = 0.8
MIN_CUT_COST = 0.01
SIGN_COST = 0.75  # of an edge between a figure and its sign, from each side
WALL_SLACK = 1.0  # points
MIN_GAIN = 0.15
MIN_WALL_SHARE = 0.6  # of a region's height, for a rule to bound a column that has no text

# In ems.
PADDING = 0.3
MAX_BOX = 15.0  # wider, it may be a frame around several columns
MAX_OVERHANG = 1.0
MIN_EMPTY_COLUMN = 1.5


@kernel
def chance(odds: float) -> float:
    return float(1 / (1 + np.exp(-odds)))


@kernel
def find_columns(
    phrases: Array, members: Array, neighbours: Array, odds: Array, walls: Array
) -> Array:
    """The column edges of the region that `members` lists, its two sides included."""
    stretches = weigh_stretches(phrases, members, neighbours, odds, walls)
    ends, own, left, right = np.empty(2 * len(stretches)), phrases[members], np.inf, -np.inf
    for k, stretch in enumerate(stretches):
        ends[2 * k], ends[2 * k + 1] = stretch.low, stretch.high
    for phrase in own:
        left, right = min(left, phrase.x0), max(right, phrase.x1)
    stops = ends[ranking(ends)]
    edges, n = np.empty(len(stops) + len(walls) + 2), 2
    edges[0], edges[1] = left - PADDING * own[0].size, right + PADDING * own[0].size
    spans = np.empty((len(stretches), 2), np.int64)
    for k, stretch in enumerate(stretches):
        spans[k, 0], spans[k, 1] = count_below(stops, stretch.low), count_below(stops, stretch.high)
    while True:
        best = best_channel(stops, stretches, spans)
        if best == NONE:
            break
        low, high = past_overhang(own, stops[best], stops[best + 1])
        edges[n] = edge_in(own, low, high, walls)
        n += 1
        for k, stretch in enumerate(stretches):
            if stretch.weight > 0 and spans[k, 0] <= best < spans[k, 1]:
                stretch.weight = 0
    n = add_empty_columns(edges, n, own, walls)
    return edges[ranking(edges[:n])]


@kernel
def weigh_stretches(
    phrases: Array, members: Array, neighbours: Array, odds: Array, walls: Array
) -> Array:
    is_member = np.zeros(len(phrases) + 1, np.bool_)
    for i in members:
        is_member[i] = True
    stretches, n = np.empty(5 * len(members), STRETCH), 0
    for i in members:
        own, stretch = phrases[i], stretches[n]
        stretch.low, stretch.high = own_extent(phrases, i, neighbours[i], walls)
        stretch.weight = -MIN_CUT_COST - CUT_COST * chance(-odds[i, SPANS])
        n += 1
        for side, output, weight in (
            (LEFT, SAME_CELL, LINE_WEIGHT),
            (RIGHT, SAME_CELL + 1, LINE_WEIGHT),
            (NEAR_ABOVE, SAME_COLUMN, COLUMN_WEIGHT),
            (NEAR_BELOW, SAME_COLUMN + 1, COLUMN_WEIGHT),
        ):
            if is_member[neighbours[i, side]]:
                other, stretch = phrases[neighbours[i, side]], stretches[n]
                stretch.low, stretch.high = min(own.x1, other.x1), max(own.x0, other.x0)
                stretch.weight = weight * (1 - 2 * chance(odds[i, output]))
                if side in (LEFT, RIGHT) and is_signed_figure(own, other):
                    stretch.weight = -SIGN_COST
                elif stretch.weight < 0:  # a cell that spans columns may have an edge in it
                    stretch.weight *= chance(-odds[i, SPANS])
                n += stretch.low < stretch.high
    return stretches[:n]


@kernel
def is_signed_figure(a: Record, b: Record) -> bool:
    """Whether two neighbours on a line are a figure and its `%`, `)` or currency sign."""
    left, right = (a, b) if a.x0 < b.x0 else (b, a)
    if right.n_digits:
        return bool(is_figure(right) and left.n_chars == 1 and left.opening == CURRENCY)
    is_sign = right.opening == CLOSER and is_figure(right)
    return bool(is_sign and left.n_digits and is_figure(left))


@kernel
def own_extent(phrases: Array, i: int, near: Array, walls: Array) -> tuple[float, float]:
    """A phrase's ends, or those of the room between two rules if it has that to itself."""
    own = phrases[i]
    x = (own.x0 + own.x1) / 2
    left, right = nearest_rule(walls, x, own.y, -1), nearest_rule(walls, x, own.y, 1)
    if left != NONE and right != NONE and walls[right].at - walls[left].at < MAX_BOX * own.size:
        low, high = walls[left].at + WALL_SLACK, walls[right].at - WALL_SLACK
        is_shared = near[LEFT] != NONE and phrases[near[LEFT]].x1 > low
        if not (is_shared or (near[RIGHT] != NONE and phrases[near[RIGHT]].x0 < high)):
            return min(low, own.x0), max(high, own.x1)
    return own.x0, own.x1


@kernel
def best_channel(stops: Array, stretches: Array, spans: Array) -> int:
    """The stop after which an edge gains the most; of equals, the one with the widest gap."""
    change = np.zeros(len(stops) + 1)
    for k, stretch in enumerate(stretches):
        change[spans[k, 0]] += stretch.weight
        change[spans[k, 1]] -= stretch.weight
    best, best_gain, gain = NONE, MIN_GAIN, 0.0
    for k in range(len(stops) - 1):
        gain += change[k]
        width = stops[k + 1] - stops[k]
        if width > 0 and gain + 1e-4 * min(width, 100.0) > best_gain:
            best, best_gain = k, gain + 1e-4 * min(width, 100.0)
    return best


@kernel
def past_overhang(phrases: Array, low: float, high: float) -> tuple[float, float]:
    """Move a channel past the ends of texts that only just cross it, if there is room beyond."""
    next_start, end = np.inf, low
    for phrase in phrases:
        next_start = min(next_start, phrase.x0) if phrase.x0 >= high else next_start
    for phrase in phrases:
        if phrase.x0 < low < phrase.x1 < min(next_start, low + MAX_OVERHANG * phrase.size):
            end = max(end, phrase.x1)
    return (end, next_start) if high <= end and next_start < np.inf else (low, high)


@kernel
def edge_in(phrases: Array, low: float, high: float, walls: Array) -> float:
    """On a rule if there is one, or else close to the side along which text is aligned."""
    em, top, bottom = phrases[0].size, phrases[0].y, phrases[-1].y
    for rule in walls[first_from(walls, low - 1) : first_from(walls, high + 1)]:
        if rule.low < bottom and top < rule.high:
            return float(min(max(rule.at, low), high))
    n_starting = n_ending = 0
    for phrase in phrases:
        n_starting += high <= phrase.x0 < high + 0.1 * em and not is_figure(phrase)
        n_ending += low - 0.1 * em < phrase.x1 <= low and is_figure(phrase)
    padding = min(PADDING * em, (high - low) / 2)
    if max(n_starting, n_ending) < 2:
        return (low + high) / 2
    return high - padding if n_starting >= n_ending else low + padding


@kernel
def add_empty_columns(edges: Array, n: int, phrases: Array, walls: Array) -> int:
    """Add an edge on each long rule inside the region that has none, and return the count."""
    em, top, bottom = phrases[0].size, phrases[0].y, phrases[-1].y
    for rule in walls[first_from(walls, edges[0]) : first_from(walls, edges[1])]:
        is_new = min(rule.high, bottom) - max(rule.low, top) > MIN_WALL_SHARE * (bottom - top)
        for edge in edges[:n]:
            is_new &= abs(edge - rule.at) > MIN_EMPTY_COLUMN * em
        edges[n] = rule.at
        n += is_new
    return n
