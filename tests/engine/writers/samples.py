"""Invented tables for the writers' tests and benchmark."""

import random
from itertools import product

from tablemill.engine import style
from tablemill.engine.style import ALL_SIDES, BOLD, ITALIC, NO_COLOR, RAISED, SIZE_SHIFT
from tablemill.engine.writers.table import CellRecord, TableRecord

TEXTS = [
    "",
    "合计",
    "3,569.02",
    "a < b & c > d",
    " padded ",
    "内容\n部门",
    "]]>",
    "one\n\nthree",
    "𠮷",
]


def points(size):
    return int(size * 2) << SIZE_SHIFT


def cell(row, col, text="x", **changes):
    text_style = points(10) if text else 0
    plain = CellRecord(
        row, col, 1, 1, text, text_style, None, None, NO_COLOR, ALL_SIDES, "left", "top", 0
    )
    return plain._replace(**changes)


def table(cells, column_width=80.0, **changes):
    n_rows = max(each.row + each.row_span for each in cells)
    n_cols = max(each.col + each.col_span for each in cells)
    return TableRecord(1, [1], n_rows, [column_width] * n_cols, 0, None, cells)._replace(**changes)


def plain_table(n_rows, n_cols, **changes):
    positions = product(range(n_rows), range(n_cols))
    return table([cell(row, col, f"{row}.{col}") for row, col in positions], **changes)


def scoring_table():
    """Every kind of look, on a tender's scoring table."""
    head = {"style": points(10.5) | BOLD | style.WHITE, "fill": 0x1F4E79, "align": "center"}
    middle = {"align": "center", "valign": "center"}
    runs = {
        "run_lengths": [8, 1, 5],
        "run_styles": [points(10), points(6) | RAISED, points(10) | BOLD],
    }
    cells = [
        cell(0, 0, "内容\n部门", borders=ALL_SIDES | style.FALLING_DIAGONAL),
        cell(0, 1, "评审因素 Criteria", col_span=2, valign="center", **head),
        cell(0, 3, "Points awarded", angle=270, valign="center", **head),
        cell(1, 0, "分项服务方案", row_span=2, angle=90, **middle),
        cell(1, 1, "节能管理：方案完整、措施可行的得 4 分。\n未提供的不得分。"),
        cell(1, 2, "3,569.02† 万元整。", **runs),
        cell(1, 3, "4", **middle),
        cell(2, 1, "Late & <incomplete>", style=points(9) | ITALIC | 0xC00000),
        cell(2, 2, ""),
        cell(2, 3, "-2", align="right", valign="bottom"),
        cell(3, 0, "合计", col_span=3, fill=0xEEEEEE, borders=style.TOP | style.BOTTOM),
        cell(3, 3, "2", align="right", borders=style.TOP | style.BOTTOM),
    ]
    return table(cells, widths=[60, 200, 120, 40], header_rows=1, caption="表 1 评分标准")


def random_table(seed):
    rng = random.Random(seed)
    n_rows, n_cols = rng.randint(1, 8), rng.randint(1, 8)
    cells = [_random_cell(rng, *region) for region in _random_tiling(rng, n_rows, n_cols)]
    widths = [rng.uniform(5, 250) for _ in range(n_cols)]
    return table(cells, widths=widths, header_rows=rng.randint(0, 2))


def _random_tiling(rng, n_rows, n_cols):
    free = set(product(range(n_rows), range(n_cols)))
    while free:
        row, col = min(free)
        row_span, col_span = rng.choice([1, 1, 2, 3]), rng.choice([1, 1, 2, 3])
        covered = set(product(range(row, row + row_span), range(col, col + col_span)))
        if covered <= free:
            free -= covered
            yield row, col, row_span, col_span


def _random_cell(rng, row, col, row_span, col_span):
    text = rng.choice(TEXTS)
    styles = [points(rng.choice([6, 10.5])) | rng.getrandbits(SIZE_SHIFT) for _ in range(2)]
    cut = rng.randint(0, len(text))
    runs = ([cut, len(text) - cut], styles) if 0 < cut < len(text) else (None, None)
    return CellRecord(
        *(row, col, row_span, col_span, text, styles[0] if text else 0, *runs),
        fill=rng.choice([NO_COLOR, 0, 0xDDEEFF]),
        borders=rng.choice([ALL_SIDES, rng.getrandbits(6)]),
        align=rng.choice(["left", "center", "right"]),
        valign=rng.choice(["top", "center", "bottom"]),
        angle=rng.choice([0, 0, 90, 180, 270]),
    )
