"""tablemill load"""

from pathlib import Path

import click

from tablemill.jobs.commands.flags import FILE, PATH
from tablemill.jobs.commands.reporting import Command, emit
from tablemill.jobs.names import printable


@click.command(cls=Command)
@click.argument("store", type=PATH)
@click.argument("map_file", type=FILE, metavar="MAP")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="The DuckDB file to write.")
@click.option("--show-sql", is_flag=True, help="Print the SQL, and load nothing.")
@click.option("--force", is_flag=True, help="Overwrite a file that is edited or not tablemill's.")
def load(store: Path, map_file: Path, output: Path | None, show_sql: bool, force: bool) -> None:
    """Load every table that a map matches into one typed table.

    \b
      tablemill load store data/maps/water.toml -o water.duckdb
    """
    if output is None and not show_sql:
        raise click.UsageError("Name the file to write with -o, or use --show-sql.")

    from tablemill.jobs.maps.loading import load_map, load_sql
    from tablemill.jobs.maps.reading import read_map
    from tablemill.jobs.store.catalog import open_catalog
    from tablemill.jobs.store.layout import Store

    the_map = read_map(map_file)
    with open_catalog(Store.existing(store)) as db:
        if show_sql or output is None:
            emit([load_sql(db, the_map)])
        else:
            emit(printable(line) + "\n" for line in load_map(db, the_map, output, force))
