"""Running text, and the text that stands around tables."""

from dataclasses import replace

from tablemill.engine.pdf.page import FILL
from tablemill.engine.style import BOLD, ITALIC
from tablemill.jobs.training.pages.canvas import Shape, frame
from tablemill.jobs.training.pages.flow import DARK_COLORS, END, MIDDLE, PALE_COLORS, START, Flow

LABELS = ("•", "•", "–", "o", "■", "{n}.", "{n})", "({a})", "{a}.", "3.{n}", "4.2.{n}", "[{n}]")
CHINESE_LABELS = ("{n}、", "（{n}）", "{n}.", "{n}）", "2.{n}", "●")


def paragraphs(flow: Flow) -> None:
    dice = flow.dice
    indent = 2 if flow.writer.is_chinese else dice.pick(0, 0, 1, 2.5)
    gap = dice.pick(0, 0, 0.5) if indent else dice.uniform(0.4, 1)
    for _ in range(dice.count(1, 3)):
        flow.pour(flow.writer.prose(7), hang=-indent * flow.em)
        flow.skip(gap)


def carried_over(flow: Flow) -> None:
    """The end of a paragraph or of a list's item, from the page or the column before."""
    dice, text = flow.dice, flow.writer.prose(3)
    indent = dice.pick(0, 0, flow.em * dice.uniform(1.5, 4))
    flow.pour(text[0].lower() + text[1:], indent=indent)
    flow.skip(dice.uniform(0, 0.8))
    if indent:
        items(flow)


def heading(flow: Flow) -> None:
    dice, writer = flow.dice, flow.writer
    font = flow.font.scaled(dice.pick(1, 1, 1.1, 1.25, 1.5)).styled(
        dice.pick(BOLD, BOLD, BOLD, 0, ITALIC)
    )
    font = font.colored(dice.pick(0, 0, dice.pick(*DARK_COLORS)))
    for _ in range(dice.pick(1, 1, 1, 2, 3)):
        label = dice.pick(
            "", "", writer.spell(dice.pick("#", "#.#", "#.#.#")), writer.any("clauses")
        )
        text = writer.casing(0.2)(writer.phrase(7, 2))
        indent, align = (
            (flow.em * dice.uniform(1.5, 4), START)
            if label
            else (0, dice.pick(START, START, MIDDLE))
        )
        flow.pour(text, font, indent, align=align, label=label)
        flow.skip(dice.uniform(0, 0.6))
    if dice.chance(0.12):
        flow.rule(flow.left, flow.right)


def items(flow: Flow, depth: int = 0) -> None:
    """A bulleted list, numbered clauses or references, with labels that hang."""
    dice, writer = flow.dice, flow.writer
    form = dice.pick(*(CHINESE_LABELS if writer.is_chinese else LABELS))
    margin = flow.em * (2.5 * depth + dice.pick(0, 0, 1, 2))
    indent = margin + flow.font.width(form.format(n=10, a="m")) + flow.em * dice.skewed(0.4, 3)
    text = writer.either(
        lambda: writer.phrase(4),
        lambda: writer.phrase(12, 3),
        writer.sentence,
        lambda: writer.prose(3),
    )
    gap, ending, nesting = (
        dice.pick(0, 0, 0.3, 0.6, 1),
        dice.pick("", "", ";"),
        dice.pick(0, 0, 0.3),
    )
    for i in range(dice.count(2, 5 if depth else 14)):
        label = form.format(n=i + 1, a=chr(ord("a") + i))
        flow.pour(
            text().removesuffix(writer.stop * bool(ending)) + ending,
            indent=indent,
            label=label,
            label_indent=margin,
        )
        flow.skip(gap)
        if depth == 0 and flow.width > 25 * flow.em and dice.chance(nesting):
            items(flow, 1)


def references(flow: Flow) -> None:
    dice, writer, font = flow.dice, flow.writer, flow.font.scaled(flow.dice.pick(0.85, 1))
    form, indent, gap = (
        dice.pick("", "[{}]", "{}."),
        flow.em * dice.uniform(1.2, 3),
        dice.pick(0, 0.5),
    )
    for i in range(dice.count(4, 25)):
        names = ", ".join(
            writer.any("places") + writer.spell(" @.") for _ in range(dice.count(1, 4))
        )
        text = f"{names} {writer.sentence()} {writer.phrase(3)}, " + writer.spell(
            "20##, ##(#): ###–###."
        )
        flow.pour(text, font, indent * bool(form), indent * (not form), label=form.format(i + 1))
        flow.skip(gap)


def numbered_lines(flow: Flow) -> None:
    """A manuscript or a pleading, with line numbers in the margin."""
    top, first, step = flow.y, flow.dice.pick(1, 1, 83, 240), flow.dice.pick(1, 1, 1, 5)
    for _ in range(flow.dice.randint(3, 9)):
        flow.pour(flow.writer.prose(6), indent=3.5 * flow.em, hang=-2 * flow.em)
    margin, x = replace(flow, y=top), flow.left + flow.em * flow.dice.uniform(1, 2.5)
    for number in range(first, first + round((flow.y - top) / (flow.em * flow.spacing))):
        if number % step == 0:
            margin.put(str(number), x, END)
        margin.skip()


def panel(flow: Flow) -> None:
    """Paragraphs in a box or on shading."""
    dice, canvas, inset = flow.dice, flow.canvas, flow.em * flow.dice.uniform(0.4, 1.2)
    inner = replace(flow, left=flow.left + inset, right=flow.right - inset, y=flow.y + inset)
    color, is_shaded, first = dice.pick(*PALE_COLORS), dice.chance(0.6), len(canvas.shapes)
    canvas.draw(*[Shape(FILL, 0, 0, 0, 0, color)] * is_shaded)  # painted first, and sized last
    for block in dice.pick(
        [paragraphs], [heading, paragraphs], [heading, items], [paragraphs, items]
    ):
        block(inner)
    box = (flow.left, flow.y, flow.right, min(inner.y + inset, flow.bottom))
    if is_shaded:
        canvas.shapes[first] = Shape(FILL, *box, color)
    if not is_shaded or dice.chance(0.4):
        canvas.draw(*frame(*box)[: dice.pick(2, 4, 4)])
    flow.y = box[3] + inset


def caption(flow: Flow, kind: str = "captions") -> None:
    dice, writer = flow.dice, flow.writer
    font = flow.font.scaled(dice.pick(1, 1, 0.9, 1.1)).styled(
        dice.pick(BOLD, BOLD, BOLD, 0, 0, ITALIC)
    )
    label, text = writer.any(kind), writer.phrase(8 if writer.is_chinese else 26, 3)
    text += dice.pick("", "", writer.spell(", 20##"), writer.spell(": 199#–201#"))
    align = MIDDLE if dice.chance(0.8 if writer.is_chinese else 0.3) else START
    if dice.chance(0.5 if writer.language == "ru" else 0.12):
        flow.pour(label, font, align=END if writer.language == "ru" else align)
        flow.pour(text, font, align=align)
    elif align == START and dice.chance(0.45):
        flow.pour(text, font, font.width(label) + flow.em * dice.uniform(0.5, 2.5), label=label)
    else:
        flow.pour(label + dice.pick(" ", "  ") + text, font, align=align)


def units(flow: Flow) -> None:
    flow.pour(
        flow.writer.any("units"),
        flow.font.scaled(0.85),
        align=flow.dice.pick(START, MIDDLE, END, END),
    )


def notes(flow: Flow) -> None:
    dice, writer = flow.dice, flow.writer
    font = flow.font.scaled(dice.uniform(0.7, 0.95)).styled(dice.pick(0, 0, 0, ITALIC))
    indent = dice.pick(0, 0, flow.em * dice.uniform(1, 4))
    for _ in range(dice.count(1, 4)):
        label, text = writer.any("notes"), dice.pick(writer.phrase(6, 2), writer.prose(2))
        if indent:
            flow.pour(text, font, indent, label=label)
        else:
            flow.pour(f"{label} {text}", font)


def running_line(flow: Flow, rule_drop: float) -> None:
    """A page's header or footer, in up to three parts."""
    dice, writer = flow.dice, flow.writer
    font = flow.font.scaled(dice.uniform(0.75, 1)).styled(dice.pick(0, 0, ITALIC, BOLD))
    places = dice.pick([START], [MIDDLE], [END], [START, END], [START, END], [START, MIDDLE, END])
    if dice.chance(0.4):
        flow.rule(flow.left, flow.right, rule_drop)
    for _ in range(dice.pick(1, 1, 1, 2)):
        for place in places:
            text = dice.pick(
                writer.phrase(8 // len(places), 2), writer.any("pages"), writer.any("dates")
            )
            if font.width(text) < flow.width / len(places) - flow.em:
                flow.put(text, flow.at(place), place, font)
        flow.skip()
