"""Tell a spreadsheet from a PDF by its name, with no import that would delay the parser's start."""

from typing import Literal

DELIMITED_TYPES = (".csv", ".tsv", ".txt")
SHEET_TYPES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", *DELIMITED_TYPES)

FileKind = Literal["pdf", "sheet"]


def is_spreadsheet(name: str) -> bool:
    return name.lower().endswith(SHEET_TYPES)
