"""Labelling the glyphs of a PDF with the cells of its truth."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from tablemill.jobs.training.corpus import Document, read_corpus
from tablemill.jobs.training.labelling import UNKNOWN_CELL, labelled_pages
from tablemill.jobs.training.labelling.boxes import is_layout
from tablemill.jobs.training.labelling.headers import count_header_rows
from tablemill.jobs.training.labelling.labels import renumber
from tablemill.jobs.training.labelling.letters import Table, read_letters, spell
from tablemill.jobs.training.pages.labelled import NO_CELL, LabelledPage

CASES = {case.name: case for case in read_corpus(Path(__file__).parents[2] / "cases")}
PLAIN = CASES["ruled_plain-1"]


def cell_texts(page: LabelledPage) -> list[str]:
    spelling = np.array(read_letters(page.page).spelling)
    return ["".join(spelling[page.cell_of == i]) for i in range(len(page.cells))]


def true_texts(document: Document) -> list[str]:
    return [text for t in document.tables for c in t["cells"] if (text := spell(c["text"]))]


def label_plain(**changes: Any) -> LabelledPage:
    return next(labelled_pages(PLAIN._replace(tables=[PLAIN.tables[0] | changes])))


def table_of(*rows: list[str]) -> Table:
    places = [(r, c, text) for r, row in enumerate(rows) for c, text in enumerate(row)]
    return {"cells": [{"row": r, "col": c, "text": text} for r, c, text in places]}


@pytest.mark.parametrize(
    "kind",
    ["ruled_plain", "three_line_grouped_header", "side_by_side", "rotated_header", "rotate_90"],
)
def test_each_cell_gets_the_glyphs_of_its_text(kind: str) -> None:
    case = CASES[f"{kind}-1"]
    pages = list(labelled_pages(case))
    assert Counter(text for page in pages for text in cell_texts(page)) == Counter(true_texts(case))
    assert not any(UNKNOWN_CELL in page.cell_of for page in pages)


def test_a_row_that_the_page_cuts_is_labelled_on_both_pages() -> None:
    case = CASES["split_row-1"]
    found = "".join(text for page in labelled_pages(case) for text in cell_texts(page))
    assert not Counter("".join(true_texts(case))) - Counter(found)


@pytest.mark.parametrize(
    ("name", "has_header"), [("repeated_multirow_header-1", True), ("xubiao_no_header-1", False)]
)
def test_a_continuation_has_a_header_only_if_it_repeats_one(name: str, has_header: bool) -> None:
    first, second, *_ = labelled_pages(CASES[name])
    assert first.cells["is_header"].any()
    assert second.cells["is_header"].any() == has_header
    assert second.cells["row"].min() == 0


def test_a_table_without_pages_is_found_by_its_text() -> None:
    assert np.array_equal(label_plain(pages=[]).cell_of, label_plain().cell_of)


def test_an_ignored_table_is_unknown() -> None:
    assert (label_plain(ignore=True).cell_of[label_plain().cell_of >= 0] == UNKNOWN_CELL).all()


def test_a_truth_that_contradicts_the_geometry_is_unknown() -> None:
    cells = [cell | {"row": cell["col"], "col": cell["row"]} for cell in PLAIN.tables[0]["cells"]]
    assert (label_plain(cells=cells).cell_of[label_plain().cell_of >= 0] == UNKNOWN_CELL).all()


def test_a_table_that_cannot_be_found_makes_its_page_unknown() -> None:
    page = label_plain(**table_of(["nowhere", "printed"], ["quite", "absent"]))
    assert NO_CELL not in page.cell_of


def test_boxes_give_the_same_labels_as_text() -> None:
    page = label_plain()
    letters = read_letters(page.page)
    cells = [cell for cell in PLAIN.tables[0]["cells"] if cell["text"]]
    boxed = [cell | {"bbox": letters.box(page.cell_of == i)} for i, cell in enumerate(cells)]
    assert np.array_equal(label_plain(cells=boxed).cell_of, page.cell_of)


def test_a_list_is_layout_but_two_columns_of_words_are_not() -> None:
    assert is_layout(table_of(["(1)", "A note"], ["•", "An item"]))
    assert not is_layout(table_of(["Name", "Title"], ["Ann", "Director"]))


def test_the_header_ends_above_the_figures() -> None:
    assert count_header_rows(table_of(["", "Year"], ["", "2023"], ["Sales", "$ 1,200"])) == 2
    assert (
        count_header_rows(
            table_of(["Key", "Value"], ["A", "red"], ["B", "tall"], ["C", "4"], ["D", "wide"])
        )
        == 1
    )


def test_renumbering_closes_holes_and_keeps_spans() -> None:
    assert renumber([(2, 3), (5, 9), (5, 6), (8, 9)]) == [(0, 1), (1, 2), (1, 1), (2, 1)]
