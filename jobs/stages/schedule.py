"""Hand out steps to one thread or several, each step once those that it depends on are done."""

from collections import defaultdict
from collections.abc import Callable, Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from threading import Condition
from typing import NamedTuple


class Access(NamedTuple):
    """The tables that a step reads, and those that it makes or changes."""

    reads: Set[str]
    writes: Set[str]

    def conflicts(self, other: "Access") -> bool:
        return not (self.reads.isdisjoint(other.writes) and self.writes.isdisjoint(other.reads))


class Schedule:
    """Gives the result of running the steps in their order, which a lone thread does."""

    def __init__(self, steps: Sequence[Access]) -> None:
        self._unfinished = set(range(len(steps)))
        self._readers: dict[str, set[int]] = defaultdict(set)
        for place, step in enumerate(steps):
            for table in step.reads:
                self._readers[table].add(place)
        self._waiting = {
            place: {earlier for earlier in range(place) if step.conflicts(steps[earlier])}
            for place, step in enumerate(steps)
        }
        self._changed = Condition()

    def run(self, own: Callable[[int], None], others: Sequence[Callable[[int], None]]) -> None:
        """Call a function with each step's place: `own` here, and each other one in its thread."""
        with ThreadPoolExecutor(max(len(others), 1)) as pool:
            helpers = [pool.submit(self._work, other) for other in others]
            self._work(own)
            for helper in helpers:
                helper.result()

    def is_read_later(self, table: str, place: int) -> bool:
        """Tell whether any unfinished step reads a table, apart from the one at `place`."""
        with self._changed:
            return bool(self._readers[table] & self._unfinished - {place})

    def _work(self, run_step: Callable[[int], None]) -> None:
        try:
            while (place := self._take()) is not None:
                run_step(place)
                with self._changed:
                    self._unfinished.remove(place)
                    self._changed.notify_all()
        finally:  # after an error, the other threads must stop too
            with self._changed:
                self._waiting.clear()
                self._changed.notify_all()

    def _take(self) -> int | None:
        with self._changed:
            while self._waiting:
                for place, earlier in self._waiting.items():
                    if earlier.isdisjoint(self._unfinished):
                        del self._waiting[place]
                        return place
                self._changed.wait()
        return None
