"""Tables of papers and surveys: results under labels that span rows, and sparse ticks."""

from tablemill.jobs.training.pages.draft import Column, Draft, DraftCell, add_header
from tablemill.jobs.training.pages.flow import END, MIDDLE, START
from tablemill.jobs.training.pages.writer import Source, Writer

VALUE_FORMS = {
    "{0}": 12,
    "{0} ± {1}": 4,
    "{0}±{1}": 1,
    "{0} ± {1}^a": 0.7,
    "{0} ({1})": 2,
    "{0} ({1}–{2})": 2,
    "{0} [{1}, {2}]": 1,
    "{0} (+{1})": 0.5,
    "{0} / {2}": 0.7,
    "{0}%": 1,
}
NAME_PATTERNS = ("@@@", "@@@@-#", "@@-@@@ [##]", "@#", "@@@ (20##)", "+ @@", "##@", "k = #", "0.#")
TICKS = ("✓", "✓", "√", "X", "x", "•", "●", "+", "Y", "*")


def names(writer: Writer) -> Source:
    dice = writer.dice
    return writer.either(
        lambda: writer.phrase(3),
        lambda: writer.any("places"),
        writer.patterned(*NAME_PATTERNS),
        lambda: writer.spell(dice.pick(*NAME_PATTERNS)) if dice.chance(0.6) else writer.phrase(3),
    )


def values(writer: Writer) -> Source:
    dice = writer.dice
    decimals, form = dice.pick(1, 1, 2, 2, 3, 4), dice.weighted(VALUE_FORMS)
    value, error = (
        writer.numbers(decimals, dice.pick(0, 1, 2, 2), dice.pick(0, 0, 0.3)),
        writer.numbers(decimals, 0.5),
    )
    if form == "{0}":
        return value
    return lambda: form.format(value(), error(), value())


def results(writer: Writer, most_columns: int, rows: int) -> Draft:
    dice = writer.dice
    levels = min(dice.pick(0, 0, 1, 1, 1, 2), max(most_columns - 3, 0))  # of spanning labels
    align = dice.pick(START, START, MIDDLE)
    stubs = [Column(writer.any("titles"), names(writer), "text", align) for _ in range(levels + 1)]
    if dice.chance(0.15):
        stubs[0] = stubs[0]._replace(title="")
    room = max(most_columns - len(stubs), 1)
    period = dice.randint(min(2, room), min(room, dice.pick(3, 4, 7)))
    groups = dice.randint(1, min(room // period, 4)) if period > 1 else 1
    shared, align, is_uniform = (
        values(writer),
        dice.pick(MIDDLE, MIDDLE, MIDDLE, END, START),
        dice.chance(0.6),
    )
    title = writer.either(lambda: writer.any("measures"), names(writer))
    arrow = dice.pick("", "", "", " ↑", " (%)")
    group = [
        Column(title() + arrow, shared if is_uniform else values(writer), "figure", align)
        for _ in range(period)
    ]
    # A column after the groups, such as an average or a p-value, has no heading above it.
    last = [Column(writer.any("measures"), values(writer), "figure", align)] * dice.chance(0.3)
    draft = Draft("results", stubs + group * groups + last)
    depth = 1 if period < 2 else dice.pick(1, 1, 2) if groups == 1 else dice.pick(2, 2, 2, 3)
    add_header(draft, writer, len(stubs), period, depth, len(draft.columns) - len(last))
    add_blocks(draft, writer, levels, rows)
    return draft


def add_blocks(draft: Draft, writer: Writer, levels: int, rows: int) -> None:
    """Blocks of rows, each under a section row or beside labels in the first `levels` columns."""
    dice, columns, stop = writer.dice, draft.columns, len(draft.roles) + rows
    has_sections, holes = dice.chance(0.1 if levels else 0.35), dice.pick(0, 0, 0.05, 0.2)
    size, missing = dice.pick(0, 2, 2, 3, 4, 5), dice.pick("-", "–", "", "N/A")
    has_errors = not levels and dice.chance(0.12)
    error = writer.numbers(dice.pick(2, 3), 0.3)
    while len(draft.roles) < stop:
        if has_sections and rows > 3:
            draft.add_across("section", writer.phrase(6))
        top = len(draft.roles)
        for _ in range(dice.randint(1, 3) if levels == 2 else 1):
            start = len(draft.roles)
            for _ in range(min(size or dice.randint(1, 5), max(rows, 1))):
                texts = [
                    missing if c.kind == "figure" and dice.chance(holes) else c.source()
                    for c in columns[levels:]
                ]
                draft.add("data", [""] * levels + texts)
                if has_errors:
                    draft.add("data", ["", *(f"({error()})" for _ in columns[1:])])
            if levels == 2:
                draft.cells.append(
                    DraftCell(columns[1].source(), start, 1, len(draft.roles) - start)
                )
        if levels:
            draft.cells.append(DraftCell(columns[0].source(), top, 0, len(draft.roles) - top))
    if dice.chance(0.2):
        texts = [c.source() if c.kind == "figure" else "" for c in columns[1:]]
        draft.add("total", [writer.any("totals"), *texts])
        draft.widen(len(draft.roles) - 1, levels + 1)


def ticks(writer: Writer, most_columns: int, rows: int) -> Draft:
    """Narrow columns of marks or small counts under headings much wider than they are."""
    dice, count = writer.dice, writer.dice.randint(2, max(2, most_columns - 2))
    tick, cross = dice.pick(*TICKS), dice.pick("", "", "", "", "–", "✗")
    density = dice.uniform(0.2, 0.7)
    mark = writer.either(
        *[lambda: tick if dice.chance(density) else cross] * 2, writer.patterned("##", "#")
    )
    columns = [Column(dice.pick("", writer.any("titles")), names(writer), "text")]
    columns += [Column(writer.phrase(3), mark, "token", MIDDLE) for _ in range(count)]
    draft = Draft("ticks", columns)
    add_header(draft, writer, 1, dice.randint(2, 4), 1 + (count > 3 and dice.chance(0.2)))
    for _ in range(max(rows, 3)):
        draft.add("data", [column.source() for column in columns])
    return draft
