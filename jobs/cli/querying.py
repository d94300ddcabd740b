"""Define the commands that look into a store: sql, show, status, find and review."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import click

from tablemill.jobs.cli.flags import (
    PATH,
    Function,
    force_flag,
    option_flags,
    options_from,
)
from tablemill.jobs.cli.reporting import Command, emit
from tablemill.jobs.summary import counted, printable
from tablemill.jobs.user_files import as_text, unicode_text

TEXT_FORMATS = {".txt": "table", ".csv": "csv", ".json": "json"}
FORMAT_OF_EXTENSION = TEXT_FORMATS | {".parquet": "parquet", ".xlsx": "xlsx"}
text_format = click.option(
    "--format",
    "format_name",
    type=click.Choice(TEXT_FORMATS.values()),
    default="table",
    show_default=True,
)

MAX_COUNT = 10**9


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
@force_flag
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

    from tablemill.jobs.query.formats import RENDERERS
    from tablemill.jobs.query.values import fetch
    from tablemill.jobs.store.catalog import open_catalog
    from tablemill.jobs.store.layout import Store

    with open_catalog(Store.existing(store)) as db:
        if not db.extract_statements(query):
            raise click.UsageError("The query is empty, or all comment.")
        relation = db.sql(query)
        if output is None:
            emit(RENDERERS[format_name](fetch(relation)))
        else:
            from tablemill.jobs.query.formats import save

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


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.argument("table_id")
def show(store: Path, table_id: str) -> None:
    """Print one table under its own column names.

    \b
      tablemill sql store "select table_id, caption from tables"
      tablemill show store Xk3vQ9aB2cDe-2
    """
    from tablemill.jobs.query.reports import table_text
    from tablemill.jobs.store.layout import Store

    emit(table_text(Store.existing(store), table_id))


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="One object, with every run.")
def status(store: Path, as_json: bool) -> None:
    """Show what each run did, and what failed or needs OCR."""
    from tablemill.jobs.query.reports import read_status
    from tablemill.jobs.store.layout import Store

    found = read_status(Store.existing(store))
    emit([json.dumps(found._asdict(), indent=2), "\n"] if as_json else found.lines())


def _count(name: str, help_text: str, default: int, least: int) -> Callable[[Function], Function]:
    kind = click.IntRange(least, MAX_COUNT)
    return click.option(
        name, type=kind, default=default, show_default=True, metavar="N", help=help_text
    )


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.argument("words", nargs=-1, required=True)
@text_format
@_count("--limit", "The most tables to list.", default=10, least=1)
def find(store: Path, words: tuple[str, ...], format_name: str, limit: int) -> None:
    """List the tables that match some words, best first, with their matching rows.

    \b
      tablemill find store total income
      tablemill find store 评审因素 --format json
    """
    from tablemill.jobs.query.find import Match, find_tables, match_lines
    from tablemill.jobs.query.formats import RENDERERS
    from tablemill.jobs.query.values import QueryResult
    from tablemill.jobs.store.layout import Store

    if not (question := " ".join(words).strip()):
        raise click.UsageError("Give at least one word to look for.")
    matches = find_tables(Store.existing(store), question, limit)
    if not matches:
        click.echo("No table has most of these words.", err=True)
    if format_name == "table":
        emit(match_lines(matches))
    else:
        emit(RENDERERS[format_name](QueryResult(Match._fields, map(Match.plain, matches))))


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.argument("document", required=False)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="[default: STORE/review.html]")
@_count("--limit", "The most tables to show.", default=50, least=1)
@_count("--skip", "Leave out this many of the least confident.", default=0, least=0)
@_count("--from-page", "Leave out the pages before this one.", default=1, least=1)
@click.option("--serve", is_flag=True, help="Serve a page in which tables can be corrected.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: a free one]"
)
@option_flags("review")
@force_flag
def review(
    store: Path,
    document: str | None,
    output: Path | None,
    limit: int,
    skip: int,
    from_page: int,
    serve: bool,
    port: int,
    **flags: Any,
) -> None:
    """Write a web page that shows tables beside their sources, the least confident first.

    \b
      tablemill review store
      tablemill review store --serve
      tablemill review store reports/2025.pdf -o 2025.html
    """
    options = options_from(**flags)
    given = click.get_current_context().get_parameter_source
    misplaced = ("document", "output", "limit", "skip", "from_page") if serve else ("port",)
    if any(given(name) is not click.core.ParameterSource.DEFAULT for name in misplaced):
        raise click.UsageError(
            "--port goes only with --serve, and DOCUMENT, -o, --limit, --skip and --from-page "
            "only without it."
        )
    if serve:
        from tablemill.jobs.review.server import review_server

        with review_server(store, port, options) as (server, address):
            click.echo(f"Open {address}\nPress Ctrl+C to stop.")
            server.serve_forever()
        return

    from tablemill.jobs.review.page import write_review
    from tablemill.jobs.review.selection import Scope

    written = write_review(store, Scope(document, limit, skip, from_page), output, options)
    for name, reason in written.missing_pictures.items():
        click.echo(printable(f"{name}: pictures are missing: {reason}"), err=True)
    shown = f"{written.n_shown:,} of {counted(written.n_tables, 'table')}"
    emit([f"Wrote {as_text(written.path)}, with {shown}.\n"])
