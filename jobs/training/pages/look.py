"""The typographic choices that one table is set with."""

from tablemill.engine.style import BOLD, ITALIC, WHITE
from tablemill.jobs.training.pages.draft import Draft, DraftCell, Role
from tablemill.jobs.training.pages.flow import DARK_COLORS, END, MIDDLE, PALE_COLORS, START, Flow
from tablemill.jobs.training.pages.fonts import Font

GRID = "top header bottom sides columns rows levels"
# Each ruling, by the lines that it draws, with its share of tables. Besides the plain names:
#   levels: between the rows of the header     groups: between sections or blocks of rows
#   stub: after the first column               few: one or two verticals, as LaTeX authors set them
#   bare_header, bare_stub: no rule there      open_header: no inner verticals in the header
#   apart: the header is a box of its own
RULINGS = {
    "": 11,
    "header": 6,
    "top header bottom": 15,
    "header bottom": 2,
    "top header": 1,
    "top bottom": 1.5,
    "top header bottom rows": 8,
    "header rows": 2,
    "header bottom rows": 2,
    "top header bottom groups": 6,
    "columns": 1,
    "header columns": 1.5,
    "header stub": 1,
    "top header bottom stub": 1.5,
    "top header bottom few": 3,
    "top header bottom few groups": 3,
    "top header bottom sides few groups": 1,
    "top header bottom columns levels": 3,
    "top header bottom columns rows levels": 2,
    "header columns rows": 1,
    "top bottom sides": 1,
    "top header bottom sides": 2,
    "top header bottom sides rows": 2,
    "top header bottom sides groups": 2.5,
    "top header bottom sides columns levels": 7,
    "top header bottom sides columns groups levels": 3,
    "top header bottom header_columns levels": 3,
    "top header header_columns": 0.5,
    GRID: 14,
    f"{GRID} bare_header": 2.5,
    f"{GRID} bare_stub": 2,
    f"{GRID} bare_header bare_stub": 1,
    f"{GRID} open_header": 2.5,
    f"{GRID} apart": 2,
    "top header bottom sides columns levels apart": 0.7,
    "header bottom sides columns bare_header": 0.7,
}
TYPED_RULINGS = (GRID, *["top header bottom sides columns levels"] * 2, "header columns levels")
TEXT_RULINGS = ("top header bottom rows", "header bottom rows", "header rows", "", "top bottom")
NUMERIC_KINDS = ("statistics", "ranking", "accounts", "results", "ticks")


class TableDesign:
    """Lengths are in points."""

    def __init__(self, flow: Flow, kind: str) -> None:
        dice, is_numeric = flow.dice, kind in NUMERIC_KINDS
        font = flow.font.scaled(max(dice.pick(1, 1, dice.uniform(0.7, 1), 0.85), 6 / flow.em))
        if not flow.writer.is_chinese and dice.chance(0.015):
            font = font._replace(family="Courier", stretch=1)
        is_typed = font.family == "Courier"
        if not is_typed and dice.chance(0.2):
            font = font._replace(family="Helvetica")
        em, self.font = font.size, font
        self.rules = set(dice.weighted(RULINGS).split())
        if kind == "accounts" and dice.chance(0.45):
            self.rules = set(dice.pick("", "", "header", "header bottom").split())
        if kind == "ranking" and dice.chance(0.8):
            self.rules = set(dice.pick("", "", "", "bottom").split())
        if kind == "passages" and dice.chance(0.6):
            self.rules = set(dice.pick(*TEXT_RULINGS).split())
        if kind == "clauses":
            self.rules = set(dice.pick(*TEXT_RULINGS).split())
        self.dash = dice.pick("-", "-", "=", "_") if dice.chance(0.7 if is_typed else 0.01) else ""
        self.underlines_groups = dice.chance(0.65 if self.rules else 0.35)
        self.underlines_titles = "header" not in self.rules and dice.chance(
            0.5 if kind == "accounts" else 0.15
        )
        self.rules_totals = dice.chance(0.8 if kind == "accounts" else 0.25)
        self.shading = dice.weighted({"": 70, "zebra": 17, "all": 4, "sections": 6, "column": 3})
        if kind in ("passages", "register") and "rows" not in self.rules:
            self.shading = "zebra" if dice.chance(0.7 if kind == "passages" else 0.2) else ""
        if kind == "clauses" and "rows" not in self.rules:
            self.shading = "zebra"
        self.has_white_rules = "rows" in self.rules and not self.dash and dice.chance(0.09)
        if self.has_white_rules:
            self.shading = "all"
        self.shade = dice.pick(*PALE_COLORS)
        is_headed = self.has_white_rules or dice.chance(0.65 if self.shading else 0.15)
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
            {START: 3, MIDDLE: 2, END: 4} if is_numeric else {START: 11, MIDDLE: 6, END: 3}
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
        # Nobody could tell the rows apart if wrapped text sank with nothing between them.
        is_parted = "rows" in self.rules or self.shading == "zebra" or self.padding > 0.5 * em
        if not is_numeric and not is_parted and dice.chance(0.85):
            self.valign = START
        self.bullet_indent = (
            em * dice.uniform(1.3, 2.4) * (not is_numeric and not is_typed and dice.chance(0.6))
        )
        self.bold_share = dice.pick(0, 0.1, 0.25) * (kind == "results")  # of figures: the best
        self.span_valign = dice.pick(START, MIDDLE, MIDDLE)  # of labels that cover several rows
        self.least_text = em * dice.pick(4.5, 6, 7.5, 7.5, 7.5)  # width of a column that wraps
        self.suffix_gap = em * dice.uniform(0.1, 0.5) * (kind == "accounts" and dice.chance(0.25))
        turns = 0.35 if kind == "ticks" else 0.04 * is_numeric
        is_turned = not is_typed and not flow.canvas.pads and dice.chance(turns)
        self.turned_length = em * dice.uniform(5, 12) * is_turned  # at which such headings wrap
        self.header_gap = em * dice.uniform(0.2, 1) * ("apart" in self.rules and not self.dash)
        if "rows" in self.rules:
            self.spacer, self.rows_per_block = 0, 0
            self.padding = max(self.padding, em * dice.uniform(0, 0.3))
        is_open = "rows" not in self.rules and (is_numeric or kind == "statement")
        self.last_row_drop = em * dice.uniform(2, 14) * (is_open and dice.chance(0.07))
        self.has_typed_bars = is_typed and bool(self.dash) and dice.chance(0.55)
        if self.has_typed_bars:
            self.use_typed_borders(flow)

    def use_typed_borders(self, flow: Flow) -> None:
        """Put all text on the lines of a typewriter, with room for a bar between columns."""
        self.rules, self.dash = set(flow.dice.pick(*TYPED_RULINGS).split()), flow.dice.pick(*"---=")
        self.padding = self.header_padding = self.paragraph_gap = self.unevenness = 0
        self.spacer, self.rows_per_block, self.shading, self.header_shade = 0, 0, "", None
        self.valign = self.span_valign = self.header_valign = START
        self.underlines_groups, self.underlines_titles = True, False
        self.gap, self.fonts["header"] = 3 * self.font.width(" "), self.font

    @property
    def has_verticals(self) -> bool:
        """Whether rules part the columns of the body, so that a gap in them shows a span."""
        return "columns" in self.rules and (self.has_typed_bars or not self.dash)

    def turns(self, draft: Draft, cell: DraftCell) -> bool:
        if not self.turned_length or not cell.col or cell.col_span > 1:
            return False
        column = draft.columns[cell.col]
        is_title = draft.roles[cell.row] == "header" and cell.text == column.title
        return is_title and column.kind != "text"

    def font_of(self, draft: Draft, row: int, col: int) -> Font:
        font = self.fonts[draft.roles[row]]
        return font if col else font.styled(self.stub_style)
