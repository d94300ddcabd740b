"""Draw tables without a grid. A column is placed by its left end, or if negative by its right."""

from collections.abc import Sequence
from random import Random

from reportlab.pdfbase.pdfmetrics import stringWidth

from tests.drawing.pen import FOOT, LEADING, LEFT, SIZE, TOP, Pen, Rows, font_for, row_heights

RIGHT = 523
HEADINGS = ["Date", "Description", "Withdrawals", "Deposits", "Balance"]
STOPS = (LEFT, 145, -370, -445, -RIGHT)
PAYEES = ["Card payment Harbour Cafe", "Rent", "Transfer to savings", "Water bill", "Fuel station"]


def unruled(
    pen: Pen,
    rows: Rows,
    stops: Sequence[float] = STOPS,
    top: float = TOP,
    bold_rows: int = 0,
    zebra: bool = False,
) -> list[float]:
    """Draw the rows, and return the heights at which they start and end."""
    ys = [top]
    for number, (row, height) in enumerate(zip(rows, row_heights(rows), strict=True)):
        if zebra and number % 2 == 0:
            pen.canvas.setFillGray(0.9)
            pen.box(LEFT - 4, ys[-1], RIGHT + 4, ys[-1] + height, filled=True)
            pen.canvas.setFillGray(0)
        bold = number < bold_rows
        for stop, text in zip(stops, row, strict=True):
            for index, line in enumerate(text.splitlines()):
                x = stop if stop > 0 else -stop - stringWidth(line, font_for(line, bold), SIZE)
                pen.text(x, ys[-1] + LEADING * (index + 1), line, bold=bold)
        ys.append(ys[-1] + height)
    return ys


def top_for_foot(rows: Rows) -> float:
    """Where rows must start, to end where the page is full."""
    return FOOT - sum(row_heights(rows))


def entries(count: int, seed: int, columns: Sequence[int] = (2, 3)) -> list[list[str]]:
    """Lines of a bank statement, whose amounts take turns in these columns."""
    random, rows = Random(seed), []
    for index in range(count):
        date = f"{index % 28 + 1:02}/{seed % 12 + 1:02}/2024"
        row = [date, random.choice(PAYEES), "", "", f"{random.uniform(1000, 20000):,.2f}"]
        row[columns[index % len(columns)]] = f"{random.uniform(5, 2000):,.2f}"
        rows.append(row)
    return rows
