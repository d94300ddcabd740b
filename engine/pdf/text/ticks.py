"""Turn ticks and check boxes that are not written as such into characters."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.page import (
    FALLING,
    FIGURE,
    GLYPH,
    HORIZONTAL,
    MIDLINE,
    RISING,
    VERTICAL,
    Page,
)
from tablemill.engine.style import COLOR_MASK

TICK, TICKED_BOX, EMPTY_BOX, SQUARE = map(ord, "✓☑☐□")
THORN, DIAERESIS = map(ord, "þ¨")  # the bytes of Wingdings' two boxes

# In points.
MIN_SIDE, MAX_SIDE = 3.5, 18.0  # of a tick or a box
TOUCH = 0.8  # between strokes that meet
MIN_ARM_RATIO = 1.3  # of a tick's long arm to its short one; an arrowhead's are equal
MAX_ARM_RATIO = 5.0
MAX_OVERHANG = 0.5  # of a box's side, by which a tick may stick out of it
SIDES = ("x0", "y0", "x1", "y1")


def with_ticks(page: Page) -> Page:
    """The page with a glyph in place of each drawn tick; itself if it has none."""
    if has_thorn(page.glyphs):
        page = page._replace(glyphs=with_boxes_restored(page.glyphs))
    arms = find_arms(page.shapes)
    ticks = [pair for pair in arms if stands_alone(page.shapes, pair)] if len(arms) else []
    return with_strokes_replaced(page, ticks) if ticks else page


@kernel
def has_thorn(glyphs: Array) -> bool:
    count = 0
    for glyph in glyphs:
        count += glyph.code == THORN
    return count > 0


def with_boxes_restored(glyphs: Array) -> Array:
    """A page that was printed without Wingdings has þ and ¨ for its boxes, outside any word."""
    text = "".join(map(chr, glyphs["code"]))
    is_beside = np.abs(np.diff(glyphs["x"])) < glyphs["size"][1:]
    in_words = any(
        is_beside[i] and text[i : i + 2].isalpha() and "þ" in text[i : i + 2]
        for i in range(len(text) - 1)
    )
    if in_words or "ð" in text or not {"¨", "☐"} & set(text):
        return glyphs
    restored = glyphs.copy()
    restored["code"][glyphs["code"] == THORN] = TICKED_BOX
    restored["code"][glyphs["code"] == DIAERESIS] = EMPTY_BOX
    return restored


@kernel
def find_arms(shapes: Array) -> Array:
    """The pairs of strokes, drawn one after the other, that have the form of a tick."""
    arms, n = np.empty((len(shapes), 2), np.int64), 0
    for i in range(1, len(shapes)):
        down, up = (i - 1, i) if shapes[i].kind == RISING else (i, i - 1)
        is_pair = shapes[down].kind == FALLING and shapes[up].kind == RISING
        if not (is_pair and is_tick(shapes[down], shapes[up])):
            continue
        # A chart's line may have thousands of such dips, too many to compare with every shape.
        if not (i + 1 < len(shapes) and goes_on(shapes[up], shapes[i + 1])):
            arms[n, 0], arms[n, 1] = down, up
            n += 1
    return arms[:n]


@kernel
def is_tick(down: Record, up: Record) -> bool:
    width, height = up.x1 - down.x0, up.y1 - up.y0
    ratio = (up.x1 - up.x0 + height) / (down.x1 - down.x0 + down.y1 - down.y0)
    return bool(
        max(abs(down.x1 - up.x0), abs(down.y1 - up.y1)) <= TOUCH
        and min(width, height) >= MIN_SIDE
        and max(width, height) <= min(MAX_SIDE, 2 * min(width, height))
        and MIN_ARM_RATIO <= ratio <= MAX_ARM_RATIO
        and up.y0 < down.y0
    )


@kernel
def goes_on(up: Record, after: Record) -> bool:
    return bool(after.kind == FALLING and abs(after.x0 - up.x1) + abs(after.y0 - up.y0) <= TOUCH)


def stands_alone(shapes: Array, arms: Array) -> bool:
    """A dip in a chart's line has further strokes at its ends, or markers on them."""
    down, up = shapes[arms]
    is_stroke = (shapes["kind"] <= RISING) | (shapes["kind"] == FIGURE)
    is_slanted = is_stroke & (shapes["kind"] >= FALLING)
    is_same_path = is_stroke & (shapes["layer"] == up["layer"])
    is_small = np.maximum(shapes["x1"] - shapes["x0"], shapes["y1"] - shapes["y0"]) <= MAX_SIDE
    is_around = (shapes["x0"] < down["x0"]) & (up["x1"] < shapes["x1"]) & (shapes["kind"] == FIGURE)
    meets = reaches(shapes, down["x0"], down["y0"]) | reaches(shapes, up["x1"], up["y0"])
    is_line = is_same_path | (is_slanted & (is_small | (shapes["kind"] != FIGURE)))
    return int(np.count_nonzero(meets & is_line & ~is_around)) == len(arms)


def reaches(shapes: Array, x: float, y: float) -> Array:
    across = np.maximum(shapes["x0"] - x, x - shapes["x1"])
    down = np.maximum(shapes["y0"] - y, y - shapes["y1"])
    is_near: Array = np.maximum(across, down) <= TOUCH
    return is_near


def with_strokes_replaced(page: Page, ticks: list[Array]) -> Page:
    """An empty square is a check box only if one of its size is ticked: charts have them too."""
    glyphs, shapes = page.glyphs.copy(), page.shapes
    sides, boxes = find_squares(shapes)
    widths, is_ticked = boxes[:, 2] - boxes[:, 0], np.zeros(len(boxes), bool)
    typed = np.flatnonzero(np.isin(glyphs["code"], (EMPTY_BOX, SQUARE)))
    x, y, advance, size = (glyphs[field][typed] for field in ("x", "y", "advance", "size"))
    typed_boxes = np.column_stack([x, y - size, x + advance, y])
    marks = []
    for down, up in shapes[np.array(ticks)]:
        box = np.array([down["x0"], up["y0"], up["x1"], up["y1"]])
        in_drawn, in_typed = hold(boxes, box), hold(typed_boxes, box)
        is_ticked |= in_drawn
        glyphs["code"][typed[in_typed]] = TICKED_BOX
        if not (in_drawn.any() or in_typed.any()):
            marks.append(glyph_in(box, TICK, up))
    is_box = (np.abs(widths[:, None] - widths[is_ticked]) <= TOUCH).any(axis=1)
    marks += [
        glyph_in(boxes[i], TICKED_BOX if is_ticked[i] else EMPTY_BOX, shapes[sides[i, 0]])
        for i in np.flatnonzero(is_box)
    ]
    return page._replace(
        glyphs=np.concatenate([glyphs, np.array(marks, GLYPH)], dtype=GLYPH),
        shapes=np.delete(shapes, np.concatenate([*ticks, *sides[is_box]])),
    )


def find_squares(shapes: Array) -> tuple[Array, Array]:
    """The four sides of each small square, and its box."""
    sides = np.arange(len(shapes) - 3)[:, None] + np.arange(4)
    x0, y0, x1, y1 = (shapes[side][sides] for side in SIDES)
    boxes = np.column_stack([x0.min(axis=1), y0.min(axis=1), x1.max(axis=1), y1.max(axis=1)])
    width, height = (boxes[:, 2:] - boxes[:, :2]).T
    kinds = shapes["kind"][sides]
    is_square = (np.abs(width - height) <= TOUCH) & (width >= MIN_SIDE) & (width <= MAX_SIDE)
    is_square &= ((kinds == HORIZONTAL).sum(axis=1) == 2) & ((kinds == VERTICAL).sum(axis=1) == 2)
    is_square &= np.ptp(shapes["layer"][sides], axis=1) == 0
    return sides[is_square], boxes[is_square]


def hold(boxes: Array, tick: Array) -> Array:
    overhang = np.maximum(boxes[:, :2] - tick[:2], tick[2:] - boxes[:, 2:]).max(axis=1)
    holds: Array = overhang <= MAX_OVERHANG * (boxes[:, 2] - boxes[:, 0])
    return holds


def glyph_in(box: Array, code: int, stroke: Record) -> Record:
    x0, y0, x1, y1 = box
    glyph, size = np.zeros((), GLYPH), max(x1 - x0, y1 - y0)
    glyph["x"], glyph["y"] = x0, (y0 + y1) / 2 + MIDLINE * size
    glyph["advance"], glyph["size"], glyph["code"] = x1 - x0, size, code
    glyph["style"], glyph["layer"] = stroke["color"] & COLOR_MASK, stroke["layer"]
    return glyph
