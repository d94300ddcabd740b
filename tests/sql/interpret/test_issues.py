import pytest

from tests.drawing.pen import LEFT, Pen
from tests.drawing.shard import Document, Shard
from tests.sql.interpret.pages import add_table, rows_of

SHARD = Shard()

SOUND = {
    "of which": "项目|金额 / 甲|100 / 其中：子|40 / 丑|30 / 乙|50 / 合计|150",
    "less": "项目|金额 / 甲|100 / 乙|50 / 减：丙|20 / 合计|130",
    "rounding": "Item|Cost / A|1.4 / B|1.4 / C|1.4 / Total|4.3",
    "ratios": "Item|Cost|Growth|Average / A|3|5%|7 / B|4|9%|9 / Total|7|6%|8",
    "unnamed mean": "Court|Cases|Months / A|3|7.5 / B|4|9.5 / Total|7|8.6",
    "subtotals": "Item|Cost / A|3 / B|4 / Subtotal|7 / C|5 / D|6 / Subtotal|11 / Total|18",
    "total first": "Item|Cost / Total|7 / A|3 / B|4",
    "unmarked group": "Item|Cost / Drinks|70 / Tea|30 / Milk|40 / Jam|5 / Total|75",
    "plain mean": "Court|Months / A|7.5 / B|9.5 / Total|8.5",
    "difference": "Item|Cost / Sales|700 / Costs|450 / Total|250",
    "running total": "Item|Cost / A|3 / B|4 / Total goods|7 / C|5 / D|6 / Total costs|18",
    "summary": "Item|Now|Then / Cash|300|200 / Debt|500|400 / Total assets|2500|1900",
    "new count": "No.|Item / 1|A / 2|B / 1|C / 2|D / 2.1|E / 3|F",
}
FAULTY = {
    "Item|Points / A|60 / B|39 / Total|100": ("wrong_total", "Points prints 100 but adds up to 99"),
    "Item|Weight / A|60% / B|30% / Total|100%": (
        "wrong_total",
        "Weight prints 100 but adds up to 90",
    ),
    "Item|Cost / A|3 / B|4 / Subtotal|7 / C|5 / D|6 / Subtotal|11 / Total|19": (
        "wrong_total",
        "Cost prints 19 but adds up to 18",
    ),
    "项目|今|昔 / 甲|100|90 / 其中：子|40|30 / 乙|50|20 / 合计|140|110": (
        "wrong_total",
        "今 prints 140 but adds up to 150",
    ),
    "项目|金额|其中：自筹 / 甲|100|- / 乙|50|- / 合计|170|-": (
        "wrong_total",
        "金额 prints 170 but adds up to 150",
    ),
    "Item|Now|Then / Total|9|5 / A|3|1 / B|4|4": ("wrong_total", "Now prints 9 but adds up to 7"),
    "Item|Now|Then / A|30|10 / B|400|40 / Total goods|130|50": (
        "wrong_total",
        "Now prints 130 but adds up to 430",
    ),
    "Ware|Betrag / Tee|5.000 / Milch|950": (
        "ambiguous_number",
        "Figures without a value, since their mark may part thousands or decimals: 1",
    ),
    "No.|Item / 1|A / 2|B / 4|C": ("serial_gap", "4 follows 2"),
    "No.|Item / 1.|A / *2|B / (4)|C": ("serial_gap", "4 follows 2"),
    "No.|Item / 1|A / 2|B / 3000000|C": ("serial_gap", "3000000 follows 2"),
    "序号|名称 / 1|甲 / 2|乙 / 2|丙 / 3|丁": ("serial_repeat", "2 follows 2"),
    "Item|Cost / A|3 / Item|Cost / B|4": ("header_in_body", "This row repeats the header"),
}


def issues_of(document: Document) -> list[tuple[str, str]]:
    return [(issue["kind"], issue["detail"]) for issue in document.rows_of("issues")]


@pytest.mark.parametrize(
    "document", [pytest.param(add_table(SHARD, grid), id=name) for name, grid in SOUND.items()]
)
def test_a_sound_table_raises_no_issue(document: Document) -> None:
    assert len(document.tables) == 1
    assert issues_of(document) == []


@pytest.mark.parametrize(
    ("document", "issue"), [(add_table(SHARD, grid), it) for grid, it in FAULTY.items()]
)
def test_a_fault_is_reported_once(document: Document, issue: tuple[str, str]) -> None:
    assert issues_of(document) == [issue]


@SHARD.add
def sparse_grid(pen: Pen) -> None:
    pen.table(rows_of("||| / |11|| / ||12| / |||13"), left=LEFT)


def test_a_dropped_grid_with_figures_is_reported() -> None:
    detail = "A grid was not taken for a table: 11 | 12 | 13"
    assert issues_of(sparse_grid) == [("stray_text", detail)]


LOOSE_JOIN = SHARD.add(
    lambda pen: (
        pen.table(rows_of("Name|<|Ann / Town|Ely|East"), top=728, widths=[100, 100, 100]),
        pen.turn_page(),
        pen.table(rows_of("Job|Clerk / Firm|Acme"), widths=[150, 150]),
    )
)


def test_a_join_on_weak_evidence_is_reported_with_its_reasons() -> None:
    detail = "Joined to page 1: same margins; merged cells hide edges"
    assert issues_of(LOOSE_JOIN) == [("doubtful_join", detail)]
