"""Invent the tables of research papers: results, settings, cohorts and reviews."""

from itertools import count

from tablemill.jobs.training.pages.draft import Column, Draft, DraftCell, add_header
from tablemill.jobs.training.pages.flow import END, MIDDLE, START
from tablemill.jobs.training.pages.writer import Source, Writer
from tablemill.jobs.training.printing.terms import (
    UNITS,
    citation,
    figures,
    headings,
    names,
    numbers_like,
    one_of,
    surname,
    symbol,
)

STATISTICS = (
    "n (%)=## (##.#)|No. (%)=### (##.#%)|Mean ± SD=##.# ± #.##|Mean (SD)=##.# (#.#)|n=###|%=##.#|"
    "OR (95% CI)=1.## (0.##–2.##)|95% CI=0.## to 1.##|95% CI=(0.##, 2.##)|HR=1.##|β=−0.###|"
    "Median (IQR)=## (1#–7#)|Range=1#.#–6#.#|SE=0.0##|Content (mg/g)=#.## ± 0.##^a|χ^2=#.###"
)


def add_headings(draft: Draft, writer: Writer, first: int, groups: list[int], top: bool) -> None:
    """Add a header whose columns from `first` on form groups of the given sizes."""
    dice, width, name = (
        writer.dice,
        len(draft.columns),
        writer.either(names(writer), lambda: writer.phrase(4)),
    )
    levels = 1 + top + any(size > 1 for size in groups)
    tops, col = [0] * width, first
    if top:
        middle = first + sum(groups[: len(groups) // 2]) if len(groups) > 3 else width
        for start, stop in ((first, middle), (middle, width)):
            if stop > start:
                draft.cells.append(DraftCell(writer.phrase(3), 0, start, 1, stop - start))
        tops[first:] = [1] * (width - first)
    for size in groups:
        if size > 1:
            draft.cells.append(DraftCell(name(), int(top), col, 1, size))
            tops[col : col + size] = [levels - 1] * size
        col += size
    is_merged = dice.chance(0.7)
    for col, (column, row) in enumerate(zip(draft.columns, tops, strict=True)):
        if column.title:
            row = row if is_merged else levels - 1
            draft.cells.append(DraftCell(column.title, row, col, levels - row))
    draft.roles += ["header"] * levels


def grouped(writer: Writer, room: int, make: list[Column]) -> tuple[list[Column], list[int]]:
    """Choose up to `room` of the columns, alone or in groups."""
    dice = writer.dice
    total = dice.randint(dice.pick(1, 2, 3), max(room, 3))
    if total < 2 or dice.chance(0.5):
        return make[:total], [1] * total
    if dice.chance(0.3):
        sizes: list[int] = []
        while sum(sizes) < total:
            sizes.append(min(dice.randint(1, 4), total - sum(sizes)))
        return make[:total], sizes
    period = dice.randint(2, max(2, min(4, total // 2)))
    times, lone = total // period, min(total % period, 1)
    return make[:period] * times + make[period : period + lone], [period] * times + [1] * lone


def results(writer: Writer, most_columns: int, rows: int) -> Draft:
    dice = writer.dice
    depth = dice.pick(1, 1, 1, 1, 2, 2, 3 if most_columns > 6 else 2)
    titles = "Method|Model|Dataset|Setting|Task|Type|Metric|Case|Backbone|Training set|N|"
    align = dice.pick(START, START, MIDDLE)
    stubs = [Column(one_of(writer, titles), names(writer), "token", align) for _ in range(depth)]
    if dice.chance(0.18):
        marks = dice.pick(("✓", "✗"), ("✓", ""), ("✓", ""), ("✓", "×"), ("✓", "–"), ("Yes", "No"))
        ticks = [
            Column(
                symbol(writer) if dice.chance(0.3) else writer.spell("@@"),
                lambda: dice.pick(*marks),
                "token",
                MIDDLE,
            )
            for _ in range(dice.randint(1, 4))
        ]
        stubs = ticks if depth == 1 and len(ticks) > 1 and dice.chance(0.4) else stubs + ticks
    title, shared, is_uniform = headings(writer), figures(writer), dice.chance(0.65)
    align = dice.pick(MIDDLE, MIDDLE, MIDDLE, MIDDLE, END, START)
    make = [
        Column(title(), shared if is_uniform else figures(writer), "figure", align)
        for _ in range(most_columns + 3)
    ]
    columns, groups = grouped(writer, most_columns - len(stubs), make)
    draft = Draft("results", stubs + columns)
    add_headings(draft, writer, len(stubs), groups, len(columns) > 1 and dice.chance(0.13))
    add_results(draft, writer, rows, depth)
    return draft


def add_results(draft: Draft, writer: Writer, rows: int, depth: int) -> None:
    """Add rows whose first `depth` columns name groups within groups."""
    dice, width, stop = writer.dice, len(draft.columns), len(draft.roles) + rows
    first = sum(column.kind != "figure" for column in draft.columns)
    holes, missing = dice.pick(0, 0, 0, 0.08, 0.3), dice.pick("-", "–", "—", "", "", "N/A")
    is_merged, has_sections = dice.chance(0.8), dice.chance(0.2) and rows > 4
    is_across, joins = dice.chance(0.75), dice.pick(0, 0, 0, 0, 0, 0, 0.25)
    sizes = [dice.randint(2, 4 if depth < 3 else 3) for _ in range(depth)]
    shared = dice.randrange(depth, width) if dice.chance(0.12) and depth > 1 else None
    inner = [column.source() for _ in range(6) for column in draft.columns[depth - 1 : depth]]
    is_regular = depth > 1 and dice.chance(0.6)

    def add_row(place: int) -> None:
        row, col = len(draft.roles), depth - 1
        while col < width:
            column, span = draft.columns[col], 1
            text = inner[place] if is_regular and col == depth - 1 else column.source()
            if col >= first and shared is None and col < width - 1 and dice.chance(joins / 2):
                span = dice.pick(2, width - col)
            elif col >= first and dice.chance(holes):
                text = missing
            if text and col != shared:
                draft.cells.append(DraftCell(text, row, col, 1, span))
            col += span
        draft.roles.append("data")

    def add_group(col: int, place: int = 0) -> None:
        if col == depth - 1:
            return add_row(place)
        top = len(draft.roles)
        for i in range(sizes[col] if is_regular else dice.randint(1, 5 - col)):
            add_group(col + 1, i)
        span, text = len(draft.roles) - top, draft.columns[col].source()
        if is_merged and span > 1 and dice.chance(0.2):
            text += "\n" + writer.phrase(1)
        draft.cells.append(DraftCell(text, top, col, span if is_merged else 1))
        if col == 0 and shared is not None:
            draft.cells.append(DraftCell(draft.columns[shared].source(), top, shared, span))
        return None

    while len(draft.roles) < stop:
        if has_sections and is_across:
            draft.add_across("section", writer.phrase(5))
        elif has_sections:
            draft.add("section", [writer.phrase(2)])
        for _ in range(dice.randint(2, 5) if has_sections and depth == 1 else 1):
            add_group(0)
    if dice.chance(0.2):
        row = len(draft.roles)
        draft.add("total", [c.source() * (c.kind == "figure") for c in draft.columns])
        draft.cells.append(
            DraftCell(one_of(writer, "Average|Ours|Total|Overall"), row, 0, 1, first)
        )


def settings(writer: Writer, most_columns: int, rows: int) -> Draft:
    dice = writer.dice

    def value() -> str:
        number = writer.spell(one_of(writer, "#|##|0.0#|1e-#|#.# × 10^#|[#, ##]|#, ##, ###|#000"))
        return dice.pick(number, number, f"{number} {one_of(writer, UNITS)}", surname(writer))

    def formula() -> str:
        return one_of(writer, "{} = {} + {}|O({} log {})|({}, {}, {})|{} ≤ {}").format(
            *(symbol(writer) for _ in range(3))
        )

    align = dice.pick(START, MIDDLE)
    name = Column(writer.any("titles"), lambda: writer.phrase(4), "text", align)
    sign = Column("Symbol", lambda: symbol(writer), "token", dice.pick(START, MIDDLE))
    meaning = Column(writer.any("titles"), lambda: writer.phrase(12, 2), "text")
    values = Column("Value", dice.pick(value, value, formula), "token", dice.pick(align, END))
    columns = dice.pick(
        [name, values], [name, values], [sign, meaning], [sign, name, values], [sign, values] * 2,
        [name, *[values._replace(title=surname(writer)) for _ in range(3)]][:most_columns],
    )  # fmt: skip
    draft, sections = Draft("settings", columns), dice.pick(0, 0, 0, 0.25)
    if dice.chance(0.12):
        draft.add_across("header", writer.phrase(4))
    if dice.chance(0.85):
        draft.add("header", [column.title for column in columns])
    for row in range(max(rows, 3)):
        if sections and (row == 0 or dice.chance(sections)):
            draft.add_across("section", writer.phrase(3))
        draft.add("data", [column.source() for column in columns])
    return draft


def cohort(writer: Writer, most_columns: int, rows: int) -> Draft:
    dice, align = writer.dice, writer.dice.pick(START, START, MIDDLE)
    kinds = [one_of(writer, STATISTICS).split("=") for _ in range(most_columns + 3)]
    if dice.chance(0.5):
        size = dice.pick(" (n = ###)", "\n(n = ##)", "")
        kinds = [[writer.phrase(3) + writer.spell(size), kinds[0][1]] for _ in kinds]
    make = [Column(title, numbers_like(writer, form), "figure", align) for title, form in kinds]
    columns, groups = grouped(writer, min(most_columns - 2, 8), make)

    def p_value() -> str:
        return writer.spell(one_of(writer, "0.###|0.###|0.0##*|<0.001|< 0.001|0.##|NS"))

    tests = [Column(one_of(writer, "P|p-value|P value^a"), p_value, "figure", align)]
    tests *= dice.chance(0.6)
    stub = Column(writer.any("titles"), lambda: writer.phrase(6), "text")
    draft = Draft("cohort", [stub, *columns, *tests])
    add_headings(draft, writer, 1, groups + [1] * len(tests), top=False)
    indent, is_across, test_row = int(dice.chance(0.8)), dice.chance(0.3), dice.pick(-1, -1, 0, 9)
    while len(draft.roles) < rows + 2:
        label = stub.source() + one_of(writer, "|||, n (%)| (years)| (kg/m^2)|^b")
        if dice.chance(0.3):
            draft.add("data", [label, *(column.source() for column in columns + tests)])
            continue
        if tests and test_row < 0:
            draft.add("section", [label, *[""] * len(columns), p_value()])
        elif is_across:
            draft.add_across("section", label)
        else:
            draft.add("section", [label])
        level = writer.either(lambda: writer.phrase(4), writer.patterned("2#–4#", "≥ ##"))
        for i in range(dice.count(2, 6)):
            test = [p_value() * (test_row in (i, 9))] * len(tests)
            draft.add("data", [level(), *(column.source() for column in columns), *test], indent)
    return draft


def review(writer: Writer, most_columns: int, rows: int) -> Draft:
    dice, serial = writer.dice, count(1)
    options: list[Source] = [
        lambda: writer.phrase(4),
        lambda: writer.phrase(9),
        lambda: writer.phrase(20, 4),
        writer.sentence,
        lambda: ", ".join(writer.phrase(2) for _ in range(dice.count(1, 6))),
        lambda: "\n".join(writer.phrase(5) for _ in range(dice.count(1, 3))),
        lambda: f"{surname(writer)} {surname(writer).lower()}",
        lambda: writer.any("answers"),
        lambda: citation(writer),
        writer.patterned("###", "[##]", "##.#", "201#"),
    ]
    first: Source = dice.pick(options[0], options[6], options[8], lambda: str(next(serial)))
    sources = [first, *dice.sample(options, dice.randint(1, max(2, min(most_columns - 3, 6))))]
    title = writer.either(lambda: writer.any("titles"), lambda: writer.phrase(4))
    draft = Draft(
        "review", [Column(title(), s, "text", START, dice.pick(0, 0, 0.2)) for s in sources]
    )
    add_header(draft, writer, 0, 0, 1)
    most_shared, is_merged = dice.pick(1, 1, 4), dice.chance(0.6)
    while len(draft.roles) <= min(rows, 12):
        span = dice.randint(1, most_shared)
        draft.cells.append(DraftCell(first(), len(draft.roles), 0, span if is_merged else 1))
        for _ in range(span):
            rest = ["" if dice.chance(c.blanks) else c.source() for c in draft.columns[2:]]
            draft.add("data", ["", sources[1](), *rest])
    return draft
