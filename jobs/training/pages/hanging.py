"""Text with something in its margin, which makes two columns but no table."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from tablemill.engine.style import BOLD, ITALIC
from tablemill.jobs.training.pages import lookalikes, prose
from tablemill.jobs.training.pages.canvas import Run, frame
from tablemill.jobs.training.pages.flow import Flow
from tablemill.jobs.training.pages.writer import Source

KEYS = ("[@@@####]", "[@@@####]", "[@@@@@]", "[@@@###-#:20##]", "[@@##]", "[@@@@@@@##]")


def keyed_references(flow: Flow) -> None:
    """Citations, each beside a key such as [RFC2119]."""
    dice, writer = flow.dice, flow.writer

    def citation() -> str:
        names = (writer.any("places") + writer.spell(", @., ") for _ in range(dice.randint(0, 3)))
        source = writer.spell(dice.pick("@@@ ####, ", "DOI 10.#####/@@@####, ", ""))
        link = writer.spell(dice.pick("", ", https://www.example.org/info/@@@####.html")).lower()
        return f'{"".join(names)}"{writer.phrase(14, 3)}", {source}{writer.any("dates")}{link}.'

    entries(flow, lambda: writer.spell(dice.pick(*KEYS)), citation, dice.pick(BOLD, BOLD, 0))


def definitions(flow: Flow) -> None:
    """Abbreviations or terms, each with its meaning after a tab."""
    dice, writer, dash = flow.dice, flow.writer, flow.dice.pick("", "", "– ")
    if dice.chance(0.65):
        meaning = writer.either(lambda: writer.phrase(7, 2), lambda: writer.phrase(14, 2))
        style = dice.pick(0, 0, BOLD)
        entries(flow, lambda: writer.spell("@" * dice.count(2, 7)), lambda: dash + meaning(), style)
    else:
        style = dice.pick(BOLD, BOLD, ITALIC)
        entries(flow, lambda: writer.phrase(2), lambda: dash + writer.prose(2), style)


def entries(flow: Flow, key: Source, text: Source, key_style: int) -> None:
    dice, font = flow.dice, flow.font.styled(key_style)
    keys = sorted(key() for _ in range(dice.count(4, 30)))
    margin, gap = flow.em * dice.pick(0, 0, 1.5), dice.pick(0, 0, 0.2, 0.5)
    tab = max(map(font.width, keys)) + flow.em * dice.uniform(-0.5, 4)
    tab = min(margin + tab, 0.35 * flow.width)
    if dice.chance(0.6):
        prose.heading(flow)
    for label in keys:
        # A key that is too long for its place pushes the first line along.
        end = flow.put(label, flow.left + margin, font=font) + flow.em / 2
        flow.pour(text(), indent=tab, hang=min(0, flow.left + tab - end))
        flow.skip(gap)


def boxed_code(flow: Flow) -> None:
    inner = replace(flow, y=flow.y + 1)
    lookalikes.code(inner)
    bottom = min(inner.y + flow.em / 3, flow.bottom)
    flow.canvas.draw(*frame(flow.left + flow.dice.pick(-3, 0), flow.y, flow.right, bottom))
    flow.y = bottom


NUMBERED_BLOCKS: dict[Callable[[Flow], None], float] = {
    prose.paragraphs: 5,
    prose.heading: 3,
    prose.items: 2,
    prose.panel: 2,
    lookalikes.code: 1,
    boxed_code: 3,
}


def line_numbering(page: Flow) -> Callable[[Flow], None]:
    """A block whose lines are numbered in the page's margin, on from those of the one before."""
    dice, canvas = page.dice, page.canvas
    numbers, right = count(dice.count(1, 2000)), page.left - page.em * dice.uniform(0.7, 2.2)
    font = page.font.scaled(dice.pick(1, 1, 0.8))

    def numbered_block(flow: Flow) -> None:
        first = len(canvas.runs)
        dice.weighted(NUMBERED_BLOCKS)(flow)
        for y in sorted({run.y for run in canvas.runs[first:]}):
            text = str(next(numbers))
            canvas.write(Run(text, max(right - font.width(text), 0), y, font))

    return numbered_block
