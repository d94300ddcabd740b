from docx.oxml.ns import qn

from tablemill.engine import style
from tablemill.engine.style import ALL_SIDES, BOLD, ITALIC, LOWERED, RAISED, WHITE
from tests.engine.writers.reading import written
from tests.engine.writers.samples import cell, points, scoring_table, table


def written_cell(text="x", **changes):
    return written(table([cell(0, 0, text, **changes)])).tables[0].cell(0, 0)


def borders_of(word_cell):
    sides = word_cell._tc.xpath("w:tcPr/w:tcBorders/*")
    return {side.tag.split("}")[1]: side.get(qn("w:val")) for side in sides}


def test_size_and_colour_are_a_named_style_and_bold_is_set_where_no_template_toggles_it():
    (paragraph,) = written_cell(style=points(7.5) | BOLD | ITALIC | 0xC00000).paragraphs
    font = paragraph.style.font
    assert paragraph.style.name == "Table Text 7.5 pt C00000"
    assert paragraph.style.base_style.name == "Table Text"
    assert (font.size.pt, font.bold, font.italic, str(font.color.rgb)) == (
        7.5,
        None,
        None,
        "C00000",
    )
    assert [(run.bold, run.italic, run.font.size) for run in paragraph.runs] == [(True, True, None)]


def test_header_cells_have_a_style_of_their_own():
    header = written(scoring_table()).tables[0].cell(0, 1)
    assert header.paragraphs[0].style.base_style.name == "Table Heading"


def test_an_east_asian_font_is_set():
    assert written().styles.element.xpath("w:docDefaults//w:rFonts/@w:eastAsia") == ["SimSun"]


def test_each_line_is_a_paragraph_even_within_a_run():
    styles = [points(10) | BOLD, points(8)]
    mixed = written_cell("ab\ncd\ne", style=styles[0], run_lengths=[4, 3], run_styles=styles)
    runs = [[(run.text, run.bold) for run in each.runs] for each in mixed.paragraphs]
    assert runs == [[("ab", True)], [("c", True), ("d", None)], [("e", None)]]
    assert mixed.paragraphs[2].runs[0].font.size.pt == 8
    assert [each.text for each in written_cell("a\n\nb").paragraphs] == ["a", "", "b"]


def test_raised_and_lowered_runs_are_not_made_small_twice():
    styles = [points(10), points(6) | RAISED, points(6) | LOWERED]
    runs = written_cell("a†b", run_lengths=[1, 1, 1], run_styles=styles).paragraphs[0].runs
    assert (runs[1].font.superscript, runs[2].font.subscript) == (True, True)
    assert [run.font.size for run in runs] == [None] * 3


def test_an_empty_cell_takes_the_size_of_the_tables_text():
    grid = written(table([cell(0, 0, style=points(7) | BOLD), cell(0, 1, "")])).tables[0]
    assert grid.cell(0, 1).paragraphs[0].style.name == "Table Text 7 pt"


def test_alignment_and_shading_follow_the_source():
    shaded = written_cell(align="right", valign="bottom", fill=0x00EEFF)
    assert shaded.paragraphs[0].alignment.name == "RIGHT"
    assert shaded.vertical_alignment.name == "BOTTOM"
    assert shaded._tc.xpath("w:tcPr/w:shd/@w:fill") == ["00EEFF"]


def test_white_text_stays_white_only_on_shading():
    white = points(10) | WHITE
    assert str(written_cell(style=white, fill=0).paragraphs[0].style.font.color.rgb) == "FFFFFF"
    assert written_cell(style=white).paragraphs[0].style.font.color.rgb is None


def test_turned_text_gets_a_row_tall_enough_to_hold_it():
    cells = [cell(0, 0, "分项服务方案", angle=90), cell(1, 0, "合计", angle=270)]
    grid = written(table(cells)).tables[0]
    assert grid._tbl.xpath(".//w:textDirection/@w:val") == ["tbRl", "btLr"]
    assert [row.height.pt for row in grid.rows] == [70, 30]
    assert {row.height_rule.name for row in grid.rows} == {"AT_LEAST"}


def test_a_ruled_table_states_borders_only_where_a_cell_differs():
    drawn = [ALL_SIDES, ALL_SIDES, style.TOP | style.FALLING_DIAGONAL]
    grid = written(table([cell(0, col, borders=each) for col, each in enumerate(drawn)])).tables[0]
    assert grid.style.name == "Table Grid"
    assert borders_of(grid.cell(0, 0)) == {}
    undrawn = dict.fromkeys(["left", "bottom", "right"], "nil")
    assert borders_of(grid.cell(0, 2)) == {"top": "single", "tl2br": "single", **undrawn}


def test_an_unruled_table_states_only_the_drawn_borders():
    grid = written(table([cell(0, 0, borders=style.BOTTOM | style.RISING_DIAGONAL)])).tables[0]
    assert grid.style.name == "Table Plain"
    assert borders_of(grid.cell(0, 0)) == {"bottom": "single", "tr2bl": "single"}
