"""Write tables as HTML, with merged cells. A document's text is never taken for markup."""

from collections.abc import Callable, Sequence
from html import escape

from tablemill.engine.style import STRUCK
from tablemill.engine.writers.table import CellRecord, TableRecord

PAGE_START = """<!doctype html>
<meta charset="utf-8">
<title>Tables</title>
<style>
body { font-family: system-ui, sans-serif }
table { border-collapse: collapse; margin-bottom: 2em }
caption { font-weight: bold; padding: .4em }
th, td { border: 1px solid #999; padding: .2em .5em }
th { background: #eee }
</style>
"""


def write_html(tables: Sequence[TableRecord]) -> bytes:
    return (PAGE_START + "".join(map(table_html, tables))).encode()


def table_html(table: TableRecord) -> str:
    """Make a `<table>` element, which needs no style sheet."""
    rows: list[list[str]] = [[] for _ in range(table.n_rows)]
    n_head = table.header_rows
    for cell in table.cells:
        rows[cell.row].append(_cell(cell, "th" if cell.row < table.header_rows else "td"))
        if cell.row < table.header_rows < cell.row + cell.row_span:
            n_head = 0  # a browser would cut this cell off at the end of `<thead>`
    caption = f"<caption>{_text(title)}</caption>\n" if (title := table.title) else ""
    groups = _group("thead", rows[:n_head]) + _group("tbody", rows[n_head:])
    return f"<table>\n{caption}{groups}</table>\n"


def _group(tag: str, rows: Sequence[Sequence[str]]) -> str:
    lines = "".join(f"<tr>{''.join(row)}</tr>\n" for row in rows)
    return f"<{tag}>\n{lines}</{tag}>\n" if rows else ""


def _cell(cell: CellRecord, tag: str) -> str:
    merge = f' rowspan="{cell.row_span}"' if cell.row_span > 1 else ""
    merge += f' colspan="{cell.col_span}"' if cell.col_span > 1 else ""
    return f'<{tag}{merge} style="text-align:{cell.align}">{marked_text(cell, _text)}</{tag}>'


def marked_text(cell: CellRecord, escaped: Callable[[str], str]) -> str:
    """Escape a cell's text, and tag the parts that are struck out."""
    if not (cell.run_styles or cell.style & STRUCK):
        return escaped(cell.text)
    return "".join(
        f"<s>{escaped(text)}</s>" if style & STRUCK else escaped(text)
        for text, style in cell.runs()
    )


def _text(text: str) -> str:
    return text and escape(text).replace("\n", "<br>")
