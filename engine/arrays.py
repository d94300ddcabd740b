"""Names for arrays and boxes, for modules with and without numba."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Box = tuple[float, float, float, float]  # left, top, right, bottom


def concatenated(arrays: list[Array], dtype: np.dtype[Any]) -> Array:
    """Several times faster than np.concatenate, which compares every array's fields."""
    return np.frombuffer(b"".join([array.tobytes() for array in arrays]), dtype)
