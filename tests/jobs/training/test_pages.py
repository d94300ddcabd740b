"""The generated training pages, and the answers that come with them."""

import numpy as np
import pytest

from tablemill.engine.pdf.page import GLYPH, SHAPE, SPACE
from tablemill.jobs.training.pages import LabelledPage, generate_page, hanging, page_breaks
from tablemill.jobs.training.pages.composition import open_page
from tablemill.jobs.training.pages.dice import Dice
from tablemill.jobs.training.pages.labelled import NO_CELL


@pytest.fixture(scope="module")
def pages() -> list[LabelledPage]:
    return [generate_page(seed) for seed in range(400)]


def test_a_seed_always_gives_the_same_page(pages: list[LabelledPage]) -> None:
    for seed in range(10):
        again = generate_page(seed)
        assert np.array_equal(again.page.glyphs, pages[seed].page.glyphs)
        assert np.array_equal(again.page.shapes, pages[seed].page.shapes)
        assert np.array_equal(again.cell_of, pages[seed].cell_of)


def test_about_a_third_of_the_pages_have_no_table(pages: list[LabelledPage]) -> None:
    assert 0.2 < np.mean([len(page.cells) == 0 for page in pages]) < 0.45


def test_pages_look_like_those_that_readers_return(pages: list[LabelledPage]) -> None:
    for page, cell_of, _ in pages:
        glyphs, shapes = page.glyphs, page.shapes
        assert (glyphs.dtype, shapes.dtype, len(cell_of)) == (GLYPH, SHAPE, len(glyphs))
        assert ((glyphs["y"] > 0) & (glyphs["y"] < page.height)).all()
        assert ((shapes["x0"] <= shapes["x1"]) & (shapes["y0"] <= shapes["y1"])).all()
        assert (np.diff(glyphs["layer"]) >= 0).all()
        assert not np.isin(shapes["layer"], glyphs["layer"]).any()


def test_cells_hold_ink_and_lie_in_the_order_of_their_rows_and_columns(
    pages: list[LabelledPage],
) -> None:
    for page, cell_of, cells in pages:
        is_ink = (cell_of >= 0) & (page.glyphs["code"] != SPACE)
        ink, owners = page.glyphs[is_ink], cell_of[is_ink]
        assert set(owners) == set(range(len(cells)))
        same_table = cells["table"][:, None] == cells["table"]
        for axis, start, stop in [
            ("col", ink["x"], ink["x"] + ink["advance"] * (ink["angle"] == 0)),
            ("row", ink["y"], ink["y"]),
        ]:
            low, high = np.full(len(cells), np.inf), np.zeros(len(cells))
            np.minimum.at(low, owners, start)
            np.maximum.at(high, owners, stop)
            precedes = (cells[axis] + cells[f"{axis}_span"])[:, None] <= cells[axis]
            assert (high[:, None] < low)[same_table & precedes].all()


def test_no_two_cells_cover_the_same_place(pages: list[LabelledPage]) -> None:
    for _, _, cells in pages:
        places = [
            (table, row + i, col + j)
            for table, row, col, row_span, col_span, _ in cells.tolist()
            for i in range(row_span)
            for j in range(col_span)
        ]
        assert len(places) == len(set(places))


def test_turned_text_reads_upward_and_is_always_a_heading(pages: list[LabelledPage]) -> None:
    turned = [page for page in pages if page.page.glyphs["angle"].any()]
    assert turned
    for page, cell_of, cells in turned:
        is_turned = page.glyphs["angle"] != 0
        assert (page.glyphs["angle"][is_turned] == 270).all()
        assert cells["is_header"][cell_of[is_turned]].all()


def test_typed_borders_belong_to_no_cell(pages: list[LabelledPage]) -> None:
    owners = np.concatenate(
        [cell_of[page.glyphs["code"] == ord("|")] for page, cell_of, _ in pages]
    )
    assert set(owners) == {NO_CELL}


@pytest.mark.parametrize("seed", range(10))
def test_a_tables_ending_opens_the_page_with_at_most_two_rows(seed: int) -> None:
    flow = open_page(Dice(seed), 595, 842)
    page_breaks.add_ending(flow)
    page, cell_of, cells = flow.canvas.finish(595, 842)
    assert len(set(cells["row"][~cells["is_header"]])) in (1, 2)
    is_ink = page.glyphs["code"] != SPACE
    assert cell_of[is_ink][page.glyphs["y"][is_ink].argmin()] != NO_CELL


@pytest.mark.parametrize("seed", range(10))
def test_a_tables_beginning_closes_the_page_with_its_header_and_at_most_one_row(seed: int) -> None:
    flow = open_page(Dice(seed), 595, 842)
    page_breaks.add_beginning(flow, hanging.definitions)
    page, cell_of, cells = flow.canvas.finish(595, 842)
    assert cells["is_header"].any()
    assert len(set(cells["row"][~cells["is_header"]])) <= 1
    assert page.glyphs["y"][cell_of == NO_CELL].min() < page.glyphs["y"][cell_of >= 0].min()
    assert page.glyphs["y"].max() <= flow.bottom


def test_line_numbers_count_on_from_block_to_block_in_the_margin() -> None:
    flow = open_page(Dice(1), 595, 842)
    block = hanging.line_numbering(flow)
    for _ in range(3):
        block(flow)
    numbers = [int(run.text) for run in flow.canvas.runs if run.x < flow.left - flow.em]
    assert len(numbers) == len({run.y for run in flow.canvas.runs})
    assert set(np.diff(numbers)) == {1}
