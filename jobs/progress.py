"""How a caller is shown the progress of a run."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

# Takes the number of documents to read and a way to count those done; shows them while it is open.
Progress = Callable[[int, Callable[[], int]], AbstractContextManager[object]]


def unshown(total: int, count_done: Callable[[], int]) -> AbstractContextManager[object]:
    return nullcontext()
