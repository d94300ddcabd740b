"""A table as HTML, with its merged cells. A document's text is never taken for markup."""

from collections.abc import Sequence
from html import escape

from tablemill.engine.writers.table import Cell, Table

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


def write_html(tables: Sequence[Table]) -> bytes:
    return (PAGE_START + "".join(map(table_html, tables))).encode()


def table_html(table: Table) -> str:
    """A `<table>` element, which needs no style sheet."""
    rows: list[list[str]] = [[] for _ in range(table.n_rows)]
    for cell in table.cells:
        rows[cell.row].append(_cell(cell, "th" if cell.row < table.header_rows else "td"))
    n_head = _n_head_rows(table)
    caption = f"<caption>{_text(table.caption)}</caption>\n" if table.caption else ""
    groups = _group("thead", rows[:n_head]) + _group("tbody", rows[n_head:])
    return f"<table>\n{caption}{groups}</table>\n"


def _n_head_rows(table: Table) -> int:
    """A browser cuts a merged cell off at the end of `<thead>`, so then there is none."""
    is_crossed = any(c.row < table.header_rows < c.row + c.row_span for c in table.cells)
    return 0 if is_crossed else table.header_rows


def _group(tag: str, rows: Sequence[Sequence[str]]) -> str:
    lines = "".join(f"<tr>{''.join(row)}</tr>\n" for row in rows)
    return f"<{tag}>\n{lines}</{tag}>\n" if rows else ""


def _cell(cell: Cell, tag: str) -> str:
    spans = {"rowspan": cell.row_span, "colspan": cell.col_span}
    merge = "".join(f' {name}="{span}"' for name, span in spans.items() if span > 1)
    return f'<{tag}{merge} style="text-align:{cell.align}">{_text(cell.text)}</{tag}>'


def _text(text: str) -> str:
    return escape(text).replace("\n", "<br>")
