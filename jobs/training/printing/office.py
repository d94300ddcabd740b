"""Invent the tables of reports and statements, in the looks of a word processor's styles."""

from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.draft import Column, Draft, DraftCell
from tablemill.jobs.training.pages.flow import MIDDLE
from tablemill.jobs.training.pages.tables import DRAFTERS
from tablemill.jobs.training.pages.writer import CODES, Source, Writer
from tablemill.jobs.training.printing.terms import surname
from tablemill.jobs.training.printing.truth import header_rows, is_printable
from tablemill.jobs.training.printing.widths import column_ranges

LATIN_FONTS = ("Liberation Serif", "Liberation Sans", "Carlito", "Carlito", "DejaVu Sans")
CHINESE_FONTS = ("WenQuanYi Micro Hei", "AR PL SungtiL GB")
ACCENTS = (  # a strong colour and its tint
    ("000000", "F2F2F2"), ("000000", "D9D9D9"), ("7F7F7F", "F2F2F2"), ("4F81BD", "D3DFEE"),
    ("4472C4", "D9E2F3"), ("ED7D31", "FBE4D5"), ("70AD47", "E2EFD9"), ("8064A2", "DFD8E8"),
)  # fmt: skip
TEXT_LOOKS = {
    "Plain Table 2": "top header rows bottom",
    "Plain Table 3": "header bands",
    "Plain Table 4": "bands",
    "List Table 1 Light": "header bands",
    "List Table 2": "top header rows bottom bands",
    "List Table 3": "top rows bottom sides filled",
    "List Table 4": "top rows bottom sides filled bands",
    "List Table 6 Colorful": "top header bottom bands",
    "Light Shading": "top header bottom bands",
    "Medium Shading 2": "top bottom filled bands",
    "rows": "header rows",
    "header rule": "header",
    "three rules": "top header bottom",
}
OTHER_LOOKS = {
    "Table Grid": "top header rows bottom sides columns",
    "Grid Table 4": "top header rows bottom sides columns filled bands",
    "open grid": "top header rows bottom columns",
    "column rules": "top header bottom sides columns",
    "accounts": "header totals",
    "filled header": "filled totals",
    "bare": "",
}


@dataclass(frozen=True)
class OfficeStyle:
    parts: frozenset[str]  # the words of one look
    accent: str
    tint: str
    points: float
    rule: float  # points, as are the paddings
    side_padding: float
    top_padding: float
    paragraph_gap: float
    is_centred: bool  # vertically
    centres_headings: bool
    bold_headings: bool
    bold_labels: bool
    repeats_header: bool
    splits_rows: bool


class CellPaint(NamedTuple):
    edges: list[str]  # those that are ruled
    fill: str
    ink: str
    is_bold: bool
    align: float


def choose_style(dice: Dice, looks: dict[str, str]) -> OfficeStyle:
    parts, (accent, tint) = frozenset(dice.pick(*looks.values()).split()), dice.pick(*ACCENTS)
    is_open = not parts & {"rows", "bands"}
    gap = dice.pick(0, 0, 2, 3, 6)
    return OfficeStyle(
        parts=parts,
        accent=accent,
        tint=tint,
        points=dice.pick(8, 9, 9, 10, 10, 10.5, 11),
        rule=dice.pick(0.5, 0.5, 0.75, 1),
        side_padding=dice.pick(5.4, 5.4, 5.4, 3, 8),
        # Where nothing is drawn between rows, an author mostly leaves some room.
        top_padding=dice.pick(0, 2, 3, 4) if is_open else dice.pick(0, 0, 0, 1.5, 3),
        paragraph_gap=gap,
        is_centred=dice.chance(0.1 if is_open else 0.25),
        centres_headings=dice.chance(0.35),
        bold_headings=dice.chance(0.85),
        bold_labels=dice.chance(0.35),
        repeats_header=dice.chance(0.5),
        splits_rows=dice.chance(0.65),
    )


def paint(draft: Draft, style: OfficeStyle, cell: DraftCell) -> CellPaint:
    parts, headers, role = style.parts, header_rows(draft), draft.roles[cell.row]
    is_header = cell.row < headers

    def has_rule_above(row: int) -> bool:
        if row in (0, len(draft.roles)):
            return ("bottom" if row else "top") in parts
        if row <= headers:
            return "header" in parts and (row == headers or "rows" in parts or cell.col_span > 1)
        is_sum = draft.roles[row] == "total" and draft.columns[cell.col].kind == "figure"
        return "rows" in parts or ("totals" in parts and is_sum)

    edges = {
        "top": has_rule_above(cell.row),
        "left": ("columns" if cell.col else "sides") in parts,
        "bottom": has_rule_above(cell.row + cell.row_span),
        "right": ("columns" if cell.col + cell.col_span < len(draft.columns) else "sides") in parts,
    }
    is_filled = is_header and "filled" in parts
    is_banded = not is_header and "bands" in parts and (cell.row - headers) % 2 == 0
    is_centred = is_header and (style.centres_headings or cell.col_span > 1)
    is_label = style.bold_labels and cell.col == 0
    return CellPaint(
        edges=[edge for edge, is_ruled in edges.items() if is_ruled],
        fill=style.accent if is_filled else style.tint * is_banded,
        ink="FFFFFF" if is_filled else "000000",
        is_bold=is_label if role == "data" else style.bold_headings,
        align=MIDDLE if is_centred else draft.columns[cell.col].align,
    )


def paragraphs(writer: Writer) -> Source:
    dice = writer.dice
    bullet, most = dice.pick("• ", "• ", "– ", "{}. ", "{}) "), dice.pick(1, 2, 3, 4)
    lists = dice.pick(0, 0.3, 0.7)

    def text() -> str:
        if not dice.chance(lists):
            return "\n".join(writer.prose(2) for _ in range(dice.count(1, most)))
        lead = [writer.phrase(8, 3) + writer.colon] * dice.chance(0.5)
        items = [bullet.format(i + 1) + writer.phrase(14, 2) for i in range(dice.randint(2, 5))]
        return "\n".join(lead + items)

    return text


def long_text(writer: Writer, most_columns: int, rows: int) -> Draft:
    dice, serial = writer.dice, count(1)
    form = dice.pick("{}", "{}.", "3.{}", writer.spell("@@-{:03}"))

    def address() -> str:
        path = "/".join(surname(writer) for _ in range(dice.randint(1, 3)))
        return f"https://{surname(writer)}.example/{path}{dice.pick('', '.html', '?id=7')}".lower()

    keys = Column(writer.any("serials"), lambda: form.format(next(serial)), "token")
    names = Column(writer.any("titles"), lambda: writer.phrase(5), "text")
    short: list[Source] = [
        address,
        lambda: writer.phrase(3),
        lambda: writer.phrase(8),
        lambda: writer.any("answers"),
        lambda: writer.any("places"),
        writer.patterned(*CODES, *writer.stock["dates"]),
    ]
    sources = [paragraphs(writer) for _ in range(dice.pick(1, 1, 2))]
    blanks = [0.0] + [dice.pick(0, 0, 0, 0.3) for _ in range(5)]
    sources += dice.sample(short, dice.randint(0, max(0, min(3, most_columns - 5))))
    titles = dice.sample(writer.stock["titles"], len(sources))
    rest = [
        Column(dice.pick(title, title, writer.phrase(4)), source, "text", blanks=blank)
        for title, source, blank in zip(titles, sources, blanks, strict=False)
    ]
    dice.shuffle(rest)
    draft = Draft("long_text", dice.pick([keys], [names], [keys, names]) + rest)
    draft.add("header", [column.title for column in draft.columns])
    sections = dice.pick(0, 0, 0, 0.12)
    for _ in range(rows):
        if dice.chance(sections):
            draft.add_across("section", writer.phrase(5))
        draft.add("data", ["" if dice.chance(c.blanks) else c.source() for c in draft.columns])
    return draft


def invent_table(
    writer: Writer, kind: str, width: float, rows: int, style: OfficeStyle
) -> tuple[Draft, OfficeStyle]:
    """Invent tables until one fits in `width` points, in a smaller size if need be."""
    drafter = {**DRAFTERS, "long_text": long_text}[kind]
    while True:
        draft = drafter(writer, int(width / style.points / 5.5), rows)
        needed = sum(least for least, _ in column_ranges(draft)) * style.points
        fits = 1.15 * needed + 2 * style.side_padding * len(draft.columns) < width
        if is_printable(draft) and (fits or kind == "long_text"):
            return draft, style
        style = replace(style, points=max(7, style.points - 0.5))
