"""A progress bar on a terminal, and nothing in cron's mail."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext


def progress_bar(total: int, count_done: Callable[[], int]) -> AbstractContextManager[object]:
    if not sys.stderr.isatty():
        return nullcontext()

    from rich.console import Console
    from rich.live import Live
    from rich.progress import MofNCompleteColumn, Progress

    bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn())
    task = bar.add_task("Documents", total=total)

    def updated() -> Progress:
        bar.update(task, completed=min(count_done(), total))
        return bar

    return Live(get_renderable=updated, console=Console(stderr=True), transient=True)
