"""Define the commands for maps: cards, map and load."""

import os
import re
from pathlib import Path

import click

from tablemill.jobs.cli.flags import FILE, PATH, force_flag
from tablemill.jobs.cli.reporting import Command, emit
from tablemill.jobs.errors import JobError
from tablemill.jobs.maps.definition import taken_name
from tablemill.jobs.summary import printable
from tablemill.jobs.user_files import SQL_TYPES

files_flag = click.option(
    "--files", default="*", metavar="PATTERN", help="Only the tables of these files, as in *.xlsx."
)


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.argument("table_ids", nargs=-1, metavar="[TABLE_ID]...")
@files_flag
def cards(store: Path, table_ids: tuple[str, ...], files: str) -> None:
    """Describe each table on a card of about 1,000 tokens at most.

    \b
      tablemill cards store --files "water_*"
    """
    from tablemill.jobs.maps.cards import card_text, cards_of, list_tables
    from tablemill.jobs.store.catalog import open_catalog
    from tablemill.jobs.store.layout import Store

    with open_catalog(Store.existing(store)) as db:
        tables = {table.table_id: table for table in list_tables(db, files)}
        if unknown := [table_id for table_id in table_ids if table_id not in tables]:
            raise JobError(f"There is no table {unknown[0]!r}. Give no id to see every table's.")
        if not tables:
            click.echo(f"The store has no table in a file that fits {files!r}.", err=True)
        chosen = [tables[table_id] for table_id in table_ids or tables]
        emit(card_text(card) + "\n" for card in cards_of(db, chosen))


def wanted_columns(text: str) -> dict[str, str | None]:
    """Parse a list such as `date, paid:number` into each name and its type, if it has one."""
    items = [re.split("[:：]", item, maxsplit=1) for item in re.split("[,，、;]", text)]
    wants = [(name.strip(), "".join(kind).strip() or None) for name, *kind in items if name.strip()]
    if not wants:
        raise click.BadParameter('name some columns, as in "date, amount".')
    if name := taken_name(name for name, _ in wants):
        raise click.BadParameter(f"another column is named {name!r}.")
    if unknown := [kind for _, kind in wants if kind and kind not in SQL_TYPES]:
        raise click.BadParameter(f"{unknown[0]!r} is not one of {', '.join(SQL_TYPES)}.")
    return dict(wants)


@click.command("map", cls=Command)
@click.argument("store", type=PATH)
@click.option("--want", required=True, metavar="COLUMNS", help='Such as "date, paid:number".')
@files_flag
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Write the map to a file.")
@force_flag
@click.option("--llm", metavar="URL", help="Send the cards to this OpenAI-compatible server.")
@click.option("--llm-model", metavar="NAME", help="The model, if the server has several.")
@click.option(
    "--llm-timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=120,
    show_default=True,
    metavar="SECONDS",
    help="Give up when one answer takes this long.",
)
def draft_map(
    store: Path,
    want: str,
    files: str,
    output: Path | None,
    force: bool,
    llm: str | None,
    llm_model: str | None,
    llm_timeout: float,
) -> None:
    """Draft a map for `tablemill load`, from the names of the columns that you want.

    \b
      tablemill map store --want "date, account, debit, credit" -o ledger.toml
    """
    wants = wanted_columns(want)
    if llm_model and not llm:
        raise click.UsageError("--llm-model needs --llm.")

    from tablemill.jobs.maps.cards import list_tables
    from tablemill.jobs.maps.drafting import draft, draft_text
    from tablemill.jobs.maps.headers import choose_by_headers
    from tablemill.jobs.maps.llm import KEY_VARIABLE, Chat, choose_by_model
    from tablemill.jobs.maps.transactions import with_transactions
    from tablemill.jobs.outputs.files import write_lone_file
    from tablemill.jobs.store.catalog import open_catalog
    from tablemill.jobs.store.layout import Store

    with open_catalog(Store.existing(store)) as db:
        if not (tables := list_tables(db, files)):
            raise JobError(f"The store has no table in a file that fits {files!r}.")
        if llm:
            chat = Chat(llm, llm_model, llm_timeout, os.environ.get(KEY_VARIABLE, "").strip())
            choices = choose_by_model(db, tables, list(wants), chat, _warn)
        else:
            by_name = choose_by_headers(db, tables, list(wants))
            choices = with_transactions(db, tables, wants, by_name)
    drafted = draft(choices, wants, files, tables)
    for note in drafted.notes:
        _warn(note)
    if output:
        write_lone_file(output, [draft_text(drafted).encode()], force)
    else:
        emit([draft_text(drafted)])


def _warn(line: str) -> None:
    click.echo(printable(line), err=True)


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.argument("map_file", type=FILE, metavar="MAP")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="The DuckDB file to write.")
@click.option("--show-sql", is_flag=True, help="Print the SQL, and load nothing.")
@force_flag
def load(store: Path, map_file: Path, output: Path | None, show_sql: bool, force: bool) -> None:
    """Load every table that a map matches into one typed table.

    \b
      tablemill load store data/maps/water.toml -o water.duckdb
    """
    if output is None and not show_sql:
        raise click.UsageError("Name the file to write with -o, or use --show-sql.")

    from tablemill.jobs.maps.definition import read_map
    from tablemill.jobs.maps.loading import load_map, load_sql
    from tablemill.jobs.store.catalog import open_catalog
    from tablemill.jobs.store.layout import Store

    the_map = read_map(map_file)
    with open_catalog(Store.existing(store)) as db:
        if show_sql or output is None:
            emit([load_sql(db, the_map)])
        else:
            emit(printable(line) + "\n" for line in load_map(db, the_map, output, force))
