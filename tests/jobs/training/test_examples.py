"""The answers that the table networks are trained on, for pages whose tables are known."""

import numpy as np
import pytest

from tablemill.engine.pdf.tables.regions import IN_TABLE, SPANS
from tablemill.engine.pdf.tables.structure import IS_HEADER, JOINS_ABOVE, JOINS_RIGHT, OPENS_ROW
from tablemill.jobs.training.labelling import UNKNOWN_CELL
from tablemill.jobs.training.pages import LabelledPage, generate_page
from tablemill.jobs.training.pages.canvas import Canvas, Run
from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.fonts import Font
from tablemill.jobs.training.tables.examples import HEADER_WEIGHT, UNKNOWN, Example, page_examples

# Each cell's row, column and column span, and its printed lines by their number on the page.
CELLS = [
    (0, 1, 2, {0: "Sales in the first quarter"}),
    (1, 0, 1, {1: "Region"}),
    (1, 1, 1, {1: "Orders"}),
    (1, 2, 1, {1: "Returns"}),
    (2, 0, 1, {2: "North and", 3: "uplands"}),
    (2, 1, 1, {2: "1,204"}),
    (2, 2, 1, {2: "31"}),
    (3, 0, 1, {4: "South"}),
    (3, 1, 1, {4: "987"}),
    (3, 2, 1, {4: "12"}),
]
N_LINES, N_COLS, HEADER_ROWS = 5, 3, 2
N_PHRASES = sum(len(lines) for *_, lines in CELLS)


@pytest.fixture(scope="module")
def page() -> LabelledPage:
    canvas, font = Canvas(Dice(0), is_typed=False), Font("Helvetica", 10)
    canvas.write(Run("The regions reported as follows.", 72, 80, font))
    for cell, (row, col, col_span, lines) in enumerate(CELLS):
        canvas.cells.append((0, row, col, 1, col_span, row < HEADER_ROWS))
        for line, text in lines.items():
            canvas.write(Run(text, 72 + 80 * col, 120 + 14 * line, font, cell))
    return canvas.finish(595, 842)


def examples_of(page: LabelledPage) -> tuple[Example | None, list[Example]]:
    return page_examples(page, np.zeros(len(page.cell_of), bool), np.random.default_rng(0))


def test_only_the_phrases_of_cells_are_in_a_table(page: LabelledPage) -> None:
    region, _ = examples_of(page)
    assert region.answers[:, IN_TABLE].tolist() == [0] + [1] * N_PHRASES
    assert region.answers[:, SPANS].tolist() == [UNKNOWN, 1] + [0] * (N_PHRASES - 1)


def test_slots_are_told_their_rows_headings_and_merges(page: LabelledPage) -> None:
    _, [table] = examples_of(page)
    answers = table.answers.reshape(N_LINES, N_COLS, -1)
    assert answers[:, 0, OPENS_ROW].tolist() == [UNKNOWN, 1, 1, 0, 1]
    assert answers[:, 0, IS_HEADER].tolist() == [1, 1, 0, 0, 0]
    assert np.argwhere(answers[:, :, JOINS_RIGHT] == 1).tolist() == [[0, 1]]
    assert np.argwhere(answers[:, :, JOINS_ABOVE] == 1).tolist() == [[3, 0], [3, 1], [3, 2]]
    assert table.weights[::N_COLS].tolist() == [HEADER_WEIGHT, HEADER_WEIGHT, 1, 1, 1]


def test_text_whose_truth_is_in_doubt_is_not_trained_on(page: LabelledPage) -> None:
    cell_of = np.where(page.cell_of == len(CELLS) - 1, UNKNOWN_CELL, page.cell_of)
    region, _ = examples_of(page._replace(cell_of=cell_of))
    assert (region.answers[-1] == UNKNOWN).all()


def test_hidden_text_gives_no_example(page: LabelledPage) -> None:
    assert page_examples(page, page.cell_of >= 0, np.random.default_rng(0)) == (None, [])


@pytest.mark.parametrize("seed", range(8))
def test_a_generated_page_has_an_answer_for_each_node(seed: int) -> None:
    page = generate_page(seed)
    region, tables = examples_of(page)
    assert (region.answers[:, IN_TABLE] == 1).any() == bool(len(page.cells))
    for graph, answers, weights in (region, *tables):
        assert len(graph.features) == len(answers) == len(weights)
        assert np.isfinite(graph.features).all()
        assert set(np.unique(answers)) <= {UNKNOWN, 0, 1}
