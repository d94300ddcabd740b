"""The headings above a table, the sentence that introduces it, and its notes."""

import tablemill as api
from tests.drawing.pen import LEADING, LEFT, WIDTH, Pen
from tests.drawing.shard import Document, Shard
from tests.engine.sheets.books import make_workbook
from tests.sql.interpret.pages import add_table, rows_of

shard = Shard()
GRID = "Item|Sum / Rent|12 / Fuel|30"
PROSE = "The company sells pens and paper through its own shops and through those of its dealers in"
TABLE = None


def write(pen: Pen, *items: str | None, left: float = LEFT) -> None:
    """Set lines and tables down a page. `#` opens a bold line, and `^` a large centred one."""
    y = 150.0
    for item in items:
        if item is TABLE:
            y = pen.table(rows_of(GRID), top=y, left=left, widths=[90, 90]) + 2 * LEADING
            continue
        if item[0] == "^":
            pen.text(WIDTH / 2 - 6 * len(item[1:]), y, item[1:], size=12)
        else:
            pen.text(left, y, item.lstrip("#"), bold=item[0] == "#")
        y += 2 * LEADING


def paths(document: Document) -> list[list[str]]:
    return [table.section_path for table in document.tables]


@shard.add
def statements(pen: Pen) -> None:
    write(
        pen,
        "第十一节财务报告",
        "一、审计报告",
        "本公司的财务报表已经由会计师事务所审计，并且出具了标准无保留意见的审计报告。",
    )
    pen.turn_page()
    write(
        pen,
        "二、财务报表",
        "^合并资产负债表",
        "单位：元",
        TABLE,
        "^母公司资产负债表",
        TABLE,
        "三、税项",
        "1、税率",
        TABLE,
    )


def test_the_groups_balance_sheet_is_told_from_the_parents():
    assert paths(statements) == [
        ["第十一节财务报告", "二、财务报表", "合并资产负债表"],
        ["第十一节财务报告", "二、财务报表", "母公司资产负债表"],
        ["第十一节财务报告", "三、税项", "1、税率"],
    ]


@shard.add
def filing(pen: Pen) -> None:
    pages = [
        ["#Item 1. Statements", PROSE, "#Note 5. Debt", "#Bonds", TABLE, "#Loans", TABLE],
        [PROSE, PROSE],
        [PROSE, "#Item 2. Discussion", "#3.1 Sales", PROSE, "#3.2 Costs", TABLE],
    ]
    for items in pages:
        pen.text(LEFT, 40, "Harbour Foods", size=14, bold=True)
        write(pen, *items)
        pen.turn_page()


def test_headings_nest_by_number_and_type_and_a_running_header_is_none():
    assert paths(filing) == [
        ["Item 1. Statements", "Note 5. Debt", "Bonds"],
        ["Item 1. Statements", "Note 5. Debt", "Loans"],
        ["Item 2. Discussion", "3.2 Costs"],
    ]


@shard.add
def outlined(pen: Pen) -> None:
    write(pen, "#Results", PROSE, "#Yields", TABLE)
    pen.canvas.bookmarkPage("first")
    pen.canvas.addOutlineEntry("Results", "first", 0)
    pen.canvas.bookmarkPage("second")
    pen.canvas.addOutlineEntry("Yields", "second", 1)


def test_the_outline_nests_headings_that_look_alike():
    assert paths(outlined) == [["Results", "Yields"]]


@shard.add
def two_columns(pen: Pen) -> None:
    half = PROSE[:48]
    write(pen, "#Methods", *[half] * 8, TABLE, left=50)
    write(pen, half, "#Results", *[half] * 12, TABLE, left=310)


def test_a_page_in_two_columns_is_read_column_by_column():
    assert paths(two_columns) == [["Methods"], ["Results"]]


introduced = add_table(
    shard,
    GRID,
    above=[f"{PROSE} the north. Its costs in the", "year were as follows:", "(in millions)"],
    below=["(1) Before tax.", "Source: the ledger.", "The company has no debt."],
)
bare = add_table(shard, GRID, above=["The company has no debt."], below=["It pays no dividend."])
tender = add_table(
    shard, GRID, above=["项目名称："], below=["注：1、含税。", "2、含运费。", "投标人（盖章）"]
)


def test_the_lead_in_is_one_whole_sentence():
    assert introduced.tables[0].lead_in == "Its costs in the year were as follows:"


def test_notes_end_where_the_prose_resumes():
    assert introduced.tables[0].notes == ["(1) Before tax.", "Source: the ledger."]


def test_prose_beside_a_table_is_neither_lead_in_nor_note():
    [table] = bare.tables
    assert (table.section_path, table.lead_in, table.notes) == ([], None, [])


def test_a_forms_label_is_no_lead_in_and_a_notes_items_are_notes():
    [table] = tender.tables
    assert (table.lead_in, table.notes) == (None, ["注：1、含税。", "2、含运费。"])


def test_a_sheets_table_has_the_sheets_name_its_title_and_its_notes(tmp_path):
    rows = [["Region", "Shops", "Sales"], *([f"Area {n}", n, n * 1.5] for n in range(1, 8))]
    blocks = {"A1": [["Sales by region"]], "A3": rows, "A12": [["Source: the ledger."]]}
    [table] = api.read(make_workbook(tmp_path / "a.xlsx", {"2024": blocks}))
    assert table.section_path == ["2024", "Sales by region"]
    assert table.notes == ["Source: the ledger."]


@shard.add
def clauses(pen: Pen) -> None:
    write(pen, "第二章须知", "1.审查", "1.1审查小组", "1.1.1小组由三人组成。", TABLE)
    pen.turn_page()
    write(
        pen,
        "1.2文件如下：",
        "（1）证明文件",
        "1.3有下列情形之一的，审查不合格：",
        TABLE,
        "附件一：开标记录",
        TABLE,
    )


def test_a_later_clause_or_an_annex_ends_a_numbered_section():
    assert paths(clauses) == [
        ["第二章须知", "1.审查", "1.1审查小组"],
        ["第二章须知", "1.审查"],
        ["第二章须知", "附件一：开标记录"],
    ]


DISCUSSION = "Item 2 - DISCUSSION AND ANALYSIS OF FINANCIAL CONDITION AND RESULTS OF OPERATIONS"


@shard.add
def plain_filing(pen: Pen) -> None:
    for items in (
        ["Item 1 - STATEMENTS", "#Policies", f"{PROSE} Asia.", "NOTE 2 - STOCK", TABLE],
        [f"{PROSE} Peru."],
        [DISCUSSION, f"{PROSE} Chad."],
        [f"{PROSE} Mali."],
        [f"{PROSE} Fiji.", "#Provision for Income Taxes:", TABLE],
    ):
        write(pen, *items)
        pen.turn_page()


def test_a_note_in_plain_type_ends_a_bold_heading():
    assert paths(plain_filing)[0] == ["Item 1 - STATEMENTS", "NOTE 2 - STOCK"]


def test_a_long_heading_in_capitals_and_a_bold_one_with_a_colon_are_found():
    assert paths(plain_filing)[1] == [DISCUSSION, "Provision for Income Taxes:"]
    assert plain_filing.tables[1].lead_in == "Provision for Income Taxes:"
