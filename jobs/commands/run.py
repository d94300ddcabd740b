"""tablemill run"""

from pathlib import Path
from typing import Any

import click

from tablemill.jobs.commands.flags import (
    FILE,
    JOBS_FLAG,
    PATH,
    conversion_flags,
    format_flag,
    options_from,
)
from tablemill.jobs.commands.progress import progress_bar
from tablemill.jobs.commands.reporting import Command, report


@click.command(cls=Command)
@click.argument("sources", nargs=-1, required=True, type=PATH, metavar="SOURCE...")
@click.option(
    "-o",
    "--output",
    "store",
    required=True,
    type=PATH,
    metavar="STORE",
    help="A new or empty folder, or the store of an earlier run.",
)
@JOBS_FLAG
@format_flag("The files to write; none builds only the catalog.  [default: docx]", default="docx")
@click.option(
    "--records",
    multiple=True,
    type=FILE,
    metavar="TEMPLATE",
    help='Also read "Key: value" records with this template. Repeatable.',
)
@click.option("--retry-failed", is_flag=True, help="Try every failed document and page again.")
@click.option("--prune", is_flag=True, help="Delete the data of sources that are gone.")
@click.option(
    "--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, over shared storage."
)
@conversion_flags
def run(sources: tuple[Path, ...], store: Path, **flags: Any) -> None:
    """Convert the new and changed documents of folders into a store.

    \b
      tablemill run /mnt/share -o store
      tablemill run a.pdf reports/ -o store --format none
    """
    options = options_from(**flags)

    from tablemill.jobs import run as job

    report(job.run(sources, store, options, progress_bar))
