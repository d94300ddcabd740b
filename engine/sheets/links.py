"""The graph of cells: each is linked to its nearest neighbours to the right and below."""

from typing import NamedTuple

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.sheets.cell_facts import MERGED_COLS, MERGED_ROWS, N_CELL_FACTS
from tablemill.engine.sheets.neighbours import DOWN, NONE, RIGHT
from tablemill.engine.sheets.row_facts import N_ROW_FACTS
from tablemill.engine.sheets.sheet import Sheet
from tablemill.engine.sheets.surroundings import Surroundings

MAX_BLANKS = 3  # empty rows or columns that a link may cross
N_FEATURES = 2 + 2 * N_CELL_FACTS + 2 * N_ROW_FACTS
MIXER = np.uint64(0x9E3779B97F4A7C15)


class Links(NamedTuple):
    ends: Array  # two cells each
    looks: Array  # for each link, its row of `features`; links that look alike share one
    features: Array


@kernel
def find_links(sheet: Sheet, around: Surroundings) -> Links:
    cell_keys, row_keys = fingerprints(around.cell_facts), fingerprints(around.row_facts)
    ends = np.empty((2 * len(cell_keys), 2), np.int32)
    looks = np.empty(2 * len(cell_keys), np.int32)
    known, samples, n = {np.uint64(0): 0}, [0][:0], 0
    known.clear()
    for i in range(len(cell_keys)):
        for side in (RIGHT, DOWN):
            j = around.neighbours[i, side]
            if j == NONE or distance(sheet, around, i, j) > MAX_BLANKS + 1:
                continue
            key = np.uint64(side)
            for part in (
                cell_keys[i],
                cell_keys[j],
                row_keys[around.lines[i]],
                row_keys[around.lines[j]],
            ):
                key = (key ^ key >> np.uint64(29)) * MIXER + part
            look = known.setdefault(key, len(samples))
            if look == len(samples):
                samples.append(n)
            ends[n, 0], ends[n, 1], looks[n] = i, j, look
            n += 1
    features = np.empty((len(samples), N_FEATURES), np.float32)
    for look, link in enumerate(samples):
        describe_link(features[look], sheet, around, ends[link, 0], ends[link, 1])
    return Links(ends[:n], looks[:n], features)


@kernel
def distance(sheet: Sheet, around: Surroundings, i: int, j: int) -> int:
    """A merged cell reaches its neighbours across the slots that it covers."""
    is_across = sheet.rows[i] == sheet.rows[j]
    slots = sheet.cols[j] - sheet.cols[i] if is_across else sheet.rows[j] - sheet.rows[i]
    is_merged = around.cell_facts[i, MERGED_COLS if is_across else MERGED_ROWS] > 2
    return int(min(slots, 1) if is_merged and slots < 30 else slots)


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
    at = 2
    for facts in (
        around.cell_facts[i],
        around.cell_facts[j],
        around.row_facts[around.lines[i]],
        around.row_facts[around.lines[j]],
    ):
        for fact in facts:
            row[at] = fact
            at += 1
