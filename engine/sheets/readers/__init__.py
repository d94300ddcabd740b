"""Read any kind of spreadsheet into `Tab` records."""

from collections.abc import Iterator
from pathlib import Path

from tablemill.engine.sheets.readers.delimited import read_delimited
from tablemill.engine.sheets.readers.workbook import read_workbook
from tablemill.engine.sheets.sheet import DELIMITED_TYPES, Tab


def read_tabs(path: Path) -> Iterator[Tab]:
    """Yield every worksheet in order, hidden and empty ones included."""
    if path.name.lower().endswith(DELIMITED_TYPES):
        yield read_delimited(path)
    else:
        yield from read_workbook(path)
