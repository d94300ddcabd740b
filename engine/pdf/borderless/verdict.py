"""Whether a finished candidate is a table at all, and whether it came out right."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.borderless.characters import BULLET, COLON, STOP
from tablemill.engine.pdf.borderless.evidence import Paper, ems, put
from tablemill.engine.pdf.borderless.layout import EMPTY, Layout
from tablemill.engine.pdf.borderless.members import misalignment
from tablemill.engine.pdf.borderless.words import is_figure
from tablemill.engine.pdf.page import FALLING, FIGURE, IMAGE, RISING
from tablemill.engine.pdf.tables.grid import Grid
from tablemill.engine.style import WHITE

NO_TABLE, FLAWED, RIGHT = range(3)
N_FEATURES = 42


@kernel
def verdict_features(
    layout: Layout, grid: Grid, members: Array, rows: Array, paper: Paper
) -> Array:
    """`members` and `rows` are the earlier models' chances for each phrase and each boundary."""
    features = np.zeros((1, N_FEATURES), np.float32)
    phrases, (n_lines, n_cols), em = layout.phrases, layout.slots.shape, layout.phrases[0].size
    doubts = [1.0 - max(chances) for chances in rows] + [0.0]
    shares = [sum([rule >= 0 for rule in boundary]) / n_cols for boundary in layout.ruled]
    n_artwork = 0
    for shape in paper.shapes:
        is_inside = (
            shape.x0 < grid.xs[-1]
            and grid.xs[0] < shape.x1
            and shape.y0 < grid.ys[-1]
            and grid.ys[0] < shape.y1
        )
        n_artwork += is_inside and shape.kind in (FALLING, RISING, FIGURE, IMAGE)
    at = put(features[0], 0, [
        len(grid.ys) - 1, n_cols, n_lines, len(phrases) / (n_lines * n_cols),
        len(grid.cells) / ((len(grid.ys) - 1) * n_cols), members.sum() / len(members), min(members),
        sum(doubts), max(doubts), shares[0], shares[1], shares[-1], sum(shares) / len(shares),
        n_artwork, (grid.xs[-1] - grid.xs[0]) / paper.width, grid.ys[0] / paper.height,
        grid.ys[-1] / paper.height, ems(grid.ys[-1] - grid.ys[0], em) / n_lines, em,
        sum([phrase.shade != WHITE for phrase in phrases]) / len(phrases),
        sum([is_figure(phrase) for phrase in phrases]) / len(phrases),
        sum([phrase.is_bold for phrase in phrases[: layout.starts[1]]]) / layout.starts[1],
        sum([cols[1] > cols[0] for cols in layout.ranges]) / len(phrases),
        min([column_facts(layout, col)[0] for col in range(n_cols)]),
        max([column_facts(layout, col)[1] for col in range(n_cols)]),
        sum([column_facts(layout, col)[1] for col in range(n_cols)]) / n_cols,
    ])  # fmt: skip
    put(
        features[0], put(features[0], at, column_facts(layout, 0)), column_facts(layout, n_cols - 1)
    )
    return features


@kernel
def column_facts(layout: Layout, col: int) -> list[float]:
    """How full and how ragged a column is, and what kind of text it holds."""
    own = layout.phrases[np.array([i for i in layout.slots[:, col] if i != EMPTY])]
    n = max(len(own), 1)
    return [
        len(own) / len(layout.slots),
        sum([min(misalignment(own[k - 1], own[k]), 1.0) for k in range(1, len(own))]) / n,
        sum([ems(phrase.x1 - phrase.x0, phrase.size) for phrase in own]) / n,
        sum([is_figure(phrase) for phrase in own]) / n,
        sum([phrase.closing == COLON for phrase in own]) / n,
        sum([phrase.opening == BULLET or phrase.closing == STOP for phrase in own]) / n,
        sum([phrase.has_leader for phrase in own]) / n,
        sum([phrase.n_digits == phrase.n_chars <= 3 for phrase in own]) / n,
    ]
