"""Which phrases belong to a table: first judged alone, then again among their neighbours."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, count_below, kernel
from tablemill.engine.pdf.borderless.evidence import FAR, Paper, ems, nearest_rule, put, quantile
from tablemill.engine.pdf.borderless.words import is_figure
from tablemill.engine.pdf.page import FALLING, FIGURE, IMAGE, RISING
from tablemill.engine.style import WHITE

N_OWN_FEATURES = 96
N_FEATURES = N_OWN_FEATURES + 22
LINES_AROUND = 6
MAX_ARTWORK = 200  # shapes; a sample of more shows as well where a chart lies
NONE = -1
UP, DOWN = 0, 1


@kernel
def vertical_neighbours(phrases: Array, starts: Array) -> Array:
    """For each phrase, the nearest one that lies over it and the nearest under it."""
    found = np.full((len(phrases), 2), NONE, np.int64)
    for i, phrase in enumerate(phrases):
        for side, step in ((UP, -1), (DOWN, 1)):
            line, most = phrase.line + step, 0.0
            while 0 <= line < len(starts) - 1 and abs(line - phrase.line) <= 3 * LINES_AROUND:
                for j in range(starts[line], starts[line + 1]):
                    shared = min(phrase.x1, phrases[j].x1) - max(phrase.x0, phrases[j].x0)
                    if shared > most:
                        found[i, side], most = j, shared
                if most:
                    break
                line += step
    return found


@kernel
def member_features(phrases: Array, starts: Array, neighbours: Array, paper: Paper) -> Array:
    features = np.zeros((len(phrases), N_FEATURES), np.float32)
    usual_size = quantile(np.array([phrases[start].size for start in starts[:-1]]), 0.6)
    line_ys = np.array([phrases[start].y for start in starts[:-1]])
    is_artwork = [shape.kind in (FALLING, RISING, FIGURE, IMAGE) for shape in paper.shapes]
    artwork = paper.shapes[np.array(is_artwork, np.bool_)]
    for i, phrase in enumerate(phrases):
        row, first, stop = features[i], starts[phrase.line], starts[phrase.line + 1]
        widest, n_figures, em = 0.0, 0, phrase.size
        for other in phrases[first:stop]:
            widest, n_figures = max(widest, other.x1 - other.x0), n_figures + is_figure(other)
        to_artwork = np.inf
        for shape in artwork[:: len(artwork) // MAX_ARTWORK + 1]:
            apart = max(shape.x0 - phrase.x1, phrase.x0 - shape.x1, shape.y0 - phrase.y)
            to_artwork = min(to_artwork, max(apart, phrase.y - shape.y1))
        area = (
            paper.shapes[phrase.area].x1 - paper.shapes[phrase.area].x0 if phrase.area >= 0 else 0.0
        )
        at = put(row, 0, [
            ems(phrase.x1 - phrase.x0, em), (phrase.x1 - phrase.x0) / paper.width, phrase.n_words,
            phrase.n_digits / phrase.n_chars, phrase.n_letters / phrase.n_chars, phrase.opening,
            phrase.closing, phrase.keyword, phrase.is_bold, phrase.has_leader, em / usual_size, em,
            phrase.y / paper.height, phrase.shade != WHITE, area / paper.width, ems(to_artwork, em),
            stop - first, i - first, n_figures, ems(widest, em), phrases[first].keyword,
            (phrases[stop - 1].x1 - phrases[first].x0) / paper.width,
            min(phrase.line, 5), min(len(starts) - 2 - phrase.line, 5),
        ])  # fmt: skip
        at = put_beside(row, at, phrase, phrases[max(i - 1, first)])
        at = put_beside(row, at, phrase, phrases[min(i + 1, stop - 1)])
        for side, step in ((UP, -1), (DOWN, 1)):
            at = put_column(row, at, phrases, starts, neighbours, i, side)
            at = put_lines(row, at, phrases, starts, phrase, step)
        put_rules(row, at, phrase, paper, starts, line_ys)
    return features


@kernel
def put_beside(row: Array, at: int, phrase: Record, other: Record) -> int:
    if other.first == phrase.first:
        return put(row, at, [FAR, 0, -1, -1, -1, 0])
    gap = max(other.x0 - phrase.x1, phrase.x0 - other.x1)
    return put(row, at, [
        ems(gap, phrase.size), ems(other.x1 - other.x0, phrase.size), is_figure(other),
        other.closing, other.opening, other.has_leader,
    ])  # fmt: skip


@kernel
def misalignment(a: Record, b: Record) -> float:
    off = min(abs(a.x0 - b.x0), abs(a.x1 - b.x1), abs(a.x0 + a.x1 - b.x0 - b.x1) / 2)
    return ems(off, a.size)


@kernel
def put_column(
    row: Array, at: int, phrases: Array, starts: Array, neighbours: Array, i: int, side: int
) -> int:
    """The phrase's nearest neighbour up or down, and the run of aligned phrases beyond it."""
    phrase, j = phrases[i], neighbours[i, side]
    if j == NONE:
        return put(row, at, [FAR, FAR, 0, 0, -1, 1, -1, 0, 0, 0, 0, 0, 0, FAR])
    near, em = phrases[j], phrase.size
    length = n_figures = n_tabular = 0
    width, drift, last = 0.0, 0.0, i
    while j != NONE and length < LINES_AROUND and misalignment(phrases[last], phrases[j]) < 0.5:
        other = phrases[j]
        length, n_figures = length + 1, n_figures + is_figure(other)
        n_tabular += starts[other.line + 1] - starts[other.line] > 1
        width += other.x1 - other.x0
        drift += abs(other.x1 - other.x0 - phrases[last].x1 + phrases[last].x0)
        last, j = j, neighbours[j, side]
    beyond = neighbours[neighbours[i, side], side]
    return put(row, at, [
        ems(abs(near.y - phrase.y), em), misalignment(phrase, near), ems(near.x1 - near.x0, em),
        starts[near.line + 1] - starts[near.line], is_figure(near), near.size / em, near.keyword,
        near.shade != phrase.shade, length, n_figures, n_tabular, ems(width / max(length, 1), em),
        ems(drift / max(length, 1), em),
        ems(abs(phrases[beyond].y - near.y), em) if beyond != NONE else FAR,
    ])  # fmt: skip


@kernel
def put_lines(row: Array, at: int, phrases: Array, starts: Array, phrase: Record, step: int) -> int:
    """The lines up or down that have several phrases, and how this one sits among their columns."""
    n_tabular = n_figures = n_crossed = n_aligned = n_phrases = 0
    distance, lines_away, inside, first_crossed = FAR, 3 * LINES_AROUND, -FAR, -1
    for away in range(1, 3 * LINES_AROUND):
        line = phrase.line + step * away
        if not 0 <= line < len(starts) - 1 or n_tabular == LINES_AROUND // 2:
            break
        own = phrases[starts[line] : starts[line + 1]]
        if len(own) < 2:
            continue
        overlapped = 0
        for other in own:
            overlapped += other.x0 < phrase.x1 and phrase.x0 < other.x1
            n_aligned += misalignment(phrase, other) < 0.15
            n_figures += is_figure(other)
        if not n_tabular:
            distance, lines_away = ems(abs(own[0].y - phrase.y), phrase.size), away
            inside, first_crossed = ems(phrase.x0 - own[0].x0, phrase.size), overlapped
        n_tabular += 1
        n_phrases += len(own)
        n_crossed += overlapped > 1
    return put(row, at, [
        distance, lines_away, inside, first_crossed, n_tabular, n_crossed, n_aligned,
        n_phrases / max(n_tabular, 1), n_figures / max(n_phrases, 1),
    ])  # fmt: skip


@kernel
def put_rules(
    row: Array, at: int, phrase: Record, paper: Paper, starts: Array, line_ys: Array
) -> int:
    x, em, across, down = (phrase.x0 + phrase.x1) / 2, phrase.size, paper.across, paper.down
    over, under = nearest_rule(across, phrase.y, x, -1), nearest_rule(across, phrase.y, x, 1)
    for i in (over, under):
        if i < 0:
            at = put(row, at, [FAR, 0, 0, 0])
            continue
        rule, n_twins = across[i], 0
        for other in across[max(i - 20, 0) : i + 20]:
            is_beyond = (other.at - rule.at) * (rule.at - phrase.y) > 0
            n_twins += is_beyond and abs(other.low - rule.low) + abs(other.high - rule.high) < em
        reach = (rule.high - rule.low) / (phrase.x1 - phrase.x0 + 1)
        at = put(
            row,
            at,
            [
                ems(abs(rule.at - phrase.y), em),
                (rule.high - rule.low) / paper.width,
                reach,
                n_twins,
            ],
        )
    for i in (nearest_rule(down, x, phrase.y, -1), nearest_rule(down, x, phrase.y, 1)):
        at = put(row, at, [ems(abs(down[i].at - x), em) if i >= 0 else FAR])
    if over < 0 or under < 0:
        return put(row, at, [FAR, -1, -1, -1])
    first, stop = count_below(line_ys, across[over].at), count_below(line_ys, across[under].at)
    n_tabular = sum([starts[line + 1] - starts[line] > 1 for line in range(first, stop)])
    unlike = abs(across[over].low - across[under].low) + abs(across[over].high - across[under].high)
    return put(
        row,
        at,
        [ems(unlike, em), stop - first, n_tabular / max(stop - first, 1), phrase.line - first],
    )


@kernel
def add_context(
    features: Array, phrases: Array, starts: Array, neighbours: Array, chances: Array
) -> None:
    """Add the first judgement of each phrase, and of those around it, to its features."""
    n_lines = len(starts) - 1
    lines = np.array(
        [
            chances[starts[k] : starts[k + 1]].sum() / (starts[k + 1] - starts[k])
            for k in range(n_lines)
        ]
    )
    for i, phrase in enumerate(phrases):
        row, line = features[i], phrase.line
        left = chances[i - 1] if i > starts[line] else -1.0
        right = chances[i + 1] if i + 1 < starts[line + 1] else -1.0
        at = put(row, N_OWN_FEATURES, [np.float64(chances[i]), left, right, lines[line]])
        for side, step in ((UP, -1), (DOWN, 1)):
            j, length, total, most, least = neighbours[i, side], 0, 0.0, -1.0, 2.0
            at = put(row, at, [np.float64(chances[j]) if j != NONE else -1.0])
            while j != NONE and length < LINES_AROUND:
                length, total = length + 1, total + chances[j]
                most, least, j = max(most, chances[j]), min(least, chances[j]), neighbours[j, side]
            near = [
                lines[k] if 0 <= k < n_lines else -1.0
                for k in range(line + step, line + 13 * step, step)
            ]
            at = put(
                row,
                at,
                [
                    total / max(length, 1),
                    most,
                    least,
                    near[0],
                    near[1],
                    near[2],
                    max(near[:6]),
                    sum(near) / 12,
                ],
            )
