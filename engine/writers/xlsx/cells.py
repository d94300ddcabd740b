"""A cell's content as XML: the rest of an element that began as `<c r="B2" s="1"`."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from decimal import Decimal

from tablemill.engine.writers.ooxml import escape
from tablemill.engine.writers.spreadsheet import SIGNIFICANT, Figure, check_text

BLANK = "/>"
DAY_ZERO = datetime(1899, 12, 30)
DAY = timedelta(days=1)
# What XML cannot carry is spelled as in _x001B_, so text that looks like that is escaped too.
UNCARRIED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
NEEDS_ESCAPES = re.compile(r"[\x00-\x1f\ufffe\uffff_&<>]")


class SharedStrings:
    """A workbook's texts, each kept once. No program takes one for a formula or a link."""

    def __init__(self) -> None:
        self._contents: dict[str, str] = {}

    def content(self, text: str, row: int, col: int) -> str:
        if (content := self._contents.get(text)) is None:
            check_text(text, row, col)
            content = self._contents[text] = f' t="s"><v>{len(self._contents)}</v></c>'
        return content

    def xml(self) -> Iterator[str]:
        for text in self._contents:
            yield f'<si><t xml:space="preserve">{sheet_escape(text)}</t></si>'


def figure_content(value: Figure) -> str:
    """For a value that `is_held_exactly`. A date is the days since `DAY_ZERO`."""
    if isinstance(value, Decimal):
        return f"><v>{SIGNIFICANT.normalize(value):f}</v></c>"
    if isinstance(value, datetime):
        value = (value - DAY_ZERO) / DAY
    elif isinstance(value, date):
        value = (value - DAY_ZERO.date()).days
    return f"><v>{value}</v></c>"


def truth_content(value: bool) -> str:
    return f' t="b"><v>{value:d}</v></c>'


def sheet_escape(text: str) -> str:
    if not NEEDS_ESCAPES.search(text):
        return text
    return escape(UNCARRIED.sub(lambda match: f"_x{ord(match[0]):04X}_", text))


def column_letters(col: int) -> str:
    """0 is A, and 26 is AA."""
    higher, last = divmod(col, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + last)
