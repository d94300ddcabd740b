"""Compile kernels with numba, and cache each until something that it uses changes.

With NUMBA_DISABLE_JIT=1 they run as plain Python, so that a debugger can step through them.
This file uses private parts of numba: pyproject.toml bounds its version, and
tests/engine/test_kernel.py tests each assumption.
"""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from functools import cache, cached_property
from operator import attrgetter
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.runtime import nrtdynmod
from numba.core.runtime.nrt import rtsys
from numba.core.types import unliteral

from tablemill.engine.arrays import IS_INTERPRETED, Array

Record = Any  # one element of a structured array; kernels read its fields as attributes
Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels release the GIL for the watchdog thread.
OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
KERNELS: dict[tuple[str, str], Any] = {}  # by module and name


def define_counter(module: ir.Module, operation: str, ordering: str) -> ir.Function:
    """Define the step that raises or lowers an array's reference count, and returns it.

    A kernel counts the arrays that it hands to another. numba's own step is atomic, and takes a
    tenth of a page's time. This one is not, so threads must not share an array between kernels.
    """
    word = ir.IntType(np.dtype(np.intp).itemsize * 8)
    signature = ir.FunctionType(word, [word.as_pointer()])
    function = ir.Function(module, signature, f"nrt_atomic_{operation}")
    builder, (address,) = ir.IRBuilder(function.append_basic_block()), function.args
    count = getattr(builder, operation)(builder.load(address), word(1))
    builder.store(count, address)
    builder.ret(count)
    return function


cast(Any, nrtdynmod)._define_atomic_inc_dec = define_counter


def kernel(function: Function) -> Function:
    """Compile a function on its first use."""
    compiled = KERNELS[function.__module__, function.__name__] = Kernel(function)
    return function if IS_INTERPRETED else cast(Function, compiled)


class Kernel:
    """A function that is compiled in one way for Python to call, and in another for kernels."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.py_func = function

    __call__ = property(attrgetter("entry"))  # a method would add a Python frame to each call

    @cached_property
    def entry(self) -> Any:
        """What Python calls. It is cached, with a copy of every kernel that it reaches."""
        compiled: Any = numba.njit(**OPTIONS)(self.py_func)
        with suppress(RuntimeError):  # no folder is writable
            compiled._cache = cast(Any, KernelCache)(self.py_func)
        return compiled

    @cached_property
    def inner(self) -> Any:
        """What other kernels call. It becomes machine code only as a part of their entry."""
        compiled: Any = numba.njit(**OPTIONS, **INNER_OPTIONS)(self.py_func)
        # Left alone, numba compiles it again for each integer constant that it is called with.
        resolve = compiled.get_call_template
        compiled.get_call_template = lambda args, named: resolve(tuple(map(unliteral, args)), named)
        return compiled

    @property
    def _numba_type_(self) -> Any:
        return self.inner._numba_type_


class InnerCompiler(Compiler):
    def __init__(self, typing: Any, target: Any, _library: None, *others: Any) -> None:
        library = cast(Any, InnerLibrary)(target.codegen(), "inner")
        cast(Any, super()).__init__(typing, target, library, *others)


INNER_OPTIONS: dict[str, Any] = {"no_cpython_wrapper": True, "pipeline_class": InnerCompiler}


class InnerLibrary(JITCodeLibrary):
    """LLVM code that is only linked into others, and optimised and assembled with them."""

    @property
    def codegen(self) -> Any:
        unlinked: Any = copy(self._codegen)
        unlinked.set_env = lambda *_: None  # it would write to this library's machine code
        return unlinked

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        return 0


class KernelCache(FunctionCache):
    """numba's own cache watches only a kernel's file, and misses a change in what it calls."""

    def load_overload(self: Any, signature: Any, context: Any) -> Any:
        self._cache_file._source_stamp = digest(self._py_func)
        # numba would also import all that its compiler knows, which machine code has no use for.
        rtsys.initialize(context)
        return self._load_overload(signature, context)


@cache
def digest(function: FunctionType) -> str:
    """Hash a kernel's code, with every kernel and constant that it reaches."""
    facts = [OPTIONS, *describe_code(function.__code__, function.__globals__)]
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def describe_code(code: CodeType, names: dict[str, Any]) -> Iterator[object]:
    yield code.co_code, code.co_names, code.co_argcount
    for constant in code.co_consts:
        yield [*describe_code(constant, names)] if isinstance(constant, CodeType) else constant
    for value in (names[name] for name in code.co_names if name in names):
        if not isinstance(value, ModuleType):
            yield describe_value(value)
        elif value.__name__.startswith("tablemill."):
            yield [describe_value(getattr(value, name, None)) for name in code.co_names]


def describe_value(value: Any) -> object:
    if hasattr(value, "py_func"):
        return digest(value.py_func)
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
    return value, getattr(value, "_fields", None), getattr(value, "sig", None)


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
    """A stable argsort. Every kernel sorts float64 keys through here, so it is compiled once.

    A page is mostly drawn in reading order, so this merges the runs that already ascend.
    """
    order, merged = np.arange(len(keys)), np.empty(len(keys), np.int64)
    starts, n_runs = np.empty(len(keys) + 2, np.int64), 0
    for i in range(len(keys)):
        starts[n_runs] = i
        n_runs += i == 0 or keys[i] < keys[i - 1]
    while n_runs > 1:
        starts[n_runs] = starts[n_runs + 1] = len(keys)
        for run in range(0, n_runs, 2):
            start, middle, stop = starts[run], starts[run + 1], starts[run + 2]
            i, j, starts[run // 2] = start, middle, start
            for k in range(start, stop):
                if i == middle or (j < stop and keys[order[j]] < keys[order[i]]):
                    merged[k], j = order[j], j + 1
                else:
                    merged[k], i = order[i], i + 1
        order, merged, n_runs = merged, order, (n_runs + 1) // 2
    return order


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
