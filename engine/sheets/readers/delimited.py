"""Read csv and tsv files, in any common encoding and with any common delimiter."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

import chardet
import clevercsv

from tablemill.engine.errors import DocumentError
from tablemill.engine.sheets.readers.packing import pack
from tablemill.engine.sheets.sheet import Tab

SHEET_NAME = "Sheet1"
UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
# Any further one is taken for English text: Big5 for a curly apostrophe, Thai for an accent.
ENCODINGS = [*UNICODE, "cp1252", "cp1251", "cp866", "gb18030"]
MIN_NON_ASCII_LETTERS = 5  # distinct ones; fewer may be a Western file's £, é or ×
DELIMITERS = [",", ";", "\t", "|"]
SAMPLE_CHARACTERS = 8192
EXCEL_HINT = re.compile(r"sep=(.)\r?\n")


def read_delimited(path: Path) -> Tab:
    text, encoding = _decoded(path.read_bytes())
    if not text.strip():  # as a transfer or an export that broke off leaves it
        raise DocumentError("the file is empty; copy or export it again")
    if hint := EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() :], hint[1]
    else:
        delimiter = _delimiter(text, "\t" if path.suffix.lower() == ".tsv" else ",")
    return Tab(SHEET_NAME, pack(SHEET_NAME, _rows(text, delimiter)), encoding=encoding)


def doubt_about(tab: Tab) -> str | None:
    """Warn of a Cyrillic or Chinese encoding that was guessed from very few letters."""
    if tab.encoding in (None, "windows-1252", *UNICODE):
        return None
    letters = sorted(letter for letter in set(tab.sheet.utf8.tobytes().decode()) if letter > "\x7f")
    if len(letters) >= MIN_NON_ASCII_LETTERS:
        return None
    return (
        f"its encoding is a guess: {tab.encoding} gives {' '.join(letters)}; "
        "if that is wrong, save the file as UTF-8"
    )


def _decoded(data: bytes) -> tuple[str, str]:
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)[
        "encoding"
    ]
    if encoding is None:
        raise DocumentError("the file is not text; if it is a workbook, correct its extension")
    try:
        return data.decode(encoding), encoding.lower()
    except UnicodeDecodeError as error:
        raise DocumentError(
            f"byte {error.start:,} is not {encoding} as the rest is; save the file as UTF-8"
        ) from error


def _delimiter(text: str, usual: str) -> str:
    sample = text[: text.find("\n", SAMPLE_CHARACTERS) + 1 or 2 * SAMPLE_CHARACTERS].replace(
        "\0", ""
    )
    dialect = clevercsv.Detector().detect(sample, DELIMITERS) if sample.strip() else None
    return (dialect and dialect.delimiter) or usual


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    # Strict, or a quote that is never closed would swallow the rest of the file.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        yield from reader
    except csv.Error as error:
        raise DocumentError(
            f"a quote is out of place at or before line {reader.line_num:,} ({error}); "
            "close it, or double it if it is part of the text"
        ) from error
