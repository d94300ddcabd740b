"""Cut the plan into batches by their expected time."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from tablemill.jobs.store.attempts import Source

# Rough, as only a file's size is known. A worker hands back what it has not read in its turn.
SECONDS_PER_DOCUMENT = 0.005
SECONDS_PER_BYTE = 2e-7
BATCH_SECONDS = 0.25  # short enough for the workers to end together, long beside a task's cost

Item = TypeVar("Item")


def expected_seconds(n_documents: int, n_bytes: int) -> float:
    return n_documents * SECONDS_PER_DOCUMENT + n_bytes * SECONDS_PER_BYTE


def batches(sources: Iterable[Source], seconds_each: float) -> Iterator[list[Source]]:
    """`seconds_each` is a worker's share of the whole plan."""
    target = min(BATCH_SECONDS, seconds_each / 2)
    return runs(sources, lambda source: expected_seconds(1, source.size), target)


def runs(
    items: Iterable[Item], weigh: Callable[[Item], float], target: float
) -> Iterator[list[Item]]:
    """The items in their order, cut wherever a run's weight reaches the target."""
    run: list[Item] = []
    weight = 0.0
    for item in items:
        run.append(item)
        weight += weigh(item)
        if weight >= target:
            yield run
            run, weight = [], 0.0
    if run:
        yield run
