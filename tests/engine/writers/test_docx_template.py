import io
import os

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Cm, Pt
from PIL import Image

from tablemill.engine.writers.docx import load_template
from tablemill.engine.writers.layout import PageLayout
from tests.engine.writers.reading import audit_errors, column_twips, written
from tests.engine.writers.samples import cell, plain_table, scoring_table, table


@pytest.fixture
def house():
    document = docx.Document()
    page = document.sections[0]
    page.left_margin = page.right_margin = Cm(5)
    page.header.paragraphs[0].text = "Harbour Works"
    page.footer.paragraphs[0].text = "Draft"
    document.add_paragraph("Dear reader")
    return document


def saved(document, folder):
    document.save(folder / "house.docx")
    return folder / "house.docx"


def test_a_template_supplies_the_page_headers_and_footers(house, tmp_path):
    template = saved(house, tmp_path)
    tables = [plain_table(1, 2, column_width=175), plain_table(1, 8)]
    document = written(*tables, template=template)
    assert [each.header.paragraphs[0].text for each in document.sections] == ["Harbour Works"] * 2
    assert [each.footer.paragraphs[0].text for each in document.sections] == ["Draft"] * 2
    assert column_twips(document.tables[0]) == [3285, 3285]
    assert audit_errors(tmp_path, *tables, template=template) == []


def test_a_templates_text_pictures_and_comments_are_left_behind(house, tmp_path):
    picture = io.BytesIO()
    Image.new("RGB", (2, 2)).save(picture, "PNG")
    house.add_picture(picture)
    house.add_comment(house.paragraphs[0].runs, "Not for clients")
    document = written(plain_table(1, 1), template=saved(house, tmp_path))
    assert [each.text for each in document.paragraphs] == [""]
    names = [part.partname for part in document.part.package.parts]
    assert [name for name in names if "media" in name or "comments" in name] == []


def test_a_dotx_template_gives_an_ordinary_document(house, tmp_path):
    house.part._content_type = house.part.content_type.replace("document.main", "template.main")
    house.save(tmp_path / "house.dotx")
    document = written(plain_table(1, 1), template=tmp_path / "house.dotx")
    assert document.sections[0].header.paragraphs[0].text == "Harbour Works"


def test_a_template_without_any_style_gets_ours(house, tmp_path):
    house.styles.element[:] = []
    document = written(plain_table(1, 1), template=saved(house, tmp_path))
    assert document.tables[0].style.name == "Table Grid"


def test_only_the_first_section_has_the_title_page(house, tmp_path):
    house.sections[0].different_first_page_header_footer = True
    document = written(plain_table(1, 1), plain_table(1, 8), template=saved(house, tmp_path))
    assert [each.different_first_page_header_footer for each in document.sections] == [True, False]


def test_a_templates_text_size_replaces_the_sources(house, tmp_path):
    house.styles.add_style("Table Text", WD_STYLE_TYPE.PARAGRAPH).font.size = Pt(8)
    document = written(plain_table(1, 1), template=saved(house, tmp_path))
    style = document.tables[0].cell(0, 0).paragraphs[0].style
    assert (style.name, style.font.size.pt) == ("Table Text", 8)


@pytest.mark.parametrize(
    ("column_width", "twips", "style"),
    [(40, 1600, "Table Text"), (150, 3285, "Table Text 10.5 pt")],
)
def test_columns_widen_for_a_templates_larger_text_or_else_the_text_stays_small(
    house, tmp_path, column_width, twips, style
):
    house.styles.add_style("Table Text", WD_STYLE_TYPE.PARAGRAPH).font.size = Pt(20)
    source = plain_table(1, 2, column_width=column_width)
    [fitted] = written(source, template=saved(house, tmp_path)).tables
    assert column_twips(fitted) == [twips] * 2
    assert fitted.cell(0, 0).paragraphs[0].style.name == style


@pytest.mark.parametrize(
    ("text", "twips"),
    [("Amounts", 1340), ("1 200,5", 1340), ("a b c d e", 600), ("评审因素分值", 600)],
)
def test_a_column_takes_room_for_a_word_or_figure_from_the_others(house, tmp_path, text, twips):
    house.styles.add_style("Table Text", WD_STYLE_TYPE.PARAGRAPH).font.size = Pt(12)
    source = table([cell(0, 0, "Fuel"), cell(0, 1, text)])._replace(widths=[298.5, 30])
    [fitted] = written(source, template=saved(house, tmp_path)).tables
    assert column_twips(fitted) == [6570 - twips, twips]


def test_the_columns_under_a_merged_heading_keep_room_for_its_words(house, tmp_path):
    cells = [cell(0, 0, "Fuel"), cell(0, 1, "Consolidated", col_span=2)]
    source = table(cells)._replace(widths=[268.5, 30, 30])
    [fitted] = written(source, template=saved(house, tmp_path)).tables
    assert column_twips(fitted) == [4610, 980, 980]


@pytest.mark.parametrize(("text_size", "note_size"), [(8, None), (12, Pt(9))])
def test_a_note_is_no_larger_than_a_templates_text(house, tmp_path, text_size, note_size):
    house.styles.add_style("Table Text", WD_STYLE_TYPE.PARAGRAPH).font.size = Pt(text_size)
    note = written(plain_table(1, 1), template=saved(house, tmp_path)).styles["Table Note"]
    assert (note.base_style.name, note.font.size) == ("Table Text", note_size)


def test_an_indented_cell_takes_no_first_line_indent_from_a_template(house, tmp_path):
    [indented] = written(table([cell(0, 0, indent=12)]), template=saved(house, tmp_path)).tables
    assert indented.cell(0, 0).paragraphs[0].paragraph_format.first_line_indent == 0


def test_only_a_header_takes_the_first_row_look_of_a_templates_table_style():
    tables = written(plain_table(2, 1, header_rows=1), plain_table(2, 1)).tables
    assert [each._tbl.xpath(".//w:tblLook/@w:firstRow") for each in tables] == [["1"], ["0"]]


def test_styles_are_found_by_name_when_word_has_translated_their_ids(house, tmp_path):
    house.styles["Table Grid"].style_id = "a3"
    document = written(plain_table(1, 1), template=saved(house, tmp_path))
    assert document.tables[0].style.style_id == "a3"


def test_a_written_file_can_serve_as_the_template(tmp_path):
    first = written(scoring_table())
    second = written(scoring_table(), template=saved(first, tmp_path))
    assert [each.name for each in second.styles] == [each.name for each in first.styles]


def test_an_edited_template_is_read_again(house, tmp_path):
    template = saved(house, tmp_path)
    os.utime(template, (0, 0))
    written(template=template)
    house.sections[0].footer.paragraphs[0].text = "Final"
    document = written(template=saved(house, tmp_path))
    assert document.sections[0].footer.paragraphs[0].text == "Final"


def test_a_template_that_is_no_word_file_is_named_with_the_remedy(tmp_path):
    (tmp_path / "house.docx").write_text("plain text")
    with pytest.raises(ValueError, match=r"house\.docx is not a readable.*save it as \.docx"):
        load_template(PageLayout(template=tmp_path / "house.docx"))
