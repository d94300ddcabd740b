"""Pictures of pages as arrays, and the few things that every step does to them."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

cv2.setNumThreads(0)  # the other cores are other workers'

Bitmap = NDArray[Any]  # of bytes: colours, darkness (paper is 0) or a mask

DPI = 200  # every length in this package is in pixels at this resolution
MAX_PIXELS = 25_000_000  # about A1; a larger page is drawn coarser, which bounds time and memory


class PixelBox(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def window(self) -> tuple[slice, slice]:
        return np.s_[self.y : self.y + self.height, self.x : self.x + self.width]


def above(picture: Bitmap, level: float) -> Bitmap:
    return (picture > level).view(np.uint8)


def opened(picture: Bitmap, width: int, height: int) -> Bitmap:
    """Without whatever a rectangle of this size does not fit in."""
    return _morphed(picture, cv2.MORPH_OPEN, width, height)


def closed(picture: Bitmap, width: int, height: int) -> Bitmap:
    """Without the gaps that a rectangle of this size does not fit in."""
    return _morphed(picture, cv2.MORPH_CLOSE, width, height)


def grown(picture: Bitmap, width: int, height: int) -> Bitmap:
    return _morphed(picture, cv2.MORPH_DILATE, width, height)


def _morphed(picture: Bitmap, operation: int, width: int, height: int) -> Bitmap:
    # An even side has no middle, and would shift the picture.
    return np.asarray(cv2.morphologyEx(picture, operation, np.ones((height | 1, width | 1), "u1")))


def components(mask: Bitmap) -> tuple[NDArray[Any], list[PixelBox]]:
    """The connected parts of a mask: each pixel's number from 1, and each part's box."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    return labels, [PixelBox(*box) for box in stats[1:, :4].tolist()]


def runs(profile: Bitmap) -> list[tuple[int, int]]:
    """Where each stretch that is not zero starts and stops."""
    edges = np.flatnonzero(np.diff(profile > 0, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
