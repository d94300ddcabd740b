"""Read text whose cells are parted by a delimiter."""

import csv
import io
import re
from collections.abc import Iterator

import clevercsv

from tablemill.engine.errors import DocumentError
from tablemill.engine.sheets.readers.packing import pack
from tablemill.engine.sheets.sheet import ONLY_SHEET, Tab

DELIMITERS = [",", ";", "\t", "|"]
SAMPLE_CHARACTERS = 8192
TEXT_FORMULA = re.compile(r'="((?:[^"]|"")*+)"')
EXCEL_HINT = re.compile(r"sep=(.)\r?\n")
PADDED_QUOTES = re.compile(r'(?<=[,;|]) +(?=")|(?<=")[ \t]+(?=[,;|\r\n])')
# A heading over nothing but numbers such as 121,50.
DECIMAL_COMMAS = re.compile(r"[^,;\t|\r\n]+(?:[\r\n]+[-+]?[\d \xa0.]+(?:,\d+)?)+\s*")


def read_delimited(text: str, delimiter: str | None) -> Tab:
    """Read the file's one sheet. With no delimiter, it is detected."""
    if hint := EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() :], hint[1]
    return Tab(ONLY_SHEET, pack(ONLY_SHEET, _rows(text, delimiter or _delimiter(text))))


def _delimiter(text: str) -> str:
    sample = text[: text.find("\n", SAMPLE_CHARACTERS) + 1 or 2 * SAMPLE_CHARACTERS]
    sample = PADDED_QUOTES.sub("", sample.replace("\0", ""))
    if DECIMAL_COMMAS.fullmatch(sample):
        return ";"
    dialect = clevercsv.Detector().detect(sample, DELIMITERS) if sample.strip() else None
    return (dialect and dialect.delimiter) or ","


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Take quotes as Excel does, but refuse a stray one that would join lines."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 2))
    lines = [*io.StringIO(text, newline=""), "\n"]  # so that a quote in the last line joins too
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    well_quoted, start = _row_pattern(delimiter), 0
    has_formulas = '="' in text
    for row in reader:
        end = reader.line_num
        if end > start + 1 and not well_quoted.fullmatch("".join(lines[start:end])):
            raise DocumentError(
                f"a quote in line {start + 1:,} is not closed where its cell ends; "
                "close it, or double it if it is part of the text"
            )
        start = end
        yield [_without_formula(cell) for cell in row] if has_formulas else row


def _without_formula(cell: str) -> str:
    """Unwrap `="00045"`, which exports write so that Excel keeps a text as it is."""
    formula = TEXT_FORMULA.fullmatch(cell)
    return formula[1].replace('""', '"') if formula else cell


def _row_pattern(delimiter: str) -> re.Pattern[str]:
    """Match a row whose line breaks all lie in cells that end with their closing quote."""
    mark = re.escape(delimiter)
    quoted = rf' *"(?:[^"]|"")*+"[^\S\r\n{mark}]*(?![^\r\n{mark}])'
    one_line = rf'(?: *"(?:[^"\r\n]|"")*+"|(?! *"))[^\r\n{mark}]*'
    cell = f"(?>{quoted}|{one_line})"
    return re.compile(rf"{cell}(?:{mark}{cell})*\r?\n?")
