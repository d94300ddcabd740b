"""tablemill cards"""

from pathlib import Path

import click

from tablemill.jobs.commands.flags import PATH
from tablemill.jobs.commands.reporting import Command, emit
from tablemill.jobs.errors import JobError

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
    from tablemill.jobs.cards.card import cards_of
    from tablemill.jobs.cards.listing import list_tables
    from tablemill.jobs.cards.text import card_text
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
