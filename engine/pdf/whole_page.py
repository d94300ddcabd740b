"""What records need of a page beyond its ruled tables: every other line, and where pictures lie."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.extracted import Lines, Placement
from tablemill.engine.kernel import Record
from tablemill.engine.pdf.page import IMAGE, SPACE, Page, turned
from tablemill.engine.pdf.page_tables import PageTables
from tablemill.engine.pdf.tables.fragment import outside
from tablemill.engine.pdf.tables.grid import CELL
from tablemill.engine.pdf.text.legibility import FULL_SCAN_COVER, MAX_STAMPED_GLYPHS
from tablemill.engine.pdf.text.lines import find_lines
from tablemill.engine.pdf.text.pieces import find_pieces
from tablemill.engine.pdf.text.spelling import spell

MIN_PICTURE_SIDE = 8.0  # points; anything thinner is a rule or a bullet
COLUMN_GAP = 1.3  # ems; more than the spaces of a justified line
HAN = 0x4E00  # the first Chinese character
MARGIN = 0.15  # of a page's height, at its head and its foot


def page_lines(found: PageTables) -> Lines:
    """Keys and values in two columns pass for a table without rules, so those are read as text."""
    page, pieces = found.page, find_pieces(found.page.glyphs)
    grids = [
        part
        for part in found.fragments
        if part.is_ruled and not part.turn and len(part.grid.cells) > 1
    ]
    lines, order = find_lines(page.glyphs, pieces, outside(pieces, grids))
    frame = np.zeros(1, CELL)
    frame["x1"], frame["y1"] = page.width, page.height
    parts, line_of_part = parted_at_gaps(page, pieces, lines, order)
    spelled, utf8, runs = spell(page.glyphs, pieces, parts, order, frame)
    spelled["owner"] = line_of_part
    return Lines(spelled, utf8, runs)


def parted_at_gaps(page: Page, pieces: Array, lines: Array, order: Array) -> tuple[Array, Array]:
    """Cut lines where columns part, and give the number of each part's line."""
    if not len(lines):
        return lines, lines["owner"]
    own = pieces[order]
    is_wide = own["left"][1:] - own["right"][:-1] > COLUMN_GAP * own["size"][:-1]
    # Short Chinese keys are spaced out to the width of the others.
    is_spaced_out = (own["stop"] - own["start"] == 1) & (page.glyphs["code"][own["start"]] >= HAN)
    starts = np.union1d(lines["start"], np.flatnonzero(is_wide & ~is_spaced_out[:-1]) + 1)
    line_of_part = np.searchsorted(lines["start"], starts, side="right") - 1
    parts = lines[line_of_part]
    parts["start"], parts["stop"] = starts, np.append(starts[1:], len(order))
    parts["left"], parts["right"] = own["left"][starts], np.maximum.reduceat(own["right"], starts)
    parts["size"] = np.maximum.reduceat(own["size"], starts)
    is_smaller = parts["size"] < lines["size"][line_of_part]
    parts["baseline"][is_smaller] = own["baseline"][starts][is_smaller]
    return parts, line_of_part


def placements(found: PageTables) -> list[Placement]:
    """The pictures, but for a scan or a background that lies behind the page's text."""
    page, is_picture = found.page, found.page.shapes["kind"] == IMAGE
    if not is_picture.any():
        return []
    upright, displayed = page.shapes[is_picture], turned(page, -found.turn).shapes[is_picture]
    widths, heights = upright["x1"] - upright["x0"], upright["y1"] - upright["y0"]
    is_scan = widths @ heights >= FULL_SCAN_COVER * page.width * page.height
    return [
        Placement(
            page.number, float(box["y0"] + box["y1"]) / 2, shown.item()[:4], is_decor(box, page)
        )
        for box, shown, side in zip(upright, displayed, np.minimum(widths, heights), strict=True)
        if side >= MIN_PICTURE_SIDE and not (is_scan and is_written_over(box, page))
    ]


def is_decor(box: Record, page: Page) -> bool:
    depth = (box["y0"] + box["y1"]) / 2 / page.height
    return not MARGIN < depth < 1 - MARGIN or is_written_over(box, page)


def is_written_over(box: Record, page: Page) -> bool:
    x, y = page.glyphs["x"], page.glyphs["y"]
    is_inside = (box["x0"] <= x) & (x <= box["x1"]) & (box["y0"] <= y) & (y <= box["y1"])
    over: Array = page.glyphs[is_inside & (page.glyphs["code"] != SPACE)]
    return len(over) > MAX_STAMPED_GLYPHS or bool(over["hidden"].any())
