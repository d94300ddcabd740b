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
    count, labels = cv2.connectedComponents(mask)
    # From the ends of each row's runs. OpenCV's own boxes, pixel by pixel, take five times as long.
    framed = cv2.copyMakeBorder(mask, 0, 0, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
    ys, xs = places(framed[:, 1:] != framed[:, :-1])
    ys, lefts, rights = ys[::2], xs[::2], xs[1::2]
    owners, edges = labels[ys, lefts], np.full((4, count), mask.size)
    for edge, ends in zip(edges, (lefts, ys, -rights, -ys - 1), strict=True):
        np.minimum.at(edge, owners, ends)
    edges[2:] = -edges[2:] - edges[:2]
    return labels, list(map(PixelBox._make, edges.T[1:].tolist()))


def selected(labels: NDArray[Any], is_kept: NDArray[np.bool_]) -> Bitmap:
    """The mask of some components. `is_kept` has an entry for each, in their order."""
    mask = labels > 0
    inked = np.flatnonzero(mask)
    mask.ravel()[inked] = is_kept[labels.ravel()[inked] - 1]
    return mask.view(np.uint8)


def places(is_set: NDArray[np.bool_]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The rows and columns that `np.nonzero` gives, which is slow in two dimensions."""
    return np.divmod(np.flatnonzero(is_set), is_set.shape[1])


def runs(profile: Bitmap) -> list[tuple[int, int]]:
    """Where each stretch that is not zero starts and stops."""
    edges = np.flatnonzero(np.diff(profile > 0, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
