"""Read any kind of spreadsheet into `Tab` records."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from chardet.registry import lookup_encoding

from tablemill.engine.errors import DocumentError
from tablemill.engine.file_types import DELIMITED_TYPES
from tablemill.engine.sheets.readers.decoding import decode
from tablemill.engine.sheets.readers.delimited import read_delimited
from tablemill.engine.sheets.readers.markup import read_markup
from tablemill.engine.sheets.readers.workbook import read_workbook
from tablemill.engine.sheets.sheet import Tab, has_tabbed_rows, read_head

MARKUP = re.compile(r"\s*<[!?a-zA-Z]")
DECLARED_ENCODING = re.compile(r"<(?:meta|\?xml)[^<>]*(?:charset|encoding)=[\"']?([\w-]+)", re.I)


def read_tabs(path: Path, encoding: str | None = None) -> Iterator[Tab]:
    """Yield every worksheet in order, hidden and empty ones included.

    `encoding` is that of a text file which is not Unicode, and which declares none.
    """
    name = path.name.lower()
    head = read_head(path) if name.endswith(".xls") else ""  # the name of any export for Excel
    is_markup = MARKUP.match(head)
    if not (is_markup or has_tabbed_rows(head) or name.endswith(DELIMITED_TYPES)):
        yield from read_workbook(path)
        return
    if is_markup and (declared := DECLARED_ENCODING.search(head)):
        encoding = lookup_encoding(declared[1]) or encoding
    text, encoding, doubt = decode(path.read_bytes(), encoding)
    if not text.strip():  # as a transfer or an export that broke off leaves it
        raise DocumentError("the file is empty; copy or export it again")
    delimiter = None if name.endswith(".csv") else "\t"
    tabs: Iterable[Tab] = read_markup(text) if is_markup else [read_delimited(text, delimiter)]
    for tab in tabs:
        yield tab._replace(encoding=encoding, doubt=doubt)
