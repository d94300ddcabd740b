"""Charts and diagrams, whose labels line up like the cells of a table."""

import math
from dataclasses import replace
from itertools import pairwise

from tablemill.engine.pdf.page import FALLING, FIGURE, FILL, HORIZONTAL, IMAGE, RISING, VERTICAL
from tablemill.engine.pdf.readers.ink import UNKNOWN_COLOR
from tablemill.jobs.training.pages.canvas import Shape, frame
from tablemill.jobs.training.pages.diagrams import flow_chart, label, scatter
from tablemill.jobs.training.pages.flow import DARK_COLORS, END, MIDDLE, PALE_COLORS, START, Flow
from tablemill.jobs.training.pages.prose import caption, notes

LEAST_HEIGHT = 110  # points


def figure(flow: Flow) -> None:
    dice, is_titled_above = flow.dice, flow.dice.chance(0.5)
    if flow.bottom - flow.y < LEAST_HEIGHT + 6 * flow.em:
        return
    if is_titled_above:
        caption(flow, "figures")
    bottom = min(flow.y + dice.uniform(LEAST_HEIGHT, 250), flow.bottom)
    if bottom - flow.y < LEAST_HEIGHT:
        return
    draw = dice.weighted(
        {columns_and_lines: 9, bars: 4, pie: 2, boxes: 2, flow_chart: 4, scatter: 4, picture: 1}
    )
    across, margin = dice.pick(1, 1, 2) if flow.width > 400 else 1, flow.em
    if dice.chance(0.35):
        flow.canvas.draw(*frame(flow.left, flow.y + 2, flow.right, bottom))
    font = flow.font._replace(size=dice.uniform(6, 9))
    for i in range(across):
        left, right = flow.at(i / across) + margin, flow.at((i + 1) / across) - margin
        draw(
            replace(
                flow, font=font, left=left, right=right, y=flow.y + margin, bottom=bottom - margin
            )
        )
    flow.y = bottom + margin / 2
    if not is_titled_above:
        caption(flow, "figures")
    elif dice.chance(0.5):
        notes(flow)


def legend(area: Flow, series: int) -> None:
    """Takes its room from the right or the bottom of the area."""
    is_beside = area.width > 300 and area.dice.chance(0.4)
    for i in range(series if is_beside else min(series, int(area.width / area.em / 11))):
        x = area.right - 9 * area.em if is_beside else area.left + (2 + 10.5 * i) * area.em
        y = area.y + (2 + 1.6 * i) * area.em if is_beside else area.bottom - area.em / 2
        area.canvas.draw(Shape(FILL, x - 8, y - 2.5, x - 3, y + 2.5, DARK_COLORS[i]))
        label(area, area.writer.any("places")[:14], x, y, START)
    area.right -= 13 * area.em * is_beside
    area.bottom -= 2 * area.em * (not is_beside)


def columns_and_lines(area: Flow) -> None:
    dice, em, series = area.dice, area.em, area.dice.randint(1, 3)
    legend(area, series * (series > 1))
    left, right, top, base = (
        area.left + 3.5 * em,
        area.right - 2.5 * em,
        area.y + em,
        area.bottom - 3 * em,
    )
    ticks, unit = (
        min(dice.randint(4, 9), int((base - top) / em / 1.2)),
        dice.pick(1, 5, 10, 20, 500),
    )
    has_grid, has_twin, suffix = dice.chance(0.6), dice.chance(0.3), dice.pick("", "", "%", ".0")
    for i in range(ticks + 1):
        y = base - (base - top) * i / ticks
        area.canvas.draw(Shape(HORIZONTAL, left - 3, y, right if has_grid or not i else left, y))
        label(area, f"{i * unit:,}{suffix}", left - 5, y, END)
        if has_twin:
            label(area, f"{i * 0.5}", right + 5, y, START)
    area.canvas.draw(
        *dice.pick(frame(left, top, right, base), [Shape(VERTICAL, left, top, left, base)], [])
    )
    count = max(2, min(dice.randint(3, 14), int((right - left) / em / 3)))
    step, year = (right - left) / count, dice.randint(1990, 2015)
    xs, is_named = (
        [left + step * (i + 0.5) for i in range(count)],
        step > 6 * em and dice.chance(0.5),
    )
    for i, x in enumerate(xs):
        names = area.writer.words(dice.randint(1, 2)) if is_named else [str(year + i)]
        for line, name in enumerate(names, 1):
            label(area, name[:11], x, base + 1.15 * em * line)
        area.canvas.draw(
            Shape(
                VERTICAL,
                x + step / 2,
                top if has_grid and has_twin else base,
                x + step / 2,
                base + 3,
            )
        )
    kind, has_values = dice.pick("side by side", "stacked", "line"), dice.chance(0.6)
    value, floors = area.writer.numbers(dice.pick(0, 1), 2), [base] * count
    for s in range(series):
        level, swing = dice.uniform(0.3, 0.7), dice.pick(0.03, 0.1, 0.28)
        heights = [(base - top) * (level + dice.uniform(-swing, swing)) for _ in xs]
        width = 0.7 * step / (series if kind == "side by side" else 1)
        for i, (x, height) in enumerate(zip(xs, heights, strict=True)):
            x += (s - (series - 1) / 2) * width * (kind == "side by side")
            y = floors[i] - height / (series if kind == "stacked" else 1)
            if kind != "line":
                area.canvas.draw(
                    Shape(FILL, x - width / 2, y, x + width / 2, floors[i], PALE_COLORS[s + 1])
                )
            if has_values and width > 1.8 * em:
                label(area, value(), x, (y + floors[i]) / 2 if kind == "stacked" else y - 0.7 * em)
            floors[i] = y if kind == "stacked" else base
        for (x0, a), (x1, b) in pairwise(zip(xs, heights, strict=True) if kind == "line" else []):
            slant = RISING if b > a else FALLING
            area.canvas.draw(
                Shape(slant, x0, base - max(a, b), x1, base - min(a, b), DARK_COLORS[s])
            )


def bars(area: Flow) -> None:
    dice, em, series = area.dice, area.em, area.dice.pick(1, 1, 2, 4)
    legend(area, series * (series > 1))
    left, base = area.at(0.35), area.bottom - 1.5 * em
    count, length = int((base - area.y) / em / dice.uniform(1.4, 3)), area.right - left - 2 * em
    step, value, has_values = (
        (base - area.y) / count,
        area.writer.numbers(dice.pick(0, 1), 2),
        dice.chance(0.75),
    )
    has_grid = dice.chance(0.4)
    for i in range(6 * dice.chance(0.75)):
        x = left + length * i / 5
        area.canvas.draw(Shape(VERTICAL, x, area.y if has_grid or not i else base, x, base + 2))
        label(area, str(20 * i), x, base + em)
    for i, share in enumerate(sorted((dice.uniform(0.2, 1) for _ in range(count)), reverse=True)):
        x, y = left, area.y + step * (i + 0.5)
        label(area, area.writer.phrase(3)[: int((left - area.left) / em / 0.6)], left - 4, y, END)
        for s in range(series):
            width = length * (share if series == 1 else dice.uniform(0.5, 1) / series)
            area.canvas.draw(
                Shape(FILL, x, y - 0.35 * step, x := x + width, y + 0.35 * step, PALE_COLORS[s + 1])
            )
            if has_values:
                label(area, value(), x + 1.5 * em if series == 1 else x - width / 2, y)


def pie(area: Flow) -> None:
    slices, is_named = area.dice.randint(3, 6), area.dice.chance(0.5)
    legend(area, slices * (not is_named))
    x, y = area.at(0.5), (area.y + area.bottom) / 2
    radius = max(min(area.bottom - y, area.width / 3) - 2 * area.em, 10)
    for i in range(slices):
        turn = math.tau * (i + area.dice.uniform(0.2, 0.8)) / slices
        dx, dy = radius * math.cos(turn), radius * math.sin(turn)
        area.canvas.draw(
            Shape(
                FIGURE,
                x - radius * (dx < 0),
                y - radius * (dy < 0),
                x + radius * (dx > 0),
                y + radius * (dy > 0),
                DARK_COLORS[i],
            )
        )
        for line, text in enumerate(
            [area.writer.any("nouns")] * is_named + [area.writer.spell("1#%")]
        ):
            label(
                area,
                text,
                x + 1.2 * dx,
                y + 1.2 * dy + 1.1 * line * area.em,
                END if dx < 0 else START,
            )


def boxes(area: Flow) -> None:
    dice, em = area.dice, area.em
    across = max(1, min(dice.randint(2, 5), int(area.width / em / 12)))
    down = max(1, int((area.bottom - area.y) / em / dice.uniform(6, 9)))
    width, height, kind = (
        area.width / across,
        (area.bottom - area.y) / down,
        dice.pick(None, FILL, FIGURE),
    )
    for row in range(down):
        for col in dice.sample(range(across), dice.randint(max(1, across - 2), across)):
            x, y = area.left + width * (col + 0.5), area.y + height * (row + 0.5)
            box = x0, y0, x1, y1 = (
                x - 0.38 * width,
                y - 0.33 * height,
                x + 0.38 * width,
                y + 0.33 * height,
            )
            area.canvas.draw(*([Shape(kind, *box, PALE_COLORS[2])] if kind else frame(*box)))
            inside = replace(
                area, left=x0 + 2, right=x1 - 2, y=y0 + em / 2, bottom=y1, spacing=1.15
            )
            inside.pour(area.writer.phrase(5), align=MIDDLE)
            if row + 1 < down:
                tip = y0 + height
                area.canvas.draw(
                    Shape(VERTICAL, x, y1, x, tip), Shape(FIGURE, x - 2, tip - 5, x + 2, tip)
                )
            if col + 1 < across and dice.chance(0.5):
                area.canvas.draw(Shape(HORIZONTAL, x1, y, x0 + width, y))


def picture(area: Flow) -> None:
    area.canvas.draw(
        Shape(IMAGE, area.left, area.y, area.right, area.bottom - 2 * area.em, UNKNOWN_COLOR)
    )
    label(area, f"(a) {area.writer.phrase(3)}", area.at(0.5), area.bottom - area.em)
