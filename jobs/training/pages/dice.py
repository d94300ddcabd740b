"""The one source of chance for a page."""

from collections.abc import Mapping
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice(Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, *options: T) -> T:
        return options[int(self.random() * len(options))]

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def skewed(self, low: float, high: float) -> float:
        """A value that is as likely to be doubled as halved, so small ones are the commonest."""
        return float(low * (high / low) ** self.random())

    def count(self, low: int, high: int) -> int:
        return int(self.skewed(low, high + 1))
