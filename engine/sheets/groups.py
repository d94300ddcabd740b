"""Group cells by their links: first along the sure ones, then by the mean of those between groups.

With plain components, one wrong link would chain two tables together.
"""

import heapq
from collections import defaultdict

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.tables.rules import root, unite
from tablemill.engine.sheets.links import Links

SURE = 0.97
MIN_MEAN = 0.5


def find_groups(n_cells: int, links: Links, chances: Array) -> Array:
    """For each cell, the cell that stands for its group. `chances` go by the links' looks."""
    parents = np.arange(n_cells)
    ends, between = join_sure(parents, links, chances)
    merge_by_mean(parents, ends.tolist(), between.tolist())
    return flatten(parents)


@kernel
def join_sure(parents: Array, links: Links, chances: Array) -> tuple[Array, Array]:
    """Returns the groups at the ends of the links that are left, and those links' chances."""
    for k, look in enumerate(links.looks):
        if chances[look] >= SURE:
            unite(parents, links.ends[k, 0], links.ends[k, 1])
    flatten(parents)
    left = [
        k for k in range(len(links.looks)) if parents[links.ends[k, 0]] != parents[links.ends[k, 1]]
    ]
    ends, between = np.empty((len(left), 2), np.int64), np.empty(len(left))
    for n, k in enumerate(left):
        ends[n, 0], ends[n, 1] = parents[links.ends[k, 0]], parents[links.ends[k, 1]]
        between[n] = chances[links.looks[k]]
    return ends, between


@kernel
def flatten(parents: Array) -> Array:
    for i in range(len(parents)):
        parents[i] = root(parents, i)
    return parents


def merge_by_mean(parents: Array, ends: list[list[int]], chances: list[float]) -> None:
    """Keep merging the two groups whose links are likeliest on average."""
    borders: defaultdict[int, dict[int, tuple[float, int]]] = defaultdict(dict)  # sum and count
    for (a, b), chance in zip(ends, chances, strict=True):
        total, count = borders[a].get(b, (0.0, 0))
        borders[a][b] = borders[b][a] = (total + chance, count + 1)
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
