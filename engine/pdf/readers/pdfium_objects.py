"""Copy a PDFium page's objects into arrays."""

import math

import numpy as np

from tablemill.engine.arrays import Array, Box, record_type
from tablemill.engine.kernel import Record, kernel, with_room
from tablemill.engine.pdf.readers import pdfium_api as api
from tablemill.engine.pdf.readers.geometry import (
    PAINT,
    POINT,
    Matrix,
    apply,
    apply_to_box,
    compose,
    display_frame,
    intersect,
)
from tablemill.engine.pdf.readers.ink import UNKNOWN_COLOR, on_paper
from tablemill.engine.style import NO_COLOR

# A page object, with the matrix and the clip box that the forms around it give it.
OBJECT = record_type(
    [
        ("handle", "i8"),
        ("outer", "f8", 6),
        ("clip", "f8", 4),
        ("kind", "i4"),
        ("mark", "i4"),  # the marked content id of the page's own text, or -1
        ("opaque", "?"),
        ("is_dot", "?"),  # text of one glyph without an outline: a space, or in a missing font
        ("lift", "f4"),  # how far up text was moved to be read
    ],
    align=True,
)
MAX_CLIP_SEGMENTS = 16  # more intricate outlines clip artwork, not tables


@kernel
def page_objects(page: int, limit: int) -> tuple[Array, Matrix, float, float]:
    """The objects, and the frame in which the page is displayed."""
    floats = np.zeros(4, np.float32)
    api.get_crop(page, floats.ctypes.data)
    left, top, right, bottom = as_box(floats)
    display, width, height = display_frame((left, bottom, right, top), api.get_rotation(page) % 4)
    return list_objects(page, display, (0.0, 0.0, width, height), limit), display, width, height


@kernel
def list_objects(page: int, display: Matrix, page_box: Box, limit: int) -> Array:
    """The objects in painting order, forms unpacked. Stops once there are more than `limit`."""
    floats = np.empty(6, np.float32)
    objects, n = np.empty(api.count_page_objects(page) + 1, OBJECT), 0
    stack = [(page, 0, display, page_box, True)]
    while stack and n <= limit:
        parent, first, outer, parent_clip, opaque = stack.pop()
        in_form = parent != page
        count = api.count_form_objects(parent) if in_form else api.count_page_objects(page)
        objects = with_room(objects, n + count - first)
        clip, clip_key = parent_clip, 0
        for i in range(first, count):
            handle = api.get_form_object(parent, i) if in_form else api.get_page_object(page, i)
            kind = api.get_type(handle)
            paths = api.get_clip(handle)
            if identity_of(paths) != clip_key:
                clip, clip_key = clip_box(paths, outer, parent_clip, floats), identity_of(paths)
            if kind == api.FORM_OBJECT:
                inner = compose(own_matrix(handle, floats), outer)
                stack.append((parent, i + 1, outer, parent_clip, opaque))
                stack.append((handle, 0, inner, clip, opaque and not api.has_transparency(handle)))
                break
            found = objects[n]
            found.handle, found.kind, found.opaque = handle, kind, opaque
            found.mark = api.get_mark(handle) if kind == api.TEXT_OBJECT and not in_form else -1
            found.is_dot, found.lift = False, 0.0
            for k in range(6):
                found.outer[k] = outer[k]
            for k in range(4):
                found.clip[k] = clip[k]
            n += 1
    return objects[:n]


@kernel
def as_matrix(v: Array) -> Matrix:
    wide = np.float64
    return wide(v[0]), wide(v[1]), wide(v[2]), wide(v[3]), wide(v[4]), wide(v[5])


@kernel
def as_box(v: Array) -> Box:
    return np.float64(v[0]), np.float64(v[1]), np.float64(v[2]), np.float64(v[3])


@kernel
def own_matrix(handle: int, floats: Array) -> Matrix:
    api.get_matrix(handle, floats.ctypes.data)
    return as_matrix(floats)


@kernel
def segment_point(segment: int, matrix: Matrix, floats: Array) -> tuple[float, float]:
    api.get_segment_point(segment, floats.ctypes.data, floats.ctypes.data + 4)
    return apply(matrix, np.float64(floats[0]), np.float64(floats[1]))


@kernel
def identity_of(clip: int) -> int:
    """Objects under one clip share its paths' points."""
    identity = 0
    for path in range(api.count_clip_paths(clip)):
        identity = identity * 1_000_003 + api.get_clip_segment(clip, path, 0)
    return identity


@kernel
def clip_box(clip: int, outer: Matrix, box: Box, floats: Array) -> Box:
    for path in range(api.count_clip_paths(clip)):
        count = api.count_clip_segments(clip, path)
        if 0 < count <= MAX_CLIP_SEGMENTS:
            x0, y0, x1, y1 = math.inf, math.inf, -math.inf, -math.inf
            for i in range(count):
                x, y = segment_point(api.get_clip_segment(clip, path, i), outer, floats)
                x0, y0, x1, y1 = min(x0, x), min(y0, y), max(x1, x), max(y1, y)
            box = intersect(box, (x0, y0, x1, y1))
    return box


@kernel
def shown_bounds(found: Record, floats: Array) -> Box:
    """The part of an object's box that clipping leaves; inside out if nothing is left."""
    at = floats.ctypes.data
    api.get_bounds(found.handle, at, at + 4, at + 8, at + 12)
    return intersect(as_box(found.clip), apply_to_box(as_matrix(found.outer), as_box(floats)))


@kernel
def ink_color(handle: int, of_stroke: bool, ints: Array) -> int:
    at = ints.ctypes.data
    if of_stroke:
        known = api.get_stroke_color(handle, at, at + 4, at + 8, at + 12)
    else:
        known = api.get_fill_color(handle, at, at + 4, at + 8, at + 12)
    return on_paper(ints[0], ints[1], ints[2], ints[3]) if known else UNKNOWN_COLOR


@kernel
def read_paints(objects: Array) -> tuple[Array, Array]:
    """The paths and pictures among the objects, and the paths' points."""
    floats, ints = np.empty(6, np.float32), np.empty(4, np.int32)
    paints, n = np.empty(len(objects), PAINT), 0
    points, n_points = np.empty(1024, POINT), 0
    for layer, found in enumerate(objects):
        if found.kind == api.TEXT_OBJECT:
            continue
        paint, handle = paints[n], found.handle
        paint.layer, paint.start, paint.stroke, paint.fill = layer, n_points, NO_COLOR, NO_COLOR
        if found.kind == api.PATH_OBJECT:
            paint.x0, paint.y0, paint.x1, paint.y1 = as_box(found.clip)
            api.get_draw_mode(handle, ints.ctypes.data, ints.ctypes.data + 4)
            filled, stroked, paint.even_odd = ints[0] != 0, ints[1] != 0, ints[0] == api.EVEN_ODD
            paint.stroke = ink_color(handle, stroked, ints) if stroked else NO_COLOR
            paint.fill = ink_color(handle, not filled, ints) if filled else NO_COLOR
            paint.opaque = found.opaque and not api.has_transparency(handle)
            matrix = compose(own_matrix(handle, floats), as_matrix(found.outer))
            count = api.count_segments(handle)
            points = with_room(points, n_points + count)
            for i in range(count):
                segment, point = api.get_segment(handle, i), points[n_points]
                point.x, point.y = segment_point(segment, matrix, floats)
                point.verb = api.get_segment_verb(segment)
                n_points += 1
        else:
            paint.x0, paint.y0, paint.x1, paint.y1 = shown_bounds(found, floats)
        paint.stop = n_points
        n += found.kind != api.PATH_OBJECT or paint.stop > paint.start
    return paints[:n], points[:n_points]
