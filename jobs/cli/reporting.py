"""Print results and progress, and turn expected errors into one line and an exit status."""

import atexit
import gc
import io
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from typing import Any

import click

from tablemill.jobs.errors import ConversionError, JobError, is_ctrl_c
from tablemill.jobs.summary import Summary, WriteSummary, printable

DOCUMENT_FAILED = 3
CHUNKS_PER_WRITE = 1000  # under PYTHONUNBUFFERED, each write is a system call
OBJECTS_PER_COLLECTION = 50_000
DISK_REMEDY = ". Check the disk's free space and permissions, and run again."


class DocumentFailed(click.ClickException):
    exit_code = DOCUMENT_FAILED


class Command(click.Command):
    """Turns each expected error into one line and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        _collect_rarely()
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except ConversionError as error:
            raise DocumentFailed(_harmless(error)) from error
        except JobError as error:
            raise click.ClickException(_harmless(error)) from error
        except OSError as error:
            # Without an errno, it is Arrow passing on the error of a query.
            remedy = DISK_REMEDY if error.errno else ""
            raise click.ClickException(_harmless(error) + remedy) from error
        except Exception as error:
            import duckdb  # not before the command, which may have a parser to start first

            if isinstance(error, duckdb.Error):
                raise click.ClickException(_harmless(error)) from error
            if is_ctrl_c(error):
                raise click.Abort from error
            raise


def report(summary: Summary | WriteSummary) -> None:
    emit(f"{line}\n" for line in summary.lines())
    if summary.failed:
        raise click.exceptions.Exit(DOCUMENT_FAILED)


def emit(chunks: Iterable[str]) -> None:
    """Print in UTF-8 whatever the locale, which under cron is often plain ASCII."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    pending = map(_harmless, chunks) if sys.stdout.isatty() else iter(chunks)
    while batch := list(islice(pending, CHUNKS_PER_WRITE)):
        sys.stdout.write("".join(batch))
    sys.stdout.flush()


def _collect_rarely() -> None:
    """Make garbage collection rare.

    Searching the libraries' objects for cycles, at import and at exit, slows a short command.
    """
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)


def _harmless(text: object) -> str:
    return "\n".join(map(printable, str(text).split("\n")))


def progress_bar(total: int, count_done: Callable[[], int]) -> AbstractContextManager[object]:
    """Show a progress bar on a terminal, and nothing in cron's mail."""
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
