"""Draw text and tables on A4 pages, in points from the top left corner.

A table is written as rows of strings. `<` is a slot that the cell on its left covers, `^` one that
the cell above covers, and a newline starts a printed line.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfgen.canvas import Canvas

Rows = Sequence[Sequence[str]]

WIDTH, HEIGHT = 595, 842
LEFT, TOP, FOOT = 72, 72, 770  # of the text area
SIZE, LEADING, PADDING = 10, 13, 4
COLUMN = 110
CHINESE = "STSong-Light"  # needs no font file, and has Cyrillic letters too
registerFont(UnicodeCIDFont(CHINESE))


class Pen:
    def __init__(self, path: Path) -> None:
        self.canvas = Canvas(str(path), (WIDTH, HEIGHT), invariant=True, pageCompression=False)

    def turn_page(self) -> None:
        self.canvas.showPage()

    def text(
        self, x: float, baseline: float, text: str, size: float = SIZE, bold: bool = False
    ) -> None:
        self.canvas.setFont(font_for(text, bold), size)
        self.canvas.drawString(x, HEIGHT - baseline, text)

    def turned_text(
        self, x: float, baseline: float, text: str, anticlockwise: float, size: float = SIZE
    ) -> None:
        self.canvas.saveState()
        self.canvas.translate(x, HEIGHT - baseline)
        self.canvas.rotate(anticlockwise)
        self.text(0, HEIGHT, text, size)
        self.canvas.restoreState()

    def line(self, x0: float, y0: float, x1: float, y1: float) -> None:
        self.canvas.line(x0, HEIGHT - y0, x1, HEIGHT - y1)

    def box(self, x0: float, y0: float, x1: float, y1: float, filled: bool = False) -> None:
        self.canvas.rect(x0, HEIGHT - y1, x1 - x0, y1 - y0, stroke=not filled, fill=filled)

    def table(
        self,
        rows: Rows,
        top: float = TOP,
        left: float = LEFT,
        widths: Sequence[float] = (),
        bold_rows: int = 0,
    ) -> float:
        """Draw a fully ruled table, and return where it ends."""
        xs = list(accumulate(widths or [COLUMN] * len(rows[0]), initial=left))
        ys = list(accumulate(row_heights(rows), initial=top))
        for row, col, row_end, col_end in regions(rows):
            self.box(xs[col], ys[row], xs[col_end], ys[row_end])
            for index, line in enumerate(rows[row][col].splitlines()):
                baseline = ys[row] + LEADING * (index + 1)
                self.text(xs[col] + PADDING, baseline, line, bold=row < bold_rows)
        return ys[-1]

    def table_at_foot(self, rows: Rows, widths: Sequence[float] = (), bold_rows: int = 0) -> None:
        """Draw a table that ends where the page is full."""
        self.table(rows, FOOT - sum(row_heights(rows)), widths=widths, bold_rows=bold_rows)

    def broken_table(self, upper: Rows, lower: Rows, widths: Sequence[float] = ()) -> None:
        self.table_at_foot(upper, widths)
        self.turn_page()
        self.table(lower, widths=widths)


def font_for(text: str, bold: bool = False) -> str:
    is_latin = all(char.isascii() or (char.isalpha() and char <= "ÿ") for char in text)
    return ("Helvetica-Bold" if bold else "Helvetica") if is_latin else CHINESE


def fitting(text: str) -> float:
    """The width of the narrowest cell that holds these printed lines."""
    widest = max(stringWidth(line, font_for(line), SIZE) for line in text.splitlines())
    return float(widest) + 2 * PADDING + 1


def row_heights(rows: Rows) -> list[float]:
    return [LEADING * max(text.count("\n") + 1 for text in row) + 6 for row in rows]


def regions(rows: Rows) -> Iterator[tuple[int, int, int, int]]:
    """Each cell's first row and column, and those just past it."""
    for row, texts in enumerate(rows):
        for col, text in enumerate(texts):
            if text in ("<", "^"):
                continue
            row_end, col_end = row + 1, col + 1
            while row_end < len(rows) and rows[row_end][col] == "^":
                row_end += 1
            while col_end < len(texts) and texts[col_end] == "<":
                col_end += 1
            yield row, col, row_end, col_end
