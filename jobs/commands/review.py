"""tablemill review"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from tablemill.jobs.commands.flags import PATH, Function, options_from, parser_flags
from tablemill.jobs.commands.reporting import Command, emit
from tablemill.jobs.names import as_text, counted, printable

MAX_COUNT = 10**9


def _count(name: str, help_text: str, default: int, least: int) -> Callable[[Function], Function]:
    kind = click.IntRange(least, MAX_COUNT)
    return click.option(
        name, type=kind, default=default, show_default=True, metavar="N", help=help_text
    )


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.argument("document", required=False)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="[default: STORE/review.html]")
@_count("--limit", "The most tables to show.", default=50, least=1)
@_count("--skip", "Leave out this many of the least confident.", default=0, least=0)
@_count("--from-page", "Leave out the pages before this one.", default=1, least=1)
@parser_flags
@click.option("--force", is_flag=True, help="Overwrite a file that is edited or not tablemill's.")
def review(
    store: Path,
    document: str | None,
    output: Path | None,
    limit: int,
    skip: int,
    from_page: int,
    **flags: Any,
) -> None:
    """Write a web page that shows tables beside their sources, the least confident first.

    \b
      tablemill review store
      tablemill review store reports/2025.pdf -o 2025.html
    """
    options = options_from(**flags)

    from tablemill.jobs.review.selection import Scope
    from tablemill.jobs.review.writing import write_review

    written = write_review(store, Scope(document, limit, skip, from_page), output, options)
    for name, excuse in written.unpictured.items():
        click.echo(printable(f"{name}: pictures are missing: {excuse}"), err=True)
    shown = f"{written.n_shown:,} of {counted(written.n_tables, 'table')}"
    emit([f"Wrote {as_text(written.path)}, with {shown}.\n"])
