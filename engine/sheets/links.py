"""Link each cell to its nearest neighbours to the right and below, and group cells by the links.

Groups form along the sure links first, and then by the mean probability of the links between them.
With plain connected components, one wrong link would chain two tables together.
"""

import heapq
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.tables.rules import root, unite
from tablemill.engine.sheets.sheet import Sheet
from tablemill.engine.sheets.surroundings import (
    DOWN,
    MERGED_COLS,
    MERGED_ROWS,
    N_CELL_FACTS,
    N_ROW_FACTS,
    NONE,
    RIGHT,
    Surroundings,
)

MAX_BLANKS = 3  # empty rows or columns that a link may cross
N_FEATURES = 4 + 2 * N_CELL_FACTS + 2 * N_ROW_FACTS
MIXER = np.uint64(0x9E3779B97F4A7C15)
RECENT_BITS = 12  # of a key: its slot among the recent ones, which are found faster than in a dict

SURE = 0.97
MIN_MEAN = 0.5


class Links(NamedTuple):
    ends: Array  # two cells each
    feature_rows: Array  # for each link, its row of `features`; equal links share one
    features: Array


@kernel
def find_links(sheet: Sheet, around: Surroundings) -> Links:
    cell_keys, row_keys = fingerprints(around.cell_facts), fingerprints(around.row_facts)
    ends = np.empty((2 * len(cell_keys), 2), np.int32)
    feature_rows = np.empty(2 * len(cell_keys), np.int32)
    known, samples, n = {np.uint64(0): 0}, [0][:0], 0
    known.clear()
    recent_keys = np.zeros(1 << RECENT_BITS, np.uint64)
    recent_rows = np.full(1 << RECENT_BITS, NONE, np.int32)
    for i in range(len(cell_keys)):
        for side in (RIGHT, DOWN):
            j = around.neighbours[i, side]
            if j == NONE or distance(sheet, around, i, j) > MAX_BLANKS + 1:
                continue
            key = np.uint64(
                side << 2 | is_other_weight(sheet, i, j) << 1 | is_other_fill(sheet, i, j)
            )
            for part in (
                cell_keys[i],
                cell_keys[j],
                row_keys[around.lines[i]],
                row_keys[around.lines[j]],
            ):
                key = (key ^ key >> np.uint64(29)) * MIXER + part
            slot = key >> np.uint64(64 - RECENT_BITS)
            if recent_keys[slot] != key or recent_rows[slot] == NONE:
                recent_keys[slot], recent_rows[slot] = key, known.setdefault(key, len(samples))
                if recent_rows[slot] == len(samples):
                    samples.append(n)
            ends[n, 0], ends[n, 1], feature_rows[n] = i, j, recent_rows[slot]
            n += 1
    features = np.empty((len(samples), N_FEATURES), np.float32)
    for feature_row, link in enumerate(samples):
        describe_link(features[feature_row], sheet, around, ends[link, 0], ends[link, 1])
    return Links(ends[:n], feature_rows[:n], features)


@kernel
def distance(sheet: Sheet, around: Surroundings, i: int, j: int) -> int:
    """Count the slots from one cell to the next. Those that a merged cell covers count as one."""
    # Read before any branch, or numba would count references to all the arrays at each call.
    across, down = sheet.cols[j] - sheet.cols[i], sheet.rows[j] - sheet.rows[i]
    n_cols, n_rows = around.cell_facts[i, MERGED_COLS], around.cell_facts[i, MERGED_ROWS]
    slots, n_merged = (down, n_rows) if down else (across, n_cols)
    return int(min(slots, 1) if n_merged > 2 and slots < 30 else slots)


@kernel
def is_other_weight(sheet: Sheet, i: int, j: int) -> int:
    return int(sheet.is_bold[i] != sheet.is_bold[j])


@kernel
def is_other_fill(sheet: Sheet, i: int, j: int) -> int:
    return int(sheet.fills[i] != sheet.fills[j])


@kernel
def fingerprints(facts: Array) -> Array:
    words, keys = facts.view(np.uint64), np.zeros(len(facts), np.uint64)
    for i in range(len(keys)):
        for word in words[i]:
            keys[i] = (keys[i] ^ keys[i] >> np.uint64(29) ^ word) * MIXER
    return keys


@kernel
def describe_link(row: Array, sheet: Sheet, around: Surroundings, i: int, j: int) -> None:
    row[0] = sheet.rows[i] == sheet.rows[j]
    row[1] = around.kinds[i] == around.kinds[j]
    row[2] = is_other_weight(sheet, i, j)
    row[3] = is_other_fill(sheet, i, j)
    at = 4
    for facts in (
        around.cell_facts[i],
        around.cell_facts[j],
        around.row_facts[around.lines[i]],
        around.row_facts[around.lines[j]],
    ):
        for fact in facts:
            row[at] = fact
            at += 1


def find_groups(n_cells: int, links: Links, probabilities: Array) -> Array:
    """Give each cell the cell that stands for its group. `probabilities` go by feature row."""
    parents = np.arange(n_cells)
    ends, between = join_sure(parents, links, probabilities)
    merge_by_mean(parents, ends.tolist(), between.tolist())
    return flatten(parents)


@kernel
def join_sure(parents: Array, links: Links, probabilities: Array) -> tuple[Array, Array]:
    """Join along the sure links. Return the groups and probabilities of the other links."""
    for k, feature_row in enumerate(links.feature_rows):
        if probabilities[feature_row] >= SURE:
            unite(parents, links.ends[k, 0], links.ends[k, 1])
    flatten(parents)
    left = [
        k
        for k in range(len(links.feature_rows))
        if parents[links.ends[k, 0]] != parents[links.ends[k, 1]]
    ]
    ends, between = np.empty((len(left), 2), np.int64), np.empty(len(left))
    for n, k in enumerate(left):
        ends[n, 0], ends[n, 1] = parents[links.ends[k, 0]], parents[links.ends[k, 1]]
        between[n] = probabilities[links.feature_rows[k]]
    return ends, between


@kernel
def flatten(parents: Array) -> Array:
    for i in range(len(parents)):
        parents[i] = root(parents, i)
    return parents


def merge_by_mean(parents: Array, ends: list[list[int]], probabilities: list[float]) -> None:
    """Keep merging the two groups whose links are likeliest on average."""
    borders: defaultdict[int, dict[int, tuple[float, int]]] = defaultdict(dict)  # sum and count
    for (a, b), probability in zip(ends, probabilities, strict=True):
        total, count = borders[a].get(b, (0.0, 0))
        borders[a][b] = borders[b][a] = (total + probability, count + 1)
    queue = [
        (-total / count, a, b) for a in borders for b, (total, count) in borders[a].items() if a < b
    ]
    heapq.heapify(queue)
    while queue and -queue[0][0] >= MIN_MEAN:
        minus_mean, a, b = heapq.heappop(queue)
        total, count = borders[a].get(b, (0.0, 1))
        if -total / count != minus_mean:
            continue  # a merge has changed this border since
        kept, gone = (a, b) if len(borders[a]) >= len(borders[b]) else (b, a)
        parents[gone] = kept
        del borders[kept][gone], borders[gone][kept]
        for other, (total, count) in borders.pop(gone).items():
            del borders[other][gone]
            known = borders[kept].get(other, (0.0, 0))
            borders[kept][other] = borders[other][kept] = (total + known[0], count + known[1])
            heapq.heappush(queue, (-(total + known[0]) / (count + known[1]), kept, other))
