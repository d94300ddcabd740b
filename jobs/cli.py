"""The command line. Each command imports its work when it runs, so that --help is quick."""

import click

from tablemill.jobs.commands.cards import cards
from tablemill.jobs.commands.convert import convert
from tablemill.jobs.commands.load import load
from tablemill.jobs.commands.map import draft_map
from tablemill.jobs.commands.model import model
from tablemill.jobs.commands.review import review
from tablemill.jobs.commands.run import run
from tablemill.jobs.commands.show import show
from tablemill.jobs.commands.sql import sql
from tablemill.jobs.commands.status import status
from tablemill.jobs.commands.train import train
from tablemill.jobs.commands.write import write

__all__ = ["convert", "main"]


@click.group(
    commands=[cards, convert, draft_map, load, model, review, run, show, sql, status, train, write],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tablemill")
def main() -> None:
    """Turn documents into tables that people can query and edit.

    \b
    Exit status: 0 all done; 1 the job could not run; 2 wrong usage;
    3 done, but a document failed in this run.
    """
