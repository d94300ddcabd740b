"""Find which painted area lies on top at a point of the page."""

import numpy as np

from tablemill.engine.arrays import Array
from tablemill.engine.kernel import kernel
from tablemill.engine.pdf.page import FILL
from tablemill.engine.style import NO_COLOR

N_BANDS = 64
BAND_HEIGHT = 16.0  # points

# For each horizontal band of the page, its range in a list of the shapes that reach into it.
AreaIndex = tuple[Array, Array]


@kernel
def band_of(y: float) -> int:
    return int(min(max(y / BAND_HEIGHT, 0.0), N_BANDS - 1.0))


@kernel
def index_areas(shapes: Array) -> AreaIndex:
    starts = np.zeros(N_BANDS + 1, np.int64)
    for shape in shapes:
        if shape.kind >= FILL and shape.color != NO_COLOR:
            for band in range(band_of(shape.y0), band_of(shape.y1) + 1):
                starts[band] += 1
    for band in range(N_BANDS):
        starts[band + 1] += starts[band]
    members = np.empty(starts[-1], np.int64)
    for i, shape in enumerate(shapes):  # filled from the back, so each band lists the top first
        if shape.kind >= FILL and shape.color != NO_COLOR:
            for band in range(band_of(shape.y0), band_of(shape.y1) + 1):
                starts[band] -= 1
                members[starts[band]] = i
    return starts, members


@kernel
def top_area(shapes: Array, index: AreaIndex, x: float, y: float) -> int:
    """The shape that was painted last over the point, or -1."""
    starts, members = index
    band = band_of(y)
    for k in range(starts[band], starts[band + 1]):
        shape = shapes[members[k]]
        if shape.x0 <= x <= shape.x1 and shape.y0 <= y <= shape.y1:
            return int(members[k])
    return -1
