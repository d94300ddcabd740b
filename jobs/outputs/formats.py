"""The files that stand for one document's tables."""

from collections.abc import Callable, Sequence

from tablemill.engine.writers.docx import load_template, write_docx
from tablemill.engine.writers.layout import PageLayout
from tablemill.engine.writers.manifest import write_tables_json
from tablemill.engine.writers.table import Table
from tablemill.jobs.errors import JobError
from tablemill.jobs.options import Options

WRITERS: dict[str, Callable[[Sequence[Table], PageLayout], bytes]] = {"docx": write_docx}


def folder_contents(name: str, tables: Sequence[Table], options: Options) -> dict[str, bytes]:
    """Each file's path in the folder of the source called `name`, and its bytes."""
    if not options.formats:
        return {}
    files = {
        _table_path(table, extension): WRITERS[extension]([table], options.layout)
        for table in tables
        for extension in options.formats
    }
    listed = [_table_path(table, options.formats[0]) for table in tables]
    return files | {"tables.json": write_tables_json(name, tables, listed)}


def check_template(layout: PageLayout) -> None:
    """Refuse a bad template before the work starts, and not once for each document."""
    try:
        load_template(layout)
    except ValueError as error:
        raise JobError(str(error)) from error


def _table_path(table: Table, extension: str) -> str:
    return f"tables/table_{table.number:03}.{extension}"
