"""Write tables in GitHub's Markdown, which has one header row and no merges."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from tablemill.engine.writers.html import marked_text
from tablemill.engine.writers.table import TableRecord

MARKS = r"\\`*_\[\]|~$"
MARKUP = re.compile(f"[{MARKS}]")
NEEDS_ESCAPES = re.compile(rf"[&<>\n{MARKS}]")
RULES = {"left": "---", "center": ":-:", "right": "--:"}


def write_markdown(tables: Sequence[TableRecord]) -> bytes:
    return "\n".join(map(table_markdown, tables)).encode()


def table_markdown(table: TableRecord) -> str:
    """Each column is aligned as its last text is."""
    texts, rules = table.blank_rows(""), [RULES["left"]] * table.n_cols
    for cell in table.cells:
        texts[cell.row][cell.col] = marked_text(cell, _text)
        if cell.text and cell.col_span == 1:
            rules[cell.col] = RULES[cell.align]
    rows = list(map(_row, texts))
    head = rows.pop(0) if table.header_rows else _row([""] * table.n_cols)
    caption = f"**{_text(title.strip())}**\n\n" if (title := table.title) else ""
    return caption + head + _row(rules) + "".join(rows)


def _row(texts: Iterable[str]) -> str:
    return f"| {' | '.join(texts)} |\n"


def _text(text: str) -> str:
    if not NEEDS_ESCAPES.search(text):
        return text
    return MARKUP.sub(r"\\\g<0>", escape(text, quote=False)).replace("\n", "<br>")
