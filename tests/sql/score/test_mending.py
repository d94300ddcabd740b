"""Wrapped lines are joined, the author's own breaks are kept, and numbers never change."""

import os
import subprocess
import sys

import pytest

from tablemill.jobs.stages.derive import derive
from tablemill.jobs.stages.relations import to_arrow
from tests.drawing import LEFT, Document, Pen, Shard
from tests.drawing.pen import LEADING, PADDING, fitting
from tests.drawing.shard import extract

shard = Shard()


def printed(lines: str, width: float = 0, elsewhere: str = "Note") -> Document:
    """A table with these lines in its last cell, which they fill unless a width is given."""
    rows = [[elsewhere, "A"], ["1", lines]]
    return shard.add(lambda pen: pen.table(rows, top=300, widths=[150, width or fitting(lines)]))


def mended(document: Document) -> str:
    return document.tables[0].cells[-1].text


WRAPS = {
    "★采购预算金额（万元）": printed("★采购预算金额（万\n元）"),
    "被考核单位意见": printed("被考核\n单位意\n见"),
    "资源投入和管理": printed("资源投入\n和管理"),
    "完全满足采购需求。": printed("完全满足采购\n需求。"),
    "会场清洁卫生\n20": printed("会场清洁卫\n生\n20"),
    "Total operating expenses": printed("Total operating\nexpenses"),
    "Наименование показателя": printed("Наименование\nпоказателя"),
    "Наименование": printed("Наимено-\nвание"),
    "научно-технический": printed("научно-\nтехнический"),
    "РАСКРЫВАЕМОСТЬ": printed("РАСКРЫВАЕ-\nМОСТЬ"),
    "САНКТ-ПЕТЕРБУРГ": printed("САНКТ-\nПЕТЕРБУРГ"),
    "EQUIPMENT": printed("EQUIP-\nMENT", elsewhere="Cost of equipment"),
    "long-term debt": printed("long-\nterm debt"),
    "maintenance": printed("mainte-\nnance", elsewhere="Cost of maintenance"),
    "Физические лица": printed("Физичес\nкие лица", elsewhere="Физические лица"),
    "информационные": printed("информационн\nые"),
    "1,234,567.89": printed("1,234,567.\n89"),
    "12,345,678.90": printed("12,345,6\n78.90"),
    "153,772,359.45": printed("153,772,3\n59.45", fitting("153,772,35")),
    "13": printed("1\n3"),
    "ZB2025-00417": printed("ZB2025-004\n17"),
    "2025-03-31": printed("2025-03-\n31"),
    "https://example.org/reports/2025": printed("https://example.org/re\nports/2025"),
    "https://library.example/maps": printed("https://\nlibrary.examp\nle/maps"),
    "Number of vans": printed("Number\nof vans"),
    "FISCAL 2023": printed("FISCAL\n2023"),
    "Serial No.": printed("Serial\nNo."),
    "QUILLFIELD ENERGY INC": printed("QUILLFIELD ENERGY\nINC"),
    "$ 12,345,678.90": printed("$ 12,345,6\n78.90"),
}
BREAKS = {
    "内容\n部门": 80,
    "绿化整洁\n20": 0,
    "1. Sign the form\n2. Pay the fee": 0,
    "1、提供营业执照；\n2、提供资质证书。": 0,
    "North\nSouth\nEast": 120,
    "Bring these to the desk:\n- a form": 0,
    "联系人：王明\n电话：12345": 120,
}
KEPT = {text: printed(text, width) for text, width in BREAKS.items()}
STACKS: dict[str, list[float]] = {
    "120\n340": [80],
    "2024\n2025": [80, fitting("20245")],
    "1,200\n3,400": [80, 0],
    "12.50\n13.75": [80, 0],
    "100\n-20": [80, 0],
    "45%\n55%": [80, 0],
    "1,234\n(567)": [80, 0],
    "2025-01-31\n2025-02-28": [120, 0],
    "Lot 12\n500 kg": [80, fitting("Lot 1250"), 0],
    "单价120\n300元": [fitting("单价12030"), 0],
    "$ 8,046\n123": [80, 0],
    "$ 8,046\n$ 7,310": [80, 0],
    "12.345\n100": [80, 0],
    "1,200\n34": [80, 0],
    "12.345\n67": [80, 0],
    "75\n1200": [80, 0],
    "12,\n345": [80],
}
FIGURES = {
    (lines, width): printed(lines, width) for lines, widths in STACKS.items() for width in widths
}


@pytest.mark.parametrize("text", WRAPS)
def test_a_wrap_is_joined(text: str) -> None:
    assert mended(WRAPS[text]) == text


@pytest.mark.parametrize("text", KEPT)
def test_the_authors_own_break_is_kept(text: str) -> None:
    assert mended(KEPT[text]) == text


@pytest.mark.parametrize(("lines", "width"), FIGURES)
def test_two_figures_are_never_made_one(lines: str, width: float) -> None:
    assert mended(FIGURES[lines, width]).split() == lines.split()


def test_the_widest_figure_of_an_unruled_column_is_not_taken_to_wrap() -> None:
    stacks = ["120\n34", "1016536\n62", "12.5\n3"]

    def draw(pen: Pen) -> None:
        for place, lines in enumerate(stacks):
            rows = [["Note", "A"], ["1", lines]]
            pen.table(rows, top=200 + 150 * place, widths=[150, fitting(lines)])

    # Drawn with rules, or the finder would give each figure a row of its own.
    relations = to_arrow([("0", extract(draw))])
    fragments = relations["fragments"].drop_columns("is_ruled")
    relations["fragments"] = fragments.append_column("is_ruled", [[False] * len(stacks)])
    assert derive(relations)["cells"]["text"].to_pylist()[3::4] == stacks


@shard.add
def lone_bullet(pen: Pen) -> None:
    pen.table([["Note", "A"], ["1", "-\n"]], top=300, widths=[150, fitting("Administration") + 12])
    pen.text(LEFT + 150 + PADDING + 12, 300 + 19 + 2 * LEADING, "Administration")


def test_a_bullet_stays_with_a_word_that_could_not_stand_beside_it() -> None:
    assert mended(lone_bullet) == "- Administration"


def test_raw_text_keeps_the_printed_lines() -> None:
    assert WRAPS["被考核单位意见"].rows_of("cells")[-1]["raw_text"] == "被考核\n单位意\n见"


SPY = """
import os, sys

class Spy:
    def find_spec(self, name, *_):
        if name == "onnxruntime":
            print(os.environ.get("ORT_DISABLE_TELEMETRY"))

sys.meta_path.insert(0, Spy())
import tablemill.jobs.stages.score
"""


def test_telemetry_is_off_before_onnxruntime_is_imported_whatever_the_environment_says() -> None:
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", SPY], env=environment).split() == [b"1"]
