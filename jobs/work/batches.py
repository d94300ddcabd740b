"""Cut the plan into batches by their expected time."""

from collections.abc import Iterable, Iterator

from tablemill.jobs.store.attempts import Source

# Rough, as only a file's size is known. A worker closes a shard by the clock in any case.
SECONDS_PER_DOCUMENT = 0.005
SECONDS_PER_BYTE = 2e-7
LONGEST_SECONDS = 30.0
SHORTEST_SECONDS = 1.5  # each shard costs a fixed fraction of a second in SQL


def expected_seconds(n_documents: int, n_bytes: int) -> float:
    return n_documents * SECONDS_PER_DOCUMENT + n_bytes * SECONDS_PER_BYTE


def batches(sources: Iterable[Source], total: float, n_workers: int) -> Iterator[list[Source]]:
    """Batches shrink as the expected `total` runs out, so that the workers end together."""
    batch: list[Source] = []
    seconds, remaining = 0.0, total
    for source in sources:
        batch.append(source)
        seconds += expected_seconds(1, source.size)
        if seconds >= _target(remaining, total, n_workers):
            yield batch
            batch, seconds, remaining = [], 0.0, remaining - seconds
    if batch:
        yield batch


def _target(remaining: float, total: float, n_workers: int) -> float:
    if n_workers == 1:
        return LONGEST_SECONDS
    shortest = min(SHORTEST_SECONDS, total / (2 * n_workers))
    return min(max(remaining / (2 * n_workers), shortest), LONGEST_SECONDS)
