"""Find the rules that strike text out or underline it, and mark their glyphs.

A PDF draws both as plain lines. They differ from a table's rules in lying close to a baseline,
and in starting and ending with the text.
"""

import numpy as np

from tablemill.engine.arrays import Array, record_type
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.page import GLYPH_STRUCK, GLYPH_UNDERLINED, HORIZONTAL, SPACE, Page

# The text along a rule, within glyphs `start` to `stop`. `flag` is what the rule does to it.
RULED_TEXT = record_type(
    [(name, "f4") for name in ("left", "right", "ink", "size", "baseline")]
    + [("start", "i4"), ("stop", "i4"), ("flag", "i4"), ("has_gap", "?"), ("fits", "?")],
    align=True,
)

# In ems. The first three are measured down from the baseline.
HIGHEST_STRIKE = -0.5
LOWEST_STRIKE = -0.15
LOWEST_UNDERLINE = 0.22
MAX_OVERHANG = 0.35  # of a rule, past its text
MAX_SPACE = 1.0  # a wider gap parts two cells

MIN_ROW_INK = 0.15  # share of a line through a whole row that must cross text
SAME_PLACE = 0.9  # points


def mark_text_rules(glyphs: Array, strokes: Array) -> Array:
    """Flag the glyphs' styles in place, and return the strokes that strike text out."""
    texts = np.zeros(len(strokes), RULED_TEXT)
    measure_texts(glyphs, strokes, texts)
    strikes: Array = strokes[:0]
    if flag_texts(glyphs, strokes, texts):
        strikes = strokes[texts["flag"] == GLYPH_STRUCK]
    return strikes


def without_strokes(page: Page, strokes: Array) -> Page:
    shapes = page.shapes
    is_kept = np.ones(len(shapes), bool)
    for at, low, high, _ in strokes.tolist():
        is_level = (shapes["kind"] == HORIZONTAL) & (np.abs(shapes["y0"] - at) < SAME_PLACE)
        is_kept &= ~(is_level & (low <= shapes["x0"]) & (shapes["x1"] <= high))
    return page._replace(shapes=shapes[is_kept])


@kernel
def measure_texts(glyphs: Array, strokes: Array, texts: Array) -> None:
    first = 0
    for k in range(len(glyphs)):
        glyph = glyphs[k]
        top, middle = glyph.y + HIGHEST_STRIKE * glyph.size, glyph.x + glyph.advance / 2
        # The strokes are sorted, and most glyphs are level with the one before.
        while first > 0 and strokes[first - 1].at >= top:
            first -= 1
        for i in range(first, len(strokes)):
            rule, text = strokes[i], texts[i]
            if rule.at > glyph.y + LOWEST_UNDERLINE * glyph.size:
                break
            if rule.at < top:
                first += 1
            elif rule.low <= middle <= rule.high and not glyph.angle:
                if not text.stop:
                    text.start, text.left = k, glyph.x
                elif glyph.x - text.right > MAX_SPACE * glyph.size:
                    text.has_gap = True
                if glyph.x < text.left:
                    text.left = glyph.x
                if glyph.x + glyph.advance > text.right:
                    text.right = glyph.x + glyph.advance
                if glyph.size > text.size:
                    text.size, text.baseline = glyph.size, glyph.y
                text.ink += glyph.advance * (glyph.code != SPACE)
                text.stop = k + 1


@kernel
def flag_texts(glyphs: Array, strokes: Array, texts: Array) -> bool:
    """Decide what each stroke does to its text, flag that text, and tell if any is struck."""
    for i in range(len(strokes)):
        rule, text = strokes[i], texts[i]
        slack, drop = MAX_OVERHANG * text.size, rule.at - text.baseline
        text.fits = text.left - rule.low < slack and rule.high - text.right < slack
        crosses_row = text.has_gap and text.ink > MIN_ROW_INK * (rule.high - rule.low)
        if text.ink and drop <= LOWEST_STRIKE * text.size and (text.fits or crosses_row):
            text.flag = GLYPH_STRUCK
        elif text.ink and drop >= 0 and text.fits and not text.has_gap:
            text.flag = GLYPH_UNDERLINED
    has_strikes = False
    for i in range(len(strokes)):
        rule, text = strokes[i], texts[i]
        # One that ends with a table's rules is among them: it fits a figure by chance, or cuts
        # through a row that is too low for its text. A cell that goes on overleaf parts the latter.
        may_be_border = text.flag == GLYPH_UNDERLINED or (text.flag > 0 and not text.fits)
        for j in range(len(strokes) * may_be_border):
            same_start = abs(strokes[j].low - rule.low) < SAME_PLACE
            same_end = abs(strokes[j].high - rule.high) < SAME_PLACE
            is_twin = (same_start and same_end) if text.fits else (same_start or same_end)
            if is_twin and not texts[j].flag:
                text.flag = 0
        has_strikes |= text.flag == GLYPH_STRUCK
        for k in range(text.start, text.stop):
            glyph = glyphs[k]
            is_level = abs(glyph.y - text.baseline) < -HIGHEST_STRIKE * text.size
            if is_level and rule.low <= glyph.x + glyph.advance / 2 <= rule.high:
                glyph.style |= text.flag
    return has_strikes
