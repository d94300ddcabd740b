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


def page_lines(found: PageTables) -> Lines:
    """Keys and values set in two columns pass for a borderless table, so those are read as text."""
    page, pieces = found.page, find_pieces(found.page.glyphs)
    grids = [
        part
        for part in found.fragments
        if part.is_ruled and not part.turn and len(part.grid.cells) > 1
    ]
    lines, order = find_lines(page.glyphs, pieces, outside(pieces, grids))
    frame = np.zeros(1, CELL)
    frame["x1"], frame["y1"] = page.width, page.height
    return Lines(*spell(page.glyphs, pieces, lines, order, frame))


def placements(found: PageTables) -> list[Placement]:
    """The pictures, but for a scan or a background that lies behind the page's text."""
    page, is_picture = found.page, found.page.shapes["kind"] == IMAGE
    if not is_picture.any():
        return []
    upright, displayed = page.shapes[is_picture], turned(page, -found.turn).shapes[is_picture]
    widths, heights = upright["x1"] - upright["x0"], upright["y1"] - upright["y0"]
    is_scan = widths @ heights >= FULL_SCAN_COVER * page.width * page.height
    return [
        Placement(page.number, float(box["y0"] + box["y1"]) / 2, shown.item()[:4])
        for box, shown, side in zip(upright, displayed, np.minimum(widths, heights), strict=True)
        if side >= MIN_PICTURE_SIDE and not (is_scan and is_written_over(box, page))
    ]


def is_written_over(box: Record, page: Page) -> bool:
    x, y = page.glyphs["x"], page.glyphs["y"]
    is_inside = (box["x0"] <= x) & (x <= box["x1"]) & (box["y0"] <= y) & (y <= box["y1"])
    over: Array = page.glyphs[is_inside & (page.glyphs["code"] != SPACE)]
    return len(over) > MAX_STAMPED_GLYPHS or bool(over["hidden"].any())
