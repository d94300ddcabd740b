"""Take a box from a scan as it is displayed to the levelled page, on which its tables are found.

`skewed_box` in sql/macros/geometry.sql goes the other way. This module stays free of numba.
"""

import math

from tablemill.engine.arrays import Box


def levelled_box(box: Box, skew: float, pivot: tuple[float, float] = (0, 0)) -> Box:
    """The level rectangle that `box` just holds once it leans by `skew` degrees about `pivot`."""
    if not skew:
        return box
    cos, sin = math.cos(math.radians(skew)), math.sin(math.radians(skew))
    left, top, right, bottom = box
    x, y = (left + right) / 2 - pivot[0], (top + bottom) / 2 - pivot[1]
    x, y = pivot[0] + cos * x + sin * y, pivot[1] - sin * x + cos * y
    across, down = (
        max(cos * own - abs(sin) * other, 0) / (cos**2 - sin**2) / 2
        for own, other in ((right - left, bottom - top), (bottom - top, right - left))
    )
    return x - across, y - down, x + across, y + down
