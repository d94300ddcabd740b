"""Monthly monitoring reports: the same stations under a two-row grouped header."""

from collections.abc import Sequence
from decimal import Decimal

from data.documents.table import MERGE_LEFT, MERGE_UP, Column, Table
from data.documents.text import CHINESE, Font
from data.documents.typesetter import RunningText, Typesetter

TITLE = Font(CHINESE, 20, 44)
BODY = Font(CHINESE, 12, 22)
SMALL = Font(CHINESE, 9, 14)

YEAR = 2025
MONTHS = (1, 2, 3)
# Each station's intake month by month, in 万立方米: this year's, then last year's.
INTAKE = {
    "青岚站": ("128.40 116.75 135.20", "121.10 119.30 126.85"),
    "白鹭湾站": ("86.15 79.60 91.35", "88.90 77.25 85.40"),
    "石桥站": ("342.80 318.45 365.10", "330.20 309.95 371.60"),
    "柳林渡站": ("57.30 52.90 63.75", "54.05 55.10 58.20"),
    "东山水库站": ("610.25 574.80 648.55", "596.70 561.35 612.90"),
}
HEADER = [
    ["监测站", "本月", MERGE_LEFT, "本年累计", MERGE_LEFT],
    [MERGE_UP, "取水量", "同比", "取水量", "同比"],
]


def water_reports() -> dict[str, Typesetter]:
    return {f"water_{YEAR}_{month:02}": typeset(month) for month in MONTHS}


def typeset(month: int) -> Typesetter:
    title = f"云溪流域取水监测月报（{YEAR}年{month}月）"
    document = Typesetter(title, RunningText("云溪流域水资源中心", "第 {page} 页", SMALL))
    document.paragraph(title, TITLE, "center")
    document.paragraph(f"报告日期：{YEAR}年{month + 1}月5日", BODY)
    document.paragraph(
        "本月各监测站设备运行正常，数据上报完整。各站取水量及其与上年同期相比的变化见下表。", BODY
    )
    document.skip(BODY.leading / 2)
    document.paragraph("表1 各监测站取水量", BODY, "center")
    document.paragraph("单位：万立方米", BODY, "right")
    document.table(intake_table(month))
    document.paragraph("注：本报告为示例，所有名称和数字均属虚构。", BODY)
    return document


def intake_table(month: int) -> Table:
    stations = [[station, *figures([station], month)] for station in INTAKE]
    total = ["合计", *figures(list(INTAKE), month)]
    columns = [Column(111), *[Column(85, "right")] * 4]
    return Table(columns, [*HEADER, *stations, total], BODY, BODY, header_rows=len(HEADER))


def figures(stations: Sequence[str], month: int) -> list[str]:
    """Intake and its change on last year: for the month, then for the year to date."""
    texts = []
    for months in slice(month - 1, month), slice(month):
        now, before = (intake(stations, years_ago, months) for years_ago in (0, 1))
        texts += [f"{now:,.2f}", f"{now / before - 1:.1%}"]
    return texts


def intake(stations: Sequence[str], years_ago: int, months: slice) -> Decimal:
    readings = (text for name in stations for text in INTAKE[name][years_ago].split()[months])
    return sum(map(Decimal, readings), Decimal(0))
