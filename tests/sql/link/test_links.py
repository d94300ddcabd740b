"""Which parts on neighbouring pages are one table."""

from collections.abc import Sequence

import pytest

from tests.drawing import LEFT, TOP, Document, Pen, Rows, Shard

HEADER = ["Item", "Store", "Count"]
UPPER = [HEADER, ["Bolts", "North", "12"], ["Nuts", "South", "30"]]
LOWER = [["Pins", "East", "7"], ["Rods", "West", "41"]]
NUMBERED = ["No.", "Item", "Count"]
OTHER_WIDTHS = (60, 200, 130)

shard = Shard()


def parted(
    upper: Rows = UPPER,
    lower: Rows = LOWER,
    below: str = "",
    above: str = "",
    widths: Sequence[float] = (),
    left: float = LEFT,
    bold_rows: int = 0,
) -> Document:
    """Two parts, with a line below the first and above the second, which takes the options."""

    def draw(pen: Pen) -> None:
        pen.table_at_foot(upper)
        pen.text(LEFT, 784, below)
        pen.turn_page()
        pen.text(LEFT, TOP + 10, above)
        pen.table(lower, TOP + 18 * bool(above), left, widths, bold_rows)

    return shard.add(draw)


def numbered(*serials: int) -> list[list[str]]:
    return [[str(serial), f"Part {chr(64 + serial)}", str(7 * serial)] for serial in serials]


JOINED = {
    "the same columns": parted(),
    "a repeated header": parted(lower=[HEADER, *LOWER]),
    "mirrored margins": parted(left=LEFT + 28),
    "widths that drift": parted(widths=(118, 104, 112)),
    "a page number": parted(below="- 1 -"),
    "a unit": parted(above="单位：万元"),
} | {
    mark: parted(above=mark, widths=OTHER_WIDTHS)
    for mark in (
        "续表",
        "续表 3",
        "（接上页）",
        "表 2 库存（续）",
        "Table 2 (continued)",
        "Table 2. Cont.",
        "Table 2. Stock by store, continued",
        "Continued from the previous page",
        "Продолжение таблицы 2",
    )
}


@pytest.mark.parametrize("document", JOINED.values(), ids=JOINED)
def test_parts_are_joined_across(document: Document) -> None:
    assert document.grids == [UPPER + LOWER]
    assert document.tables[0].pages == [1, 2]
    assert document.link["joined"] and document.link["score"] > 0.5


@shard.add
def half_empty_page(pen: Pen) -> None:
    pen.table(UPPER, top=300)
    pen.turn_page()
    pen.table(LOWER)


REFUSED = [
    ("new caption", parted(above="Table 3 Stock in other stores")),
    ("new caption", parted(above="表 3 其他库存")),
    ("text between the parts", parted(above="2.4 Other stores")),
    ("text between the parts", parted(below="The other stores follow.")),
    ("text between the parts", parted(above="Sales continued to grow in the other stores.")),
    ("text between the parts", parted(above="三、其他仓库的持续表现")),
    ("text between the parts", parted(above="四、合同（续签部分）")),
    ("different header", parted(lower=[["Name", "Role", "Desk"], *LOWER], bold_rows=1)),
    ("room left for the next row", half_empty_page),
    ("serial numbers restart", parted([NUMBERED, *numbered(1, 2)], [NUMBERED, *numbered(1, 2, 3)])),
    ("serial numbers restart", parted([NUMBERED, *numbered(1, 2, 3)], numbered(1, 2))),
    ("same number of columns", parted(widths=OTHER_WIDTHS)),
    ("same number of columns", parted(widths=(60, 200, 70))),
]


@pytest.mark.parametrize(("reason", "document"), REFUSED)
def test_a_refused_join_is_recorded_with_its_reason(reason: str, document: Document) -> None:
    assert [table.pages for table in document.tables] == [[1], [2]]
    link = document.link
    assert (link["from_page"], link["to_page"], link["joined"]) == (1, 2, False)
    assert link["score"] <= 0.5
    assert reason in link["reasons"]


going_on = parted([NUMBERED, *numbered(1, 2)], numbered(3, 4), widths=OTHER_WIDTHS)


def test_serial_numbers_that_go_on_join_parts_of_other_widths() -> None:
    assert going_on.grids == [[NUMBERED, *numbered(1, 2, 3, 4)]]
    assert "serial numbers go on" in going_on.link["reasons"]


lacking_an_edge = parted(lower=[["Total", "42"]], widths=(220, 110))
lone_cell = parted(lower=[["Counted on 3 March."]], widths=(330,))


def test_a_part_that_lacks_a_column_edge_gets_a_merged_cell() -> None:
    assert lacking_an_edge.grids == [[*UPPER, ["Total", "<", "42"]]]


def test_a_part_may_be_one_cell() -> None:
    assert lone_cell.grids == [[*UPPER, ["Counted on 3 March.", "<", "<"]]]


@shard.add
def footnoted(pen: Pen) -> None:
    pen.text(LEFT, 600, "Stock was counted in every store.")
    pen.table(UPPER, top=680)
    pen.text(LEFT, 766, "1 Without goods in transit.", size=8)
    pen.turn_page()
    pen.text(LEFT, pen.table(LOWER) + 30, "The next count is in May.")


def test_a_footnote_is_not_text_between_the_parts() -> None:
    assert footnoted.grids == [UPPER + LOWER]


@shard.add
def page_between(pen: Pen) -> None:
    pen.table_at_foot(UPPER)
    pen.turn_page()
    pen.turn_page()
    pen.table(LOWER)


def test_no_join_skips_a_page() -> None:
    assert page_between.grids == [UPPER, LOWER]


one_edge_moved = parted([NUMBERED, *numbered(1, 2)], numbered(3, 4), widths=(124, 96, 110))


def test_an_edge_that_has_moved_a_little_adds_no_column() -> None:
    assert one_edge_moved.grids == [[NUMBERED, *numbered(1, 2, 3, 4)]]


def nested(label_overleaf: str) -> Document:
    def draw(pen: Pen) -> None:
        room = "\n" * 5
        pen.table([["Clause", "Terms"], ["Parts", room]], 674, widths=(90, 350))
        pen.table(UPPER, 710, LEFT + 100)
        pen.turn_page()
        clauses = [[name, "As agreed."] for name in ("Payment", "Delivery", "Returns", "Notice")]
        pen.table([[label_overleaf, room], *clauses], widths=(90, 350))
        pen.table(LOWER, TOP + 5, LEFT + 100)

    return shard.add(draw)


nested_in_a_cut_row, nested_in_two_rows = nested(""), nested("Tools")


def test_a_nested_table_goes_on_with_the_cell_that_holds_it() -> None:
    assert nested_in_a_cut_row.grids[1:] == [UPPER + LOWER]


def test_tables_nested_in_two_rows_stay_apart() -> None:
    assert nested_in_two_rows.grids[1:] == [UPPER, LOWER]


def marked(*lines: str) -> Document:
    def draw(pen: Pen) -> None:
        pen.table(UPPER, top=300)
        pen.turn_page()
        for index, line in enumerate(["Stock by store (continued)", *lines]):
            pen.text(LEFT, TOP + 14 * index, line)
        pen.table([HEADER, *LOWER], TOP + 40)

    return shard.add(draw)


under_a_title = marked("Harbour Supplies")
NEW_MATTER = {
    "a sentence": marked("The stock of the other stores was as follows:"),
    "a period": marked("Year ended 31 March 2023"),
}


def test_a_mark_reaches_past_a_title() -> None:
    assert under_a_title.grids == [UPPER + LOWER]


@pytest.mark.parametrize("document", NEW_MATTER.values(), ids=NEW_MATTER)
def test_a_mark_does_not_reach_past(document: Document) -> None:
    assert document.grids == [UPPER, [HEADER, *LOWER]]


@shard.add
def continued_chapter(pen: Pen) -> None:
    for rows in (UPPER, [HEADER, *LOWER], []):
        pen.text(LEFT, 40, "Notes to the accounts (continued)")
        if rows:
            pen.table(rows)
        pen.turn_page()


def test_a_running_header_that_says_continued_joins_nothing() -> None:
    assert continued_chapter.grids == [UPPER, [HEADER, *LOWER]]
