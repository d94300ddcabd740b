"""Text that lines up in columns without being a table."""

from dataclasses import replace

from tablemill.engine.style import BOLD, ITALIC
from tablemill.jobs.training.pages.flow import END, MIDDLE, START, Flow

STATEMENTS = (
    "{a} = {b}({c}, {n})",
    "if ({a} > {n}) {{",
    "}}",
    "return {a};",
    "int {a};",
    "{a}.{b}()",
)
MARKUP = ("<{a}>", "</{a}>", '<{a} {b}="{n}"/>', "<{a}>{c}</{a}>", '"{a}": "{b}",', "<{a}:{b}>")
NAMES = ("id", "size", "buffer", "next_item", "config", "x", "party", "readValue", "total_count")
TERMS = ("x^2", "a", "f(x)", "2n", "(1 − p)", "log y", "β", "k^i", "Σ w", "0.5", "exp(−t)", "σ^2")


def contents(flow: Flow) -> None:
    dice, writer, page = flow.dice, flow.writer, flow.dice.randint(1, 60)
    dot, gap = dice.pick(".", ".", ". ", "", ""), dice.pick(0, 0, 0.3, 0.7)
    step, tab = flow.em * dice.pick(0, 1, 2), flow.em * dice.skewed(0.5, 3)
    numbering = dice.pick(
        ("#", "#.#", "#.#.#"),
        ("", "", ""),
        (dice.choice(writer.stock["clauses"]), "#.#", ""),
        (dice.choice(writer.stock["captions"]),) * 3,
    )
    chapter = flow.font.styled(dice.pick(0, BOLD))
    for _ in range(dice.count(6, 45)):
        depth, page = dice.pick(0, 1, 1, 1, 2), page + dice.count(1, 9) - 1
        font, x, label = flow.font if depth else chapter, flow.left + depth * step, numbering[depth]
        if label:
            x = flow.put(writer.spell(label), x, font=font) + tab
        room, title = flow.right - x - 3 * flow.em, writer.phrase(9, 2)
        while font.width(title) > room > 0:
            title = title[:-3].rstrip()
        x = flow.put(title, x, font=font) + 2
        end = flow.right - font.width(str(page)) - 2
        if dot:
            flow.put(dot * int((end - x) / font.width(dot)), end, END, font)
        flow.put(str(page), flow.right, END, font)
        flow.skip(1 + gap)


def index(flow: Flow) -> None:
    dice, count, top = (
        flow.dice,
        max(1, int(flow.width / flow.em / flow.dice.uniform(14, 22))),
        flow.y,
    )
    bottom = min(flow.bottom, top + dice.uniform(150, 900))
    for i in range(count):
        column = replace(
            flow,
            left=flow.at(i / count),
            right=flow.at((i + 1) / count) - flow.em,
            y=top,
            bottom=bottom,
            is_justified=False,
        )
        while column.lines_left >= 1:
            if dice.chance(0.06):
                column.skip(0.7)
                column.pour(flow.writer.spell("@"), flow.font.styled(BOLD))
            pages = ", ".join(str(dice.randint(1, 400)) for _ in range(dice.count(1, 4)))
            column.pour(
                f"{flow.writer.phrase(3)}, {pages}",
                indent=dice.pick(0, 0, flow.em),
                hang=2 * flow.em,
            )
    flow.y = bottom


def code(flow: Flow) -> None:
    dice, depth, forms = flow.dice, 0, flow.dice.pick(STATEMENTS, MARKUP)
    font = flow.font.scaled(0.85)._replace(
        family=dice.pick("Courier", "Courier", flow.font.family), stretch=1
    )
    comment, column = dice.pick("// {}", "# {}", "/* {} */", "<!-- {} -->"), dice.randint(34, 44)
    comments, is_numbered = dice.pick(0, 0.4, 0.9), dice.chance(0.25)
    for number in range(1, dice.count(5, 35)):
        a, b, c = dice.sample(NAMES, 3)
        depth = min(max(depth + dice.pick(-1, 0, 0, 1), 0), 3)
        text = "  " * depth + dice.pick(*forms).format(a=a, b=b, c=c, n=dice.count(1, 999))
        if is_numbered:
            flow.put(str(number), flow.left + flow.em, END, font)
        x = flow.left + 2 * flow.em
        end = flow.put(text, x, font=font)
        if dice.chance(comments):
            flow.put(
                comment.format(flow.writer.phrase(4)),
                max(x + font.width("0") * column, end + flow.em),
                font=font,
            )
        flow.skip(1.15 / flow.spacing * dice.pick(1, 1, 1, 1, 1, 1, 2))


def equations(flow: Flow) -> None:
    dice, font = flow.dice, flow.font.styled(ITALIC)
    sign, first = flow.at(dice.uniform(0.2, 0.4)), dice.randint(1, 30)
    for number in range(first, first + dice.count(1, 5)):
        flow.skip(0.7)
        flow.put(dice.pick(*TERMS), sign - flow.em / 3, END, font)
        x = sign
        for operator in [
            "=",
            *dice.choices("+−×", k=dice.randint(0, int(flow.width / flow.em / 11))),
        ]:
            x = flow.put(operator, x) + flow.em / 4
            if dice.chance(0.3):
                for shift in (-0.65, 0.65):
                    replace(flow, y=flow.y + shift * flow.em).put(
                        dice.pick(*TERMS), x + 1.6 * flow.em, MIDDLE, font
                    )
                flow.rule(x, x := x + 3.2 * flow.em, 0.7 * flow.em)
            else:
                x = flow.put(dice.pick(*TERMS), x, font=font)
            x += flow.em / 4
        flow.put(f"({number})", flow.right, END)
        flow.skip(1.5)
    for _ in range(dice.pick(0, 0, 2, 4)):
        label = dice.pick(*TERMS[:4])
        flow.pour(
            f"{dice.pick('=', '–')} {flow.writer.phrase(9, 3).lower()};",
            indent=4.5 * flow.em,
            label=label,
            label_indent=2 * flow.em,
        )


def form(flow: Flow) -> None:
    """Labels with values or blanks after them, as on a cover page or an application."""
    dice, writer, em = flow.dice, flow.writer, flow.em
    across = dice.pick(1, 1, 2) if flow.width > 40 * em else 1
    font, gap = flow.font.styled(dice.pick(0, BOLD)), dice.pick(0, 0, 0.4, 1, 1.5)
    margin = dice.pick(0, 0, 0.2 * flow.width) * (across == 1 and flow.width > 30 * em)
    blank, is_aligned = dice.pick("", "", "", "rule", "rule", "_", "."), dice.chance(0.65)
    tab = em * (dice.uniform(5.5, 8) if writer.is_chinese else dice.uniform(8, 13))
    for _ in range(dice.count(2, 12)):
        for i in range(across):
            x, right = flow.at(i / across) + margin, flow.at((i + 1) / across) - margin - em
            start, label = x, writer.phrase(2)
            if writer.is_chinese and is_aligned and 1 < len(label) < 5:
                for place, char in enumerate(label[:-1]):
                    flow.put(char, x + 3 * em * place / (len(label) - 1), font=font)
                x, label = x + 3 * em, label[-1]
            x = max(
                flow.put(label + writer.colon, x, font=font) + em / 3, (start + tab) * is_aligned
            )
            value = dice.pick(
                writer.phrase(5),
                writer.any("places"),
                writer.any("dates"),
                writer.spell("###-####"),
            )
            if blank in ("_", "."):
                flow.put(blank * int((right - x) / flow.font.width(blank)), x)
            elif x + flow.font.width(value) < right and (not blank or dice.chance(0.6)):
                flow.put(value, x)
            if blank == "rule":
                flow.rule(x, right, 1.2 * em)
        flow.skip(1 + gap)


def signatures(flow: Flow) -> None:
    """Addresses or signing parties, alone or side by side."""
    dice, writer, top = flow.dice, flow.writer, flow.y + flow.em
    starts = (
        dice.pick([0.0, 0.55], [0.0, 0.55], [0.55], [0.0]) if flow.width > 30 * flow.em else [0.0]
    )
    is_signed, align = dice.chance(0.6), dice.pick(START, START, MIDDLE)
    for start in starts:
        block = replace(
            flow, left=flow.at(start), right=flow.at(start + 0.45), y=top, is_justified=False
        )
        block.pour(writer.phrase(3), flow.font.styled(BOLD), align=align)
        if is_signed:
            block.skip(1.5)
            block.pour("_" * int(0.8 * block.width / flow.font.width("_")), align=align)
        for _ in range(dice.randint(1, 4)):
            labelled = writer.any("titles") + writer.colon + writer.space + writer.any("places")
            address = writer.spell("### ") + writer.any("places")
            block.pour(
                labelled if is_signed else dice.pick(address, writer.spell("+# ### ####")),
                align=align,
            )
        flow.y = max(flow.y, block.y)


def choices(flow: Flow) -> None:
    """Questions, each with its answers along one line."""
    dice, writer = flow.dice, flow.writer
    count, marks = (
        max(1, min(dice.randint(2, 4), int(flow.width / flow.em / 11))),
        dice.pick("□□□□", ("A.", "B.", "C.", "D.")),
    )
    for number in range(1, dice.count(3, 8)):
        flow.pour(writer.phrase(18, 6) + "?", indent=2 * flow.em, label=f"{number}.")
        for i in range(count):
            flow.put(f"{marks[i]} {writer.any('answers')}", flow.at(i / count) + 2 * flow.em)
        flow.skip(1.4)


def blanks(flow: Flow) -> None:
    """Prose with blanks to fill in, as in a model contract."""
    dice, writer, em = flow.dice, flow.writer, flow.em
    stroke, share = dice.pick("rule", "rule", "rule", "_", ""), dice.uniform(0.2, 0.9)
    for _ in range(dice.count(1, 5)):
        x = flow.left + dice.pick(0, 2, 2) * em
        for _ in range(dice.count(2, 14)):
            hint = f"({writer.phrase(3)})"
            text = dice.pick(writer.phrase(6), writer.phrase(2), writer.phrase(1)[:3], hint)
            for word in text if writer.is_chinese else [f"{word} " for word in text.split()]:
                if x + flow.font.width(word) > flow.right:
                    flow.skip()
                    x = flow.left
                x = flow.put(word, x)
            if dice.chance(share):
                end = min(x + em * dice.skewed(1.5, 12), flow.right)
                if stroke == "rule":
                    flow.rule(x, end, 1.15 * em)
                elif stroke:
                    flow.put(stroke * int((end - x) / flow.font.width(stroke)), x)
                x = end
        flow.skip(dice.pick(1, 1, 1.5))


def ticked_line(flow: Flow) -> None:
    """A choice of two on a line of its own, as over each table of a Chinese annual report."""
    x = flow.left
    for mark in flow.dice.pick("√□", "□√"):
        x = flow.put(mark + flow.writer.any("answers"), x) + flow.em * flow.dice.uniform(0.4, 2)
    flow.skip()
