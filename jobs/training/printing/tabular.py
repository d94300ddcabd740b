"""Write a draft as a LaTeX tabular."""

from dataclasses import dataclass
from itertools import groupby

from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.draft import Draft, DraftCell
from tablemill.jobs.training.pages.flow import END, MIDDLE, START
from tablemill.jobs.training.printing.truth import grid_of, header_rows, runs
from tablemill.jobs.training.printing.widths import column_ranges, share_out

MATHS = {
    "±": r"\pm", "×": r"\times", "↑": r"\uparrow", "↓": r"\downarrow", "≤": r"\leq", "≥": r"\geq",
    "†": r"\dagger", "•": r"\bullet", "✓": r"\checkmark", "°": r"^\circ", "−": "-", "<": "<",
    ">": ">", "|": "|", "α": r"\alpha", "β": r"\beta", "γ": r"\gamma", "δ": r"\delta",
    "ε": r"\varepsilon", "λ": r"\lambda", "σ": r"\sigma", "τ": r"\tau", "θ": r"\theta",
    "ρ": r"\rho", "η": r"\eta", "μ": r"\mu", "χ": r"\chi",
}  # fmt: skip
ESCAPES = str.maketrans(
    {char: f"${command}$" for char, command in MATHS.items()}
    | {char: "\\" + char for char in "%$#&_{}"}
    # Braces keep "[" and "*" from being read as options of the line break before them.
    | {"[": "{[}", "]": "{]}", "*": "{*}", "✗": r"\ding{55}"}
)
SCRIPTS = {"": "{}", "^": r"\textsuperscript{{{}}}", "_": r"\textsubscript{{{}}}"}
LETTERS = {START: "l", MIDDLE: "c", END: "r"}
RAGGED = {"l": r"\raggedright", "c": r"\centering", "r": r"\raggedleft"}
# The rules at the top, below the header, between groups and at the bottom.
RULES = {
    "booktabs": (r"\toprule", r"\midrule", r"\midrule", r"\bottomrule"),
    "hline": (r"\hline",) * 4,
    "double": (r"\hline\hline", r"\hline", r"\hline", r"\hline\hline"),
    "heavy": (r"\hline", r"\hline\hline", r"\hline", r"\hline"),
    "grid": (r"\hline",) * 4,
    "header": ("", r"\hline", "", ""),
    "open": ("", r"\hline", r"\hline", r"\hline"),
    "none": ("",) * 4,
}
RULE_SHARES = dict(zip(RULES, (46, 19, 4, 3, 15, 4, 3, 6), strict=True))
COLOURS = ("black!8", "black!15", "blue!10", "green!12", "orange!15", "cyan!12")


@dataclass(frozen=True)
class TabularStyle:
    rules: str
    bars: list[str]  # before each column, and after the last
    widths: list[float]  # in ems, or 0 for a column that does not wrap
    paragraph: str  # the column type of those that wrap
    ragged: bool
    heading: str  # a font switch, as are `section` and `best`
    section: str
    section_align: str
    centres_headings: bool
    centres_spans: bool  # vertically
    rules_rows: bool
    rules_groups: bool
    underlines_headings: bool
    best: float  # share of the figures that stand out
    shading: str
    colour: str
    stretches: bool  # to the width of the text


def escape(text: str) -> str:
    parts = (SCRIPTS[mark].format(run.translate(ESCAPES)) for mark, run in runs(text))
    return "".join(parts).replace("$$", "${}$").replace("--", "-{}-")


def choose_bars(dice: Dice, draft: Draft, rules: str) -> list[str]:
    count = len(draft.columns)
    kind = dice.weighted(
        {"none": 14 if rules in ("booktabs", "none") else 4, "groups": 4, "all": 1}
    )
    if rules == "grid":
        kind = dice.pick("all", "all", "all", "all", "groups", "none")
    edges = {next((i for i, c in enumerate(draft.columns) if c.kind == "figure"), 1)}
    for cell in draft.cells:
        if cell.col_span > 1 and draft.roles[cell.row] == "header":
            edges |= {cell.col, cell.col + cell.col_span}
    bar = dice.pick("|", "|", "|", "|", "|", "||")
    inner = [bar if col in edges else "|" * (kind == "all") for col in range(1, count)]
    is_framed = dice.chance({"grid": 0.85, "hline": 0.3, "heavy": 0.5}.get(rules, 0))
    return [""] * (count + 1) if kind == "none" else ["|" * is_framed, *inner, "|" * is_framed]


def choose_style(dice: Dice, draft: Draft, room: float, is_journal: bool) -> TabularStyle:
    """Choose a look for a table whose columns may take `room` ems, padding apart."""
    rules, ranges = dice.weighted(RULE_SHARES), column_ranges(draft)
    if is_journal:
        rules = dice.pick(rules, "booktabs", "hline")
    widths = [0.0] * len(ranges)
    # Authors shrink a table of results before they let it wrap.
    slack = 1 if is_journal else 1.7 if draft.kind == "results" else 1.2
    if sum(most for _, most in ranges) > room * slack:
        shares = zip(share_out(ranges, room), ranges, strict=True)
        widths = [share if share < most else 0 for share, (_, most) in shares]
    shading = dice.weighted({"": 24, "header": 2, "bands": 2, "rows": 3, "cells": 1})
    bars = choose_bars(dice, draft, rules) if rules == "grid" or not is_journal else []
    return TabularStyle(
        rules=rules,
        bars=bars or [""] * (len(ranges) + 1),
        widths=widths,
        paragraph=dice.pick("p", "p", "p", "m"),
        ragged=dice.chance(0.8),
        heading=dice.pick("", r"\bfseries "),
        section=dice.pick("", r"\bfseries ", r"\itshape "),
        section_align="l" if is_journal else dice.pick("l", "c"),
        centres_headings=dice.chance(0.25),
        centres_spans=dice.chance(0.3 if is_journal else 1),
        rules_rows=rules == "grid" or (rules != "none" and dice.chance(0.07 + 0.2 * any(widths))),
        rules_groups=dice.chance(0.3 if is_journal else 0.8),
        underlines_headings=rules != "none" and dice.chance(0.8),
        best=0 if is_journal else dice.pick(0, 0.1, 0.25),
        shading=shading,
        colour=dice.pick(*COLOURS),
        stretches=is_journal and not shading and not any(bars) and dice.chance(0.7),
    )


def column_type(draft: Draft, style: TabularStyle, col: int) -> str:
    letter = LETTERS[draft.columns[col].align]
    if not style.widths[col]:
        return letter
    ragged = rf">{{{RAGGED[letter]}\arraybackslash}}" * (style.ragged or letter != "l")
    return f"{ragged}{style.paragraph}{{{style.widths[col]:.1f}em}}"


def cell_markup(dice: Dice, draft: Draft, style: TabularStyle, cell: DraftCell, row: int) -> str:
    role, column = draft.roles[cell.row], draft.columns[cell.col]
    letter = own = LETTERS[column.align]
    if role == "section" and cell.col_span > 1:
        letter = style.section_align
    elif cell.col_span > 1 or (role == "header" and style.centres_headings):
        letter = "c" if cell.col or role == "header" else own
    wraps = cell.col_span == 1 and style.widths[cell.col] > 0
    font = {"header": style.heading, "section": style.section, "total": style.heading}.get(role, "")
    lines = [escape(line) for line in cell.text.split("\n")]
    if role == "data" and column.kind == "figure" and cell.text and dice.chance(style.best):
        command = dice.pick("textbf", "textbf", "underline")
        lines = [rf"\{command}{{{line}}}" for line in lines]
    lines = [f"{{{font}{line}}}" if font else line for line in lines]
    text = r"\newline ".join(lines)
    if len(lines) > 1 and not wraps:
        place = letter if style.centres_spans else "t" + letter
        text = rf"\makecell[{place}]{{" + r"\\".join(lines) + "}"
    text = rf"\hspace*{{{cell.depth}em}}" * (cell.depth > 0) + text
    # A multirow cannot push its rows apart, so wrapped text stays in the first of them.
    is_centred = cell.row_span > 1 and style.centres_spans and not wraps
    # Shading paints over what earlier rows have set, so there the text rises from the last row.
    rises = is_centred and bool(style.shading) and not any(style.widths)
    if row != cell.row + rises * (cell.row_span - 1):
        text = ""
    elif is_centred:
        text = rf"\multirow{{{-cell.row_span if rises else cell.row_span}}}{{*}}{{{text}}}"
    if style.shading == "cells" and role == "data" and column.kind == "figure":
        text = (
            rf"\cellcolor{{{dice.pick(*COLOURS)}}}" * (cell.row_span == 1 and dice.chance(0.3))
            + text
        )
    if cell.col_span > 1 or (letter != own and not wraps):
        kind = style.bars[0] * (cell.col == 0) + letter + style.bars[cell.col + cell.col_span]
        text = rf"\multicolumn{{{cell.col_span}}}{{{kind}}}{{{text}}}"
    return text


def rule_above(draft: Draft, style: TabularStyle, grid: list[list[DraftCell]], row: int) -> str:
    _, below_header, between, _ = RULES[style.rules]
    partial = r"\cmidrule(lr)" if style.rules == "booktabs" else r"\cline"
    if row == header_rows(draft):
        return below_header
    if row < header_rows(draft) and style.rules != "grid":
        spans = [c for c in dict.fromkeys(grid[row - 1]) if c.col_span > 1]
        rules = "".join(f"{partial}{{{c.col + 1}-{c.col + c.col_span}}}" for c in spans)
        return rules * style.underlines_headings
    starts = [cell.row == row for cell in grid[row]]
    ends_group = any(
        (cell.row_span > 1 and cell.row + cell.row_span == row) for cell in grid[row - 1][:2]
    ) or any(cell.row_span > 1 and cell.row == row for cell in grid[row][:2])
    is_break = draft.roles[row] in ("section", "total") or (
        draft.roles[row - 1] == "section" and style.section_align == "c"
    )
    if not (style.rules_rows or (style.rules_groups and (ends_group or is_break))):
        return ""
    if all(starts):
        return between
    stretches = [list(cols) for key, cols in groupby(range(len(starts)), starts.__getitem__) if key]
    return "".join(f"{partial}{{{c[0] + 1}-{c[-1] + 1}}}" for c in stretches) * bool(between)


def tabular(dice: Dice, draft: Draft, style: TabularStyle) -> str:
    grid, (top, _, between, bottom) = grid_of(draft), RULES[style.rules]
    types = style.bars[0] + "".join(
        column_type(draft, style, col) + bar for col, bar in enumerate(style.bars[1:])
    )
    if style.stretches:
        name, types = "tabular*", rf"\linewidth}}{{@{{\extracolsep{{\fill}}}}{types}"
    else:
        is_trimmed = not any(style.bars) and not style.shading and dice.chance(0.25)
        name, types = "tabular", f"@{{}}{types}@{{}}" if is_trimmed else types
    has_spans = any(cell.row_span > 1 for cell in draft.cells)
    stray_rules = dice.pick(0, 0, 0.2)
    lines = [rf"\begin{{{name}}}{{{types}}}{top}"]
    for row, (role, cells) in enumerate(zip(draft.roles, grid, strict=True)):
        rule = rule_above(draft, style, grid, row) if row else ""
        if not rule and row > 2 and not has_spans and dice.chance(stray_rules):
            rule = dice.pick(between, between, r"\addlinespace" * (not any(style.bars)))
        is_shaded = not (has_spans and any(style.widths)) and {
            "header": role == "header",
            "bands": role != "header" and row % 2 == 0,
            "rows": role in ("section", "total") or (role == "data" and dice.chance(0.12)),
        }.get(style.shading, False)
        texts = [cell_markup(dice, draft, style, cell, row) for cell in dict.fromkeys(cells)]
        colour = rf"\rowcolor{{{style.colour}}}" * is_shaded
        lines.append(f"{rule} {colour}{' & '.join(texts)} \\\\")
    return "\n".join([*lines, rf"{bottom}\end{{{name}}}"])
