"""tablemill map"""

import re
from pathlib import Path

import click

from tablemill.jobs.commands.cards import files_flag
from tablemill.jobs.commands.flags import PATH
from tablemill.jobs.commands.reporting import Command, emit
from tablemill.jobs.errors import JobError
from tablemill.jobs.maps.records import SQL_TYPES, taken_name
from tablemill.jobs.names import printable


def wanted_columns(text: str) -> dict[str, str | None]:
    """Each name with its type, if it has one, from such as `date, paid:number`."""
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
@click.option("--force", is_flag=True, help="Overwrite a file that is edited or not tablemill's.")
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

    from tablemill.jobs.cards.listing import list_tables
    from tablemill.jobs.maps.asking import choose_by_model
    from tablemill.jobs.maps.chat import Chat
    from tablemill.jobs.maps.choosing import choose_by_headers
    from tablemill.jobs.maps.drafting import draft
    from tablemill.jobs.maps.writing import draft_text
    from tablemill.jobs.outputs.lone_file import write_lone_file
    from tablemill.jobs.store.catalog import open_catalog
    from tablemill.jobs.store.layout import Store

    with open_catalog(Store.existing(store)) as db:
        if not (tables := list_tables(db, files)):
            raise JobError(f"The store has no table in a file that fits {files!r}.")
        if llm:
            chat = Chat(llm, llm_model, llm_timeout)
            choices = choose_by_model(db, tables, list(wants), chat, _warn)
        else:
            choices = choose_by_headers(db, tables, list(wants))
    drafted = draft(choices, wants, files)
    for note in drafted.notes:
        _warn(note)
    if output:
        write_lone_file(output, [draft_text(drafted).encode()], force)
    else:
        emit([draft_text(drafted)])


def _warn(line: str) -> None:
    click.echo(printable(line), err=True)
