"""Find a page's tables, whatever their ruling.

A closed grid that stands alone is taken as it is. The networks read all other text, and their
tables take the place of the grids that showed only a part.
"""

from typing import TypeVar

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.page import Page
from tablemill.engine.pdf.tables.closed import has_open_side, is_closed, is_touched, lacks_walls
from tablemill.engine.pdf.tables.contents import own_pieces
from tablemill.engine.pdf.tables.drawing import NONE, Drawing, drawing_of, rule_between, shading_at
from tablemill.engine.pdf.tables.fragment import Fragment, outside
from tablemill.engine.pdf.tables.reading import Candidate, JudgedPage, Networks, judge, read_region
from tablemill.engine.pdf.tables.typed_marks import without_typed_marks
from tablemill.engine.pdf.text.lines import NO_OWNER, find_lines
from tablemill.engine.pdf.text.pieces import find_pieces
from tablemill.engine.style import WHITE

Thing = TypeVar("Thing")

MIN_COVER = 0.9  # of a grid's phrases, that a region must hold to extend it
MIN_GAIN = 1.1  # the networks' filled cells over a framed grid's, for them to replace it
MAX_FUSED = 0.05  # share of a framed grid's cells that they may put together
MIN_GRID_PROBABILITY = 0.1  # that a grid which may be a chart is a table
MIN_TABLE_PROBABILITY = 0.5  # as in sql/score/parts.sql
MIN_CHART_LABELS = 8
MIN_TABLE_SHAPES = 2  # on a page, apart from the rules of its header and footer
MAX_NOTE_SIZE = 0.95  # of the size of the row above
MOSTLY = 0.8  # of a region's phrases in one grid, for that grid to be its table
SAME_EDGE = 6.0  # points
TOP_LINES = 3  # of a page, among which the rest of the page before's table starts
MARGIN = 0.12  # of the page's height

# In ems.
LOOKS_LIKE_COLUMNS = 0.75
SURELY_COLUMNS = 1.6
MAX_LABEL = 2.6  # width of a bullet or a clause number
MAX_HANGING = 4.0  # from a list's label to its text
MAX_ROW_HEIGHT = 25.0
MAX_PADDING = 1.5  # from a heading to the rule under it
MAX_LEADING = 2.5  # between two lines of a cell


def complete_tables(
    page: Page, pieces: Array, drawing: Drawing, ruled: list[Fragment], networks: Networks
) -> list[Fragment]:
    """The ruled fragments that stand, and those that the networks find."""
    closed = [part for part in ruled if is_closed(part, ruled, pieces)]
    lines, order = find_lines(page.glyphs, pieces, outside(pieces, closed))
    settled = [part for part in closed if not is_touched(part, ruled, pieces, lines, order)]
    doubtful = [part for part in without(ruled, settled) if len(part.text.lines)]
    if all(len(part.grid.cells) == 1 for part in doubtful) and not may_hold_table(
        pieces, lines, order, drawing
    ):
        return ruled
    plain = without_typed_marks(page)
    if plain is not page:
        pieces, drawing = find_pieces(plain.glyphs), drawing_of(plain)
    judged = judge(plain, pieces, outside(pieces, settled, with_turned=True), drawing, networks)
    if not judged:
        return ruled
    found = read_regions(judged, without(closed, settled), networks)
    written = [part for part in settled if len(part.text.lines)]
    filled = [part for part in closed if len(part.text.lines)]
    found = [
        one
        for one in found
        if not any(overlaps(one.fragment, part) for part in written)
        and (stands_alone(one) or not any(overlaps(one.fragment, part) for part in filled))
    ]
    dropped = [
        part
        for part in without(ruled, doubtful + written)
        if any(overlaps(part, one.fragment) for one in found)
    ]
    outdone = []
    for part in doubtful:
        cells = judged.of_phrases(own_pieces(part.grid, pieces))
        rivals = [one for one in found if (one.owners[cells != NO_OWNER] != NO_OWNER).any()]
        if not rivals and is_drawing(part, cells, judged):
            dropped.append(part)
        elif rivals and is_outdone(part, cells, rivals, judged):
            outdone.append((part, rivals))
        else:
            found = without(found, rivals)
    # A grid stays if a later one has put out all that would have taken its place.
    dropped += [part for part, rivals in outdone if len(without(rivals, found)) < len(rivals)]
    return without(ruled, dropped) + [one.fragment for one in found]


def stands_alone(one: Candidate) -> bool:
    """SQL drops any other unless it continues a table, and would lose the grids under it."""
    return one.fragment.is_table >= MIN_TABLE_PROBABILITY and len(one.fragment.grid.ys) > 2


def read_regions(judged: JudgedPage, closed: list[Fragment], networks: Networks) -> list[Candidate]:
    """A region that holds only a closed grid's text, or a part of it, leaves that grid alone."""
    insides = [
        judged.of_phrases(own_pieces(part.grid, judged.pieces)) != NO_OWNER for part in closed
    ]
    found = []
    for is_member in judged.regions():
        for is_inside in insides:
            n_shared = np.count_nonzero(is_member & is_inside)
            if n_shared < MIN_COVER * np.count_nonzero(is_inside) or not has_more(
                is_member, is_inside
            ):
                is_member &= ~is_inside
        members = without_note(judged.phrases, np.flatnonzero(is_member), judged.drawing.across)
        found.append(read_region(judged, members, networks))
    return [one for one in found if one]


@kernel
def without_note(phrases: Array, members: Array, rules: Array) -> Array:
    """Leave out a last line of smaller words that stands alone under the table's closing rule."""
    if len(members) < 3:
        return members
    above, last = phrases[members[-2]], phrases[members[-1]]
    x, end = (last.x0 + last.x1) / 2, last.y + MAX_LEADING * last.size
    is_note = (
        last.n_words > 2
        and last.size < MAX_NOTE_SIZE * above.size
        and rule_between(rules, above.y, last.y, x) != NONE
        and rule_between(rules, last.y, end, x) == NONE
    )
    return members[: len(members) - is_note]


def has_more(is_member: Array, is_inside: Array) -> bool:
    """One phrase beside a grid is a title or a unit, and makes it no larger."""
    return bool(np.count_nonzero(is_member & ~is_inside) > 1)


def is_outdone(part: Fragment, cells: Array, rivals: list[Candidate], judged: JudgedPage) -> bool:
    """Whether the networks' tables take a grid's place. `cells` has each phrase's cell in it.

    They must keep the column rules of a framed grid that holds most of their text. Unless they add
    to a framed grid, they must part its cells further, and cut none short.
    """
    is_inside = cells != NO_OWNER
    is_taken = np.any([one.owners != NO_OWNER for one in rivals], axis=0)
    if len(part.grid.xs) == 2 or has_open_side(part.grid):
        return True
    if is_inside[is_taken].mean() > MOSTLY and drops_wall(part, rivals, judged.phrases[is_taken]):
        return False
    if has_more(is_taken, is_inside):
        return True
    pairs = {
        (cell, (number, owner))
        for number, one in enumerate(rivals)
        for cell, owner in zip(cells.tolist(), one.owners.tolist(), strict=True)
        if NO_OWNER not in (cell, owner)
    }
    ruled, found = map(set, zip(*pairs, strict=True))
    cuts_short = is_taken[is_inside].mean() < MIN_COVER and not ruled.isdisjoint(cells[~is_taken])
    fuses = len(pairs) - len(found) > MAX_FUSED * len(found)
    # One row of headings gains little.
    min_gain = 1 if lacks_walls(part.grid, judged.pieces) else MIN_GAIN
    return len(found) > min_gain * len(ruled) and not (fuses or cuts_short)


def drops_wall(part: Fragment, rivals: list[Candidate], texts: Array) -> bool:
    """Whether a grid has a column rule among the rivals' texts, where they have no edge."""
    edges, xs = np.concatenate([one.fragment.grid.xs for one in rivals]), part.grid.xs
    walls = xs[(texts["x0"].min() < xs) & (xs < texts["x1"].max())]
    return bool((abs(walls[:, None] - edges).min(axis=1) > SAME_EDGE).any())


def is_drawing(part: Fragment, cells: Array, judged: JudgedPage) -> bool:
    """Whether a grid with blanks, or with shapes across it, is a chart's or a diagram's."""
    labels = np.flatnonzero(cells != NO_OWNER)
    has_blanks = len(labels) >= MIN_CHART_LABELS and len(set(cells[labels])) < len(part.grid.cells)
    may_be = len(labels) > 0 and (part.n_strays > 0 or has_blanks)
    return may_be and judged.table_probability(labels) < MIN_GRID_PROBABILITY


def overlaps(a: Fragment, b: Fragment) -> bool:
    (ax0, ay0, ax1, ay1), (bx0, by0, bx1, by1) = a.box, b.box
    return min(ax1, bx1) - max(ax0, bx0) > 4 and min(ay1, by1) - max(ay0, by0) > 4


def without(things: list[Thing], others: list[Thing]) -> list[Thing]:
    unwanted = set(map(id, others))
    return [thing for thing in things if id(thing) not in unwanted]


@kernel
def is_drawn_on(drawing: Drawing) -> bool:
    top, bottom, n_inside = MARGIN * drawing.height, (1 - MARGIN) * drawing.height, 0
    for shape in drawing.shapes:
        n_inside += shape.y1 > top and shape.y0 < bottom
    return n_inside >= MIN_TABLE_SHAPES


@kernel
def may_hold_table(pieces: Array, lines: Array, order: Array, drawing: Drawing) -> bool:
    """The cheap test that clears prose: two nearby lines must have wide gaps that overlap.

    Less will do at the top of the page, where one row may be all that is left of a table.
    """
    gaps = [(0.0, 0.0, -1e9)]  # left, right, baseline
    is_drawn, leftmost = is_drawn_on(drawing), np.inf
    for number, line in enumerate(lines):
        least, n_known = column_gap(pieces, order, line), len(gaps)
        # The ends of cells may stand over that row, to the right of its first.
        is_top = number < TOP_LINES or line.left + MAX_HANGING * line.size < leftmost
        leftmost = min(leftmost, line.left) if number >= TOP_LINES - 1 else leftmost
        for k in range(line.start + 1, line.stop):
            left, right = np.float64(pieces[order[k - 1]].right), np.float64(pieces[order[k]].left)
            is_label = left - line.left < MAX_LABEL * line.size
            if right - left < least:
                continue
            for other_left, other_right, baseline in gaps[max(n_known - 12, 0) : n_known]:
                is_near = line.baseline - baseline < MAX_ROW_HEIGHT * line.size
                if is_near and left < other_right and other_left < right:
                    return True
            # Short labels may be a column too: on a rule or a band, or among some and well clear
            # of their text.
            is_clear = is_drawn and (is_top or right - line.left >= MAX_HANGING * line.size)
            if not is_label or is_clear or is_on_rule_or_band(line, (left + right) / 2, drawing):
                gaps.append((left, right, np.float64(line.baseline)))
        n_gaps = len(gaps) - n_known
        if is_top and (n_gaps > 1 or (n_gaps and goes_on_beside(lines[number:], gaps[-1][1]))):
            return True
    return False


@kernel
def is_on_rule_or_band(line: Record, x: float, drawing: Drawing) -> bool:
    below = rule_between(drawing.across, line.baseline, line.baseline + MAX_PADDING * line.size, x)
    return below != NONE or shading_at(drawing.shapes, drawing.areas, x, line.baseline)[1] != WHITE


@kernel
def goes_on_beside(lines: Array, left: float) -> bool:
    """Whether the text that starts at `left` on the first line has a further line to itself."""
    first = lines[0]
    for line in lines[1:3]:
        is_near = line.baseline - first.baseline < MAX_LEADING * first.size
        if is_near and -0.1 < (line.left - left) / first.size < MAX_HANGING:
            return True
    return False


@kernel
def column_gap(pieces: Array, order: Array, line: Record) -> float:
    """The least gap that parts columns on a line, which is more where its words are spread out."""
    narrowest = np.inf
    for k in range(line.start + 1, line.stop):
        gap = pieces[order[k]].left - pieces[order[k - 1]].right
        narrowest = min(narrowest, gap) if gap > 0.1 * line.size else narrowest
    least = max(LOOKS_LIKE_COLUMNS * line.size, min(1.5 * narrowest, SURELY_COLUMNS * line.size))
    return float(least)
