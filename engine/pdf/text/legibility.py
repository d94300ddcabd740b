"""Tell when a page's words cannot be had from its text layer."""

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.page import FIGURE, IMAGE, SPACE, UNREADABLE, Page

MAX_UNREADABLE = 0.05  # share of glyphs; below it they are odd symbols, not a broken font
MIN_UNREADABLE = 10
SCAN_COVER = 0.3  # share of the page under pictures
FULL_SCAN_COVER = 0.7
MAX_STAMPED_GLYPHS = 100  # a running header or a signature line printed over a scan
MIN_OUTLINES = 150  # shapes that may be letters drawn as curves


def reason_for_ocr(page: Page, has_tables: bool) -> str | None:
    printed, hidden, unreadable, outlines, pictured = count_contents(page.glyphs, page.shapes)
    cover = pictured / max(page.width * page.height, 1.0)
    if unreadable >= max(MIN_UNREADABLE, MAX_UNREADABLE * (printed + hidden)):
        return "the text layer is unreadable"
    if cover >= FULL_SCAN_COVER and hidden > printed:
        return None if has_tables else "a scan with a text layer, whose rules are in the picture"
    if cover >= SCAN_COVER and printed <= MAX_STAMPED_GLYPHS:
        return "the page is a picture"
    if outlines >= MIN_OUTLINES and printed < outlines / 10:
        return "the text is drawn as outlines"
    if page.n_hidden and not printed + hidden:
        return "all of its text is hidden"
    return None


@kernel
def count_contents(glyphs: Array, shapes: Array) -> tuple[int, int, int, int, float]:
    printed = hidden = unreadable = outlines = 0
    for glyph in glyphs:
        if glyph.code != SPACE:
            printed += not glyph.hidden
            hidden += glyph.hidden
            # Symbol fonts keep their bullets and ticks at U+F0xx; other private codes mean nothing.
            is_private = 0xE000 <= glyph.code < 0xF900 and glyph.code >> 8 != 0xF0
            unreadable += glyph.code == UNREADABLE or is_private
    pictured = 0.0
    for shape in shapes:
        outlines += shape.kind == FIGURE
        if shape.kind == IMAGE:
            pictured += (shape.x1 - shape.x0) * (shape.y1 - shape.y0)
    return printed, hidden, unreadable, outlines, pictured
