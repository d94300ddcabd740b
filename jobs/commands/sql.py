"""tablemill sql"""

from pathlib import Path
from typing import IO

import click

from tablemill.jobs.commands.flags import PATH
from tablemill.jobs.commands.reporting import Command, emit
from tablemill.jobs.names import counted
from tablemill.jobs.text_files import unicode_text

TEXT_FORMATS = {".txt": "table", ".csv": "csv", ".json": "json"}
FORMAT_OF_EXTENSION = TEXT_FORMATS | {".parquet": "parquet", ".xlsx": "xlsx"}


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.argument("query", required=False)
@click.option(
    "-f", "--file", type=click.File("rb"), metavar="FILE", help="Read the query; - is stdin."
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(FORMAT_OF_EXTENSION.values()),
    help="[default: table, or by the extension of -o]",
)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Write the result to a file.")
@click.option("--force", is_flag=True, help="Overwrite a file that is edited or not tablemill's.")
def sql(
    store: Path,
    query: str | None,
    file: IO[bytes] | None,
    format_name: str | None,
    output: Path | None,
    force: bool,
) -> None:
    """Query a store's catalog with DuckDB's SQL.

    \b
      tablemill sql store "show tables"
      tablemill sql store "select path, error from documents" -o documents.csv
      tablemill sql store -f budgets.sql -o budgets.xlsx
    """
    format_name = _chosen_format(format_name, output)
    query = _chosen_query(query, file)

    from tablemill.jobs.results import RENDERERS
    from tablemill.jobs.results.values import fetch
    from tablemill.jobs.store.catalog import open_catalog
    from tablemill.jobs.store.layout import Store

    with open_catalog(Store.existing(store)) as db:
        if not db.extract_statements(query):
            raise click.UsageError("The query is empty, or all comment.")
        relation = db.sql(query)
        if output is None:
            emit(RENDERERS[format_name](fetch(relation)))
        else:
            from tablemill.jobs.results.saving import save

            _note_kept_as_text(save(relation, format_name, output, force))


def _chosen_query(query: str | None, file: IO[bytes] | None) -> str:
    if query is not None and file is None:
        return query
    if query is not None or file is None:
        raise click.UsageError("Give either a QUERY or -f FILE.")
    return unicode_text(file.read(), file.name)


def _chosen_format(format_name: str | None, output: Path | None) -> str:
    if output is None:
        if format_name and format_name not in TEXT_FORMATS.values():
            raise click.UsageError(f"{format_name} cannot be printed. Name a file with -o.")
        return format_name or "table"
    if chosen := format_name or FORMAT_OF_EXTENSION.get(output.suffix.lower()):
        return chosen
    known = ", ".join(FORMAT_OF_EXTENSION)
    raise click.UsageError(f"The name given to -o must end in one of {known}; or add --format.")


def _note_kept_as_text(count: int) -> None:
    if count:
        reason = "which a spreadsheet cannot hold exactly, such as a number of over 15 digits"
        click.echo(f"Wrote as text {counted(count, 'value')} {reason}.", err=True)
