import json
import subprocess
import sys

import docx
import pytest

from tests.jobs.pdfs import SAMPLE, make_pdf
from tests.jobs.sites import tablemill


@pytest.fixture
def pdf(tmp_path):
    return make_pdf(tmp_path / "report.pdf", "apple", n_pages=2)


def last_rows(path):
    return [[cell.text for cell in table.rows[-1].cells] for table in docx.Document(path).tables]


def test_the_default_output_lies_beside_the_source_and_nothing_else_does(pdf, tmp_path):
    result = tablemill("convert", pdf, "-v")
    assert result.stdout == f"2 tables on 2 pages: {tmp_path}/report_tables.docx\n"
    assert "Table 2, page 2: 3 rows, 2 columns" in result.stderr
    assert last_rows(tmp_path / "report_tables.docx") == [["apple", "1"], ["apple", "2"]]
    assert {path.name for path in tmp_path.iterdir()} == {"report.pdf", "report_tables.docx"}


def test_a_folder_from_convert_equals_the_one_from_run(sample, tmp_path):
    tablemill("convert", SAMPLE / "tender_property.pdf", "--dir", "-o", tmp_path)
    for name in ("tables.json", "tables/table_001.docx", "tables/table_002.docx"):
        assert (tmp_path / name).read_bytes() == sample.outputs()[f"tender_property.pdf/{name}"]


def test_the_page_flags_set_the_word_page(pdf, tmp_path):
    flags = "--page-width", 30, "--page-height", 40, "--margin", 1
    tablemill("convert", pdf, "-o", tmp_path / "new" / "a.docx", *flags)
    section = docx.Document(tmp_path / "new" / "a.docx").sections[0]
    sizes = section.page_width, section.page_height, section.left_margin
    assert [round(size.cm, 1) for size in sizes] == [30, 40, 1]


def test_our_own_output_is_replaced_and_an_edited_one_only_by_force(pdf, tmp_path):
    output = tmp_path / "report_tables.docx"
    tablemill("convert", pdf)
    tablemill("convert", make_pdf(pdf, "bean"))
    assert last_rows(output) == [["bean", "1"]]
    output.write_text("my edit")
    refused = tablemill("convert", pdf)
    assert (refused.exit_code, output.read_text()) == (1, "my edit")
    assert "--force" in refused.stderr
    tablemill("convert", pdf, "--force")
    assert last_rows(output) == [["bean", "1"]]


def test_the_source_is_never_overwritten(pdf):
    result = tablemill("convert", pdf, "-o", pdf, "--force")
    assert (result.exit_code, pdf.read_bytes()[:5]) == (1, b"%PDF-")


def test_a_bad_file_gets_one_line_with_its_name_cause_and_remedy(tmp_path):
    (tmp_path / "a.pdf").write_text("<html>")
    result = tablemill("convert", tmp_path / "a.pdf")
    assert result.exit_code == 3
    assert result.stderr.startswith(f"Error: {tmp_path}/a.pdf: the file is not a PDF; save it")


def test_the_other_module_name_runs_the_same_command(pdf, tmp_path):
    command = [sys.executable, "-m", "pdf_table_to_docx", pdf.name, "--directory"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert json.loads((tmp_path / "report_tables/tables.json").read_bytes())["total_tables"] == 2
