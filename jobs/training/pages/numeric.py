"""Tables of figures: statistics, rankings and financial accounts."""

from itertools import count

from tablemill.jobs.training.pages.draft import Column, Draft, DraftCell, Role, add_header
from tablemill.jobs.training.pages.flow import END, MIDDLE, START
from tablemill.jobs.training.pages.writer import Source, Writer

MISSING = ("", "", "-", "–", "—", "†", "n.a.", "..", "...", "NA", "x", "(X)", "0", "--")
MARKS = ("*", "**", "^a", "^1", "^2", " !", " r", "^†")


def statistics(writer: Writer, most_columns: int, rows: int) -> Draft:
    dice = writer.dice
    stubs = [] if most_columns > 4 and dice.chance(0.05) else [stub(writer)]
    if stubs and most_columns > 3 and dice.chance(0.2):
        other = Column(writer.any("titles"), lambda: writer.any("answers"), "token", MIDDLE)
        stubs = dice.pick([serials(writer), *stubs], [*stubs, other], [stub(writer), *stubs])
    room = max(most_columns - len(stubs), 1)
    figures = max(dice.randint(dice.pick(1, 1, room * 2 // 3), room), 1 if stubs else 3)
    period = dice.randint(2, min(4, figures)) if figures > 1 and dice.chance(0.45) else 0
    align, is_uniform = dice.pick(END, END, END, END, MIDDLE, MIDDLE, START), dice.chance(0.55)
    shared, years = writer.measurements(), count(dice.randint(1985, 2020))
    year_form = dice.pick("{}", "{}", "{}/{:02}", "{}–{:02}")
    title = writer.either(
        lambda: writer.any("measures"),
        lambda: writer.any("measures") if dice.chance(0.5) else writer.phrase(5),
        lambda: writer.phrase(7, 2) + dice.pick("", "", " (%)", "\n" + writer.any("units")),
        lambda: year_form.format(year := next(years), (year + 1) % 100),
    )
    columns = [
        Column(title(), shared if is_uniform else writer.measurements(), "figure", align)
        for _ in range(period or figures)
    ]
    lone = figures % len(columns)
    draft = Draft("statistics", stubs + columns[:lone] + columns * (figures // len(columns)))
    levels = dice.pick(2, 2, 3 if figures >= 2 * period else 2) if period else 1
    add_header(draft, writer, len(stubs) + lone, period, levels)
    has_sections = bool(stubs) and stubs[0].kind == "text" and dice.chance(0.5)
    add_body(draft, writer, rows, has_sections, subtotals=dice.pick(0, 0, 0.8))
    return draft


def ranking(writer: Writer, most_columns: int, rows: int) -> Draft:
    """Names with a figure each, in one list or several abreast, under few headings or none.

    Only its fractions or its large numbers tell such a list from a table of contents.
    """
    dice, decimals = writer.dice, writer.dice.pick(0, 1, 1, 1, 2)
    digits = dice.uniform(1.3, 3.5) if decimals else dice.uniform(5.5, 8)
    name = writer.either(lambda: writer.any("places"), lambda: writer.phrase(4))
    unit, n_lists = writer.any("measures"), min(dice.pick(1, 1, 2, 2, 2, 3), most_columns // 2)
    title = dice.pick("", "", writer.any("titles"))
    columns = []
    for _ in range(n_lists):
        figure = writer.numbers(decimals, digits, dice.pick(0, 0, 0, 0.3, 1))
        columns += [Column(title, name, "text"), Column(unit, figure, "figure", END)]
    draft = Draft("ranking", columns)
    if n_lists > 1 and dice.chance(0.5):
        case, longest = writer.casing(0.5), dice.pick(1, 4, 10)
        draft.cells += [
            DraftCell(case(writer.phrase(longest, longest // 2 + 1)), 0, col, 1, 2)
            for col in range(0, len(columns), 2)
        ]
        draft.roles.append("header")
    if not draft.roles or dice.chance(0.8):
        draft.add("header", [column.title for column in columns])
    for _ in range(min(max(rows, 4), 20)):
        draft.add("data", [column.source() for column in columns])
    return draft


def accounts(writer: Writer, most_columns: int, rows: int) -> Draft:
    dice, longest = writer.dice, writer.dice.pick(4, 7, 12)
    corner = dice.pick("", "", writer.any("units"), writer.any("titles"))
    columns = [Column(corner, lambda: writer.phrase(longest, 2), "text")]
    if dice.chance(0.45):
        note = writer.patterned("#", "1#", "#(a)", "#.#")
        columns.append(
            Column(writer.stock["ledger"][-1], note, "token", dice.pick(MIDDLE, END), 0.6)
        )
    if writer.language != "en" and dice.chance(0.6 if writer.language == "ru" else 0.25):
        codes = count(dice.pick(1110, 2110, 110), 10) if writer.language == "ru" else count(1)
        columns.append(Column(writer.any("line_codes"), lambda: str(next(codes)), "token", MIDDLE))
    first, year = len(columns), dice.randint(2001, 2030)
    figures = max(1, min(dice.pick(2, 2, 2, 3, 4, 4, 5, 6), most_columns - first - 1))
    amount = writer.numbers(dice.pick(0, 0, 0, 1, 2), dice.uniform(3, 9), dice.pick(0.05, 0.3))
    unit = dice.pick("", "", "\n$'000", "\n€m", "\nRMB", "\n(000)")
    currency = dice.pick("", "", "", "$", "$", "£") if writer.language == "en" else ""
    is_dated, period = dice.chance(0.75), 2 if figures == 4 else figures
    long_dates = dice.pick(0, 0, 1)
    for i in range(figures):
        title = f"{year - i % period}" if is_dated else writer.phrase(4)
        if is_dated and dice.chance(long_dates):
            title = writer.stock["closing_dates"][0].format(title)
        columns.append(Column(title + unit, amount, "figure", END, 0, currency))
    if most_columns > len(columns) + 1 and figures < 4 and dice.chance(0.2):
        change = writer.numbers(1, 2, 0.3)
        columns.append(Column(writer.any("measures"), lambda: change() + "%", "figure", END))
        period += 1
    draft = Draft("accounts", columns)
    add_header(draft, writer, first, period, dice.pick(1, 2) if figures > 1 else 1)
    add_body(draft, writer, rows, has_sections=dice.chance(0.8), subtotals=0.85)
    return draft


def serials(writer: Writer) -> Column:
    dice = writer.dice
    numbers, form = count(dice.pick(1, 1, 1, 17, 96)), dice.pick("{}", "{}", "{}.", "2.{}", "{:02}")
    align = dice.pick(START, MIDDLE, MIDDLE, END)
    return Column(writer.any("serials"), lambda: form.format(next(numbers)), "token", align)


def stub(writer: Writer) -> Column:
    dice, years = writer.dice, count(writer.dice.randint(1960, 2015))
    title, longest = dice.pick("", writer.any("titles"), writer.phrase(4)), dice.pick(2, 4, 7, 14)
    if dice.chance(0.2):
        coded = writer.patterned("##–##", "0.##", "@@-#", "Q# 20##", *writer.stock["dates"])
        source = dice.pick(coded, coded, lambda: str(next(years)))
        return Column(title, source, "token", dice.pick(START, START, MIDDLE))
    name: Source = dice.weighted(
        {lambda: writer.any("places"): 1, lambda: writer.phrase(longest): 3}
    )
    return Column(
        title,
        name,
        "text",
        dice.pick(MIDDLE, MIDDLE, MIDDLE, END)
        if dice.chance(0.3 if writer.is_chinese else 0.1)
        else START,
    )


def add_body(draft: Draft, writer: Writer, rows: int, has_sections: bool, subtotals: float) -> None:
    dice, stop = writer.dice, len(draft.roles) + rows
    missing, holes = dice.pick(*MISSING), dice.pick(0, 0, 0, 0.03, 0.1, 0.35)
    if draft.kind == "accounts" and dice.chance(0.6):
        missing, holes = dice.pick("-", "–", "—", ""), dice.uniform(0.05, 0.5)
    mark, marks = dice.pick(*MARKS), dice.pick(0, 0, 0, 0.03, 0.2)
    errors = writer.numbers(2, 0.5) if draft.kind == "statistics" and dice.chance(0.07) else None

    stubs = sum(column.kind != "figure" for column in draft.columns)

    def entry(column: Column) -> str:
        if dice.random() < column.blanks:
            return ""
        if column.kind == "figure" and dice.random() < holes:
            return missing
        return column.source() + (mark if dice.random() < marks else "")

    def add(role: Role, depth: int, label: str = "") -> None:
        texts = [entry(c) if c.kind == "figure" or not label else "" for c in draft.columns]
        if label and draft.columns[0].kind != "figure":
            texts[0] = label
        elif draft.kind == "accounts" and dice.chance(0.15 * (writer.language != "en")):
            texts[0] = writer.any("item_openers") + texts[0]
        draft.add(role, texts, depth)
        if label.strip() and stubs > 1 and draft.kind == "statistics":
            draft.widen(len(draft.roles) - 1, stubs)
        if errors and role == "data":
            draft.add(role, [f"({errors()})" * (c.kind == "figure") for c in draft.columns])

    is_indented, is_across = dice.chance(0.65), dice.chance(0.3)
    nesting, has_figures = dice.pick(0, 0, 0.3), dice.chance(0.25)
    case, ending = writer.casing(0.2), dice.pick("", "", writer.colon)
    if rows > 3 and dice.chance(0.12):
        add("total", dice.pick(0, 2), writer.any("totals"))
    while len(draft.roles) < stop:
        if has_sections and rows > 3:
            if has_figures:
                add("total", 0)
            elif is_across:
                draft.add_across("section", case(writer.phrase(8)) + ending)
            else:
                draft.add("section", [case(writer.phrase(5)) + ending])
        for i in range(min(dice.count(2, 9), rows)):
            add("data", (has_sections and is_indented) + (i > 0 and dice.chance(nesting)))
        if has_sections and not has_figures and dice.chance(subtotals):
            name = writer.space.join([writer.any("totals"), *writer.words(dice.randint(0, 3))])
            add("total", dice.pick(0, 0, 2), " " if dice.chance(0.15) else name)
    if rows > 2 and dice.chance(0.3):
        add("total", dice.pick(0, 0, 1), writer.any("totals"))
