"""Chinese tenders: a cover, a package table, and a scoring table over several pages."""

import tomllib
from pathlib import Path
from typing import Any

from data.documents.table import MERGE_LEFT, MERGE_UP, Column, Table
from data.documents.text import CHINESE, Font
from data.documents.typesetter import RunningText, Typesetter

TITLE = Font(CHINESE, 32, 60)
HEADING = Font(CHINESE, 16, 36)
BODY = Font(CHINESE, 12, 22)
SMALL = Font(CHINESE, 9, 14)

Tender = dict[str, Any]  # one entry of tenders.toml


def tenders() -> dict[str, Typesetter]:
    contents = tomllib.loads(Path(__file__).with_name("tenders.toml").read_text(encoding="utf-8"))
    return {name: typeset(tender) for name, tender in contents.items()}


def typeset(tender: Tender) -> Typesetter:
    title = f"{tender['project']}招标文件"
    document = Typesetter(title, RunningText(title, "第 {page} 页", SMALL))
    print_cover(document, tender)
    document.paragraph("第一章 投标邀请", HEADING, "center")
    document.paragraph(
        f"{tender['buyer']}现对{tender['project']}进行公开招标，欢迎符合条件的供应商参加投标。"
        "投标报价超过所投包件采购预算的，按无效投标处理。",
        BODY,
    )
    document.paragraph("表1 采购包件一览表", BODY, "center")
    document.table(package_table(tender))
    document.skip(BODY.leading)
    for term in tender["terms"]:
        document.paragraph(term, BODY)
    document.paragraph("第二章 评标办法", HEADING, "center")
    document.paragraph("本项目采用综合评分法，满分100分，各包件分别评审。", BODY)
    document.paragraph("表2 综合评分表", BODY, "center")
    document.table(scoring_table(tender))
    document.paragraph("注：各项得分保留两位小数，证明材料须加盖投标人公章。", BODY)
    return document


def print_cover(document: Typesetter, tender: Tender) -> None:
    document.skip(140)
    document.paragraph("招标文件", TITLE, "center")
    document.skip(140)
    document.paragraph(f"项目编号：{tender['number']}", HEADING)
    document.paragraph(f"项目名称：{tender['project']}", HEADING)
    document.paragraph(f"采购人：{tender['buyer']}", HEADING)
    document.skip(140)
    document.paragraph("本文件为示例，所有名称和数字均属虚构。", SMALL, "center")
    document.end_page(with_running_text=False)


def package_table(tender: Tender) -> Table:
    header = ["包件号", "包件名称", f"★采购预算金额（{tender['budget_unit']}）"]
    columns = [Column(70), Column(293, "left"), Column(88, "right")]
    return Table(columns, [header, *tender["packages"]], BODY, BODY)


def scoring_table(tender: Tender) -> Table:
    rows = [["评审内容", "评审因素", "评审标准", "分值"]]
    total = 0
    for category, factors in tender["scoring"].items():
        for index, (factor, points, standard) in enumerate(factors):
            rows.append([MERGE_UP if index else category, factor, standard, str(points)])
            total += points
    rows.append(["合计", MERGE_LEFT, MERGE_LEFT, str(total)])
    columns = [Column(66), Column(78), Column(263, "left"), Column(44)]
    return Table(columns, rows, BODY, BODY, repeats_header=tender["repeats_header"])
