"""Define the commands that produce tables: convert, run and write."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from tablemill.jobs.cli.flags import (
    FILE,
    PATH,
    check_some_format,
    given_flags,
    option_flags,
    options_from,
    unset_flags,
)
from tablemill.jobs.cli.reporting import Command, emit, progress_bar, report
from tablemill.jobs.options import FORMATS
from tablemill.jobs.summary import counted, describe_table, printable
from tablemill.jobs.user_files import as_text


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
@option_flags("convert")
def convert(file: Path, output: Path | None, as_folder: bool, verbose: bool, **flags: Any) -> None:
    """Write the tables of one PDF or spreadsheet to Word, or to other formats.

    \b
      tablemill convert tender.pdf
      tablemill convert tender.pdf -o tender.xlsx
      tablemill convert tender.pdf --dir -o tender/
    """
    is_default = (
        click.get_current_context().get_parameter_source("formats") is ParameterSource.DEFAULT
    )
    asked = None if is_default else flags["formats"]
    flags["formats"] = _chosen_formats(asked, None if as_folder else output)
    options = options_from(**flags)

    from tablemill.jobs.parser.supervisor import SUPERVISOR

    SUPERVISOR.start_child(file)  # it imports its half of the work while this process does
    from tablemill.jobs import convert as job
    from tablemill.jobs.outputs.formats import why_not_in_word
    from tablemill.jobs.stages.write import lone_files

    output = output or job.default_output(file, as_folder, options.formats[0])
    tables, n_pages, warning = job.convert(file, output, as_folder, options)
    for table in tables:
        if verbose and table.n_rows:
            click.echo(describe_table(table), err=True)
        for note in filter(None, [table.left_out, why_not_in_word(table, options)]):
            click.echo(note, err=True)
    if warning:
        click.echo(printable(f"partial: {as_text(file)}: {warning}"), err=True)
    found = counted(len(tables), "table") + (f" on {counted(n_pages, 'page')}" if n_pages else "")
    paths = [output] if as_folder else lone_files(output, options.formats).values()
    emit([printable(f"{found}: {', '.join(map(as_text, paths))}") + "\n"])


def _chosen_formats(asked: tuple[str, ...] | None, file: Path | None) -> tuple[str, ...]:
    implied = file.suffix[1:].lower() if file else ""
    if asked is None:
        return (implied if implied in FORMATS else "docx",)
    check_some_format(asked)
    if implied in FORMATS and implied not in asked:
        raise click.UsageError(f"-o names a .{implied} file, but --format leaves {implied} out.")
    return asked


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
@option_flags("run")
@unset_flags
def run(sources: tuple[Path, ...], store: Path, **flags: Any) -> None:
    """Convert the new and changed documents of folders into a store.

    The store remembers the flags that shape its results.

    \b
      tablemill run /mnt/share -o store
      tablemill run a.pdf reports/ -o store --format none
    """
    from tablemill.jobs.store.settings import with_settings

    options = options_from(**with_settings(store, given_flags(flags)))

    from tablemill.jobs import run as job

    report(job.run(sources, store, options, progress_bar))


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.option("-o", "--output", type=PATH, metavar="DIR", help="[default: STORE/output]")
@click.option("--where", metavar="SQL", help="A condition on the columns of tables and documents.")
@click.option("--single", is_flag=True, help="Write one file for each document.")
@option_flags("write")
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
