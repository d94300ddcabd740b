"""tablemill status"""

import json
from pathlib import Path

import click

from tablemill.jobs.commands.flags import PATH
from tablemill.jobs.commands.reporting import Command, emit


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="One object, with every run.")
def status(store: Path, as_json: bool) -> None:
    """Show what each run did, and what failed or needs OCR."""
    from tablemill.jobs.status import read_status
    from tablemill.jobs.store.layout import Store

    found = read_status(Store.existing(store))
    emit([json.dumps(found._asdict(), indent=2), "\n"] if as_json else found.lines())
