"""Results go to standard output; expected errors become one line and an exit status."""

import io
import sys
from collections.abc import Iterable
from typing import Any

import click

from tablemill.jobs.errors import ConversionError, JobError, is_ctrl_c
from tablemill.jobs.names import printable

DOCUMENT_FAILED = 3
DISK_REMEDY = ". Check the disk's free space and permissions, and run again."


class DocumentFailed(click.ClickException):
    exit_code = DOCUMENT_FAILED


class Command(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        import duckdb

        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except ConversionError as error:
            raise DocumentFailed(_harmless(error)) from error
        except (JobError, duckdb.Error) as error:
            raise click.ClickException(_harmless(error)) from error
        except OSError as error:
            # Without an errno, it is Arrow passing on the error of a query.
            remedy = DISK_REMEDY if error.errno else ""
            raise click.ClickException(_harmless(error) + remedy) from error
        except RuntimeError as error:
            if is_ctrl_c(error):
                raise click.Abort from error
            raise


def emit(chunks: Iterable[str]) -> None:
    """UTF-8 whatever the locale, which under cron is often plain ASCII."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    is_terminal = sys.stdout.isatty()
    sys.stdout.writelines(map(_harmless, chunks) if is_terminal else chunks)
    sys.stdout.flush()


def _harmless(text: object) -> str:
    return "\n".join(map(printable, str(text).split("\n")))
