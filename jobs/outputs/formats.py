"""Render tables in each output format."""

from collections.abc import Callable, Sequence

from tablemill.engine.style import ALL_SIDES, NO_COLOR, SIZE_SHIFT
from tablemill.engine.writers.csv import write_csv
from tablemill.engine.writers.docx import load_template, write_docx
from tablemill.engine.writers.html import write_html
from tablemill.engine.writers.jsonl import write_jsonl
from tablemill.engine.writers.layout import PageLayout
from tablemill.engine.writers.markdown import write_markdown
from tablemill.engine.writers.table import CellRecord, TableRecord
from tablemill.engine.writers.xlsx import write_xlsx
from tablemill.jobs.errors import JobError
from tablemill.jobs.options import Options

PAGELESS_WRITERS: dict[str, Callable[[Sequence[TableRecord]], bytes]] = {
    "xlsx": write_xlsx,
    "csv": write_csv,
    "html": write_html,
    "md": write_markdown,
}

MAX_WORD_ROWS = 5_000  # over a hundred pages
NOTE_STYLE = 20 << SIZE_SHIFT
NOTE_WIDTH = 450.0  # points


def render(tables: Sequence[TableRecord], extension: str, options: Options, source: str) -> bytes:
    if extension == "docx":
        return write_docx([fit_for_word(table, options) for table in tables], options.layout)
    if extension == "jsonl":
        return write_jsonl(tables, source)
    return PAGELESS_WRITERS[extension](tables)


def needs_readings(options: Options) -> bool:
    return not {"xlsx", "jsonl"}.isdisjoint(options.formats)


def check_template(layout: PageLayout) -> None:
    """Refuse a bad template before the work starts, and not once for each document."""
    try:
        load_template(layout)
    except ValueError as error:
        raise JobError(str(error)) from error


def why_not_in_word(table: TableRecord, options: Options) -> str | None:
    """Say why a table is too long for Word, if it is.

    Word takes minutes to lay out many thousand rows. A PDF's table was printed once already, so
    only a sheet's can be too long.
    """
    is_long = table.sheet is not None and table.n_rows > MAX_WORD_ROWS
    if not is_long or options.long_docx or "docx" not in options.formats:
        return None
    return (
        f"Table {table.number} has {table.n_rows:,} rows, too many for Word to be usable. "
        "Ask for it with --long-docx, or use --format xlsx."
    )


def fit_for_word(table: TableRecord, options: Options) -> TableRecord:
    """Return the table, or a note in its place."""
    if not (note := why_not_in_word(table, options)):
        return table
    cell = CellRecord(
        0, 0, 1, 1, note, NOTE_STYLE, None, None, NO_COLOR, ALL_SIDES, "left", "top", 0
    )
    return table._replace(n_rows=1, widths=[NOTE_WIDTH], header_rows=0, cells=[cell])
