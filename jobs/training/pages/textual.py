"""Tables of words: bank statements, registers and glossaries."""

from tablemill.jobs.training.pages.draft import Column, Draft, DraftCell, add_header
from tablemill.jobs.training.pages.flow import END, MIDDLE, START
from tablemill.jobs.training.pages.numeric import serials
from tablemill.jobs.training.pages.writer import CODES, Writer

MOST_LONG_ROWS = 10  # fill a page


def statement(writer: Writer, most_columns: int, rows: int) -> Draft:
    dice, titles = writer.dice, writer.stock["ledger"]
    case, most_lines = writer.casing(0.5), dice.pick(1, 2, 3, 5)
    date, code = writer.patterned(*writer.stock["dates"]), writer.patterned("@@########", "######")
    amount, suffix = writer.numbers(2, dice.uniform(3, 5)), dice.pick("", "", "", " CR", " Cr")
    balance = writer.numbers(2, dice.uniform(4, 7))

    def description() -> str:
        lines = [writer.phrase(8 if most_lines == 1 else 4, 2)]
        for _ in range(dice.count(1, most_lines) - 1):
            lines.append(
                dice.pick(writer.any("places"), writer.phrase(3))
                + dice.pick("", f" {code()}", f" {date()}")
            )
        return case("\n".join(lines))

    columns = [Column(titles[0], date, "token", START, dice.pick(0, 0, 0.5))]
    columns += [Column(titles[1], date, "token")] * (most_columns > 7 and dice.chance(0.3))
    words = [Column(titles[2], description, "text")]
    words += [Column(titles[3], code, "token", START, dice.pick(0, 0.6))] * dice.chance(0.3)
    columns += dice.sample(words, len(words))
    debit, is_split = len(columns), dice.chance(0.8)
    columns += [Column(title, amount, "figure", END) for title in titles[4 : 5 + is_split]]
    if dice.chance(0.85):
        columns.append(
            Column(titles[6], lambda: balance() + suffix, "figure", END, dice.pick(0, 0, 0.5))
        )
    draft = Draft("statement", columns)
    add_header(draft, writer, 0, 0, 1)
    has_ends = columns[-1].title == titles[6] and dice.chance(0.5)
    for row in range(rows):
        texts = ["" if row and dice.chance(c.blanks) else c.source() for c in columns]
        if is_end := has_ends and row in (0, rows - 1):
            texts = [writer.phrase(3, 2) * (c.kind == "text") for c in columns[:-1]] + [balance()]
        elif is_split:
            texts[debit + dice.chance(0.7)] = ""
        draft.add("total" if is_end else "data", texts)
    return draft


def register(writer: Writer, most_columns: int, rows: int) -> Draft:
    dice = writer.dice
    count = dice.randint(2, max(2, min(most_columns - 2, dice.pick(4, 6, 9))))
    columns = [field(writer) for _ in range(count)]
    if dice.chance(0.55):
        columns[dice.randrange(1, count)] = passages(writer)
    if count > 2 and dice.chance(0.4):
        columns[0] = serials(writer)
    draft = Draft("register", columns)
    is_grouped = count > 3 and dice.chance(0.12)
    add_header(draft, writer, count - 2, 2, 1 + is_grouped)
    sections, most_shared = dice.pick(0, 0, 0, 0.2), dice.pick(1, 1, 1, 1, 4) if count > 2 else 1
    stop = len(draft.roles) + rows
    while len(draft.roles) < stop:
        if dice.chance(sections):
            draft.add_across("section", writer.phrase(5))
        shared = dice.randint(1, most_shared)  # rows that one entry of the first column covers
        draft.cells.append(DraftCell(columns[0].source(), len(draft.roles), 0, shared))
        for _ in range(shared):
            rest = ["" if dice.chance(c.blanks) else c.source() for c in columns[2:]]
            draft.add("data", ["", columns[1].source(), *rest])
    if count > 2 and columns[-1].kind == "figure" and dice.chance(0.5):
        draft.add("total", [writer.any("totals"), *[""] * (count - 2), columns[-1].source()])
        draft.widen(len(draft.roles) - 1, count - 1)
    return draft


def glossary(writer: Writer, most_columns: int, rows: int) -> Draft:
    dice = writer.dice
    term = writer.either(lambda: writer.phrase(3), lambda: writer.spell("@" * dice.randint(2, 5)))
    meaning = dice.pick(passages(writer), passages(writer), field(writer))
    draft = Draft("glossary", [Column(writer.any("titles"), term, "text"), meaning])
    add_header(draft, writer, 0, 0, 1)
    for _ in range(max(rows, 3)):
        draft.add("data", [term(), meaning.source()])
    return draft


def long_passages(writer: Writer, most_columns: int, rows: int) -> Draft:
    """Few rows, with several paragraphs or bullets in a cell."""
    dice = writer.dice
    count = dice.randint(2, max(2, min(most_columns // 2, 5)))
    columns = [passages(writer, True) if dice.chance(0.5) else field(writer) for _ in range(count)]
    columns[dice.randrange(1, count)] = passages(writer, True)
    columns[0] = dice.pick(serials(writer), field(writer), field(writer))
    draft = Draft("passages", columns)
    add_header(draft, writer, 0, 0, 1)
    for _ in range(min(rows, MOST_LONG_ROWS)):
        draft.add(
            "data",
            ["" if i and dice.chance(c.blanks) else c.source() for i, c in enumerate(columns)],
        )
    return draft


def clauses(writer: Writer, most_columns: int, rows: int) -> Draft:
    """Numbered passages, which only a header, rules or bands tell from a list."""
    draft = Draft("clauses", [serials(writer), passages(writer, True)])
    add_header(draft, writer, 0, 0, 1)
    for _ in range(min(max(rows, 3), MOST_LONG_ROWS)):
        draft.add("data", [column.source() for column in draft.columns])
    return draft


def particulars(writer: Writer, most_columns: int, rows: int) -> Draft:
    """Labels beside their values, once or twice across, with no header."""
    dice, pairs = writer.dice, 1 + (most_columns > 7 and writer.dice.chance(0.5))
    values = [field(writer).source for _ in range(4)]
    label = Column("", lambda: writer.phrase(3), "text", dice.pick(START, START, MIDDLE))
    draft = Draft("particulars", [label, Column("", lambda: dice.choice(values)(), "text")] * pairs)
    for row in range(min(max(rows, 3), 14)):
        if pairs > 1 and row and dice.chance(0.3):
            draft.cells.append(DraftCell(label.source(), row, 0))
            draft.add_across("data", writer.phrase(12, 2), 1)
        else:
            draft.add("data", [column.source() for column in draft.columns])
    return draft


def field(writer: Writer) -> Column:
    dice, longest = writer.dice, writer.dice.pick(2, 4, 9)
    title = writer.any("titles") if dice.chance(0.7) else writer.phrase(4)
    align = MIDDLE if dice.chance(0.5 if writer.is_chinese else 0.2) else START
    blanks, answers = (
        dice.pick(0, 0, 0, 0.2, 0.6),
        dice.sample(writer.stock["answers"], dice.count(1, 4)),
    )
    code = writer.patterned(*CODES, *writer.stock["dates"])
    match dice.weighted(
        {"phrase": 8, "place": 2, "answer": 4, "code": 4, "codes": 0.5, "figure": 4}
    ):
        case "phrase":
            return Column(title, lambda: writer.phrase(longest), "text", align, blanks)
        case "place":
            return Column(title, lambda: writer.any("places"), "text", align, blanks)
        case "answer":
            return Column(title, lambda: dice.choice(answers), "token", align, blanks)
        case "code":
            return Column(title, code, "token", align, blanks)
        case "codes":
            return Column(title, lambda: "\n".join(code() for _ in range(dice.count(1, 5))), "text")
    return Column(
        writer.any("measures"), writer.measurements(), "figure", dice.pick(align, END), blanks
    )


def passages(writer: Writer, is_long: bool = False) -> Column:
    dice = writer.dice
    most, bullet = dice.pick(1, 1, 1, 2, 4), dice.pick("", "", "", "• ", "- ", "{}. ", "{}) ")
    text = writer.either(lambda: writer.phrase(16, 3), writer.sentence, lambda: writer.prose(3))
    most, has_lead_in = (
        dice.pick(2, 3, 4, 6) if is_long else most,
        bool(bullet) and dice.chance(0.4),
    )

    def passage() -> str:
        count = dice.count(1, most)
        lead_in = [writer.phrase(9, 3) + writer.colon] if has_lead_in and count > 1 else []
        items = [bullet.format(i + 1) * (count > 1) + text() for i in range(count)]
        return "\n".join(lead_in + items)

    return Column(writer.any("titles"), passage, "text")
