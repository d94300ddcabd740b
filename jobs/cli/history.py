"""Define the commands that tell what runs changed, and erase what they stored: diff and forget."""

from pathlib import Path

import click

from tablemill.jobs.cli.flags import PATH
from tablemill.jobs.cli.querying import MAX_COUNT, text_format
from tablemill.jobs.cli.reporting import Command, emit


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.option(
    "--since",
    type=click.IntRange(0, MAX_COUNT),
    metavar="RUN",
    help="List the changes of every run after this one.  [default: only the last run]",
)
@text_format
def diff(store: Path, since: int | None, format_name: str) -> None:
    """List the documents, tables, rows and cells that the last run changed.

    \b
      tablemill diff store
      tablemill diff store --since 12 --format csv
    """
    from tablemill.jobs.changes.listing import Change, open_diff
    from tablemill.jobs.query.formats import RENDERERS
    from tablemill.jobs.query.values import QueryResult
    from tablemill.jobs.store.layout import Store

    with open_diff(Store.existing(store), since) as found:
        if found.warning:
            click.echo(found.warning, err=True)
        if format_name == "table":
            emit(found.lines())
        else:
            emit(RENDERERS[format_name](QueryResult(Change._fields, found.changes)))


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--force", is_flag=True, help="Delete outputs that were edited, too.")
def forget(store: Path, paths: tuple[str, ...], force: bool) -> None:
    """Erase documents, or folders of them, from a store. The sources are not touched.

    \b
      tablemill forget store hr/salaries.xlsx
      tablemill forget store /mnt/share/hr
    """
    from tablemill.jobs import forget as job

    emit(f"{line}\n" for line in job.forget(store, paths, force).lines())
