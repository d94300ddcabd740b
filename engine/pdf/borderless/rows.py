"""What each boundary between two lines of a region is: inside a row, a new row or a new table."""

import numpy as np

from tablemill.engine.arrays import Array, record_type
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.borderless.characters import COLON, COMMA, LOWER, OPENER, STOP
from tablemill.engine.pdf.borderless.evidence import FAR, ems, put, quantile
from tablemill.engine.pdf.borderless.layout import EMPTY, Layout, column_extent
from tablemill.engine.pdf.borderless.words import is_figure

SAME_ROW, NEW_ROW, NEW_TABLE = range(3)
N_FEATURES = 82
LINE = record_type([(name, "f8") for name in (
    "y", "size", "filled", "n_figures", "anchored", "has_stub", "first_col", "n_spanning",
    "bold", "drawn_from", "drawn_to", "shade", "ruled", "gap", "interleaved",
)])  # fmt: skip


@kernel
def describe_lines(layout: Layout) -> Array:
    """Each line, and the boundary over it. An anchor is the column that holds the most figures."""
    phrases, starts, slots = layout.phrases, layout.starts, layout.slots
    n_lines, n_cols = slots.shape
    figures = np.zeros(n_cols)
    for i, phrase in enumerate(phrases):
        figures[layout.ranges[i, 0]] += is_figure(phrase)
    anchor = figures.argmax()
    lines: Array = np.zeros(n_lines, LINE)
    for k, line in enumerate(lines):
        first = phrases[starts[k]]
        line.y, line.size, line.shade, line.drawn_from = first.y, first.size, first.shade, np.inf
        line.first_col, line.has_stub = layout.ranges[starts[k], 0], slots[k, 0] != EMPTY
        line.anchored = (
            figures[anchor] and slots[k, anchor] != EMPTY and is_figure(phrases[slots[k, anchor]])
        )
        for i in range(starts[k], starts[k + 1]):
            line.filled += 1 / n_cols
            line.n_figures += is_figure(phrases[i])
            line.n_spanning += layout.ranges[i, 1] > layout.ranges[i, 0]
            line.bold += phrases[i].is_bold / (starts[k + 1] - starts[k])
            line.drawn_from = min(line.drawn_from, phrases[i].first)
            line.drawn_to = max(line.drawn_to, phrases[i].first)
        line.ruled = sum([rule >= 0 for rule in layout.ruled[k]]) / n_cols
        line.gap = ems(line.y - lines[k - 1].y, line.size) if k else FAR
    # Most programs draw a cell at a time, so the lines of one row are drawn in among each other.
    for k in range(1, n_lines):
        drawn_before = max([line.drawn_to for line in lines[max(k - 12, 0) : k]])
        lines[k].interleaved = min([line.drawn_from for line in lines[k : k + 12]]) < drawn_before
    return lines


@kernel
def row_features(layout: Layout) -> Array:
    """A row of features for the boundary over each line but the first."""
    lines, (n_lines, n_cols) = describe_lines(layout), layout.slots.shape
    features = np.zeros((n_lines - 1, N_FEATURES), np.float32)
    gaps = np.array([line.gap for line in lines[1:]])
    low, usual, high = quantile(gaps, 0.15), quantile(gaps, 0.5), quantile(gaps, 0.85)
    habits = table_habits(lines)
    extents = [
        column_extent(layout.phrases, layout.ranges, layout.xs, col) for col in range(n_cols)
    ]
    for k in range(1, n_lines):
        row, above, below = features[k - 1], lines[k - 1], lines[k]
        at = put(row, 0, [
            below.gap, below.gap - low, below.gap - usual, below.gap - high, high - low,
            below.gap - above.gap, below.gap - lines[k + 1].gap if k + 1 < n_lines else -FAR,
            below.ruled, above.ruled, lines[k + 1].ruled if k + 1 < n_lines else -1.0,
            below.shade != above.shade, below.interleaved, above.interleaved,
            below.size / above.size, min(k, 8), min(n_lines - k, 4), n_cols,
            max(likeness(layout, k, 0), likeness(layout, k, min(k - 1, 1))),
            layout.phrases[layout.starts[k]].keyword,
        ])  # fmt: skip
        at = put(row, at, habits)
        for near in range(k - 2, k + 2):
            at = put_line(row, at, lines, near)
        at = put_anchors(row, put_anchors(row, at, lines, k, -1), lines, k, 1)
        put_stacks(row, at, layout, extents, k)
    return features


@kernel
def table_habits(lines: Array) -> list[float]:
    """How this table marks its rows: by rules, shading, order of drawing, or space over anchors."""
    ruled = shaded = interleaved = anchored = stubs = n_after = 0.0
    over_anchor = under_anchor = 0.0
    for k in range(1, len(lines)):
        line, before = lines[k], lines[k - 1]
        ruled, shaded = ruled + (line.ruled > 0.8), shaded + (line.shade != before.shade)
        interleaved += line.interleaved
        anchored += line.anchored
        stubs += line.has_stub
        if line.anchored and not before.anchored:
            over_anchor, n_after = over_anchor + line.gap, n_after + 1
        elif before.anchored and not line.anchored:
            under_anchor += line.gap
    n = max(len(lines) - 1, 1)
    lean = (over_anchor - under_anchor) / max(n_after, 1)
    return [
        ruled / n,
        min(ruled, 6),
        shaded / n,
        min(shaded, 6),
        interleaved / n,
        anchored / n,
        stubs / n,
        lean,
        lines[-1].anchored,
    ]


@kernel
def put_line(row: Array, at: int, lines: Array, k: int) -> int:
    if not 0 <= k < len(lines):
        return put(row, at, [-1.0] * 7)
    line = lines[k]
    return put(
        row,
        at,
        [
            line.filled,
            line.n_figures,
            line.anchored,
            line.has_stub,
            line.first_col,
            line.n_spanning,
            line.bold,
        ],
    )


@kernel
def put_anchors(row: Array, at: int, lines: Array, k: int, step: int) -> int:
    """How far it is from the boundary to an anchor, a stub, a full line and a sure row boundary."""
    y, em = (lines[k - 1].y + lines[k].y) / 2, lines[k].size
    anchor = stub = full = marked = FAR
    for j in range(k - (step < 0), -1 if step < 0 else len(lines), step):
        line, distance = lines[j], ems(abs(lines[j].y - y), em)
        if distance >= FAR:
            break
        anchor = min(anchor, distance) if line.anchored else anchor
        stub = min(stub, distance) if line.has_stub else stub
        full = min(full, distance) if line.filled > 0.6 else full
        if j != k and (line.ruled > 0.8 or (j and line.shade != lines[j - 1].shade)):
            marked = min(marked, distance)
    return put(row, at, [anchor, stub, full, marked])


@kernel
def likeness(layout: Layout, k: int, head: int) -> float:
    """The share of a line's phrases that are the same words as in one of the first lines."""
    same = 0
    for i in range(layout.starts[k], layout.starts[k + 1]):
        phrase, j = layout.phrases[i], layout.slots[head, layout.ranges[i, 0]]
        off = abs(layout.phrases[j].x1 - layout.phrases[j].x0 - phrase.x1 + phrase.x0)
        same += j != EMPTY and off < 0.05 and phrase.n_letters > 1
    return float(same / (layout.starts[k + 1] - layout.starts[k]))


@kernel
def put_stacks(
    row: Array, at: int, layout: Layout, extents: list[tuple[float, float]], k: int
) -> int:
    """Each phrase under the boundary against the text that its column last held."""
    n_stacked = n_figures = n_lower = n_hanging = n_ended = n_fitting = n_new = n_unlike = 0
    least_spare, most_spare, nearest = FAR, -FAR, FAR
    stub = [FAR, FAR, -1.0, -1.0, 0.0, 0.0]
    for i in range(layout.starts[k], layout.starts[k + 1]):
        below, col, line = layout.phrases[i], layout.ranges[i, 0], k - 1
        while line > max(k - 3, 0) and layout.slots[line, col] == EMPTY:
            line -= 1
        if (
            layout.slots[line, col] == EMPTY
            or below.y - layout.phrases[layout.slots[line, col]].y > 2.6 * below.size
        ):
            n_new += 1
            continue
        above = layout.phrases[layout.slots[line, col]]
        spare = spare_room(above, below, extents[col][1] - extents[col][0])
        n_stacked, n_fitting = n_stacked + 1, n_fitting + (spare > 0)
        n_figures += is_figure(above) and is_figure(below)
        n_unlike += is_figure(above) != is_figure(below)
        n_lower += below.opening in (LOWER, OPENER)
        n_hanging += above.closing == COMMA
        n_ended += above.closing in (STOP, COLON)
        least_spare, most_spare = min(least_spare, spare), max(most_spare, spare)
        nearest = min(nearest, ems(below.y - above.y, below.size))
        if stub[0] == FAR:
            indent = ems(below.x0 - above.x0, below.size)
            stub = [
                spare,
                indent,
                below.opening,
                above.closing,
                above.has_leader,
                ems(above.x1 - above.x0, above.size),
            ]
    n = max(n_stacked, 1)
    at = put(row, at, stub)
    return put(row, at, [
        n_stacked, n_new, n_figures, n_figures / n, n_unlike / n, n_lower / n, n_hanging / n,
        n_ended / n, n_fitting / n, least_spare, most_spare, nearest,
    ])  # fmt: skip


@kernel
def spare_room(above: Record, below: Record, width: float) -> float:
    """The ems that would be left if the lower phrase's first word stood on the upper line."""
    return ems(width - (above.x1 - above.x0) - below.first_width, above.size) - 0.25
