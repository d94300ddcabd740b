"""Names for arrays and boxes, for modules with and without numba."""

import os
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Box = tuple[float, float, float, float]  # left, top, right, bottom

IS_INTERPRETED = os.environ.get("NUMBA_DISABLE_JIT", "0") != "0"


class InterpretedRecord(np.void):  # type: ignore[misc]
    """Reads numbers as Python's, since NumPy's would overflow where numba widens them."""

    def __getattribute__(self, name: str) -> Any:
        if name not in cast(Any, super()).dtype.fields:
            return super().__getattribute__(name)
        value = self[name]
        return value.item() if isinstance(value, np.generic) else value

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def record_type(fields: list[Any], align: bool = False) -> np.dtype[Any]:
    """A structured dtype whose fields a kernel can use as attributes, compiled or not."""
    dtype = np.dtype(fields, align=align)
    return np.dtype((InterpretedRecord, dtype)) if IS_INTERPRETED else dtype


def features_type(names: str) -> np.dtype[Any]:
    """A record of a model's features, so that a kernel sets each by its name."""
    return record_type([(name, "f4") for name in names.split()])


def as_matrix(features: Array) -> Array:
    return features.view(np.float32).reshape(len(features), -1)


def concatenated(arrays: list[Array], dtype: np.dtype[Any]) -> Array:
    """Several times faster than np.concatenate, which compares every array's fields."""
    return np.frombuffer(b"".join([array.tobytes() for array in arrays]), dtype)
