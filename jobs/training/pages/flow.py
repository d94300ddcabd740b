"""A column of the page that blocks of text are poured into, from the top down."""

from dataclasses import dataclass

from tablemill.engine.pdf.page import HORIZONTAL
from tablemill.jobs.training.pages.canvas import Canvas, Run, Shape
from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.fonts import Font, wrap
from tablemill.jobs.training.pages.writer import Writer

# An alignment is the share of the spare room that lies before the text.
START, MIDDLE, END = 0.0, 0.5, 1.0
DARK_COLORS = (0x1F3A68, 0x3B78B8, 0x000000, 0x555555, 0x8C2B2B, 0x2A6B4F)
PALE_COLORS = (0xF2F2F2, 0xD9D9D9, 0xDCE6F2, 0xC0C0C0, 0xE4EFDA, 0xFCEBD8, 0xF8F8FA, 0xB9CDE5)


@dataclass
class Flow:
    dice: Dice
    writer: Writer
    canvas: Canvas
    font: Font
    spacing: float  # ems from one baseline to the next
    is_justified: bool
    left: float
    right: float
    y: float  # the top of the next line
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def em(self) -> float:
        return self.font.size

    @property
    def lines_left(self) -> float:
        return (self.bottom - self.y) / (self.em * self.spacing)

    def at(self, share: float) -> float:
        return self.left + share * self.width

    def skip(self, lines: float = 1) -> None:
        self.y += lines * self.em * self.spacing

    def put(self, text: str, x: float, align: float = START, font: Font | None = None) -> float:
        """Write on the current line without leaving it, and return where the text ends."""
        font = font or self.font
        width = font.width(text)
        x = max(x - align * width, 0)
        if self.lines_left >= 1 and x + width <= self.right + self.em:
            self.canvas.write(Run(text, x, self.y + self.em, font))
        return x + width

    def rule(self, x0: float, x1: float, drop: float = 0) -> None:
        if self.lines_left >= 1 and x0 < x1:
            self.canvas.draw(Shape(HORIZONTAL, x0, self.y + drop, x1, self.y + drop))

    def pour(
        self,
        text: str,
        font: Font | None = None,
        indent: float = 0,
        hang: float = 0,
        align: float = START,
        label: str = "",
        label_indent: float = 0,
    ) -> None:
        """Set a paragraph. Its label, such as a bullet, stands before the indent."""
        font, left = font or self.font, self.left + indent
        if label and self.y + font.size * self.spacing <= self.bottom:
            self.canvas.write(Run(label, self.left + label_indent, self.y + font.size, font))
            left = max(left, self.left + label_indent + font.width(label + " "))
        for line in wrap(text, font, self.right - left, hang):
            y, self.y = self.y + font.size, self.y + font.size * self.spacing
            if self.y > self.bottom:
                return
            spare = self.right - left - line.indent - font.width(line.text.rstrip())
            slack = spare if self.is_justified and not line.is_last and align == START else 0
            x = left + line.indent + align * spare
            self.canvas.write(Run(line.text, x, y, font, is_last=line.is_last, slack=slack))
