"""Define the command line. Each command imports its work when it runs, so --help is quick."""

import click

from tablemill.jobs.cli.converting import convert, run, write
from tablemill.jobs.cli.history import diff, forget
from tablemill.jobs.cli.mapping import cards, draft_map, load
from tablemill.jobs.cli.models import model, train
from tablemill.jobs.cli.querying import find, review, show, sql, status

__all__ = ["convert", "main"]


@click.group(
    commands=[
        *(convert, run, write),
        *(find, sql, show, status, review),
        *(diff, forget),
        *(cards, draft_map, load),
        *(model, train),
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="tablemill")
def main() -> None:
    """Turn documents into tables that people can query and edit.

    \b
    Exit status: 0 all done; 1 the job could not run; 2 wrong usage;
    3 done, but a document failed in this run.
    """
