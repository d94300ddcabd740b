"""The table record that every writer takes."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import reduce
from itertools import groupby, takewhile
from operator import or_
from typing import Literal, NamedTuple

from tablemill.engine.style import STRUCK

NARROW_LETTER = 0.62  # ems; a generous estimate, for a font that is not known
FIRST_WIDE_LETTER = "\u1100"


class FormatLimitError(ValueError):
    """The message says which of a file format's limits the content is past."""


class CellValue(NamedTuple):
    """The number or the day that a cell's text stands for."""

    value: Decimal | date
    unit: str | None = None  # as printed, and not applied
    stored_text: str | None = None  # a workbook's number, if its format shows another text


class CellRecord(NamedTuple):
    """A cell, listed once however many rows and columns it covers."""

    row: int
    col: int
    row_span: int
    col_span: int
    text: str  # a newline is the author's own break
    style: int  # of the text's first character; see tablemill.engine.style
    run_lengths: Sequence[int] | None  # characters in each run, where the style changes in the cell
    run_styles: Sequence[int] | None
    fill: int  # 0xRRGGBB or NO_COLOR
    borders: int
    align: Literal["left", "center", "right"]
    valign: Literal["top", "center", "bottom"]
    angle: int  # clockwise degrees: 90 reads downward, 270 upward
    reading: CellValue | None = None
    indent: int | None = 0  # points; None in an earlier release's rows

    def runs(self) -> Iterator[tuple[str, int]]:
        """Yield each stretch of the text that has one style, with that style."""
        start, style = 0, self.style
        for length, style in zip(self.run_lengths or (), self.run_styles or (), strict=True):
            yield self.text[start : start + length], style
            start += length
        if rest := self.text[start:]:  # text is kept even where the runs fall short of it
            yield rest, style

    def plain_text(self) -> str:
        """Return the text for a format with no styles. What is struck out is ~~marked~~."""
        if not (self.run_styles or self.style & STRUCK):
            return self.text
        stretches = groupby(self.runs(), lambda run: run[1] & STRUCK)
        joined = (("".join(text for text, _ in runs), is_struck) for is_struck, runs in stretches)
        return "".join(f"~~{text}~~" if is_struck else text for text, is_struck in joined)

    def has_style(self, flags: int) -> bool:
        """Tell whether any of the text has one of these flags."""
        return bool(flags & (reduce(or_, self.run_styles) if self.run_styles else self.style))


class TableRecord(NamedTuple):
    """A whole table. Its cells tile the grid, and are sorted by row and then column."""

    number: int
    pages: Sequence[int]
    n_rows: int
    widths: Sequence[float]  # of each column in the source, in points
    header_rows: int
    caption: str | None
    cells: Sequence[CellRecord]
    sheet: str | None = None  # a table from a sheet has no pages
    sheet_range: str | None = None
    unit: str | None = None
    section_path: Sequence[str] | None = None  # these three are None in an earlier release's rows
    lead_in: str | None = None
    notes: Sequence[str] | None = None
    left_out: str | None = None  # says what hidden cells it lacks; it may have no rows left
    is_unmarked: bool | None = None  # an earlier release stored it, and marked no hidden cells

    @property
    def n_cols(self) -> int:
        return len(self.widths)

    @property
    def title(self) -> str | None:
        """Return the caption, and under it the unit if neither it nor the header states that."""
        if not self.unit:
            return self.caption
        top = takewhile(lambda cell: cell.row < max(self.header_rows, 1), self.cells)
        if any(self.unit in text for text in [self.caption or "", *(cell.text for cell in top)]):
            return self.caption
        return f"{self.caption}\n({self.unit})" if self.caption else f"({self.unit})"

    def blank_rows(self, blank: str) -> list[list[str]]:
        row = [blank] * self.n_cols
        return [row.copy() for _ in range(self.n_rows)]

    def text_rows(self) -> list[list[str]]:
        """Lay the texts on the whole grid. A merged cell's text is in its first place only."""
        rows = self.blank_rows("")
        for cell in self.cells:
            rows[cell.row][cell.col] = cell.plain_text()
        return rows


def ems_of(text: str) -> float:
    """Estimate the room that a line of text takes."""
    return sum(1 if letter >= FIRST_WIDE_LETTER else NARROW_LETTER for letter in text)
