"""Find the rules in a level picture, and tell them from the strokes of letters."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tablemill.engine.pdf.page import HORIZONTAL, SHAPE, VERTICAL
from tablemill.engine.pdf.scans.bitmap import (
    Bitmap,
    above,
    closed,
    components,
    grown,
    opened,
    places,
    rows_near_ink,
    selected,
)
from tablemill.engine.pdf.scans.cleaning import SOLID

FAINT = 22  # the darkness of the palest rule
MIN_SHORT = 27  # the wall of a low row, or a stroke of a letter
MIN_PIECE = 55  # longer than the strokes of body text, so gaps beside it may be bridged
MIN_LONG = 125  # longer than the strokes of a title
MAX_BREAK = 15
LETTER_GAP = 7  # a stroke with ink this near its side is part of a word
MAX_DASH_WIDTH = 6
MAX_DASH = 18
MIN_DASHED = 21  # so two dashes at least
MAX_WIDTH = 12
MIN_EVENNESS = 0.62  # letters that run together are dark in places, and a rule all along
REACH = 5  # by which a rule may stop short of another
MIN_UNDERLINES = 180  # the length of all those at one height
SAME_HEIGHT = 2
MAX_UNDERLINE_GAP = 18  # to its text; a long dash has more paper around it
BLANK_ROW, FULL_ROW = 0.1, 0.8  # shares of ink, between which a row of pixels crosses text


class Strokes(NamedTuple):
    """Straight strokes in one direction. Each lies `at` one coordinate, from `low` to `high`."""

    labels: Bitmap
    at: NDArray[np.float64]
    low: NDArray[np.float64]
    high: NDArray[np.float64]
    is_even: NDArray[np.bool_]


class Ruling(NamedTuple):
    shapes: NDArray[np.void]  # in pixels
    mask: Bitmap


def find_ruling(darkness: Bitmap) -> Ruling:
    across, down = level_strokes(darkness), level_strokes(cv2.transpose(darkness))
    is_floor, is_wall = (s.is_even & (s.high - s.low >= MIN_LONG) for s in (across, down))
    for _ in range(2):  # a short rule may end on another short one
        is_wall |= spans_two(down, across, is_floor)
        is_floor |= spans_two(across, down, is_wall)
    is_floor |= underlines(across, darkness)
    shapes = [shapes_of(across, is_floor, HORIZONTAL), shapes_of(down, is_wall, VERTICAL)]
    mask = selected(across.labels, is_floor) | cv2.transpose(selected(down.labels, is_wall))
    return Ruling(np.concatenate(shapes), grown(mask, 3, 3))


def level_strokes(darkness: Bitmap) -> Strokes:
    """Gaps are bridged only between strokes that cannot be parts of letters."""
    # Rows that hold only grain are blanked, so that every step passes over them.
    darkness = darkness * above(darkness.max(axis=1, keepdims=True), FAINT)
    words = closed(above(darkness, 3 * FAINT), 1, LETTER_GAP)
    short = even_ink(darkness, MIN_SHORT)
    lone = opened(short & (1 - opened(words, 1, MAX_DASH_WIDTH + 2)), MIN_SHORT, 1)
    pieces = even_ink(darkness, MIN_PIECE) | lone | dashes(words)
    labels, areas = components(short | opened(closed(pieces, MAX_BREAK, 1), MIN_SHORT, 1))
    x, y, width, height = np.array(areas, np.float64).reshape(-1, 4).T
    girth = np.bincount(labels[labels > 0], minlength=len(areas) + 1)[1:] / width
    return Strokes(labels, y + height / 2, x, x + width, girth <= MAX_WIDTH)


def even_ink(darkness: Bitmap, length: int) -> Bitmap:
    """Level strokes of at least this length that are about as dark all along."""
    floor = opened(darkness, length, 1)
    mask = above(floor, FAINT)
    rows = rows_near_ink(mask, 1)
    n_labels, labels = cv2.connectedComponents(mask[rows])
    ys, xs = places(labels > 0)
    owners, inked = labels[ys, xs], (rows[ys], xs)
    least, whole = (np.bincount(owners, ink[inked], n_labels) for ink in (floor, darkness))
    mask[inked] = (least >= MIN_EVENNESS * whole)[owners]
    return mask


def dashes(ink: Bitmap) -> Bitmap:
    """Thin marks that stand alone, as the parts of a dashed or worn rule do."""
    labels, areas = components(ink)
    is_dash = [a.height <= MAX_DASH_WIDTH and a.width <= MAX_DASH for a in areas]
    thin = selected(labels, np.array(is_dash, bool))
    dashed = opened(closed(grown(thin, 1, 3), MAX_BREAK, 1), MIN_DASHED, 1)
    # Where two such rules meet, their dashes touch and are no longer thin.
    return dashed | (grown(ink, 1, 3) & grown(dashed, 2 * MIN_SHORT, 1))


def spans_two(strokes: Strokes, crossing: Strokes, is_rule: Bitmap) -> NDArray[np.bool_]:
    """Which strokes run from one of the crossing rules to another."""
    first, last = np.full(len(strokes.at), np.inf), np.full(len(strokes.at), -np.inf)
    for i in np.flatnonzero(is_rule):
        at, low, high = crossing.at[i], crossing.low[i] - REACH, crossing.high[i] + REACH
        meets = (strokes.low <= at) & (at <= strokes.high)  # a tall letter only comes close
        meets &= (low <= strokes.at) & (strokes.at <= high)
        first[meets], last[meets] = np.minimum(first[meets], at), np.maximum(last[meets], at)
    return np.asarray(strokes.is_even & (last - first >= MIN_SHORT))


def underlines(strokes: Strokes, darkness: Bitmap) -> NDArray[np.bool_]:
    """Which strokes stand side by side under headings or figures, each too short for a rule."""
    lengths = strokes.high - strokes.low
    is_found = strokes.is_even & (lengths >= MIN_PIECE)
    for i in np.flatnonzero(is_found):
        at, span = int(strokes.at[i]), slice(int(strokes.low[i]), int(strokes.high[i]))
        sides = darkness[at::-1, span], darkness[at:, span]
        shares = [(side[:MAX_UNDERLINE_GAP] > SOLID).mean(axis=1) for side in sides]
        is_free = all(share[:MAX_DASH_WIDTH].min() <= BLANK_ROW for share in shares)
        beyond = np.concatenate([share[MAX_DASH_WIDTH:] for share in shares])
        is_found[i] = is_free and ((beyond > BLANK_ROW) & (beyond < FULL_ROW)).any()
    found = np.flatnonzero(is_found)
    is_level = np.abs(strokes.at[found, None] - strokes.at[found]) <= SAME_HEIGHT
    is_found[found] = is_level @ lengths[found] >= MIN_UNDERLINES
    return is_found


def shapes_of(strokes: Strokes, is_rule: Bitmap, kind: int) -> NDArray[np.void]:
    shapes = np.zeros(np.count_nonzero(is_rule), SHAPE)
    along, across = ("x", "y") if kind == HORIZONTAL else ("y", "x")
    shapes[f"{along}0"], shapes[f"{along}1"] = strokes.low[is_rule], strokes.high[is_rule]
    shapes[f"{across}0"] = shapes[f"{across}1"] = strokes.at[is_rule]
    shapes["kind"] = kind
    return shapes
