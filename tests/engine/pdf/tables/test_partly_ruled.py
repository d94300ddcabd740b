"""Pages on which ruled and unruled parts meet, or lie far apart."""

from tests.drawing import LEFT, Pen, Shard
from tests.drawing.unruled import unruled

HEADER = [["Region", "Orders", "<", "Margin"], ["^", "Count", "Value", "^"]]
BODY = [
    ["North", "1,204", "88,410.50", "12.5"],
    ["South coast", "987", "61,002.10", "9.1"],
    ["East", "15,330", "702,118.00", "14.0"],
    ["Western isles", "42", "3,950.75", "7.8"],
    ["Capital", "8,761", "455,209.30", "11.2"],
]
STOPS = (LEFT + 4, -288, -398, -508)
LISTED = [
    ["Reason", "Approved by", "Effect"],
    ["A longer life\nfor machines", "The board", "Stock 2,962,744.88\nTax 6,854,341.05\n"
     "Profit 2,277,403.83\nOther 6,831,721.15\nDues 1,940,682.68"],
]  # fmt: skip

shard = Shard()


def under_ruled_header(pen: Pen) -> None:
    unruled(pen, BODY, STOPS, pen.table(HEADER, top=160))


def with_distant_last_row(pen: Pen) -> None:
    ys = unruled(pen, BODY[:-1], STOPS, pen.table(HEADER, top=160))
    unruled(pen, BODY[-1:], STOPS, ys[-1] + 110)


def signatures(pen: Pen) -> None:
    bottom = pen.table(BODY)
    rows = [
        ["法定代表人：甲乙丙", "会计负责人：丁戊", "机构负责人：己庚"],
        ["", "合并现金流量表", ""],
    ]
    pen.table(BODY, unruled(pen, rows, (LEFT, 240, 400), bottom + 20)[-1] + 20)


HEADED, DISTANT, SIGNED = map(shard.add, (under_ruled_header, with_distant_last_row, signatures))
LIST_IN_CELL = shard.add(lambda pen: pen.table(LISTED, widths=(110, 110, 200)))


def test_a_ruled_header_and_its_unruled_body_are_one_table() -> None:
    assert HEADED.grids == [HEADER + BODY]


def test_a_last_row_far_below_the_others_stays_in_its_table() -> None:
    assert DISTANT.grids == [HEADER + BODY]


def test_a_row_of_signatures_between_two_tables_is_not_a_third() -> None:
    assert SIGNED.grids == [BODY, BODY]


def test_a_list_of_amounts_in_one_ruled_cell_does_not_split_its_row() -> None:
    assert [table.n_rows for table in LIST_IN_CELL.tables] == [2]
