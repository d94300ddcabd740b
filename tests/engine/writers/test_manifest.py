import json

from tablemill.engine.writers.manifest import write_tables_json
from tests.engine.writers.samples import plain_table, scoring_table


def entry_for(table, file=None):
    return json.loads(write_tables_json("a.pdf", [table], [file]))["tables"][0]


def test_a_table_is_listed_with_its_file_pages_size_and_first_row():
    assert entry_for(
        scoring_table()._replace(number=4, pages=(23, 24)), "tables/table_004.docx"
    ) == {
        "id": 4,
        "file": "tables/table_004.docx",
        "pages": [23, 24],
        "rows": 4,
        "cols": 4,
        "cross_page": True,
        "preview": ["内容\n部门", "评审因素 Criteria", "", "Points awarded"],
        "section_path": [],
        "lead_in": None,
        "notes": [],
    }


def test_a_table_is_listed_with_the_text_around_it():
    context = {"section_path": ["1 Sales"], "lead_in": "Sales were:", "notes": ["* Unaudited"]}
    assert entry_for(plain_table(1, 1)._replace(**context)).items() >= context.items()


def test_the_preview_stops_at_five_columns():
    assert entry_for(plain_table(2, 9))["preview"] == ["0.0", "0.1", "0.2", "0.3", "0.4"]


def test_a_table_on_one_page_without_a_file_says_so():
    entry = entry_for(plain_table(1, 1))
    assert (entry["cross_page"], entry["file"]) == (False, None)


def test_chinese_is_written_readably():
    text = write_tables_json("招标文件.pdf", [], []).decode()
    assert text == '{\n  "pdf_file": "招标文件.pdf",\n  "total_tables": 0,\n  "tables": []\n}\n'


def test_a_file_name_that_is_not_utf8_survives():
    assert json.loads(write_tables_json("\udcb1.pdf", [], []))["pdf_file"] == "\udcb1.pdf"
