"""Render tables in each output format."""

from collections.abc import Callable, Container, Iterable, Sequence

from tablemill.engine.style import ALL_SIDES, NO_COLOR, SIZE_SHIFT
from tablemill.engine.writers.csv import write_csv
from tablemill.engine.writers.docx import load_template, write_docx
from tablemill.engine.writers.html import write_html
from tablemill.engine.writers.layout import PageLayout
from tablemill.engine.writers.manifest import write_tables_json
from tablemill.engine.writers.markdown import write_markdown
from tablemill.engine.writers.table import Cell, Table
from tablemill.engine.writers.xlsx import write_xlsx
from tablemill.jobs.errors import JobError
from tablemill.jobs.options import FORMATS, Options

PAGELESS_WRITERS: dict[str, Callable[[Sequence[Table]], bytes]] = {
    "xlsx": write_xlsx,
    "csv": write_csv,
    "html": write_html,
    "md": write_markdown,
}
SINGLE_PATHS = {extension: f"tables.{extension}" for extension in FORMATS}


MAX_WORD_ROWS = 5_000  # over a hundred pages
NOTE_STYLE = 20 << SIZE_SHIFT
NOTE_WIDTH = 450.0  # points


def render(tables: Sequence[Table], extension: str, options: Options) -> bytes:
    if extension == "docx":
        return write_docx([fit_for_word(table, options) for table in tables], options.layout)
    return PAGELESS_WRITERS[extension](tables)


def needs_readings(options: Options) -> bool:
    return "xlsx" in options.formats


def folder_contents(name: str, tables: Sequence[Table], options: Options) -> dict[str, bytes]:
    """Each file's path in the folder of the source called `name`, and its bytes."""
    if not options.formats:
        return {}
    files = table_files(tables, options)
    return files | manifest(name, tables, files, (), options)


def table_files(tables: Sequence[Table], options: Options) -> dict[str, bytes]:
    return {
        _table_path(table, extension): render([table], extension, options)
        for table in tables
        for extension in options.formats
        if extension != "docx" or not why_not_in_word(table, options)
    }


def single_files(tables: Sequence[Table], options: Options) -> dict[str, bytes]:
    return {
        SINGLE_PATHS[extension]: render(tables, extension, options)
        for extension in options.formats
        if tables
    }


def files_of(tables: Sequence[Table]) -> set[str]:
    """Every path at which these tables could lie."""
    paths = {_table_path(table, extension) for table in tables for extension in FORMATS}
    return paths.union(SINGLE_PATHS.values()) if tables else set()


def manifest(
    name: str,
    tables: Sequence[Table],
    present: Container[str],
    in_single: Iterable[Table],
    options: Options,
) -> dict[str, bytes]:
    """tables.json. It names a table's own file if one is present, in the first of FORMATS."""
    single = next((path for path in SINGLE_PATHS.values() if path in present), None)
    fallbacks = {table.number: single for table in in_single}
    listed = [_own_file(table, present) or fallbacks.get(table.number) for table in tables]
    lacking = (table for table in tables if _table_path(table, "docx") not in present)
    notes = {table.number: note for table in lacking if (note := why_not_in_word(table, options))}
    return {"tables.json": write_tables_json(name, tables, listed, notes)}


def check_template(layout: PageLayout) -> None:
    """Refuse a bad template before the work starts, and not once for each document."""
    try:
        load_template(layout)
    except ValueError as error:
        raise JobError(str(error)) from error


def _own_file(table: Table, present: Container[str]) -> str | None:
    paths = (_table_path(table, extension) for extension in FORMATS)
    return next((path for path in paths if path in present), None)


def _table_path(table: Table, extension: str) -> str:
    return f"tables/table_{table.number:03}.{extension}"


def why_not_in_word(table: Table, options: Options) -> str | None:
    """A PDF's table was printed once already, so only a sheet's can be too long."""
    is_long = table.sheet is not None and table.n_rows > MAX_WORD_ROWS
    if not is_long or options.long_docx or "docx" not in options.formats:
        return None
    return (
        f"Table {table.number} has {table.n_rows:,} rows, too many for Word to be usable. "
        "Ask for it with --long-docx, or use --format xlsx."
    )


def fit_for_word(table: Table, options: Options) -> Table:
    """The table, or a note in its place."""
    if not (note := why_not_in_word(table, options)):
        return table
    cell = Cell(0, 0, 1, 1, note, NOTE_STYLE, None, None, NO_COLOR, ALL_SIDES, "left", "top", 0)
    return table._replace(n_rows=1, widths=[NOTE_WIDTH], header_rows=0, cells=[cell])
