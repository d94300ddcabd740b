"""Compiled kernels, and the array helpers that they share."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.types import unliteral

from tablemill.engine.arrays import Array

Record = Any  # one element of a structured array; kernels read its fields as attributes
Function = TypeVar("Function", bound=Callable[..., Any])


def digest_of_engine() -> bytes:
    folder = Path(__file__).parent
    files = set(folder.rglob("*.py")) - set(folder.glob("writers/**/*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).digest()


ENGINE_DIGEST = digest_of_engine()


def kernel(function: Function) -> Function:
    """Compile on first use, and cache on disk. Kernels release the GIL for the watchdog thread."""
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # no folder is writable
        compiled.enable_caching()
        # numba goes by a kernel's own file, and after an upgrade would keep what it took in.
        compiled._cache._cache_file._source_stamp = ENGINE_DIGEST
    # Left alone, numba compiles a kernel again for each integer constant that it is called with.
    resolve = compiled.get_call_template
    compiled.get_call_template = lambda args, named: resolve(tuple(map(unliteral, args)), named)
    return cast(Function, compiled)


@kernel
def with_room(array: Array, needed: int) -> Array:
    """The array itself, or a longer copy that holds `needed` elements."""
    if needed <= len(array):
        return array
    longer = np.empty(2 * needed, array.dtype)
    for i in range(len(array)):
        longer[i] = array[i]
    return longer


@kernel
def ranking(keys: Array) -> Array:
    """A stable argsort. Every kernel sorts float64 keys through here, so it is compiled once."""
    return np.argsort(keys, kind="mergesort")


@kernel
def count_below(ascending: Array, value: float) -> int:
    low, high = 0, len(ascending)
    while low < high:
        middle = (low + high) // 2
        if ascending[middle] < value:
            low = middle + 1
        else:
            high = middle
    return low
