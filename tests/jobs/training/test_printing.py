import json
import shutil
from io import BytesIO
from pathlib import Path

import docx
import pypdfium2
import pytest
from click.testing import CliRunner

from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.draft import Column, Draft, DraftCell
from tablemill.jobs.training.printing import browser, latex, tabular, truth, word
from tablemill.jobs.training.printing.__main__ import SETS, main


def small_draft() -> Draft:
    draft = Draft("results", [Column("", str, "token")] * 3)
    draft.cells += [DraftCell("Model", 0, 0, 2), DraftCell("Area, m^2", 0, 1, 1, 2)]
    draft.roles.append("header")
    draft.add("header", ["", "A_{min}", "B"])
    draft.add("data", ["one\ntwo", "", "5%"])
    return draft


def test_truth_lists_merged_cells_once_and_empty_cells_too() -> None:
    table = truth.table_truth(small_draft(), [2, 3])
    assert (table["n_rows"], table["n_cols"], table["header_rows"]) == (3, 3, 2)
    texts = [cell["text"] for cell in table["cells"]]
    assert texts == ["Model", "Area, m2", "Amin", "B", "one\ntwo", "", "5%"]


def test_a_draft_with_an_empty_row_is_not_printed() -> None:
    draft = small_draft()
    assert truth.is_printable(draft)
    draft.add("data", [" "])
    assert not truth.is_printable(draft)


def test_a_pdf_that_lacks_a_tables_destinations_is_refused(tmp_path: Path) -> None:
    with pypdfium2.PdfDocument.new() as pdf:
        pdf.new_page(100, 100)
        pdf.save(tmp_path / "blank.pdf")
    with pytest.raises(ValueError, match=r"blank\.pdf"):
        truth.document_truth([small_draft()], tmp_path / "blank.pdf")


def test_latex_escapes_what_it_would_read_as_commands() -> None:
    assert tabular.escape("[5%] ±×x^a") == r"{[}5\%{]} $\pm${}$\times$x\textsuperscript{a}"


@pytest.mark.parametrize("seed", range(8))
def test_a_tabular_keeps_the_spans_in_any_style(seed: int) -> None:
    dice, draft = Dice(seed), small_draft()
    markup = tabular.tabular(dice, draft, tabular.choose_style(dice, draft, 40, is_journal=False))
    assert r"\multicolumn{2}" in markup
    assert [line.count("&") for line in markup.split("\n")[1:-1]] == [1, 2, 2]


@pytest.mark.parametrize("kind", SETS)
def test_a_seed_gives_the_same_tables_and_their_cells_never_overlap(kind: str) -> None:
    first, second = (SETS[kind].compose(Dice(1)).drafts for _ in range(2))
    assert [draft.cells for draft in first] == [draft.cells for draft in second]
    for draft in first:
        cells = truth.table_truth(draft, [1])["cells"]
        area = sum(cell["row_span"] * cell["col_span"] for cell in cells)
        assert area == len(draft.roles) * len(draft.columns)


def test_every_table_has_a_destination() -> None:
    for source, drafts in (latex.compose(Dice(2)), browser.compose(Dice(2))):
        found = {int(number) for number in truth.DESTINATION.findall(source.decode())}
        assert found == set(range(len(drafts)))


def test_the_docx_says_what_the_truth_says() -> None:
    source, drafts = word.compose(Dice(3))
    for table, draft in zip(docx.Document(BytesIO(source)).tables, drafts, strict=True):
        written = [[cell.text.replace("\t", " ") for cell in row.cells] for row in table.rows]
        for cell in truth.table_truth(draft, [1])["cells"]:
            assert truth.plain(written[cell["row"]][cell["col"]]) == cell["text"]


def test_a_missing_program_is_named(tmp_path: Path) -> None:
    result = CliRunner().invoke(main, ["latex", "-o", str(tmp_path)], env={"PATH": str(tmp_path)})
    assert result.exit_code == 1
    assert "pdflatex" in result.output


@pytest.mark.system
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_prints_each_cell_on_its_tables_pages(tmp_path: Path) -> None:
    result = CliRunner().invoke(main, ["long_text", "-o", str(tmp_path), "--documents", "3"])
    assert result.exit_code == 0, result.output
    lengths = []
    for path in tmp_path.glob("*.pdf"):
        with pypdfium2.PdfDocument(path) as pdf:
            pages = ["".join(page.get_textpage().get_text_range().split()) for page in pdf]
            assert bool(pypdfium2.raw.FPDFCatalog_IsTagged(pdf)) == word.is_tagged(path)
        for table in json.loads(path.with_suffix(".json").read_text("utf-8"))["tables"]:
            text = "".join(pages[number - 1] for number in table["pages"])
            # Only short words, since a long one may break at the foot of a page.
            words = {word for cell in table["cells"] for word in cell["text"].split()}
            assert not [word for word in words if len(word) < 6 and word not in text]
            lengths.append(len(table["pages"]))
    assert max(lengths) > 1
