"""Measure, wrap and draw text as a word processor does."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

Align = Literal["left", "center", "right"]

CHINESE = "STSong-Light"  # PDF viewers supply this font, so no font file is needed
pdfmetrics.registerFont(UnicodeCIDFont(CHINESE))

# A footnote mark is printed as word processors print it: an ordinary digit, small and raised.
MARKS = {"¹": "1", "²": "2", "³": "3"}
MARK_SCALE = 0.62
MARK_RISE = 0.36  # of the font size

# A line may end after a Latin word or any CJK character, but punctuation stays with its word.
UNBREAKABLE = re.compile(r"[（《“]*(?:[!-~¹²³]+|\S)[，。、；：）》”]* *")


@dataclass(frozen=True)
class Font:
    name: str
    size: float
    leading: float


def runs(line: str, font: Font) -> Iterator[tuple[str, float, float]]:
    """The pieces of a line, each as its text, size and rise above the baseline."""
    for piece in filter(None, re.split(f"([{''.join(MARKS)}])", line)):
        if piece in MARKS:
            yield MARKS[piece], font.size * MARK_SCALE, font.size * MARK_RISE
        else:
            yield piece, font.size, 0


def width_of(line: str, font: Font) -> float:
    return sum(pdfmetrics.stringWidth(text, font.name, size) for text, size, _ in runs(line, font))


def wrap(text: str, font: Font, width: float) -> list[str]:
    """Fill each line greedily; a newline in the text is the author's own break."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in UNBREAKABLE.findall(paragraph):
            if line and width_of((line + word).rstrip(), font) > width:
                lines.append(line.rstrip())
                line = ""
            line += word
        lines.append(line)
    return lines


def draw_lines(
    canvas: Canvas, lines: list[str], font: Font, align: Align, x: float, top: float, width: float
) -> None:
    share_of_slack = {"left": 0.0, "center": 0.5, "right": 1.0}[align]
    for index, line in enumerate(lines):
        left = x + (width - width_of(line, font)) * share_of_slack
        baseline = top - (index + 0.5) * font.leading - font.size / 3
        for text, size, rise in runs(line, font):
            canvas.setFont(font.name, size)
            canvas.drawString(left, baseline + rise, text)
            left += pdfmetrics.stringWidth(text, font.name, size)
