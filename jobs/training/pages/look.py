"""The typographic choices that one table is set with."""

from tablemill.engine.style import BOLD, ITALIC, WHITE
from tablemill.jobs.training.pages.draft import Draft, Role
from tablemill.jobs.training.pages.flow import DARK_COLORS, END, MIDDLE, PALE_COLORS, START, Flow
from tablemill.jobs.training.pages.fonts import Font

# Each ruling, by the lines that it draws, with its share of tables.
RULINGS = {
    "": 17,
    "header": 10,
    "top header bottom": 22,
    "header bottom": 3,
    "top header": 2,
    "top bottom": 2,
    "top header bottom rows": 10,
    "header rows": 4,
    "top header bottom groups": 6,
    "columns": 2,
    "header columns": 2,
    "header stub": 1,
    "top header bottom columns": 4,
    "top bottom sides": 2,
    "top header bottom sides": 3,
    "top header bottom sides rows": 2,
    "top header bottom sides columns": 7,
    "top header bottom sides columns groups": 3,
    "top header bottom header_columns": 4,
    "top header header_columns": 1,
    "top header bottom sides columns rows": 2,
}


class Look:
    """Lengths are in points."""

    def __init__(self, flow: Flow, kind: str) -> None:
        dice, is_numeric = flow.dice, kind in ("statistics", "accounts")
        font = flow.font.scaled(max(dice.pick(1, 1, dice.uniform(0.7, 1), 0.85), 6 / flow.em))
        is_typed = font.family == "Courier"
        if not is_typed and dice.chance(0.2):
            font = font._replace(family="Helvetica")
        em, self.font = font.size, font
        self.rules = set(dice.weighted(RULINGS).split())
        if kind == "accounts" and dice.chance(0.6):
            self.rules = set(dice.pick("", "", "header", "header bottom").split())
        self.dash = dice.pick("-", "-", "=", "_") if dice.chance(0.6 if is_typed else 0.01) else ""
        self.underlines_groups = dice.chance(0.65 if self.rules else 0.35)
        self.underlines_titles = "header" not in self.rules and dice.chance(
            0.5 if kind == "accounts" else 0.15
        )
        self.rules_totals = dice.chance(0.8 if kind == "accounts" else 0.25)
        self.shading = dice.weighted({"": 70, "zebra": 17, "all": 4, "sections": 6, "column": 3})
        self.shade = dice.pick(*PALE_COLORS)
        is_headed = dice.chance(0.65 if self.shading else 0.13)
        self.header_shade = dice.pick(*DARK_COLORS, *PALE_COLORS) if is_headed else None
        header = font.styled(dice.pick(BOLD, BOLD, BOLD, 0, 0, dice.pick(0, ITALIC)))
        header = header.scaled(dice.pick(1, 1, 1, 1, 1, 0.85, 1.1))
        self.fonts: dict[Role, Font] = {
            "header": header.colored(WHITE) if self.header_shade in DARK_COLORS else header,
            "data": font,
            "section": font.styled(dice.pick(BOLD, BOLD, 0, 0, ITALIC)),
            "total": font.styled(dice.pick(BOLD, BOLD, 0)),
        }
        self.stub_style = BOLD if dice.chance(0.4 if kind == "glossary" else 0.08) else 0
        self.leading = em * (
            dice.uniform(1.08, 1.3) if dice.chance(0.8) else min(flow.spacing, 1.7)
        )
        self.padding = 0 if dice.chance(0.6 if is_typed else 0.25) else em * dice.skewed(0.08, 1.4)
        self.header_padding = self.padding + dice.pick(0, em * dice.uniform(0.1, 0.8))
        self.paragraph_gap = dice.pick(0, 0, self.padding, em * dice.uniform(0.2, 0.6)) * (
            kind != "statement"
        )
        self.spacer = dice.pick(0, 0, self.leading, self.leading * dice.uniform(0.3, 1))
        self.rows_per_block = dice.pick(5, 5, 3) if is_numeric and dice.chance(0.1) else 0
        self.unevenness = em * dice.weighted({0: 17, 0.25: 2, 1.5: 1})  # of row heights
        self.is_tight = dice.chance(0.25)
        self.gap = em * (dice.skewed(0.08, 0.6) if self.is_tight else dice.skewed(0.6, 3))
        self.gap = max(self.gap, font.width(" ") * is_typed)
        self.is_stretched = dice.chance(0.15 if self.is_tight else 0.7)
        self.indent = em * dice.uniform(0.5, 1.5)
        self.hang = dice.pick(0, self.indent, em * dice.uniform(0.3, 1)) if is_numeric else 0
        self.valign = dice.weighted(
            {START: 3, MIDDLE: 2, END: 4} if is_numeric else {START: 13, MIDDLE: 6, END: 1}
        )
        self.figures_sink = kind == "statement" and dice.chance(0.2)  # to the row's last line
        self.header_valign = dice.pick(
            START, MIDDLE, MIDDLE, END, END, END if is_numeric else START
        )
        self.header_align = dice.pick(None, None, None, None, MIDDLE, MIDDLE, MIDDLE, START)
        self.section_align = dice.pick(START, START, MIDDLE)
        self.aligns_points = dice.chance(0.4)
        self.figure_inset = dice.pick(END, END, END, MIDDLE, MIDDLE, 0.8)
        self.has_leaders = is_numeric and dice.chance(0.35 if is_typed else 0.12)
        self.is_justified = not is_numeric and not is_typed and dice.chance(0.12)

    def font_of(self, draft: Draft, row: int, col: int) -> Font:
        font = self.fonts[draft.roles[row]]
        return font if col else font.styled(self.stub_style)
