"""tablemill convert"""

from pathlib import Path
from typing import Any

import click

from tablemill.jobs.commands.flags import FILE, PATH, conversion_flags, options_from
from tablemill.jobs.commands.reporting import Command, emit
from tablemill.jobs.names import as_text, counted, describe_table, printable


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
@conversion_flags
def convert(file: Path, output: Path | None, as_folder: bool, verbose: bool, **flags: Any) -> None:
    """Write one PDF's tables to Word.

    \b
      tablemill convert tender.pdf
      tablemill convert tender.pdf --dir -o tender/
    """
    options = options_from(**flags)

    from tablemill.jobs import convert as job

    output = output or job.default_output(file, as_folder)
    tables, n_pages, warning = job.convert(file, output, as_folder, options)
    if verbose:
        for table in tables:
            line = describe_table(table.number, table.pages, table.n_rows, table.n_cols)
            click.echo(line, err=True)
    if warning:
        click.echo(printable(f"partial: {as_text(file)}: {warning}"), err=True)
    found = f"{counted(len(tables), 'table')} on {counted(n_pages, 'page')}"
    emit([printable(f"{found}: {as_text(output)}") + "\n"])
