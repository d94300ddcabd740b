"""A run's corrections, looked up by source file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tablemill.jobs.corrections.entry import Correction


@dataclass(frozen=True)
class Book:
    by_name: Mapping[str, Sequence[Correction]]

    def about(self, root: str, path: str) -> tuple[Correction, ...]:
        """In a fixed order, so that moving an entry in the file redoes nothing."""
        names = (path, f"{root.rstrip('/')}/{path}")
        return tuple(sorted(found for name in names for found in self.by_name.get(name, ())))
