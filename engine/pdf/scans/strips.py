"""Cut the print that is not rules into strips of one line each.

No strip crosses a rule, and a lone digit or dash is a strip like any other.
"""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

import cv2
import numpy as np

from tablemill.engine.pdf.scans.bitmap import (
    Bitmap,
    PixelBox,
    above,
    closed,
    components,
    grown,
    opened,
    runs,
)
from tablemill.engine.pdf.scans.cleaning import SOLID

USUAL_LETTER = 24
LETTER_HEIGHTS = range(9, 120)
MAX_TIP = 2  # pixels of a thin stroke's end that may be paler than print
MAX_TIP_WIDTH = 9
MIN_TIP_DARKNESS = 60
# In heights of the page's tall letters.
WORD_GAP = 1.5
STROKE_GAP = 0.45  # between the parts of one character, as in 二 and i
MAX_LINE = 1.45
MIN_LINE = 0.6
MAX_TITLE = 6.0  # anything taller is a picture
MAX_SPECK = 0.22
MAX_STREAK = 0.35  # the height of an edge, or of what is left of a rule
MAX_ACCENT = 0.55  # from its top to its letter; Russian has so few tall letters that й looks taller
MAX_DASH = 3.0
MAX_TOUCH = 0.12  # ink where two lines touch, as a share of that in their darkest row


class Strip(NamedTuple):
    area: PixelBox
    darkness: Bitmap

    def part(self, left: int, top: int, right: int, bottom: int) -> "Strip":
        area = PixelBox(self.area.x + left, self.area.y + top, right - left, bottom - top)
        return Strip(area, self.darkness[top:bottom, left:right])

    def turned(self, quarters: int) -> "Strip":
        """Anticlockwise, about the corner of the page."""
        x, y, width, height = self.area
        for _ in range(quarters):
            x, y, width, height = y, -x - width, height, width
        return Strip(PixelBox(x, y, width, height), np.rot90(self.darkness, quarters))

    def trimmed(self) -> "Strip":
        x, y, width, height = cv2.boundingRect(above(self.darkness, SOLID))
        return self.part(x, y, x + width, y + height)


class PageStrips(NamedTuple):
    letter: float  # the height of a tall letter
    blocks: list[Strip]  # paragraphs, or the text of cells


def find_strips(darkness: Bitmap, rules: Bitmap) -> PageStrips:
    text = darkness * (1 - rules)
    ink = above(text, SOLID)
    heights = [area.height for area in components(ink)[1] if area.height in LETTER_HEIGHTS]
    letter = float(np.percentile(heights, 80)) if heights else USUAL_LETTER
    smeared = closed(grown(ink, 3, 3), int(WORD_GAP * letter), int(STROKE_GAP * letter))
    labels, areas = components(smeared & (1 - rules))
    blocks = []
    for label, (x, y, width, height) in enumerate(areas, 1):
        top, bottom = max(y - MAX_TIP, 0), min(y + height + MAX_TIP, len(text))
        area = PixelBox(x, top, width, bottom - top)
        own = (labels[area.window] == label).view(np.uint8)
        tips = grown(own, 1, 2 * MAX_TIP) & (1 - ink[area.window])
        seen = np.maximum(text[area.window] * (own | tips), tips * on_rules(darkness, rules, area))
        blocks.append(Strip(area, seen))
    return PageStrips(letter, [block for block in blocks if block.darkness.max() > SOLID])


def on_rules(darkness: Bitmap, rules: Bitmap, area: PixelBox) -> Bitmap:
    """What stands out from a rule's halo, as the tail of an underlined comma does. It is pale."""
    patch = darkness[area.window]
    ruled = np.maximum(opened(patch, MAX_TIP_WIDTH, 1), opened(patch, 1, MAX_TIP_WIDTH))
    return np.asarray(np.minimum(patch - ruled, SOLID) * rules[area.window])


def lines_of(block: Strip, letter: float) -> Iterator[Strip]:
    """Cut across wherever there is room, and down where lines side by side are out of step."""
    pending = [block]
    while pending:
        strip = pending.pop().trimmed()
        if parts := cut_across(strip, letter) or cut_down(strip, letter):
            pending += [part for part in reversed(parts) if part.darkness.max() > SOLID]
        elif is_print(strip.area, letter):
            yield with_tips(strip, block) if strip.area.height > MIN_LINE * letter else strip


def with_tips(line: Strip, block: Strip) -> Strip:
    """Add the pale rows above and below. Without them a comma is a point, and $ is S."""
    left, top = line.area.x - block.area.x, line.area.y - block.area.y
    right, bottom = left + line.area.width, top + line.area.height
    darkest = block.darkness[:, left:right].max(axis=1)
    is_tip = (darkest > MIN_TIP_DARKNESS) & (darkest <= SOLID)
    over, under = (
        len(list(takewhile(bool, rows[:MAX_TIP]))) for rows in (is_tip[:top][::-1], is_tip[bottom:])
    )
    return block.part(left, top - over, right, bottom + under)


def cut_across(strip: Strip, letter: float) -> list[Strip]:
    profile = np.count_nonzero(strip.darkness > SOLID, axis=1)
    rows = rows_of(profile, letter)
    if len(rows) == 1 and len(profile) > (MAX_LINE + MIN_LINE) * letter:
        rows = touching_rows(profile, letter)
    return [strip.part(0, top, strip.area.width, end) for top, end in rows] if len(rows) > 1 else []


def rows_of(profile: Bitmap, letter: float) -> list[tuple[int, int]]:
    """Bands of ink, joined at the narrowest gaps first for as long as they fit in one line."""
    rows = runs(profile)
    while joins := [
        (below[0] - over[1], i)
        for i, (over, below) in enumerate(pairwise(rows))
        if below[1] - over[0] <= MAX_LINE * letter or below[0] - over[0] <= MAX_ACCENT * letter
    ]:
        _, i = min(joins)
        rows[i : i + 2] = [(rows[i][0], rows[i + 1][1])]
    return rows


def touching_rows(profile: Bitmap, letter: float) -> list[tuple[int, int]]:
    margin = int(MIN_LINE * letter) + 1
    cut = margin + int(profile[margin:-margin].argmin())
    is_valley = profile[cut] <= MAX_TOUCH * min(profile[:cut].max(), profile[cut:].max())
    return [(0, cut), (cut, len(profile))] if is_valley else []


def cut_down(strip: Strip, letter: float) -> list[Strip]:
    """At the widest gap, if it is wider than a space in print of this strip's height."""
    _, _, width, height = strip.area
    words = runs(strip.darkness.max(axis=0) > SOLID)
    gap, cut = max(((b[0] - a[1], b[0]) for a, b in pairwise(words)), default=(0, 0))
    is_tall = height > (MAX_LINE + MIN_LINE) * letter
    if gap <= (MIN_LINE if is_tall else 2 * WORD_GAP) * letter:
        return []
    return [strip.part(0, 0, cut, height), strip.part(cut, 0, width, height)]


def is_print(area: PixelBox, letter: float) -> bool:
    is_mark = area.width > MAX_SPECK * letter or area.height > MIN_LINE * letter
    is_streak = area.height < MAX_STREAK * letter and area.width > MAX_DASH * letter
    return is_mark and not is_streak and area.height <= MAX_TITLE * letter
