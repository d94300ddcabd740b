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
    rectangle, rows = np.ones((height | 1, width | 1), np.uint8), rows_near_ink(picture, height)
    morphed = np.zeros(picture.shape, np.uint8)
    morphed[rows] = cv2.morphologyEx(picture[rows], operation, rectangle)
    return morphed


def rows_near_ink(picture: Bitmap, reach: int) -> NDArray[np.intp]:
    """The only rows that a step need work on; most are blank. There is always one."""
    is_inked = picture.max(axis=1, keepdims=True)
    is_inked[0] = 1
    return np.flatnonzero(cv2.dilate(is_inked, np.ones((2 * reach + 1, 1), np.uint8)))


def components(mask: Bitmap) -> tuple[NDArray[Any], list[PixelBox]]:
    """The connected parts of a mask: each pixel's number from 1, and each part's box."""
    rows, labels = rows_near_ink(mask, 1), np.zeros(mask.shape, np.int32)
    inked = mask[rows]
    count, labels[rows] = cv2.connectedComponents(inked)
    # From the ends of each row's runs. OpenCV's own boxes, pixel by pixel, take five times as long.
    framed = cv2.copyMakeBorder(inked, 0, 0, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
    ys, xs = places(framed[:, 1:] != framed[:, :-1])
    ys, lefts, rights = rows[ys[::2]], xs[::2], xs[1::2]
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
    framed = np.zeros(len(profile) + 2, np.bool_)
    framed[1:-1] = profile > 0
    edges = np.flatnonzero(framed[1:] != framed[:-1]).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
