"""tablemill write"""

from pathlib import Path
from typing import Any

import click

from tablemill.jobs.commands.flags import (
    JOBS_FLAG,
    PATH,
    check_some_format,
    format_flag,
    options_from,
    writing_flags,
)
from tablemill.jobs.commands.reporting import Command, report


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.option("-o", "--output", type=PATH, metavar="DIR", help="[default: STORE/output]")
@click.option("--where", metavar="SQL", help="A condition on the columns of tables and documents.")
@click.option("--single", is_flag=True, help="Write one file for each document.")
@format_flag("The files to write.  [default: docx]", default="docx")
@JOBS_FLAG
@writing_flags
def write(store: Path, output: Path | None, where: str | None, single: bool, **flags: Any) -> None:
    """Write a store's tables again, without their sources.

    \b
      tablemill write store --template house.docx
      tablemill write store --where "n_rows > 100" --format xlsx -o long/
    """
    options = options_from(**flags)
    check_some_format(options.formats)

    from tablemill.jobs import write as job

    report(job.write(store, output, where, single, options))
