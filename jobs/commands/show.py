"""tablemill show"""

from pathlib import Path

import click

from tablemill.jobs.commands.flags import PATH
from tablemill.jobs.commands.reporting import Command, emit


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.argument("table_id")
def show(store: Path, table_id: str) -> None:
    """Print one table under its own column names.

    \b
      tablemill sql store "select table_id, caption from tables"
      tablemill show store Xk3vQ9aB2cDe-2
    """
    from tablemill.jobs import show as job
    from tablemill.jobs.store.layout import Store

    emit(job.show(Store.existing(store), table_id))
