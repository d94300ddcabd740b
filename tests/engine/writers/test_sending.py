"""What a sender would otherwise mend by hand, in Word and in Excel."""

import json
from decimal import Decimal
from io import BytesIO

import openpyxl

from tablemill.engine.style import STRUCK, UNDERLINED
from tablemill.engine.writers.csv import write_csv
from tablemill.engine.writers.html import table_html
from tablemill.engine.writers.jsonl import write_jsonl
from tablemill.engine.writers.markdown import table_markdown
from tablemill.engine.writers.table import CellValue
from tablemill.engine.writers.xlsx import write_xlsx
from tests.engine.writers.reading import written
from tests.engine.writers.samples import cell, plain_table, points, table

PLAIN = points(10)
REVISED = {"run_lengths": [3, 3], "run_styles": [PLAIN | STRUCK, PLAIN | UNDERLINED]}


def paragraph_of(one):
    return written(table([one])).tables[0].cell(0, 0).paragraphs[0]


def sheet_of(record):
    return openpyxl.load_workbook(BytesIO(write_xlsx([record])), rich_text=True).active


def test_an_indent_is_kept_but_leaves_room_for_the_text():
    assert paragraph_of(cell(0, 0, indent=12)).paragraph_format.left_indent.pt == 12
    assert paragraph_of(cell(0, 0, indent=70)).paragraph_format.left_indent.pt == 40
    assert sheet_of(table([cell(0, 0, indent=12)]))["A1"].alignment.indent == 2


def test_struck_text_is_struck_in_every_format_that_can_show_it():
    revised = cell(0, 0, "old 90", **REVISED)
    expected = [("old", True, False), (" 90", False, True)]
    runs = paragraph_of(revised).runs
    assert [(run.text, bool(run.font.strike), bool(run.underline)) for run in runs] == expected
    runs = sheet_of(table([revised]))["A1"].value
    assert [(run.text, bool(run.font.strike), bool(run.font.u)) for run in runs] == expected
    assert "<s>old</s> 90" in table_html(table([revised]))
    assert "<s>old</s> 90" in table_markdown(table([revised]))


def test_struck_text_is_marked_in_the_formats_that_have_no_styles():
    two_styles = {"run_lengths": [1, 2, 3], "run_styles": [STRUCK, PLAIN | STRUCK, PLAIN]}
    prices = table([cell(0, 0, "120 90", **two_styles), cell(0, 1, "5")])
    assert write_csv([prices]).decode("utf-8-sig") == "~~120~~ 90,5\n"
    cells = json.loads(write_jsonl([prices], "a.pdf"))["cells"]
    assert [each.get("is_struck") for each in cells] == [True, None]


def test_a_long_table_is_one_line_of_json_with_every_cell():
    texts = [f"{row}\u2028" for row in range(2500)]
    long = table([cell(row, 0, text) for row, text in enumerate(texts)])
    [line] = write_jsonl([long], "a.pdf").decode().splitlines()
    assert [each["text"] for each in json.loads(line)["cells"]] == texts


def test_a_partly_struck_number_stays_a_number_and_is_struck():
    price = cell(0, 0, "120.50", reading=CellValue(Decimal("120.5")), **REVISED)
    found = sheet_of(table([price]))["A1"]
    assert (found.value, found.font.strike) == (120.5, True)


def test_each_script_has_a_run_in_its_language_and_font():
    paragraph = paragraph_of(cell(0, 0, "1. Насос Wilo, 水泵“甲”☑"))
    found = [
        (run.text, run._r.xpath("w:rPr/w:lang/@* | w:rPr/w:rFonts/@*[1]")) for run in paragraph.runs
    ]
    assert found == [
        ("1. Насос ", ["ru-RU"]),
        ("Wilo, ", []),
        ("水泵“甲”", ["eastAsia", "zh-CN"]),
        ("☑", ["Segoe UI Symbol"]),
    ]
    assert paragraph.style.element.xpath("w:rPr/w:lang/@w:val") == ["en-US"]


def test_notes_follow_their_table():
    noted = plain_table(2, 2, notes=["=1 Net of <tax>", "Source: ledger"])
    _, *after, _ = written(noted).iter_inner_content()
    assert [(each.text, each.style.name) for each in after] == [
        (note, "Table Note") for note in noted.notes
    ]
    below = sheet_of(noted)["A"][2:]
    assert [each.value for each in below] == [None, *noted.notes]
    assert below[1].data_type == "s"


def test_a_table_that_word_needs_in_slices_has_its_notes_once():
    *before, note, _ = written(plain_table(1, 70, notes=["Net"])).paragraphs
    assert [note.text, *(each.text for each in before if each.text)] == ["Net"]


def test_a_long_merged_note_gets_a_row_that_shows_all_of_it():
    cells = [cell(0, 0, "Short", col_span=2), cell(1, 0, "word " * 40, col_span=2)]
    rows = sheet_of(table(cells)).row_dimensions
    assert rows[1].height is None
    assert rows[2].height > 6 * 13
