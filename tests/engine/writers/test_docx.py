import io
import subprocess
import zipfile

import pypdfium2
import pytest

from tablemill.engine.writers.docx import write_docx
from tablemill.engine.writers.layout import PageLayout
from tests.engine.writers.reading import (
    A4_LANDSCAPE_TEXT_WIDTH,
    A4_TEXT_WIDTH,
    audit_errors,
    cells_of,
    column_twips,
    written,
)
from tests.engine.writers.samples import cell, plain_table, random_table, scoring_table, table


@pytest.mark.parametrize("seed", range(40))
def test_a_random_tiling_reads_back_to_the_same_cells_within_the_margins(seed):
    source = random_table(seed)
    document = written(source)
    page = document.sections[0]
    assert cells_of(document.tables[0]) == [each[:5] for each in source.cells]
    room = page.page_width.twips - page.left_margin.twips - page.right_margin.twips
    assert sum(column_twips(document.tables[0])) <= room


def test_merges_and_turned_text_that_cross_batches_give_the_same_file(monkeypatch):
    tables = [scoring_table(), *map(random_table, range(20))]
    whole = write_docx(tables, PageLayout())
    monkeypatch.setattr("tablemill.engine.writers.docx.grid.BATCH_CELLS", 2)
    assert write_docx(tables, PageLayout()) == whole


def test_a_file_with_every_feature_is_valid(tmp_path):
    tables = [scoring_table(), plain_table(2, 64), *map(random_table, range(8))]
    assert audit_errors(tmp_path, *tables) == []


def test_no_tables_make_a_valid_file_that_says_so(tmp_path):
    assert [each.text for each in written().paragraphs] == ["No tables were found."]
    assert audit_errors(tmp_path) == []


def test_a_files_bytes_depend_on_neither_the_clock_nor_earlier_files():
    first = write_docx([scoring_table()], PageLayout())
    write_docx([random_table(1)], PageLayout())
    assert write_docx([scoring_table()], PageLayout()) == first
    with zipfile.ZipFile(io.BytesIO(first)) as archive:
        assert archive.testzip() is None
        assert {member.date_time for member in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}


def test_code_points_that_xml_forbids_become_replacement_characters():
    assert (
        written(table([cell(0, 0, "a\uffff\ufffe")])).tables[0].cell(0, 0).text == "a\ufffd\ufffd"
    )


def test_the_caption_stands_above_its_table_and_stays_with_it():
    caption, grid, _ = written(plain_table(1, 1, caption="R&D <2026>")).iter_inner_content()
    assert (caption.text, caption.style.name) == ("R&D <2026>", "Caption")
    assert caption.paragraph_format.keep_with_next
    assert grid.cell(0, 0).text == "0.0"


def test_a_paragraph_keeps_neighbouring_tables_apart():
    body = written(plain_table(1, 1), plain_table(1, 1)).element.body
    assert [child.tag.split("}")[1] for child in body] == ["tbl", "p", "tbl", "p", "sectPr"]


def test_header_rows_repeat_and_no_row_has_a_fixed_height():
    rows = written(plain_table(3, 1, header_rows=2)).tables[0].rows
    assert [len(row._tr.xpath("w:trPr/w:tblHeader")) for row in rows] == [1, 1, 0]
    assert [row.height for row in rows] == [None] * 3


def test_the_page_follows_the_layout():
    page = written(width=15, height=20, margin=1).sections[0]
    lengths = page.page_width, page.page_height, page.left_margin, page.bottom_margin
    assert [round(length.cm, 2) for length in lengths] == [15, 20, 1, 1]


def test_a_table_that_fits_keeps_its_widths():
    assert column_twips(written(scoring_table()).tables[0]) == [1200, 4000, 2400, 800]


def test_a_slightly_wide_table_is_narrowed_on_an_upright_page():
    document = written(plain_table(1, 2, widths=[260, 260]))
    assert document.sections[0].orientation.name == "PORTRAIT"
    assert column_twips(document.tables[0]) == [A4_TEXT_WIDTH / 2] * 2


def test_only_wide_tables_turn_their_section_to_landscape():
    narrow, wide = plain_table(1, 2), plain_table(1, 8)
    sections = written(narrow, wide, wide, narrow).sections
    assert [each.orientation.name for each in sections] == ["PORTRAIT", "LANDSCAPE", "PORTRAIT"]
    assert [round(each.page_width.cm, 1) for each in sections] == [21, 29.7, 21]


@pytest.mark.parametrize(("width", "size"), [(400, 10), (500, 7), (5000, 5)])
def test_text_shrinks_with_a_much_too_wide_table_but_stays_readable(width, size):
    grid = written(plain_table(1, 2, column_width=width)).tables[0]
    assert sum(column_twips(grid)) == A4_LANDSCAPE_TEXT_WIDTH
    assert grid.cell(0, 0).paragraphs[0].style.font.size.pt == size


@pytest.mark.parametrize(("n_cols", "slices"), [(63, [63]), (64, [32, 32]), (127, [42, 42, 43])])
def test_over_63_columns_are_split_evenly(n_cols, slices):
    tables = written(plain_table(1, n_cols)).tables
    assert [len(each.columns) for each in tables] == slices
    texts = [each.text for grid in tables for each in grid.rows[0].cells]
    assert texts == [f"0.{col}" for col in range(n_cols)]


def test_a_merge_across_a_split_keeps_its_text_once():
    source = table([cell(0, 0, "all", row_span=2, col_span=69), cell(0, 69, "z", row_span=2)])
    left, right = map(cells_of, written(source).tables)
    assert left == [(0, 0, 2, 35, "all")]
    assert right == [(0, 0, 2, 34, ""), (0, 34, 2, 1, "z")]


@pytest.mark.system
def test_libreoffice_prints_repeated_headers_and_turned_pages(tmp_path):
    path = tmp_path / "tables.docx"
    tables = [scoring_table(), plain_table(60, 2, header_rows=1), plain_table(2, 8)]
    path.write_bytes(write_docx(tables, PageLayout()))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", path.name]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    with pypdfium2.PdfDocument(path.with_suffix(".pdf")) as pdf:
        assert [page.get_width() > page.get_height() for page in pdf] == [False, False, True]
        first, second, _ = (page.get_textpage().get_text_range() for page in pdf)
    assert "Late & <incomplete>" in first
    assert second.split()[:2] + second.split()[-2:] == ["0.0", "0.1", "59.0", "59.1"]
