"""Running headers and footers are dropped, and nothing else is."""

from collections.abc import Callable

import pytest

from tests.drawing import LEFT, TOP, Document, Pen, Shard

PAGES = range(1, 6)
HEADER = ["Item", "Count"]

shard = Shard()


def lots(page: int) -> list[list[str]]:
    return [[f"Lot {page}{chr(65 + row % 26)}", str(page * row * 37 % 101)] for row in range(36)]


def on_every_page(draw: Callable[[Pen, int], object]) -> Document:
    return shard.add(lambda pen: [(draw(pen, page), pen.turn_page()) for page in PAGES])


def around_a_long_table(draw: Callable[[Pen, int], object]) -> Document:
    return on_every_page(lambda pen, page: (draw(pen, page), pen.table([HEADER, *lots(page)])))


FURNITURE = {
    "a title": around_a_long_table(lambda pen, _: pen.text(LEFT, 40, "Stock report 2025")),
    "a link to the contents": around_a_long_table(
        lambda pen, _: pen.text(LEFT, 40, "Table of Contents", bold=True)
    ),
    "a page number": around_a_long_table(lambda pen, n: pen.text(290, 810, f"第 {n} 页 共 5 页")),
    "a footer that counts pages": around_a_long_table(
        lambda pen, n: pen.text(LEFT, 810, f"Stock report 2025 | {n + 10}")
    ),
    "a ruled header": around_a_long_table(
        lambda pen, n: pen.table([["Acme", "Form 7"], ["Stock report", f"Sheet {n}"]], top=20)
    ),
    "a ruled footer": around_a_long_table(
        lambda pen, n: pen.table([["Acme", "Internal", f"{n} / 5"]], top=800)
    ),
}


@pytest.mark.parametrize("document", FURNITURE.values(), ids=FURNITURE)
def test_furniture_is_no_table_and_does_not_part_one(document: Document) -> None:
    assert document.grids == [[HEADER, *(row for page in PAGES for row in lots(page))]]


def small_tables(rows_on: Callable[[int], list[list[str]]]) -> tuple[Document, object]:
    def draw(pen: Pen, page: int) -> None:
        pen.text(LEFT, pen.table(rows_on(page), TOP) + 40, f"Remarks on store {'ABCDEF'[page]}.")

    return on_every_page(draw), [rows_on(page) for page in PAGES]


SMALL_TABLES = {
    "other figures": small_tables(lambda n: [HEADER, ["Bolts", str(n * n * 7)]]),
    "other words": small_tables(lambda n: [["Store", "ABCDEF"[n]], ["Open", "yes"]]),
    "figures with one sum": small_tables(lambda n: [["Yes", "No"], [f"{n}0%", f"{10 - n}0%"]]),
    "a serial number": small_tables(lambda n: [["No.", "Count"], [str(n), "40"]]),
    "the same figures": small_tables(lambda _: [HEADER, ["Bolts", "12"], ["Nuts", "30"]]),
}


@pytest.mark.parametrize(("document", "tables"), SMALL_TABLES.values(), ids=SMALL_TABLES)
def test_a_small_table_at_the_top_of_every_page_is_kept(document: Document, tables: object) -> None:
    assert document.grids == tables


@on_every_page
def captioned_tables(pen: Pen, page: int) -> None:
    pen.text(LEFT, TOP - 8, f"Table {page} Stock")
    pen.table([HEADER, *lots(page)])


def test_captions_that_count_with_the_pages_still_part_their_tables() -> None:
    assert captioned_tables.grids == [[HEADER, *lots(page)] for page in PAGES]


def with_headings_low_on_the_page(pen: Pen) -> None:
    for page in range(3):
        pen.table([HEADER, *lots(page)[:30]])
        pen.text(LEFT, 700, "2. Stock by depot")
        pen.turn_page()
        pen.table([["Depot", "Count"], *lots(page + 3)])
        pen.turn_page()


HEADED = shard.add(with_headings_low_on_the_page)


def test_a_heading_that_recurs_where_tables_also_run_is_not_furniture() -> None:
    assert "text between the parts" in HEADED.rows_of("page_links")[0]["reasons"]


def test_a_running_link_to_the_contents_is_no_caption() -> None:
    document = FURNITURE["a link to the contents"]
    assert [table["caption"] for table in document.rows_of("tables")] == [None]
