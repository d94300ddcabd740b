"""Compose a paper around invented tables, and print it with pdfLaTeX."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.draft import Draft
from tablemill.jobs.training.pages.tables import DRAFTERS
from tablemill.jobs.training.pages.writer import Writer
from tablemill.jobs.training.printing import research, terms
from tablemill.jobs.training.printing.tabular import choose_style, escape, tabular
from tablemill.jobs.training.printing.truth import Manuscript, destination, is_printable
from tablemill.jobs.training.printing.widths import column_ranges

PACKAGES = "amsmath,amssymb,array,booktabs,multirow,makecell,graphicx,pifont"
FONTS = (
    "", "lmodern", "lmodern", "mathptmx", "mathptmx", "txfonts", "mathpazo", "pxfonts", "charter",
    "newcent", "utopia", "helvet",
)  # fmt: skip
SIZES = {"normalsize": 1.0, "small": 0.9, "footnotesize": 0.82, "scriptsize": 0.72}
PREPRINT = {research.results: 72, research.settings: 14, research.review: 6, research.cohort: 3}
JOURNAL = {research.results: 18, research.settings: 5, research.review: 30, research.cohort: 35}
PAPER_WIDTH = 600  # points, between A4 and Letter
TIMEOUT = 120  # seconds
# The widths are only estimates, so TeX shrinks a table that would leave the page.
FIT = r"""\newsavebox\tablebox
\newcommand\fit[1]{\sbox\tablebox{#1}%
\ifdim\wd\tablebox>\linewidth\sbox\tablebox{\resizebox{\linewidth}{!}{\usebox\tablebox}}\fi
\ifdim\dimexpr\ht\tablebox+\dp\tablebox>.82\textheight
\sbox\tablebox{\resizebox*{!}{.82\textheight}{\usebox\tablebox}}\fi\usebox\tablebox}"""
EQUATIONS = (
    r"\begin{equation}A=\sum_{i=1}^{n}\frac{B-C}{D}+\log E\end{equation}",
    r"\begin{align}A&=B+C,&D&\leq E\\B&=\int_0^1 C\,dx,&E&=\max(A,D)\end{align}",
    r"\[A=\begin{pmatrix}B&0&1\\0&C&D\\E&1&0\end{pmatrix}\]",
    r"\begin{equation}A=\begin{cases}B+1&\text{if }C>0\\D-E&\text{otherwise}\end{cases}"
    r"\end{equation}",
)


class ArticleFormat(NamedTuple):
    points: int
    text_width: float  # points
    columns: int
    is_journal: bool
    captions: float  # share of the tables that have one


def invent_draft(writer: Writer, is_journal: bool, room: float) -> Draft:
    """Invent tables until one fits in `room` ems."""
    dice = writer.dice
    drafter = dice.weighted({**(JOURNAL if is_journal else PREPRINT), DRAFTERS["statistics"]: 7})
    while True:
        rows = dice.count(4, 34) if is_journal else dice.count(2, dice.pick(8, 14, 26))
        draft = drafter(writer, max(4, min(int(room / 3.4), 15)), rows)
        needed = sum(least + 1 for least, _ in column_ranges(draft))
        if is_printable(draft) and needed < room * (1 if is_journal else 1.2):
            return draft


def table_block(writer: Writer, form: ArticleFormat, drafts: list[Draft]) -> str:
    dice = writer.dice
    is_wide = form.columns == 2 and dice.chance(0.4 if form.is_journal else 0.1)
    width = form.text_width if is_wide else form.text_width / form.columns - 6
    size = dice.choices(list(SIZES), (0, 3, 5, 2) if form.is_journal else (4, 3, 2, 1))[0]
    em, padding = form.points * SIZES[size], dice.pick(6, 6, 6, 5, 4, 3, 2.5, 9)
    draft = invent_draft(writer, form.is_journal, width / em)
    room = (width - 2 * padding * len(draft.columns)) / em
    body = tabular(dice, draft, choose_style(dice, draft, room, form.is_journal))
    mark = rf"\leavevmode\pdfdest name{{{destination(len(drafts), 0)}}} xyz"
    drafts.append(draft)
    stretch = dice.pick(1, 1, 1, 1, 0.9, 1.1, 1.2, 1.3, 1.5)
    parts = [
        rf"{{\centering\{size}\setlength\tabcolsep{{{padding}pt}}"
        rf"\renewcommand\arraystretch{{{stretch}}}{mark}\fit{{{body}}}\par}}"
    ]
    if dice.chance(0.6 if form.is_journal else 0.04):
        notes = (f"{writer.any('notes')} {writer.phrase(18, 4)}." for _ in range(dice.count(1, 3)))
        parts.append(r"{\scriptsize " + r"\par ".join(map(escape, notes)) + r"\par}")
    if dice.chance(form.captions):
        label = dice.pick("Table {}:", r"\textbf{{Table {}}}", r"\textbf{{Table {}.}}", "TABLE {}")
        text = escape(dice.pick(writer.phrase(9, 3), writer.prose(2)))
        align = r"\centering" * (not form.is_journal and len(text) < 70)
        caption = rf"{{\small{align}{{}}{label.format(len(drafts))} {text}\par}}"
        parts.insert(0 if form.is_journal or dice.chance(0.6) else len(parts), caption)
    block = rf"\vspace{{{dice.pick(2, 4, 8)}pt}}".join(parts)
    block = rf"\noindent\begin{{minipage}}{{\linewidth}}{block}\end{{minipage}}"
    if is_wide:
        return rf"\begin{{table*}}[tp]{block}\end{{table*}}"
    gap = rf"\par\addvspace{{{dice.pick(12, 14, 18, 24, 30)}pt}}"
    return gap + block + gap


def other_block(writer: Writer) -> str:
    """Invent prose, or something that is set in columns without being a table."""
    dice = writer.dice
    kind = dice.weighted({"prose": 14, "heading": 2, "equation": 2, "list": 1, "references": 0.5})
    if kind == "equation":
        letters = (r"\alpha", "x_i", r"\lambda^2", "f(t)", r"\theta_k", "N", r"\hat y", "w^T")
        symbols = {ord(name): f" {dice.pick(*letters)} " for name in "ABCDE"}
        return escape(writer.sentence()) + dice.pick(*EQUATIONS).translate(symbols)
    if kind == "list":
        name = dice.pick("itemize", "enumerate")
        text = writer.either(writer.sentence, lambda: writer.phrase(6))
        items = "".join(rf"\item {escape(text())}" for _ in range(dice.randint(2, 6)))
        return rf"\begin{{{name}}}{items}\end{{{name}}}"
    if kind == "references":
        items = "".join(
            rf"\item[{{[{number + 1}]}}] {escape(terms.citation(writer))}. "
            rf"{writer.phrase(12, 4)}. \emph{{{writer.phrase(4)}}}, "
            f"{writer.spell('##(#):1##--2##')}."
            for number in range(dice.randint(4, 14))
        )
        return rf"{{\small\begin{{itemize}}\itemsep0pt {items}\end{{itemize}}}}"
    heading = rf"\{dice.pick('section', 'subsection')}{{{writer.phrase(5)}}}" * (kind == "heading")
    return heading + escape(writer.prose(6))


def compose(dice: Dice) -> Manuscript:
    writer, is_journal = Writer(dice, "en"), dice.chance(0.38)
    margin, columns, font = dice.randint(40, 85), dice.pick(1, 2, 2), dice.pick(*FONTS)
    points = 10 if is_journal else dice.pick(10, 10, 11, 12)
    captions = 1 if is_journal else dice.pick(0, 0, 0.5, 1)
    form = ArticleFormat(points, PAPER_WIDTH - 2 * margin, columns, is_journal, captions)
    options = f"{points}pt,{dice.pick('a4paper', 'letterpaper')}" + ",twocolumn" * (columns == 2)
    lines = [
        rf"\documentclass[{options}]{{article}}\usepackage[table]{{xcolor}}",
        rf"\usepackage[margin={margin}pt,includehead,includefoot]{{geometry}}",
        rf"\usepackage{{{PACKAGES}}}",
        rf"\usepackage[T1]{{fontenc}}\usepackage{{{font}}}" * bool(font),
        r"\renewcommand\familydefault{\sfdefault}" * (font == "helvet"),
        rf"\linespread{{{1 if is_journal else dice.pick(1, 1, 1, 1.1, 1.25, 1.5)}}}",
        rf"\setlength\columnsep{{{dice.randint(10, 26)}pt}}\sloppy\raggedbottom",
        rf"\pagestyle{{myheadings}}\markright{{{writer.phrase(6, 3)}}}" * is_journal,
        FIT,
        r"\begin{document}",
    ]
    drafts: list[Draft] = []
    most_between = dice.pick(2, 5) if is_journal else dice.pick(1, 1, 2, 3)
    for _ in range(dice.randint(14, 20) if is_journal else dice.randint(24, 36)):
        lines += [other_block(writer) + "\n" for _ in range(dice.randint(0, most_between))]
        lines.append(table_block(writer, form, drafts))
    return Manuscript("\n".join([*lines, r"\end{document}"]).encode(), drafts)


def print_files(sources: list[Path]) -> None:
    for path in sources:
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", path.name]
        done = subprocess.run(command, cwd=path.parent, capture_output=True, timeout=TIMEOUT)
        if done.returncode:
            log = done.stdout[-600:].decode(errors="replace")
            raise RuntimeError(f"pdflatex failed on {path.name}:\n{log}")
