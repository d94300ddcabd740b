"""Flow charts and plots, whose boxes and grid lines look like the rules of a table."""

from dataclasses import replace
from itertools import pairwise

from tablemill.engine.pdf.page import FALLING, FIGURE, FILL, HORIZONTAL, RISING, VERTICAL
from tablemill.jobs.training.pages.canvas import Run, Shape, frame
from tablemill.jobs.training.pages.flow import DARK_COLORS, END, MIDDLE, PALE_COLORS, START, Flow
from tablemill.jobs.training.pages.fonts import wrap


def label(area: Flow, text: str, x: float, y: float, align: float = MIDDLE) -> None:
    x = max(x - align * area.font.width(text), 0)
    area.canvas.write(Run(text, x, y + 0.3 * area.em, area.font))


def flow_chart(area: Flow) -> None:
    """Rows of boxes that are joined by arrows, or that all but touch."""
    dice, em, draw = area.dice, area.em, area.canvas.draw
    across = max(1, min(dice.randint(3, 6), int(area.width / em / 8)))
    down = max(1, min(dice.randint(2, 6), int((area.bottom - area.y) / em / 4.5)))
    step, drop = area.width / across, (area.bottom - area.y) / down
    width, height = step * dice.uniform(0.6, 0.85), min(drop * 0.7, em * dice.uniform(2.4, 5))
    kind, color, longest = (
        dice.pick(None, FILL, FILL, FIGURE),
        dice.pick(*PALE_COLORS),
        dice.pick(1, 2, 4),
    )
    is_outlined = kind is None or dice.chance(0.7)
    for row in range(down):
        count, is_packed = dice.randint(max(1, across - 2), across), dice.chance(0.2)
        top, pitch = area.y + row * drop, width + dice.pick(0, 1, 3) if is_packed else step
        for col in range(count):
            x, y = area.left + col * pitch, top + height / 2
            box = x, top, x + width, top + height
            if kind is not None:
                draw(Shape(kind, *box, color))
            if is_outlined:  # rounded corners leave the sides short of each other
                radius = 4 * (kind == FIGURE)
                draw(*frame(x + radius, top, x + width - radius, top + height)[:2])
                draw(*frame(x, top + radius, x + width, top + height - radius)[2:])
            lines = wrap(area.writer.phrase(longest), area.font, width - 2)[
                : int(height / em / 1.2)
            ]
            for i, line in enumerate(lines):
                label(area, line.text, x + width / 2, y + (i - (len(lines) - 1) / 2) * 1.15 * em)
            if col + 1 < count and not is_packed:
                tip = x + pitch
                draw(
                    Shape(HORIZONTAL, x + width, y, tip, y),
                    Shape(FIGURE, tip - 5, y - 2, tip, y + 2),
                )
            if row + 1 < down and dice.chance(0.35):
                x, tip = x + width / 2, top + drop
                draw(
                    Shape(VERTICAL, x, top + height, x, tip),
                    Shape(FIGURE, x - 2, tip - 5, x + 2, tip),
                )
                if dice.chance(0.3):
                    label(area, area.writer.any("answers"), x + 3, (top + height + tip) / 2, START)


def scatter(area: Flow) -> None:
    dice, em, draw = area.dice, area.em, area.canvas.draw
    plot = replace(area, left=area.left + 3.5 * em, right=area.at(dice.uniform(0.6, 0.95)))
    top, base, color = area.y + em, area.bottom - 2 * em, dice.pick(0, 0x999999, 0xD9D9D9)
    across, down, unit = dice.randint(3, 7), dice.randint(3, 6), dice.pick(1, 5, 10, 50)
    has_grid = dice.chance(0.8)
    draw(*frame(plot.left, top, plot.right, base, color))
    for i in range(down + 1):
        y = base - (base - top) * i / down
        draw(Shape(HORIZONTAL, plot.left - 2, y, plot.right if has_grid else plot.left, y, color))
        label(area, str(i * unit), plot.left - 4, y, END)
    for i in range(across + 1):
        x = plot.at(i / across)
        draw(Shape(VERTICAL, x, top if has_grid else base, x, base + 2, color))
        label(area, str(i * 20), x, base + em)
    name = area.writer.either(
        area.writer.patterned("@@", "@@@", "#.#", "20##"), lambda: area.writer.any("places")[:9]
    )
    small, slope = replace(area, font=area.font.scaled(dice.uniform(0.7, 1))), dice.pick(0, 0.6)
    for _ in range(dice.count(6, 60)):
        share = dice.uniform(0.03, 0.9)
        x = plot.at(share)
        y = base - (base - top) * (slope * share + (1 - slope) * dice.uniform(0.05, 0.95))
        draw(Shape(FIGURE, x - 1.5, y - 1.5, x + 1.5, y + 1.5, DARK_COLORS[0]))
        label(small, name(), x + 2.5, y - 2, START)


def trend(area: Flow) -> None:
    """A titled line with no axes, which fits any room."""
    dice, count = area.dice, area.dice.randint(5, 20)
    label(area, area.writer.phrase(2)[:22], area.at(0.5), area.y + area.em / 2)
    top = area.y + 2 * area.em
    points = [(area.at(i / count), dice.uniform(top, area.bottom)) for i in range(count + 1)]
    for (x0, a), (x1, b) in pairwise(points):
        area.canvas.draw(Shape(RISING if b < a else FALLING, x0, min(a, b), x1, max(a, b)))
