from tablemill.engine.writers.html import table_html
from tablemill.engine.writers.table import CellRecord, TableRecord


def html_of(*cells, caption=None):
    look = (0, None, None, -1, 0, "left", "top", 0)
    table = TableRecord(
        number=1,
        pages=[1],
        n_rows=2,
        widths=[50, 50],
        header_rows=1,
        caption=caption,
        cells=[CellRecord(*cell, *look) for cell in cells],
    )
    return table_html(table).replace(' style="text-align:left"', "").replace("\n", "")


def test_merges_and_breaks_are_kept_and_text_is_never_markup():
    cells = (0, 0, 1, 2, "<script>"), (1, 0, 1, 1, "a\nb"), (1, 1, 1, 1, "&lt;")
    assert html_of(*cells, caption="<b>") == (
        '<table><caption>&lt;b&gt;</caption><thead><tr><th colspan="2">&lt;script&gt;</th></tr>'
        "</thead><tbody><tr><td>a<br>b</td><td>&amp;lt;</td></tr></tbody></table>"
    )


def test_a_cell_merged_from_the_header_into_the_body_stays_whole():
    assert html_of((0, 0, 2, 1, "a"), (0, 1, 1, 1, "b"), (1, 1, 1, 1, "c")) == (
        '<table><tbody><tr><th rowspan="2">a</th><th>b</th></tr><tr><td>c</td></tr></tbody></table>'
    )
