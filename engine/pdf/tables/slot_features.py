"""What the cell model sees of a region: each slot, with its text, rules and shading."""

import numpy as np

from tablemill.engine.arrays import Array, as_matrix, features_type
from tablemill.engine.kernel import Record, kernel, ranking
from tablemill.engine.pdf.tables.drawing import (
    NONE,
    Drawing,
    nearest_rule,
    rule_between,
    shading_at,
)
from tablemill.engine.pdf.tables.phrase_features import (
    FAR,
    add_far_neighbours,
)
from tablemill.engine.pdf.tables.phrases import TEXT_FEATURES, compare_tags
from tablemill.engine.pdf.tables.slots import Slots
from tablemill.engine.style import WHITE
from tablemill.models.runtime import Graph

# A slot's neighbours: those next to it, the nearest with text, and those two and four lines off.
LEFT, RIGHT, ABOVE, BELOW, TEXT_LEFT, TEXT_RIGHT, TEXT_ABOVE, TEXT_BELOW = range(8)
N_NEIGHBOURS = 12

# Lengths are in ems.
SLOT_FEATURES = features_type(
    """line lines_left col cols_left column_width text_width
    pitch_above pitch_below over_least_pitch over_usual_pitch interleaves
    is_filled n_phrases relative_size off_line room_left room_right off_centre past_left past_right
    off_group_centre off_table_centre off_rules_middle ends_with_letter
    to_text_left left_crosses left_off_group_centre left_off_table_centre
    to_text_right right_crosses right_off_group_centre right_off_table_centre
    to_text_above to_text_below indent right_indent centre_shift room_above
    drawn_after_above drawn_after_left drawn_before_below drawn_before_right
    floor_above floor_below to_rule_above to_rule_below stroke_above_left stroke_above_right
    stroke_below_left stroke_below_right wall_left wall_right column_wall_share
    is_on_shade shade_changes_above shade_changes_right area_changes_above area_changes_right
    same_tagged_row_above same_tagged_cell_above same_tagged_row_right same_tagged_cell_right
    line_goes_on_in_tagged_row"""
)
SLOT_FEATURE_NAMES = [*(TEXT_FEATURES.names or ()), *(SLOT_FEATURES.names or ())]


def slot_graph(slots: Slots, texts: Array, drawing: Drawing) -> Graph:
    rows, neighbours, groups, held = describe_slots(slots, drawing)
    return Graph(np.concatenate((texts[held], as_matrix(rows)), axis=1), neighbours, groups)


@kernel
def describe_slots(slots: Slots, drawing: Drawing) -> tuple[Array, Array, Array, Array]:
    """Each slot's features, neighbours, line and column, and longest phrase among the page's."""
    (n_lines, n_cols), phrases = slots.first.shape, slots.phrases
    rows, neighbours = np.zeros(n_lines * n_cols, SLOT_FEATURES), slot_neighbours(slots.first)
    groups, held = np.empty((len(rows), 2), np.int64), np.full(len(rows), NONE, np.int64)
    sizes, drawn = np.empty(len(phrases)), np.empty(len(phrases))
    for k, phrase in enumerate(phrases):
        sizes[k], drawn[k] = phrase.size, phrase.drawn
        slot = slots.places[k, 0] * n_cols + slots.places[k, 1]
        if held[slot] == NONE or phrase.n_chars > 1 == phrases[k - 1].n_chars:
            held[slot] = slots.indexes[k]
    em, turns = sizes[ranking(sizes)[len(sizes) // 2]], np.empty(len(phrases), np.int64)
    for turn, k in enumerate(ranking(drawn)):
        turns[k] = turn
    for slot, row in enumerate(rows):
        line, col = slot // n_cols, slot % n_cols
        groups[slot, 0], groups[slot, 1] = line, col
        row.line, row.lines_left, row.col, row.cols_left = (
            line,
            n_lines - 1 - line,
            col,
            n_cols - 1 - col,
        )
        row.column_width = (slots.xs[col + 1] - slots.xs[col]) / em
        row.text_width = (slots.extents[col, 1] - slots.extents[col, 0]) / em
        describe_rules(row, slots, line, col, em, drawing)
        describe_text(row, slots, line, col, em)
        describe_around(row, slots, slot, neighbours[slot], turns, em)
    describe_lines(rows, slots, turns, em)
    describe_shading(rows, slots, drawing)
    describe_tags(rows, slots, neighbours)
    return rows, neighbours, groups, held


@kernel
def slot_neighbours(first: Array) -> Array:
    n_cols = first.shape[1]
    found = np.full((first.size, N_NEIGHBOURS), NONE, np.int64)
    for k in range(first.size):
        for slot, side, step in (
            (k, LEFT, -1),
            (k, ABOVE, -n_cols),
            (first.size - 1 - k, RIGHT, 1),
            (first.size - 1 - k, BELOW, n_cols),
        ):
            near = slot + step
            if 0 <= near < first.size and (side >= ABOVE or near // n_cols == slot // n_cols):
                has_text = first[near // n_cols, near % n_cols] != NONE
                found[slot, side] = near
                found[slot, side + TEXT_LEFT] = near if has_text else found[near, side + TEXT_LEFT]
    add_far_neighbours(found, ABOVE, TEXT_BELOW + 1)
    return found


@kernel
def describe_lines(rows: Array, slots: Slots, turns: Array, em: float) -> None:
    """The spacing of lines, and whether they were drawn in among each other, as one row's are."""
    ys, (n_lines, n_cols) = slots.ys, slots.first.shape
    pitches = np.full(n_lines + 1, FAR)
    for line in range(1, n_lines):
        pitches[line] = (ys[line] - ys[line - 1]) / em
    order = ranking(pitches)
    least, usual = pitches[order[(n_lines - 1) // 8]], pitches[order[(n_lines - 1) // 2]]
    latest, earliest = np.zeros(n_lines + 1, np.int64), np.full(n_lines + 1, len(turns), np.int64)
    for k in range(len(turns)):
        back = len(turns) - 1 - k
        line, back_line = slots.places[k, 0], slots.places[back, 0]
        latest[line + 1] = max(latest[line + 1], latest[line], turns[k])
        earliest[back_line] = min(earliest[back_line], earliest[back_line + 1], turns[back])
    for slot, row in enumerate(rows):
        line = slot // n_cols
        row.pitch_above, row.pitch_below = pitches[line], pitches[line + 1]
        row.over_least_pitch, row.over_usual_pitch = pitches[line] - least, pitches[line] - usual
        row.interleaves = earliest[line] < latest[line]


@kernel
def describe_rules(
    row: Record, slots: Slots, line: int, col: int, em: float, drawing: Drawing
) -> None:
    extents, y = slots.extents, slots.ys[line]
    x = (extents[col, 0] + extents[col, 1]) / 2
    row.floor_above, row.floor_below = (
        slots.floors[line, col] != NONE,
        slots.floors[line + 1, col] != NONE,
    )
    above, below = (
        stroke_reach(slots, col, y, -1, em, drawing.strokes),
        stroke_reach(slots, col, y, 1, em, drawing.strokes),
    )
    row.to_rule_above, row.stroke_above_left, row.stroke_above_right = above
    row.to_rule_below, row.stroke_below_left, row.stroke_below_right = below
    row.off_rules_middle = above[0] - below[0]
    left = extents[col - 1, 1] if col else extents[0, 0] - 3 * em
    right = extents[col + 1, 0] if col + 1 < len(extents) else extents[col, 1] + 3 * em
    row.wall_left = rule_between(drawing.down, min(left, slots.xs[col]) - 1, x, y) != NONE
    row.wall_right = rule_between(drawing.down, x, max(right, slots.xs[col + 1]) + 1, y) != NONE


@kernel
def stroke_reach(
    slots: Slots, col: int, y: float, step: int, em: float, strokes: Array
) -> tuple[float, int, int]:
    """How far off the nearest stroke is, and how many columns to each side it also runs along."""
    extents = slots.extents
    i = nearest_rule(strokes, y, (extents[col, 0] + extents[col, 1]) / 2, step)
    if i == NONE:
        return FAR, -1, -1
    left = right = col
    while left > 0 and strokes[i].low < (extents[left - 1, 0] + extents[left - 1, 1]) / 2:
        left -= 1
    while (
        right + 1 < len(extents)
        and (extents[right + 1, 0] + extents[right + 1, 1]) / 2 < strokes[i].high
    ):
        right += 1
    return min(abs(strokes[i].at - y) / em, FAR), col - left, right - col


@kernel
def describe_shading(rows: Array, slots: Slots, drawing: Drawing) -> None:
    n_lines, n_cols = slots.first.shape
    areas, shades, n_walls = (
        np.empty(len(rows), np.int64),
        np.empty(len(rows), np.int64),
        np.zeros(n_cols),
    )
    for slot, row in enumerate(rows):
        line, col = slot // n_cols, slot % n_cols
        x = (slots.extents[col, 0] + slots.extents[col, 1]) / 2
        areas[slot], shades[slot] = shading_at(drawing.shapes, drawing.areas, x, slots.ys[line])
        row.is_on_shade = shades[slot] != WHITE
        n_walls[col] += row.wall_right
        if line:
            row.shade_changes_above = shades[slot] != shades[slot - n_cols]
            row.area_changes_above = change_of_area(areas[slot], areas[slot - n_cols])
        if col:
            rows[slot - 1].shade_changes_right = shades[slot] != shades[slot - 1]
            rows[slot - 1].area_changes_right = change_of_area(areas[slot], areas[slot - 1])
    for slot, row in enumerate(rows):
        row.column_wall_share = n_walls[slot % n_cols] / n_lines


@kernel
def describe_tags(rows: Array, slots: Slots, neighbours: Array) -> None:
    """Whether the PDF's tags join the texts on the two sides of a slot's top and right edge."""
    phrases, first, last = slots.phrases, slots.first.ravel(), slots.last.ravel()
    goes_on, start = np.zeros(len(slots.ys)), 0
    for k in range(1, len(phrases)):
        line = slots.places[k, 0]
        if line != slots.places[k - 1, 0]:
            start, goes_on[line] = k, -1
        if line:
            goes_on[line] = max(goes_on[line], compare_tags(phrases[k], phrases[start - 1])[1])
    for slot, row in enumerate(rows):
        row.line_goes_on_in_tagged_row = goes_on[slot // len(slots.extents)]
        above, right = neighbours[slot, TEXT_ABOVE], neighbours[slot, TEXT_RIGHT]
        if first[slot] != NONE and above != NONE:
            same = compare_tags(phrases[first[slot]], phrases[last[above]])
            _, row.same_tagged_row_above, row.same_tagged_cell_above = same
        if first[slot] != NONE and right != NONE:
            same = compare_tags(phrases[last[slot]], phrases[first[right]])
            _, row.same_tagged_row_right, row.same_tagged_cell_right = same


@kernel
def change_of_area(a: int, b: int) -> int:
    return 1 if a != b else -1 if a != NONE else 0


@kernel
def describe_text(row: Record, slots: Slots, line: int, col: int, em: float) -> None:
    if slots.first[line, col] == NONE:
        return
    first, last = slots.phrases[slots.first[line, col]], slots.phrases[slots.last[line, col]]
    row.is_filled, row.n_phrases = 1, slots.last[line, col] - slots.first[line, col]
    row.relative_size, row.off_line = first.size / em - 1, (first.y - slots.ys[line]) / em
    row.room_left = (first.x0 - slots.extents[col, 0]) / em
    row.room_right = (slots.extents[col, 1] - last.x1) / em
    row.off_centre, row.ends_with_letter = row.room_left - row.room_right, last.n_letters > 0
    row.past_left = max(slots.xs[col] - first.x0, 0.0) / em
    row.past_right = max(last.x1 - slots.xs[col + 1], 0.0) / em
    middle = (first.x0 + last.x1) / 2
    row.off_table_centre = off_table_centre(slots, middle, em)
    row.off_group_centre = min(
        off_group_centre(slots, middle, col, -1, em), off_group_centre(slots, middle, col, 1, em)
    )


@kernel
def off_table_centre(slots: Slots, middle: float, em: float) -> float:
    return float(abs(middle - (slots.extents[0, 0] + slots.extents[-1, 1]) / 2) / em)


@kernel
def off_group_centre(slots: Slots, middle: float, col: int, step: int, em: float) -> float:
    """How nearly a heading is centred on any group of columns that runs from `col` one way."""
    least, other = FAR, col + step
    while 0 <= other < len(slots.extents):
        centre = (slots.extents[min(col, other), 0] + slots.extents[max(col, other), 1]) / 2
        least, other = min(least, abs(centre - middle) / em), other + step
    return least


@kernel
def describe_around(
    row: Record, slots: Slots, slot: int, near: Array, turns: Array, em: float
) -> None:
    """The nearest text on each side of a slot."""
    phrases, xs, n_cols = slots.phrases, slots.xs, len(slots.extents)
    first, last, col = slots.first.ravel(), slots.last.ravel(), slot % n_cols
    is_filled = first[slot] != NONE
    row.to_text_left = row.to_text_right = row.to_text_above = row.to_text_below = FAR
    if near[TEXT_LEFT] != NONE:
        start, end = phrases[first[near[TEXT_LEFT]]].x0, phrases[last[near[TEXT_LEFT]]].x1
        row.to_text_left, row.left_crosses = (slots.extents[col, 0] - end) / em, end > xs[col]
        row.left_off_group_centre = off_group_centre(slots, (start + end) / 2, col, -1, em)
        row.left_off_table_centre = off_table_centre(slots, (start + end) / 2, em)
        row.drawn_after_left = is_filled and turns[first[slot]] == turns[last[near[TEXT_LEFT]]] + 1
    if near[TEXT_RIGHT] != NONE:
        start, end = phrases[first[near[TEXT_RIGHT]]].x0, phrases[last[near[TEXT_RIGHT]]].x1
        row.to_text_right, row.right_crosses = (
            (start - slots.extents[col, 1]) / em,
            start < xs[col + 1],
        )
        row.right_off_group_centre = off_group_centre(slots, (start + end) / 2, col, 1, em)
        row.right_off_table_centre = off_table_centre(slots, (start + end) / 2, em)
        row.drawn_before_right = (
            is_filled and turns[last[slot]] + 1 == turns[first[near[TEXT_RIGHT]]]
        )
    y = slots.ys[slot // n_cols]
    if near[TEXT_BELOW] != NONE:
        row.to_text_below = (phrases[first[near[TEXT_BELOW]]].y - y) / em
        row.drawn_before_below = (
            is_filled and turns[last[slot]] + 1 == turns[first[near[TEXT_BELOW]]]
        )
    if near[TEXT_ABOVE] != NONE:
        start, end = phrases[first[near[TEXT_ABOVE]]].x0, phrases[last[near[TEXT_ABOVE]]].x1
        row.to_text_above = (y - phrases[first[near[TEXT_ABOVE]]].y) / em
        if is_filled:
            own = phrases[first[slot]]
            row.indent, row.right_indent = (
                (own.x0 - start) / em,
                (end - phrases[last[slot]].x1) / em,
            )
            row.centre_shift = row.indent - row.right_indent
            # What would be left if this slot's first word stood on the line above.
            row.room_above = row.text_width - (end - start + own.first_width) / em
            row.drawn_after_above = turns[first[slot]] == turns[last[near[TEXT_ABOVE]]] + 1
