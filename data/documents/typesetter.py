"""Flow paragraphs and ruled tables down A4 pages, and remember what was printed where."""

from dataclasses import asdict, dataclass
from io import BytesIO
from typing import Any

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from data.documents.table import Cell, Table, cells_of
from data.documents.text import Align, Font, draw_lines, wrap

# All lengths are in points, and y grows upwards.
PAGE_WIDTH, PAGE_HEIGHT = A4
MARGIN = 72.0
TEXT_WIDTH = PAGE_WIDTH - 2 * MARGIN
SIDE_PADDING = 5.4  # Word's default
TOP_PADDING = 3.0
RULE_WIDTH = 0.5
HEADER_GRAY = 0.92


@dataclass(frozen=True)
class RunningText:
    header: str
    footer: str  # {page} stands for the page number
    font: Font


class Typesetter:
    def __init__(self, title: str, running: RunningText) -> None:
        self.running = running
        self.tables: list[dict[str, Any]] = []
        self.y = PAGE_HEIGHT - MARGIN
        self.output = BytesIO()
        # No timestamp and no zlib, so that every machine makes the same bytes.
        self.canvas = Canvas(self.output, pagesize=A4, invariant=True, pageCompression=False)
        self.canvas.setTitle(title)

    def paragraph(self, text: str, font: Font, align: Align = "left") -> None:
        for line in wrap(text, font, TEXT_WIDTH):
            if self.y - font.leading < MARGIN:
                self.end_page()
            draw_lines(self.canvas, [line], font, align, MARGIN, self.y, TEXT_WIDTH)
            self.y -= font.leading

    def skip(self, height: float) -> None:
        self.y -= height

    def table(self, table: Table) -> None:
        first_page = self.canvas.getPageNumber()
        heights = row_heights(table)
        printed = self._print_rows_that_fit(table, heights, range(len(heights)))
        while printed < len(heights):
            self.end_page()
            if table.repeats_header:
                self._print_rows_that_fit(table, heights, range(table.header_rows))
            printed += self._print_rows_that_fit(table, heights, range(printed, len(heights)))
        self.tables.append(answer_for(table, range(first_page, self.canvas.getPageNumber() + 1)))

    def end_page(self, *, with_running_text: bool = True) -> None:
        if with_running_text:
            self._print_running_text()
        self.canvas.showPage()
        self.y = PAGE_HEIGHT - MARGIN

    def finish(self) -> bytes:
        self.end_page()
        self.canvas.save()
        return self.output.getvalue()

    def _print_running_text(self) -> None:
        font, rule_y = self.running.font, PAGE_HEIGHT - MARGIN * 0.75
        footer = self.running.footer.format(page=self.canvas.getPageNumber())
        for line, top in (self.running.header, rule_y + font.leading), (footer, MARGIN * 0.75):
            draw_lines(self.canvas, [line], font, "center", MARGIN, top, TEXT_WIDTH)
        self.canvas.setLineWidth(RULE_WIDTH)
        self.canvas.line(MARGIN, rule_y, MARGIN + TEXT_WIDTH, rule_y)

    def _print_rows_that_fit(self, table: Table, heights: list[float], rows: range) -> int:
        """Print whole rows down to the bottom margin, and return how many."""
        edges = [self.y]
        for row in rows:
            if edges[-1] - heights[row] < MARGIN:
                break
            edges.append(edges[-1] - heights[row])
        fitted = len(edges) - 1
        if not fitted:
            raise ValueError(f"Row {rows.start} does not fit: start the table on a new page.")
        for cell in cells_of(table):
            start = cell.row - rows.start
            first, last = max(start, 0), min(start + cell.row_span, fitted)
            if first < last:
                # As in Word, a merge cut by the page break has its label in the first part only.
                lines = lines_of(table, cell) if start >= 0 else []
                draw_cell(self.canvas, table, cell, lines, edges[first], edges[last])
        self.y = edges[-1]
        return fitted


def font_of(table: Table, cell: Cell) -> Font:
    return table.header_font if cell.row < table.header_rows else table.font


def width_of_columns(table: Table, start: int, count: int) -> float:
    return sum(column.width for column in table.columns[start : start + count])


def lines_of(table: Table, cell: Cell) -> list[str]:
    width = width_of_columns(table, cell.col, cell.col_span) - 2 * SIDE_PADDING
    return wrap(cell.text, font_of(table, cell), width)


def row_heights(table: Table) -> list[float]:
    heights = [0.0] * len(table.rows)
    for cell in cells_of(table):
        needed = len(lines_of(table, cell)) * font_of(table, cell).leading + 2 * TOP_PADDING
        for row in range(cell.row, cell.row + cell.row_span):
            heights[row] = max(heights[row], needed / cell.row_span)
    return heights


def draw_cell(
    canvas: Canvas, table: Table, cell: Cell, lines: list[str], top: float, bottom: float
) -> None:
    is_header = cell.row < table.header_rows
    left = MARGIN + width_of_columns(table, 0, cell.col)
    width = width_of_columns(table, cell.col, cell.col_span)
    canvas.setLineWidth(RULE_WIDTH)
    canvas.setFillGray(HEADER_GRAY)
    canvas.rect(left, bottom, width, top - bottom, fill=is_header)
    canvas.setFillGray(0)
    font = font_of(table, cell)
    align: Align = "center" if is_header else table.columns[cell.col].align
    text_top = (top + bottom + len(lines) * font.leading) / 2
    draw_lines(canvas, lines, font, align, left + SIDE_PADDING, text_top, width - 2 * SIDE_PADDING)


def answer_for(table: Table, pages: range) -> dict[str, Any]:
    return {
        "pages": list(pages),
        "n_rows": len(table.rows),
        "n_cols": len(table.columns),
        "cells": [asdict(cell) for cell in cells_of(table)],
    }
