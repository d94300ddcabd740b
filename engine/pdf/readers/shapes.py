"""Sort painted paths into rules, filled rectangles and figures."""

import math

import numpy as np

from tablemill.engine.arrays import Array, Box
from tablemill.engine.kernel import Record, kernel
from tablemill.engine.pdf.page import (
    FALLING,
    FIGURE,
    FILL,
    HORIZONTAL,
    IMAGE,
    RISING,
    SHAPE,
    TINT,
    VERTICAL,
)
from tablemill.engine.pdf.readers.geometry import CURVE_TO, LINE_TO, MOVE_TO, TILED
from tablemill.engine.pdf.readers.ink import UNKNOWN_COLOR
from tablemill.engine.style import NO_COLOR

MAX_RULE_WIDTH = 3.2  # points; a thicker bar is a filled area
MIN_BAR_WIDTH = 1.6  # points
MAX_TILT = 0.006  # rise over run of a rule that was drawn by hand
STRAIGHT = 0.3  # points of rise that any rule may have
CLIP_SLACK = 1.0  # points; a rule on the edge of its clip box still shows half its width
MIN_SQUARENESS = 0.9  # share of its box that a rectangle fills, allowing for round corners
MIN_FRAME = 24.0  # points; a smaller rectangle with holes is a letter or a tick box


@kernel
def classify(paints: Array, points: Array) -> Array:
    shapes, n = np.empty(2 * len(points) + 2 * len(paints), SHAPE), 0
    for paint in paints:
        if paint.start == paint.stop:
            box = (np.float64(paint.x0), np.float64(paint.y0), paint.x1 + 0.0, paint.y1 + 0.0)
            n = add_area(shapes, n, paint, box, UNKNOWN_COLOR, IMAGE)
            continue
        outline = points[paint.start : paint.stop]
        is_filled = paint.fill != NO_COLOR
        is_frame, start = is_filled and is_ring(outline), 0
        if is_filled and not is_frame:
            before, n = n, add_frame(shapes, n, paint, outline)
            is_filled = n == before
        while start < len(outline):
            part = outline[start : subpath_end(outline, start)]
            if is_frame:
                n = add_strokes(shapes, n, paint, part, paint.fill)
            elif is_filled and len(part) > 2:
                is_square = is_rectangle(part) and paint.fill != TILED
                kind = (FILL if paint.opaque and len(part) <= 5 else TINT) if is_square else FIGURE
                n = add_area(shapes, n, paint, bounds(part), paint.fill, kind)
            if paint.stroke != NO_COLOR and not is_frame:
                n = add_strokes(shapes, n, paint, part, paint.stroke)
            start += len(part)
    return shapes[:n]


@kernel
def subpath_end(outline: Array, start: int) -> int:
    stop = start + 1
    while stop < len(outline) and outline[stop].verb != MOVE_TO:
        stop += 1
    return stop


@kernel
def bounds(part: Array) -> Box:
    x0, y0, x1, y1 = math.inf, math.inf, -math.inf, -math.inf
    for point in part:
        x0, y0, x1, y1 = min(x0, point.x), min(y0, point.y), max(x1, point.x), max(y1, point.y)
    return x0, y0, x1, y1


@kernel
def box_area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


@kernel
def is_rectangle(part: Array) -> bool:
    return abs(area(part)) >= MIN_SQUARENESS * box_area(bounds(part))


@kernel
def area(part: Array) -> float:
    """Its sign tells which way the outline runs."""
    twice = 0.0
    for i in range(len(part)):
        twice += (np.float64(part[i].x) - part[i - 1].x) * (np.float64(part[i].y) + part[i - 1].y)
    return twice / 2


@kernel
def is_ring(outline: Array) -> bool:
    """A border filled as an outer rectangle with a slightly smaller one cut out of it."""
    split = subpath_end(outline, 0)
    if split == len(outline) or subpath_end(outline, split) < len(outline):
        return False
    outer, inner = bounds(outline[:split]), bounds(outline[split:])
    is_thick = min(inner[2] - inner[0], inner[3] - inner[1]) > MAX_RULE_WIDTH
    inset = max([abs(outer[side] - inner[side]) for side in range(4)])
    return is_thick and 0 < inset <= MAX_RULE_WIDTH


@kernel
def add_frame(shapes: Array, n: int, paint: Record, outline: Array) -> int:
    """Add a rectangle that has holes as the edges of its holes. Any other path adds nothing."""
    first = stop = subpath_end(outline, 0)
    if first == len(outline):
        return n
    outer, start = outline[:first], 0
    while stop < len(outline):
        part = outline[stop : subpath_end(outline, stop)]
        if abs(area(part)) > abs(area(outer)):
            outer, start = part, stop
        stop += len(part)
    x0, y0, x1, y1 = box = bounds(outer)
    if box != bounds(outline) or min(x1 - x0, y1 - y0) < MIN_FRAME or not is_rectangle(outer):
        return n
    stop, holes = 0, 0.0
    while stop < len(outline):
        part = outline[stop : subpath_end(outline, stop)]
        is_hole = paint.even_odd or area(part) * area(outer) < 0
        if stop != start and is_hole and area(part):
            n, holes = add_strokes(shapes, n, paint, part, paint.fill), holes + abs(area(part))
        stop += len(part)
    if 0 < holes < box_area(box) / 2:  # a panel with openings, on which white text may stand
        n = add(shapes, n, paint, box, paint.fill, FIGURE)
    return n


@kernel
def add_area(shapes: Array, n: int, paint: Record, box: Box, color: int, kind: int) -> int:
    """A thin area is a rule, whatever painted it. A dot may be part of a rule either way."""
    x0, y0 = max(box[0], paint.x0), max(box[1], paint.y0)
    x1, y1 = min(box[2], paint.x1), min(box[3], paint.y1)
    if x1 < x0 or y1 < y0:
        return n
    first, width, height = n, x1 - x0, y1 - y0
    if min(width, height) > MAX_RULE_WIDTH:
        return add(shapes, n, paint, (x0, y0, x1, y1), color, kind)
    if height <= min(MAX_RULE_WIDTH, 1.5 * width):
        y = (y0 + y1) / 2
        n = add(shapes, n, paint, (x0, y, x1, y), color, HORIZONTAL)
    if width <= min(MAX_RULE_WIDTH, 1.5 * height):
        x = (x0 + x1) / 2
        n = add(shapes, n, paint, (x, y0, x, y1), color, VERTICAL)
    for shape in shapes[first:n]:
        shape.is_bar = min(width, height) >= MIN_BAR_WIDTH
    return n


@kernel
def add_strokes(shapes: Array, n: int, paint: Record, part: Array, color: int) -> int:
    is_curved = False
    for i in range(1, len(part)):
        is_curved |= part[i].verb == CURVE_TO
        x0, y0, x1, y1 = bounds(part[i - 1 : i + 1])
        if part[i].verb != LINE_TO or (x0 == x1 and y0 == y1):
            continue
        if y1 - y0 <= min(STRAIGHT + MAX_TILT * (x1 - x0), x1 - x0):
            kind, y0, y1 = HORIZONTAL, (y0 + y1) / 2, (y0 + y1) / 2
        elif x1 - x0 <= STRAIGHT + MAX_TILT * (y1 - y0):
            kind, x0, x1 = VERTICAL, (x0 + x1) / 2, (x0 + x1) / 2
        else:
            falls = (part[i].x > part[i - 1].x) == (part[i].y > part[i - 1].y)
            kind = FALLING if falls else RISING
        n = add(shapes, n, paint, (x0, y0, x1, y1), color, kind)
    if is_curved:
        n = add(shapes, n, paint, bounds(part), NO_COLOR, FIGURE)
    return n


@kernel
def add(shapes: Array, n: int, paint: Record, box: Box, color: int, kind: int) -> int:
    shape = shapes[n]
    shape.x0, shape.y0 = max(box[0], paint.x0 - CLIP_SLACK), max(box[1], paint.y0 - CLIP_SLACK)
    shape.x1, shape.y1 = min(box[2], paint.x1 + CLIP_SLACK), min(box[3], paint.y1 + CLIP_SLACK)
    shape.color, shape.layer, shape.kind, shape.is_bar = color, paint.layer, kind, False
    return n + 1 if shape.x0 <= shape.x1 and shape.y0 <= shape.y1 else n
