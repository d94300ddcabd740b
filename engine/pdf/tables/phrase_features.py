"""What the region model sees of a page: each phrase, its place, and its neighbours."""

import numpy as np

from tablemill.engine.arrays import Array, as_matrix, features_type
from tablemill.engine.kernel import Record, kernel, ranking
from tablemill.engine.pdf.page import FALLING, FIGURE, IMAGE, RISING
from tablemill.engine.pdf.tables.drawing import NONE, Drawing, nearest_rule, rule_between
from tablemill.engine.pdf.tables.phrases import TEXT_FEATURES, compare_tags, text_features
from tablemill.models.runtime import Graph

# The neighbours of a phrase. Those above and below overlap it; the near ones need not.
SIDES = ("left", "right", "above", "below", "near_above", "near_below", "before", "after")
LEFT, RIGHT, ABOVE, BELOW, NEAR_ABOVE, NEAR_BELOW, DRAWN_BEFORE, DRAWN_AFTER = range(8)
N_SIDES = len(SIDES)
N_NEIGHBOURS = N_SIDES + 4  # and those two and four steps above and below
N_STRIPS = 12  # across the page
BACKGROUND_COVER = 0.5  # of the page
MAX_ARTWORK = 60  # shapes; a sample of more shows as well where a chart lies

# In ems, as are all the features that are lengths.
FAR = 40.0  # stands for any longer distance, and for nothing there at all
REACH = 25.0
NEARBY = 8.0
ALIGNED = 0.1


PLACE_FEATURES = features_type(
    """size relative_size page_left page_right page_width off_page_centre from_top from_bottom
    area_left area_right to_artwork wall_left wall_right
    rule_above rule_above_left rule_above_right rule_below rule_below_left rule_below_right
    n_level n_left_aligned n_right_aligned n_centred n_crossing n_overlapped_above
    n_overlapped_below"""
)
SIDE_FEATURES = features_type(
    """exists gap_x dy left_offset right_offset centre_offset size_change rules_between
    shares_rule changes_shade drawn_apart same_tagged_table same_tagged_row same_tagged_cell"""
)
PHRASE_FEATURE_NAMES = [
    *(TEXT_FEATURES.names or ()),
    *(PLACE_FEATURES.names or ()),
    *(f"{side}.{name}" for side in SIDES for name in SIDE_FEATURES.names or ()),
]


def phrase_graph(phrases: Array, glyphs: Array, drawing: Drawing) -> tuple[Graph, Array]:
    """The region model's input, and the text features, which the cell model needs too."""
    places = np.zeros(len(phrases), PLACE_FEATURES)
    neighbours, groups = find_neighbours(phrases, places, drawing.width)
    sides = describe_places(phrases, neighbours, places, drawing)
    texts = as_matrix(text_features(phrases, glyphs))
    features = np.concatenate((texts[:-1], as_matrix(places), as_matrix(sides)), axis=1)
    return Graph(features, neighbours, groups), texts


@kernel
def find_neighbours(phrases: Array, places: Array, page_width: float) -> tuple[Array, Array]:
    """Each phrase's neighbours, and its line and its strip of the page. Counts go in `places`."""
    neighbours = np.full((len(phrases), N_NEIGHBOURS), NONE, np.int64)
    groups, drawn, line = np.empty((len(phrases), 2), np.int64), np.empty(len(phrases)), 0
    for i, phrase in enumerate(phrases):
        look_around(phrases, i, neighbours[i], places[i])
        line += i > 0 and phrase.y - phrases[i - 1].y > 0.2 * phrase.size
        strip = int(N_STRIPS * (phrase.x0 + phrase.x1) / 2 / page_width)
        groups[i, 0], groups[i, 1], drawn[i] = line, min(max(strip, 0), N_STRIPS - 1), phrase.drawn
    order = ranking(drawn)
    for k in range(1, len(order)):
        neighbours[order[k], DRAWN_BEFORE] = order[k - 1]
        neighbours[order[k - 1], DRAWN_AFTER] = order[k]
    add_far_neighbours(neighbours, ABOVE, N_SIDES)
    return neighbours, groups


@kernel
def add_far_neighbours(neighbours: Array, above: int, first: int) -> None:
    """From column `first` on, list those two steps above and below, then those four steps."""
    for near, far in (
        (above, first),
        (above + 1, first + 1),
        (first, first + 2),
        (first + 1, first + 3),
    ):
        for i in range(len(neighbours)):
            if neighbours[i, near] != NONE:
                neighbours[i, far] = neighbours[neighbours[i, near], near]


@kernel
def look_around(phrases: Array, i: int, found: Array, place: Record) -> None:
    own, em = phrases[i], phrases[i].size
    to_left = to_right = np.inf
    for side, step in ((ABOVE, -1), (BELOW, 1)):
        j, to_overlapping, to_near, n_overlapped = i + step, np.inf, np.inf, 0
        while 0 <= j < len(phrases):
            other = phrases[j]
            dy = abs(other.y - own.y)
            if dy > REACH * em or dy > max(NEARBY * em, to_overlapping + em):
                break
            overlap = min(own.x1, other.x1) - max(own.x0, other.x0)
            if min(own.y1, other.y1) - max(own.y0, other.y0) > 0.35 * min(em, other.size):
                place.n_level += 1
                cost = dy - overlap
                if other.x0 < own.x0 and cost < to_left:
                    found[LEFT], to_left = j, cost
                elif other.x0 >= own.x0 and cost < to_right:
                    found[RIGHT], to_right = j, cost
            else:
                cost = dy - 0.001 * overlap
                if overlap > 0 and cost < to_overlapping:
                    found[side], to_overlapping = j, cost
                n_overlapped += overlap > 0 and cost < to_overlapping + 0.4 * em
                cost = dy + 0.02 * max(-overlap, 0.0) + 1e-4 * abs(other.x1 - own.x1)
                if cost < to_near:
                    found[side + 2], to_near = j, cost
                if dy < NEARBY * em:
                    count_alignment(own, other, place)
            j += step
        if side == ABOVE:
            place.n_overlapped_above = n_overlapped
        else:
            place.n_overlapped_below = n_overlapped


@kernel
def count_alignment(own: Record, other: Record, place: Record) -> None:
    left, right, slack = other.x0 - own.x0, other.x1 - own.x1, ALIGNED * own.size
    place.n_left_aligned += abs(left) < slack
    place.n_right_aligned += abs(right) < slack
    place.n_centred += abs(left + right) < 2 * slack
    place.n_crossing += other.x0 < own.x0 - own.size and own.x0 < other.x1


@kernel
def describe_places(phrases: Array, neighbours: Array, places: Array, drawing: Drawing) -> Array:
    """Fill in `places`, and return a row of features for each side of each phrase."""
    sizes = np.empty(len(phrases))
    for i, phrase in enumerate(phrases):
        sizes[i] = phrase.size
    usual_size, artwork = sizes[ranking(sizes)[len(sizes) // 2]], find_artwork(drawing)
    sides = np.zeros((len(phrases), N_SIDES), SIDE_FEATURES)
    for i, phrase in enumerate(phrases):
        place, em = places[i], phrase.size
        place.size, place.relative_size = em / 10 - 1, em / usual_size - 1
        place.page_left, place.page_right = phrase.x0 / drawing.width, 1 - phrase.x1 / drawing.width
        place.page_width = (phrase.x1 - phrase.x0) / drawing.width
        place.off_page_centre = (phrase.x0 + phrase.x1 - drawing.width) / 2 / em
        place.from_top, place.from_bottom = phrase.y / drawing.height, 1 - phrase.y / drawing.height
        place.to_artwork = FAR
        for k in artwork:
            shape = drawing.shapes[k]
            apart = max(
                shape.x0 - phrase.x1, phrase.x0 - shape.x1, shape.y0 - phrase.y, phrase.y - shape.y1
            )
            place.to_artwork = min(place.to_artwork, apart / em)
        if phrase.area != NONE:
            area = drawing.shapes[phrase.area]
            place.area_left, place.area_right = (
                (phrase.x0 - area.x0) / em,
                (area.x1 - phrase.x1) / em,
            )
        x = (phrase.x0 + phrase.x1) / 2
        place.wall_left = rule_distances(drawing.down, x, phrase.y, -1, 0.0, em)[0]
        place.wall_right = rule_distances(drawing.down, x, phrase.y, 1, 0.0, em)[0]
        half = x - phrase.x0
        above = rule_distances(drawing.strokes, phrase.y, x, -1, half, em)
        below = rule_distances(drawing.strokes, phrase.y, x, 1, half, em)
        place.rule_above, place.rule_above_left, place.rule_above_right = above
        place.rule_below, place.rule_below_left, place.rule_below_right = below
        for side in range(N_SIDES):
            if neighbours[i, side] != NONE:
                describe_side(sides[i, side], phrase, phrases[neighbours[i, side]], drawing)
    return sides


@kernel
def find_artwork(drawing: Drawing) -> Array:
    found, n = np.empty(len(drawing.shapes), np.int64), 0
    for i, shape in enumerate(drawing.shapes):
        found[n] = i
        cover = (shape.x1 - shape.x0) * (shape.y1 - shape.y0) / (drawing.width * drawing.height)
        n += shape.kind in (FALLING, RISING, FIGURE, IMAGE) and cover < BACKGROUND_COVER
    return found[: n : n // MAX_ARTWORK + 1]


@kernel
def rule_distances(
    rules: Array, at: float, along: float, step: int, half: float, em: float
) -> tuple[float, float, float]:
    """How far off the nearest rule is, and how far it reaches past each end of a text."""
    i = nearest_rule(rules, at, along, step)
    if i == NONE:
        return FAR, 0.0, 0.0
    rule = rules[i]
    return (
        min(abs(rule.at - at) / em, FAR),
        (along - half - rule.low) / em,
        (rule.high - along - half) / em,
    )


@kernel
def describe_side(side: Record, own: Record, other: Record, drawing: Drawing) -> None:
    em, x, other_x = own.size, (own.x0 + own.x1) / 2, (other.x0 + other.x1) / 2
    side.exists, side.dy = 1, (other.y - own.y) / em
    side.gap_x = (max(own.x0, other.x0) - min(own.x1, other.x1)) / em
    side.left_offset, side.right_offset = (other.x0 - own.x0) / em, (other.x1 - own.x1) / em
    side.centre_offset, side.size_change = (other_x - x) / em, other.size / em - 1
    side.changes_shade = (own.shade != other.shade) + (own.area != other.area) / 4
    side.same_tagged_table, side.same_tagged_row, side.same_tagged_cell = compare_tags(own, other)
    side.drawn_apart = (
        other.drawn - own.last - 1 if other.drawn > own.drawn else other.last + 1 - own.drawn
    )
    if abs(side.dy) < 0.5:
        low, high = min(own.x1, other.x1) - 1, max(own.x0, other.x0) + 1
        side.rules_between = rule_between(drawing.down, low, high, own.y) != NONE
    else:
        low, high = min(own.y, other.y), max(own.y, other.y)
        first = rule_between(drawing.across, low, high, x)
        if first != NONE:  # two rules apart often end one table and begin another
            second = rule_between(drawing.across, drawing.across[first].at + em / 2, high, x)
            side.rules_between = 1 + 4 * (second != NONE)
    under = nearest_rule(drawing.strokes, own.y, x, 1)
    if under != NONE:
        side.shares_rule = (
            1 if drawing.strokes[under].low < other_x < drawing.strokes[under].high else -1
        )
