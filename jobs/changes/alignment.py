"""Pair the items of an old and a new sequence, so that an inserted item shifts no other.

This is a patience diff. difflib takes quadratic time on a long sheet with scattered edits, and
pairs only items that are equal.
"""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")
Pair = tuple[int, int]
Gap = tuple[range, range]


class Alignment(NamedTuple):
    """Places in the two sequences."""

    paired: list[Pair]
    moved: list[Pair]  # paired out of order
    removed: list[int]
    added: list[int]


def align(
    old: Sequence[Item],
    new: Sequence[Item],
    keys: Sequence[Callable[[Item], Hashable]],
    are_alike: Callable[[Item, Item], bool],
) -> Alignment:
    """Pair items in order by each key in turn, the strictest first.

    Of the rest, those with the same first key have moved. Then those that stand in the same place
    are paired if they are alike.
    """
    paired: list[Pair] = []
    gaps = [(range(len(old)), range(len(new)))]
    for key in keys:
        pending, gaps = gaps, []
        while pending:
            olds, news = gap = pending.pop()
            if not (olds and news):
                continue
            found = _anchors([key(old[i]) for i in olds], [key(new[j]) for j in news])
            anchors = [(olds[i], news[j]) for i, j in found]
            paired += anchors
            (pending if anchors else gaps).extend(_between(anchors, gap))

    removed = set(range(len(old))) - {i for i, _ in paired}
    added = set(range(len(new))) - {j for _, j in paired}
    waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for i in sorted(removed):
        waiting[keys[0](old[i])].append(i)
    moved = [(same.popleft(), j) for j in sorted(added) if (same := waiting.get(keys[0](new[j])))]
    removed -= {i for i, _ in moved}
    added -= {j for _, j in moved}

    for olds, news in gaps:
        left = zip([i for i in olds if i in removed], [j for j in news if j in added], strict=False)
        for i, j in left:
            if are_alike(old[i], new[j]):
                paired.append((i, j))
                removed.remove(i)
                added.remove(j)
    return Alignment(sorted(paired), moved, sorted(removed), sorted(added))


def _anchors(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """Pair the keys that both sides have equally often, or else those at either end."""
    old_places, new_places = _places(old), _places(new)
    candidates = sorted(
        pair
        for key, places in old_places.items()
        if len(places) == len(others := new_places.get(key, ()))
        for pair in zip(places, others, strict=True)
    )
    # An item that occurs once is surer than the nth of many equal ones.
    unique = [pair for pair in candidates if len(old_places[old[pair[0]]]) == 1]
    return _longest_rising(unique) or _equal_ends(old, new) or _longest_rising(candidates)


def _places(keys: Sequence[Hashable]) -> dict[Hashable, list[int]]:
    places = defaultdict(list)
    for place, key in enumerate(keys):
        places[key].append(place)
    return places


def _equal_ends(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    most = min(len(old), len(new))
    head = next((n for n in range(most) if old[n] != new[n]), most)
    tail = next((n for n in range(most - head) if old[-1 - n] != new[-1 - n]), most - head)
    return [(n, n) for n in range(head)] + [(len(old) + n, len(new) + n) for n in range(-tail, 0)]


def _longest_rising(pairs: Sequence[Pair]) -> list[Pair]:
    """Return the longest series of sorted pairs whose second places rise too."""
    ends: list[int] = []
    lengths = []
    for _, j in pairs:
        length = bisect_left(ends, j)
        ends[length : length + 1] = [j]
        lengths.append(length)
    series: list[Pair] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - len(series) - 1:
            series.append(pair)
    return series[::-1]


def _between(anchors: Sequence[Pair], gap: Gap) -> Iterator[Gap]:
    olds, news = gap
    first_old, first_new = olds.start, news.start
    for i, j in [*anchors, (olds.stop, news.stop)]:
        if first_old < i and first_new < j:
            yield range(first_old, i), range(first_new, j)
        first_old, first_new = i + 1, j + 1
