"""tablemill convert"""

from pathlib import Path
from typing import Any

import click

from tablemill.jobs.commands.flags import (
    FILE,
    PATH,
    check_some_format,
    conversion_flags,
    format_flag,
    options_from,
)
from tablemill.jobs.commands.reporting import Command, emit
from tablemill.jobs.names import as_text, counted, describe_table, printable
from tablemill.jobs.options import FORMATS
from tablemill.jobs.outputs.long_tables import why_not_in_word


@click.command(cls=Command)
@click.argument("file", type=FILE)
@click.option(
    "-o", "--output", type=PATH, help="[default: <stem>_tables.docx or <stem>_tables/, beside FILE]"
)
@click.option(
    "--dir",
    "--directory",
    "as_folder",
    is_flag=True,
    help="Write tables.json and a file per table.",
)
@click.option("-v", "--verbose", is_flag=True, help="List each table that was found.")
@format_flag("The files to write.  [default: by the extension of -o, or docx]", default=None)
@conversion_flags
def convert(file: Path, output: Path | None, as_folder: bool, verbose: bool, **flags: Any) -> None:
    """Write the tables of one PDF or spreadsheet to Word, or to other formats.

    \b
      tablemill convert tender.pdf
      tablemill convert tender.pdf -o tender.xlsx
      tablemill convert tender.pdf --dir -o tender/
    """
    flags["formats"] = _chosen_formats(flags["formats"], None if as_folder else output)
    options = options_from(**flags)

    from tablemill.jobs.parsing.supervisor import SUPERVISOR

    SUPERVISOR.start_child()  # it imports its half of the work while this process does
    from tablemill.jobs import convert as job

    output = output or job.default_output(file, as_folder, options.formats[0])
    tables, n_pages, warning = job.convert(file, output, as_folder, options)
    for table in tables:
        if verbose:
            click.echo(describe_table(table), err=True)
        if note := why_not_in_word(table, options):
            click.echo(note, err=True)
    if warning:
        click.echo(printable(f"partial: {as_text(file)}: {warning}"), err=True)
    found = counted(len(tables), "table") + (f" on {counted(n_pages, 'page')}" if n_pages else "")
    paths = [output] if as_folder else job.lone_files(output, options.formats).values()
    emit([printable(f"{found}: {', '.join(map(as_text, paths))}") + "\n"])


def _chosen_formats(asked: tuple[str, ...] | None, file: Path | None) -> tuple[str, ...]:
    implied = file.suffix[1:].lower() if file else ""
    if asked is None:
        return (implied if implied in FORMATS else "docx",)
    check_some_format(asked)
    if implied in FORMATS and implied not in asked:
        raise click.UsageError(f"-o names a .{implied} file, but --format leaves {implied} out.")
    return asked
