"""tablemill sql"""

from pathlib import Path

import click

from tablemill.jobs.commands.flags import PATH
from tablemill.jobs.commands.reporting import Command, emit

FORMAT_OF_EXTENSION = {".txt": "table", ".csv": "csv", ".json": "json"}


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.argument("query")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMAT_OF_EXTENSION.values()),
    help="[default: table, or by the extension of -o]",
)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Write the result to a file.")
@click.option("--force", is_flag=True, help="Overwrite a file that is edited or not tablemill's.")
def sql(store: Path, query: str, format_name: str | None, output: Path | None, force: bool) -> None:
    """Query a store's catalog with DuckDB's SQL.

    \b
      tablemill sql store "show tables"
      tablemill sql store "select path, error from documents" -o documents.csv
    """
    format_name = format_name or _implied_format(output)

    from tablemill.jobs.outputs.lone_file import write_lone_file
    from tablemill.jobs.results import RENDERERS
    from tablemill.jobs.results.values import fetch
    from tablemill.jobs.store.catalog import open_catalog
    from tablemill.jobs.store.layout import Store

    with open_catalog(Store.existing(store)) as db:
        if (relation := db.sql(query)) is None:  # a statement such as COPY gives no rows
            return
        text = RENDERERS[format_name](fetch(relation))
        if output:
            write_lone_file(output, map(str.encode, text), force)
        else:
            emit(text)


def _implied_format(output: Path | None) -> str:
    if output is None:
        return "table"
    if (extension := output.suffix.lower()) not in FORMAT_OF_EXTENSION:
        known = ", ".join(FORMAT_OF_EXTENSION)
        raise click.UsageError(f"The name given to -o must end in one of {known}; or add --format.")
    return FORMAT_OF_EXTENSION[extension]
