"""Compose Chinese and Russian statements and statistics in HTML, and print them with Chromium."""

import os
import subprocess
from html import escape
from pathlib import Path

from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.draft import Draft, DraftCell
from tablemill.jobs.training.pages.flow import END, MIDDLE, START
from tablemill.jobs.training.pages.writer import Writer
from tablemill.jobs.training.printing import office
from tablemill.jobs.training.printing.office import OfficeStyle
from tablemill.jobs.training.printing.truth import (
    Manuscript,
    destination,
    grid_of,
    header_rows,
    runs,
)

TIMEOUT = 120  # seconds
ALIGNMENTS = {START: "left", MIDDLE: "center", END: "right"}
SCRIPTS = {"": "{}", "^": "<sup>{}</sup>", "_": "<sub>{}</sub>"}
KINDS = {"accounts": 7, "statement": 4, "statistics": 8, "register": 1}
FLAGS = (
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--no-pdf-header-footer",
)  # fmt: skip


def markup(text: str) -> str:
    html = "".join(SCRIPTS[mark].format(escape(run)) for mark, run in runs(text))
    return html.replace("\n", "<br>")


def anchor(table: int, place: int) -> str:
    """Link to itself, since Chromium keeps only the destinations that a link names."""
    name = destination(table, place)
    return f'<a id="{name}" href="#{name}"></a>'


def cell_html(draft: Draft, style: OfficeStyle, cell: DraftCell, line: str, mark: str) -> str:
    paint = office.paint(draft, style, cell)
    is_header = draft.roles[cell.row] == "header"
    wraps = is_header or cell.col_span > 1 or draft.columns[cell.col].kind == "text"
    rules = [
        *(f"border-{edge}:{style.rule}pt {line} #{style.accent}" for edge in paint.edges),
        f"padding:{style.top_padding}pt {style.side_padding}pt",
        f"padding-left:{style.side_padding + cell.depth * style.points}pt",
        f"background:{'#' + paint.fill if paint.fill else 'none'}",
        f"color:#{paint.ink}",
        f"font-weight:{'bold' if paint.is_bold else 'normal'}",
        f"text-align:{ALIGNMENTS[paint.align]}",
        f"white-space:{'normal' if wraps else 'nowrap'}",
    ]
    tag, spans = "th" if is_header else "td", f"rowspan={cell.row_span} colspan={cell.col_span}"
    return f'<{tag} {spans} style="{";".join(rules)}">{mark}{markup(cell.text)}</{tag}>'


def table_html(dice: Dice, draft: Draft, style: OfficeStyle, number: int) -> str:
    grid, line = grid_of(draft), dice.pick("solid", "solid", "solid", "solid", "dotted", "dashed")
    align = "middle" if style.is_centred else "top"
    if draft.kind in ("accounts", "statistics"):
        align = dice.pick("bottom", "middle", align)
    rows = []
    for row, cells in enumerate(grid):
        own = [cell for cell in dict.fromkeys(cells) if cell.row == row]
        # A repeated header may take its destination along, so the body has one too.
        mark = anchor(number, row) * (row in (0, header_rows(draft), len(grid) - 1))
        html = "".join(cell_html(draft, style, c, line, mark * (c is own[0])) for c in own)
        rows.append(f'<tr style="vertical-align:{align};break-inside:avoid">{html}</tr>')
    headers = header_rows(draft)
    group = "table-header-group" if style.repeats_header else "table-row-group"
    is_spaced = not style.parts & {"columns", "sides"} and dice.chance(0.25)
    borders = "border-spacing:4pt 0" if is_spaced else "border-collapse:collapse"
    width = dice.pick("100%", "100%", "100%", "85%", "auto")
    return (
        f'<table style="{borders};width:{width};font-size:{style.points}pt;margin:6pt 0 14pt">'
        f'<thead style="display:{group};break-inside:avoid;break-after:avoid">'
        f"{''.join(rows[:headers])}</thead><tbody>{''.join(rows[headers:])}</tbody></table>"
    )


def introduction(writer: Writer) -> str:
    dice = writer.dice
    parts = [f"<h3>{markup(writer.phrase(6, 2))}</h3>"] * dice.chance(0.5)
    parts += [f"<p>{markup(writer.prose(5))}</p>" for _ in range(dice.randint(0, 2))]
    if dice.chance(0.15):
        items = (f"<li>{markup(writer.phrase(14, 3))}</li>" for _ in range(dice.randint(2, 5)))
        parts.append(f"<ol>{''.join(items)}</ol>")
    lines = [(dice.pick("left", "center"), f"{writer.any('captions')} {writer.phrase(8, 2)}")]
    lines += [("right", writer.any("units"))] * dice.chance(0.45)
    parts += [
        f'<div style="text-align:{align};break-after:avoid">{markup(text)}</div>'
        for align, text in lines
    ]
    return "".join(parts)


def compose(dice: Dice) -> Manuscript:
    writer = Writer(dice, dice.pick("ru", "zh"))
    width, height = dice.pick((595, 842), (595, 842), (595, 842), (842, 595))
    margin = dice.randint(28, 70)
    fonts = f"'{dice.pick(*office.LATIN_FONTS)}','{dice.pick(*office.CHINESE_FONTS)}'"
    parts = [
        f'<!doctype html><html lang="{writer.language}"><meta charset="utf-8"><style>'
        f"@page{{size:{width}pt {height}pt;margin:{margin}pt}}"
        f"body{{margin:0;font:{dice.pick(9, 10, 11)}pt/{dice.pick(1.15, 1.3, 1.5)} {fonts};"
        "print-color-adjust:exact;-webkit-print-color-adjust:exact}</style>"
    ]
    drafts: list[Draft] = []
    for number in range(dice.randint(12, 18)):
        kind = dice.weighted(KINDS)
        style = office.choose_style(dice, dice.pick(office.TEXT_LOOKS, office.OTHER_LOOKS))
        rows = dice.count(8, 50) if kind == "statement" else dice.count(3, 30)
        draft, style = office.invent_table(writer, kind, width - 2 * margin, rows, style)
        parts += [introduction(writer), table_html(dice, draft, style, number)]
        if dice.chance(0.25):
            parts.append(
                f"<p><small>{markup(writer.any('notes') + ' ' + writer.sentence())}</small></p>"
            )
        drafts.append(draft)
    return Manuscript("\n".join(parts).encode(), drafts)


def print_files(sources: list[Path]) -> None:
    for path in sources:
        command = ["chromium", *FLAGS, f"--user-data-dir={path.with_suffix('.profile')}"]
        command += ["--no-sandbox"] * (os.geteuid() == 0)  # Chromium's sandbox refuses root
        command += [f"--print-to-pdf={path.with_suffix('.pdf')}", path.as_uri()]
        subprocess.run(command, check=True, capture_output=True, timeout=TIMEOUT)
