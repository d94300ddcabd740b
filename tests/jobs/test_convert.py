import json
import subprocess
import sys

import docx
import pytest

from tablemill import read
from tests.jobs.pdfs import SAMPLE, make_pdf
from tests.jobs.sites import tablemill

pytestmark = pytest.mark.system  # many whole runs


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


def jsonl_of(file, output, *flags):
    result = tablemill("convert", file, "-o", output, *flags)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in output.read_text("utf-8").splitlines()]


def test_only_the_chosen_pages_are_read_each_once_and_under_its_own_number(tmp_path):
    pdf = make_pdf(tmp_path / "a.pdf", "apple", n_pages=6, scanned_pages=1)
    tables = jsonl_of(pdf, tmp_path / "a.jsonl", "--pages", "5,2-3,3")
    assert [(each["pages"], each["cells"][-1]["value"]) for each in tables] == [
        ([page], page) for page in (2, 3, 5)
    ]
    assert [table.pages for table in read(pdf, pages=range(4, 6))] == [[4], [5]]


def test_a_table_is_not_joined_across_a_page_that_was_left_out():
    first, _, last = read(SAMPLE / "tender_property.pdf")[1].pages
    tables = read(SAMPLE / "tender_property.pdf", pages=[first, last])
    assert [table.pages for table in tables[-2:]] == [[first], [last]]


@pytest.mark.parametrize(
    ("pages", "status", "message"),
    [("0", 2, "Count from 1"), ("2-1", 2, "'2-1'"), ("", 2, "''"), ("1,3", 3, "has no page 3")],
)
def test_pages_that_do_not_exist_are_refused(pdf, pages, status, message):
    result = tablemill("convert", pdf, "--pages", pages)
    assert (result.exit_code, message in result.stderr) == (status, True)


def test_a_spreadsheet_has_no_pages_to_choose(tmp_path):
    (tmp_path / "a.csv").write_text("a,b\n1,2\n")
    assert "has no pages" in tablemill("convert", tmp_path / "a.csv", "--pages", "1").stderr


def test_jsonl_has_a_table_a_line_with_its_context_markdown_and_cells(tmp_path):
    pdf = SAMPLE / "annual_report.pdf"
    for line, table in zip(jsonl_of(pdf, tmp_path / "a.jsonl"), read(pdf), strict=True):
        assert (line["path"], line["caption"]) == (pdf.name, table.caption)
        assert (line["section_path"], line["lead_in"]) == (table.section_path, table.lead_in)
        assert line["markdown"] == table.to_markdown()
        assert line["markdown"].startswith(f"**{table.caption}")
        assert [(cell["text"], cell["value"]) for cell in line["cells"]] == [
            (cell.text, cell.value and float(cell.value)) for cell in table.cells
        ]
