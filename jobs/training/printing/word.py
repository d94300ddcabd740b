"""Compose a DOCX report around invented tables, and print it with LibreOffice."""

import json
import subprocess
from io import BytesIO
from pathlib import Path
from xml.sax.saxutils import escape

import docx
from docx.document import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.draft import Draft, DraftCell
from tablemill.jobs.training.pages.flow import END, MIDDLE, START
from tablemill.jobs.training.pages.writer import Writer
from tablemill.jobs.training.printing import office
from tablemill.jobs.training.printing.office import OfficeStyle
from tablemill.jobs.training.printing.truth import (
    BULLET,
    Manuscript,
    destination,
    grid_of,
    header_rows,
    runs,
)
from tablemill.jobs.training.printing.widths import column_ranges, ems, share_out

TWIPS = 20  # in a point
TIMEOUT = 30  # seconds for each document
MOST_UNSPLIT_LINES = 16  # a row that outgrows the page and may not split loses its end
JUSTIFICATIONS = {START: "left", MIDDLE: "center", END: "right"}
POSITIONS = {"": "baseline", "^": "superscript", "_": "subscript"}
LOCALES = {"en": "en-GB", "ru": "ru-RU", "zh": "en-US"}  # of the text that is not Chinese
KINDS = {"long_text": 11, "register": 2, "accounts": 3, "statement": 2, "statistics": 3}
TAGGED_SHARE = 0.4  # of documents


def element(name: str, content: str = "", /, **attributes: object) -> str:
    written = "".join(f' w:{key}="{value}"' for key, value in attributes.items())
    return f"<w:{name}{written}>{content}</w:{name}>"


def twips(points: float) -> int:
    return round(points * TWIPS)


def run_xml(text: str, look: str) -> str:
    return "".join(
        element(
            "r",
            element("rPr", look + element("vertAlign", val=POSITIONS[mark]))
            + f'<w:t xml:space="preserve">{escape(run)}</w:t>',
        )
        for mark, run in runs(text)
    )


def bookmark(table: int, place: int) -> str:
    number, name = 100_000 * table + place, destination(table, place)
    return element("bookmarkStart", id=number, name=name) + element("bookmarkEnd", id=number)


def cell_content(draft: Draft, style: OfficeStyle, cell: DraftCell, before: str, after: str) -> str:
    paint, lines = office.paint(draft, style, cell), cell.text.split("\n")
    size = element("sz", val=round(2 * style.points))
    look = element("b") * paint.is_bold + element("color", val=paint.ink) + size
    gap = style.paragraph_gap if draft.kind in ("long_text", "register") else 0
    result = []
    for number, line in enumerate(lines):
        indent, content = element("ind", left=twips(cell.depth * style.points)), run_xml(line, look)
        if len(lines) > 1 and paint.align == START and (bullet := BULLET.match(line)):
            indent = element("ind", left=twips(16), hanging=twips(14))
            tab = element("r", element("tab"))
            content = run_xml(bullet[0].strip(), look) + tab + run_xml(line[bullet.end() :], look)
        layout = element("spacing", after=twips(gap), line=240, lineRule="auto") + indent
        layout += element("jc", val=JUSTIFICATIONS[paint.align]) + element("rPr", size)
        content = before * (number == 0) + content + after * (number == len(lines) - 1)
        result.append(element("p", element("pPr", layout) + content))
    return "".join(result)


def cell_properties(draft: Draft, style: OfficeStyle, cell: DraftCell, row: int) -> str:
    paint = office.paint(draft, style, cell)
    rules = (
        element(edge, val="single", sz=round(8 * style.rule), color=style.accent)
        for edge in paint.edges
    )
    merge = element("vMerge", val="restart" if row == cell.row else "continue")
    return element(
        "tcPr",
        element("gridSpan", val=cell.col_span)
        + merge * (cell.row_span > 1)
        + element("tcBorders", "".join(rules))
        + element("shd", val="clear", fill=paint.fill or "auto")
        + element("vAlign", val="center" if style.is_centred else "top"),
    )


def column_widths(dice: Dice, draft: Draft, style: OfficeStyle, width: float) -> list[float]:
    ranges = column_ranges(draft)
    room = (width - 2 * style.side_padding * len(ranges)) / style.points
    if draft.kind == "long_text":
        # Authors drag columns narrower than their longest word, which then breaks anywhere.
        cap, reach = dice.pick(4.5, 6, 9), dice.pick(50, 120, 300)
        ranges = [(min(least, cap, room / len(ranges)), min(most, reach)) for least, most in ranges]
    elif dice.chance(0.4):
        room = min(room, 1.2 * sum(most for _, most in ranges))
    return [share * style.points + 2 * style.side_padding for share in share_out(ranges, room)]


def table_xml(draft: Draft, style: OfficeStyle, widths: list[float], number: int) -> str:
    grid, rows = grid_of(draft), []
    for row, cells in enumerate(grid):
        lines = max(ems(c.text) * style.points / widths[c.col] + c.text.count("\n") for c in cells)
        flags = element("cantSplit") * (not style.splits_rows and lines < MOST_UNSPLIT_LINES)
        flags += element("tblHeader") * (style.repeats_header and row < header_rows(draft))
        content = element("trPr", flags)
        for cell in dict.fromkeys(cells):
            # A bookmark in a repeated header lands on its last copy, so the body has some too.
            # Any cell of the last row may be the one that runs on to another page.
            place = 2 * (row * len(cells) + cell.col)
            before = bookmark(number, place) * (row in (0, header_rows(draft)))
            after = bookmark(number, place + 1) * (cell.row + cell.row_span == len(grid))
            text = cell_content(draft, style, cell, before, after) if row == cell.row else "<w:p/>"
            content += element("tc", cell_properties(draft, style, cell, row) + text)
        rows.append(element("tr", content))
    paddings = (style.top_padding, style.side_padding) * 2
    margins = (
        element(edge, w=twips(padding), type="dxa")
        for edge, padding in zip(("top", "left", "bottom", "right"), paddings, strict=True)
    )
    properties = element("tblW", w=twips(sum(widths)), type="dxa")
    properties += element("tblLayout", type="fixed") + element("tblCellMar", "".join(margins))
    columns = "".join(element("gridCol", w=twips(width)) for width in widths)
    content = element("tblPr", properties) + element("tblGrid", columns) + "".join(rows)
    return f"<w:tbl {nsdecls('w')}>{content}</w:tbl>"


def start_document(writer: Writer) -> tuple[Document, float]:
    """Set up pages and fonts, and give the width of the text in points."""
    dice, document = writer.dice, docx.Document()
    section, margin = document.sections[0], dice.pick(42, 56, 72, 72, 85)
    width, height = dice.pick((595, 842), (595, 842), (595, 842), (612, 792), (842, 595))
    section.page_width, section.page_height = Pt(width), Pt(height)
    section.left_margin = section.right_margin = Pt(margin)
    section.top_margin = section.bottom_margin = Pt(dice.pick(56, 72, 72))
    normal, font = document.styles["Normal"], dice.pick(*office.LATIN_FONTS)
    normal.font.name, normal.font.size = font, Pt(dice.pick(10, 11, 12))
    normal.paragraph_format.space_after = Pt(dice.pick(0, 6, 8))
    namespace = "{" + normal.element.nsmap["w"] + "}"
    normal.element.rPr.rFonts.set(namespace + "eastAsia", dice.pick(*office.CHINESE_FONTS))
    locale = f'<w:lang {nsdecls("w")} w:val="{LOCALES[writer.language]}" w:eastAsia="zh-CN"/>'
    normal.element.rPr.append(parse_xml(locale))
    if dice.chance(0.6):
        date = dice.pick("", "\t\t" + writer.any("dates"))
        section.header.paragraphs[0].text = writer.phrase(4, 2) + date
    if dice.chance(0.8):
        footer = section.footer.paragraphs[0]
        footer.text = dice.pick("", "\t", "\t\t", writer.phrase(3) + "\t\t")
        field = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE">{run_xml("1", "")}</w:fldSimple>'
        footer._p.append(parse_xml(field))
    return document, width - 2 * margin


def add_prose(document: Document, writer: Writer) -> None:
    dice = writer.dice
    if dice.chance(0.6):
        document.add_heading(
            writer.spell(dice.pick("", "#.# ")) + writer.phrase(6), dice.pick(1, 2)
        )
    for _ in range(dice.randint(0, 3)):
        document.add_paragraph(writer.prose(5))
    if dice.chance(0.3):
        style = dice.pick("List Bullet", "List Number")
        for _ in range(dice.randint(2, 5)):
            document.add_paragraph(writer.phrase(20, 3), style)


def compose(dice: Dice, kinds: dict[str, int] = KINDS) -> Manuscript:
    writer = Writer(dice, dice.pick("en", "en", "ru", "zh"))
    document, width = start_document(writer)
    is_mixed = len(kinds) > 1
    looks = office.OTHER_LOOKS if is_mixed and dice.chance(0.15) else office.TEXT_LOOKS
    usual = office.choose_style(dice, looks)
    drafts: list[Draft] = []
    for number in range(dice.randint(3, 6) if is_mixed else dice.pick(2, 2, 3)):
        kind = dice.weighted(kinds)
        style = usual if dice.chance(0.7) else office.choose_style(dice, looks)
        rows = dice.randint(4, 16) if kind in ("long_text", "register") else dice.count(5, 50)
        draft, style = office.invent_table(writer, kind, width, rows, style)
        if number and dice.chance(0.25):
            # Nothing but a page break parts this table from the one before it.
            document.add_paragraph().paragraph_format.page_break_before = True
        else:
            add_prose(document, writer)
            caption = f"{writer.any('captions')} {writer.phrase(8, 2)}"
            lead = document.add_paragraph(dice.pick(caption, caption, writer.sentence()))
            lead.paragraph_format.keep_with_next = True
        table = table_xml(draft, style, column_widths(dice, draft, style, width), number)
        document.element.body.sectPr.addprevious(parse_xml(table))
        drafts.append(draft)
    add_prose(document, writer)
    document.add_paragraph(writer.sentence())
    document.save(source := BytesIO())
    return Manuscript(source.getvalue(), drafts)


def compose_long_text(dice: Dice) -> Manuscript:
    return compose(dice, {"long_text": 1})


def is_tagged(source: Path) -> bool:
    """Chosen by the name, with dice of its own, so that the choice changes no layout."""
    return Dice(f"tags of {source.stem}").chance(TAGGED_SHARE)


def export_filter(has_tags: bool) -> str:
    options = {"ExportBookmarksToPDFDestination": True, "UseTaggedPDF": has_tags}
    typed = {name: {"type": "boolean", "value": str(on).lower()} for name, on in options.items()}
    return f"pdf:writer_pdf_Export:{json.dumps(typed)}"


def print_files(sources: list[Path]) -> None:
    folder = sources[0].parent
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    for has_tags in (False, True):
        names = [path.name for path in sources if is_tagged(path) == has_tags]
        command = ["soffice", profile, "--headless", "--convert-to", export_filter(has_tags)]
        for start in range(0, len(names), 200):  # soffice ignores arguments past about 250
            batch = names[start : start + 200]
            timeout = TIMEOUT * (len(batch) + 3)
            subprocess.run(
                command + batch, cwd=folder, check=True, capture_output=True, timeout=timeout
            )
